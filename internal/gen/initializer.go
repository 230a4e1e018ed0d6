package gen

import (
	"fmt"
	"slices"
	"strings"
)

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
	if depth != literalsOnly && !g.oneIn(4) {
		if text := g.aggregate(t, depth); text != "" {
			return text
		}
	}
	if t.leaves() > mostLeaves || g.oneIn(12) {
		return fmt.Sprintf("(%s)%d", t.spelling(), g.IntN(3))
	}
	return "{ " + strings.Join(g.components(nil, t, min(depth, 0)), ", ") + " }"
}

// aggregate returns a copy of something in scope, or a cast of its leading numbers. It is "" if nothing suits.
func (g *generator) aggregate(t *dataType, depth int) string {
	if t.rows > 0 || g.oneIn(2) {
		if text, found := g.part(t.equal, anyIndex, depth); found != nil || t.rows > 0 {
			return text
		}
	}
	// Unsigned numbers are unbounded, and others may be negative, so neither is converted to the other.
	text, found := g.part(func(from *dataType) bool {
		isSafe := from.equal(t) || (!from.has(uintKind) && !t.has(uintKind)) || (from.isUnsigned() && t.isUnsigned())
		return isSafe && from.rows == 0 && from.components() >= t.components()
	}, anyIndex, depth)
	if found == nil {
		return ""
	}
	return fmt.Sprintf("(%s)%s", t.spelling(), text)
}

func (t *dataType) isUnsigned() bool { return t.innermost().kind == uintKind }

// repack declares an array that has the numbers of another in vectors of another size.
func (g *generator) repack(storage string) {
	text, from := g.part(func(t *dataType) bool { return t.elem != nil && t.innermost().lanes > 0 }, anyIndex, 1)
	if from == nil {
		return
	}
	elem := vectorOf(from.innermost().kind, min(1+g.IntN(4), from.components()))
	v := variable{name: g.name("v"), t: arrayOf(elem, from.components()/elem.lanes), writable: storage == ""}
	if g.legacy {
		v.t.length = min(v.t.length, mostLeaves/2)
	}
	g.line("%s%s = (%s)%s;", storage, v.t.declare(v.name), v.t.spelling(), text)
	g.see(v)
}

// gather declares an array of evenly spaced elements of another, and reads it at once.
func (g *generator) gather() {
	text, from := g.part(func(t *dataType) bool { return t.elem != nil && t.elem.isVector() && t.length > 1 }, literalIndex, 1)
	if from == nil || g.legacy {
		return
	}
	stride := 1 + g.IntN(min(from.length-1, 2))
	first := g.IntN(from.length - stride)
	var elements []string
	for i := first; i < from.length && len(elements) < 4; i += stride {
		elements = append(elements, fmt.Sprintf("%s[%d]", text, i))
	}
	if g.oneIn(3) {
		slices.Reverse(elements)
	}
	array, v := g.local(arrayOf(from.elem, len(elements))), g.local(from.elem)
	g.line("%s = {%s};", array.t.declare(array.name), strings.Join(elements, ", "))
	g.line("%s = %s[%s];", v.t.declare(v.name), array.name, g.computedIndex(len(elements), anyIndex, 1))
	g.see(array, v)
}

// storeInArms sets one element of an array in both arms of a branch, and reads it back.
func (g *generator) storeInArms() {
	if g.legacy {
		return
	}
	t := g.vectorType()
	array, v, k := g.declare(arrayOf(t, pick(g, 3, 6))), g.declare(t), g.name("k")
	if !array.writable || !v.writable {
		return
	}
	g.line("uint %s = %s;", k, g.computedIndex(array.t.length, wholeIndex, 1))
	g.line("[branch] if (%[1]s) { %[2]s = %[4]s; %[3]s = %[5]s; } else %[2]s = %[3]s;",
		g.condition(), array.name+"["+k+"]", v.name, g.stored(t, 1), g.stored(t, 1))
	read := g.local(t)
	g.line("%s = %s[%s];", t.declare(read.name), array.name, k)
	g.see(read)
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
