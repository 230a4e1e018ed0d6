package sema

import (
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
)

// undeclared reports a name, with the closest that is in scope as a hint.
func (c *checker) undeclared(name *syntax.Name) Expr {
	m := c.log.Errorf(undeclared, name.Pos, "undeclared identifier '%s'", spell(name))
	best := ""
	consider := func(known string) {
		if isTypo(name.Text, known) && (best == "" || known < best) {
			best = known
		}
	}
	for s := c.scope; s != nil && best == ""; s = s.parent {
		for known := range s.names {
			consider(known)
		}
	}
	if best == "" {
		for _, known := range intrinsic.Names() {
			consider(known)
		}
	}
	if best != "" && len(name.Qualifiers) == 0 {
		m.Help("did you mean '%s'?", best)
	}
	return invalid(name.Pos)
}

// isTypo reports whether two names differ only in letter case, in one letter, or in the order of two.
func isTypo(a, b string) bool {
	const shortest = 3
	if strings.EqualFold(a, b) {
		return true
	} else if min(len(a), len(b)) < shortest {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) == 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
