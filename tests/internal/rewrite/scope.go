package rewrite

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
)

// canName reports whether a helper before the function can have a variable of a type.
func (f *function) canName(t *types.Type) bool {
	if t.Kind == types.Array {
		return t.Len > 0 && f.canName(t.Elem)
	}
	if t.Kind == types.Struct {
		return t.Name != "" && !strings.Contains(t.Name, "<unnamed>") && t.Fields != nil && tokenAt(t.Fields[len(t.Fields)-1].Pos) < f.declaration
	}
	return t.IsNumeric() || t.Kind == types.Object
}

// declare spells a declaration.
func declare(t *types.Type, name string) string {
	base := t.Innermost().String()
	return base + " " + name + strings.TrimPrefix(t.String(), base)
}

// isPure reports whether the code in a span changes nothing.
func (f *function) isPure(at span) bool { return !slices.ContainsFunc(f.effects, at.has) }

// leaves reports whether a jump of one of the kinds leads out of a span.
func (f *function) leaves(at span, kinds ...syntax.JumpKind) bool {
	return slices.ContainsFunc(f.jumps, func(j jump) bool {
		return at.has(j.token) && !at.has(j.target) && slices.Contains(kinds, j.kind)
	})
}

// isClosed reports whether a span can go into braces. The variable of a for loop outlives the loop.
func (f *function) isClosed(at span) bool {
	return !slices.ContainsFunc(f.uses, func(u use) bool { return at.has(tokenAt(u.variable.Pos)) && !at.has(u.token) })
}

// freeVariables returns one use of each variable of the function that a span uses but does not declare.
// It is marked as written if any is.
func (f *function) freeVariables(at span) []use {
	var free []use
	for _, u := range f.uses {
		declared := tokenAt(u.variable.Pos)
		isOwn := u.variable.IsLocal() || f.body.has(declared)
		if !at.has(u.token) || !isOwn || at.has(declared) {
			continue
		}
		if i := slices.IndexFunc(free, func(old use) bool { return old.variable == u.variable }); i >= 0 {
			free[i].isWritten = free[i].isWritten || u.isWritten
		} else {
			free = append(free, u)
		}
	}
	return free
}

// hasWord reports whether a span has a keyword or a name.
func (s *source) hasWord(at span, word string) bool {
	for _, t := range s.tokens[at.first : at.last+1] {
		if t.Text == word {
			return true
		}
	}
	return false
}
