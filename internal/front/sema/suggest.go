package sema

import (
	"maps"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
)

// undeclared reports a name, with the closest that is in scope as a hint.
func (c *checker) undeclared(name *syntax.Name) Expr {
	// Shorter names resemble too many others, and a search of larger scopes is not worth its time.
	const shortest, largestScope = 4, 5000
	m := c.log.Errorf(diag.Undeclared, name.Pos, "undeclared identifier '%s'", spell(name))
	if len(name.Text) < shortest || len(name.Qualifiers) > 0 || c.isStopped() {
		return invalid(name.Pos)
	}
	var known []string
	for s := c.scope; s != nil && len(known)+len(s.names) <= largestScope; s = s.parent {
		known = append(known, slices.Sorted(maps.Keys(s.names))...)
	}
	if near := diag.Nearest(name.Text, append(known, intrinsic.Names()...)); near != "" && near != name.Text {
		m.Help("did you mean '%s'?", near)
	}
	return invalid(name.Pos)
}
