package gen

import (
	"fmt"
	"slices"
	"strings"
)

// indexing says which indices a path may have.
type indexing uint8

const (
	anyIndex indexing = iota
	// writtenIndex is for a destination, where only arrays that the target keeps in memory are dynamic.
	writtenIndex
	// stableIndex is writtenIndex for an argument, whose place the call must not be able to change.
	stableIndex
)

// index returns an index below n.
func (g *generator) index(n int, how indexing, inMemory bool, depth int) string {
	dynamic := how == anyIndex && !g.small || inMemory && !g.legacy
	for _, v := range slices.Backward(g.scope) {
		if v.below > 0 && v.below <= n && (dynamic || v.literal) && !g.oneIn(3) {
			return pick(g, v.name, v.name, fmt.Sprintf("%d - %s", n-1, v.name))
		}
	}
	switch {
	case !dynamic || how == stableIndex || depth <= 0 || !g.oneIn(3):
		return fmt.Sprint(g.IntN(n))
	case g.legacy || g.oneIn(2):
		return fmt.Sprintf("clamp(%s, 0, %d)", g.expr(intKind, 1, depth-1).text, n-1)
	}
	return fmt.Sprintf("%s %% %du", g.expr(uintKind, 1, depth-1).text, n)
}

// step goes one level into an array or a struct.
func (g *generator) step(text string, t *dataType, how indexing, depth int) (string, *dataType) {
	if t.elem != nil {
		return fmt.Sprintf("%s[%s]", text, g.index(t.length, how, true, depth)), t.elem
	}
	i := g.IntN(len(t.fields))
	return text + "." + fieldName(i), t.fields[i]
}

// leaf returns the path to some vector in a variable.
func (g *generator) leaf(v variable, how indexing, depth int) (string, *dataType) {
	text, t := v.name, v.t
	for t.lanes == 0 {
		text, t = g.step(text, t, how, depth)
	}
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
		if how != anyIndex && !g.mayWrite(v) {
			continue
		}
		text, t := v.name, v.t
		for !suits(t) && t.lanes == 0 {
			text, t = g.step(text, t, how, depth)
		}
		if suits(t) {
			return text, t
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
		v := g.recent()
		if !g.mayWrite(v) {
			continue
		}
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
	return "", nil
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

// literalsOnly is the depth of an expression that reads no variable.
const literalsOnly = -1

func (g *generator) initializer(t *dataType, depth int) string {
	if t.isVector() {
		return g.stored(t, depth)
	}
	if t.rows > 0 && depth > 0 && !g.small && g.oneIn(2) {
		if text := g.matrixExpr(t, depth-1); text != "" {
			return text
		}
	}
	if depth != literalsOnly {
		if text, found := g.part(t.equal, anyIndex, depth); found != nil && !g.oneIn(4) {
			return text
		}
	}
	return "{ " + strings.Join(g.components(nil, t, min(depth, 0)), ", ") + " }"
}

func (g *generator) components(list []string, t *dataType, depth int) []string {
	for range t.length {
		list = g.components(list, t.elem, depth)
	}
	for _, f := range t.fields {
		list = g.components(list, f, depth)
	}
	for i := 0; t.lanes > 0 && i < max(t.rows, 1); i++ {
		list = append(list, g.stored(vectorOf(t.kind, t.lanes), depth))
	}
	return list
}
