package gen

import (
	"fmt"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// path leads into a variable.
type path struct {
	text string
	t    *dataType
	how  indexing
	// buffered paths are in a UAV.
	buffered bool
}

func (g *generator) pathTo(v variable, how indexing) path {
	isVertex := g.profile.Stage == ir.Vertex
	switch {
	case how == anyIndex && v.uniform && isVertex:
		how = addressIndex
	case v.literalStores && (how.writes() || (isVertex && g.legacy)): // which indexes its inputs only by aL
		how = literalIndex
	}
	return path{v.name, v.t, how, v.buffered}
}

// step goes one level into an array or a struct.
func (g *generator) step(p path, depth int) path {
	if p.t.elem != nil {
		if !p.t.elem.isVector() && p.t.has(doubleKind) { // which fxc refuses to index at run time
			p.how = literalIndex
		}
		p.text, p.t = fmt.Sprintf("%s[%s]", p.text, g.index(p.t.length, p.how, true, depth)), p.t.elem
		return p
	}
	i := g.IntN(len(p.t.fields))
	p.text, p.t = p.text+"."+fieldName(i), p.t.fields[i]
	if p.how.writes() && !p.buffered { // fxc cannot store at a run-time index into an array within a struct
		p.how = literalIndex
	}
	return p
}

// leaf returns the path to some vector in a variable.
func (g *generator) leaf(v variable, how indexing, depth int) (string, *dataType) {
	p := g.pathTo(v, how)
	for p.t.lanes == 0 {
		p = g.step(p, depth)
	}
	text, t := p.text, p.t
	switch {
	case t.rows == 0:
		return text, t
	case g.oneIn(2):
		return fmt.Sprintf("%s[%s]", text, g.index(t.rows, how, false, depth)), vectorOf(floatKind, t.lanes)
	}
	n := 1 + g.IntN(4)
	text += "."
	for _, cell := range g.Perm(t.rows * t.lanes)[:n] {
		text += fmt.Sprintf("_m%d%d", cell/t.lanes, cell%t.lanes)
	}
	return text, vectorOf(floatKind, n)
}

// part looks for a variable, or something in one, of a type that suits.
func (g *generator) part(suits func(*dataType) bool, how indexing, depth int) (string, *dataType) {
	for range 8 {
		v := g.recent()
		if how.writes() && !g.mayWrite(v) {
			continue
		}
		p := g.pathTo(v, how)
		found := suits(p.t)
		for !found && p.t.lanes == 0 {
			p = g.step(p, depth)
			found = suits(p.t)
		}
		if found {
			return p.text, p.t
		}
	}
	return "", nil
}

// recent picks a variable, the later ones more often.
func (g *generator) recent() variable {
	return g.scope[max(g.IntN(len(g.scope)), g.IntN(len(g.scope)))]
}

func (g *generator) mayWrite(v variable) bool {
	return v.writable && (!v.static || g.place.function == nil || !g.place.function.pure)
}

const laneNames = "xyzw"

// swizzle picks n lanes of a vector.
func (g *generator) swizzle(text string, lanes, n int) string {
	if lanes == n && !g.oneIn(3) {
		return text
	}
	text += "."
	for range n {
		text += string(laneNames[g.detail.IntN(lanes)])
	}
	return text
}

// destination returns some lanes to assign to, or nil if it finds none.
func (g *generator) destination() (string, *dataType) {
	for range 8 {
		if v := g.recent(); g.mayWrite(v) {
			return g.lanesOf(v)
		}
	}
	return "", nil
}

// lanesOf returns some lanes of a variable to assign to.
func (g *generator) lanesOf(v variable) (string, *dataType) {
	text, t := g.leaf(v, writtenIndex, 2)
	switch {
	case t.lanes == 1 || strings.Contains(text, "._m") || g.oneIn(2):
		return text, t
	case g.oneIn(4):
		return fmt.Sprintf("%s[%s]", text, g.index(t.lanes, writtenIndex, false, 1)), vectorOf(t.kind, 1)
	}
	n := 1 + g.IntN(t.lanes)
	text += "."
	for _, lane := range g.Perm(t.lanes)[:n] {
		text += string(laneNames[lane])
	}
	return text, vectorOf(t.kind, n)
}

// readAs reads some lanes of a variable, and converts them.
func (g *generator) readAs(v variable, k kind, n, depth int) expr {
	text, t := g.leaf(v, anyIndex, depth)
	if n == 1 && t.lanes > 1 && g.oneIn(5) {
		text = fmt.Sprintf("%s[%s]", text, g.index(t.lanes, anyIndex, false, depth))
	} else {
		text = g.swizzle(text, t.lanes, n)
	}
	return convert(expr{text, storedBound(t.kind)}, t.kind, k, n)
}
