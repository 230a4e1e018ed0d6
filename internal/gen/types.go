package gen

import (
	"fmt"
	"slices"
	"strings"
)

type kind uint8

const (
	floatKind kind = iota
	intKind
	uintKind
	boolKind
	doubleKind
)

func (k kind) String() string { return [...]string{"float", "int", "uint", "bool", "double"}[k] }

// dataType is a vector, a float matrix of rows vectors, an array, or a struct.
type dataType struct {
	name        string // but for an array
	kind        kind
	lanes, rows int
	elem        *dataType
	length      int
	fields      []*dataType
}

func vectorOf(k kind, lanes int) *dataType {
	t := &dataType{name: k.String(), kind: k, lanes: lanes}
	if lanes > 1 {
		t.name += fmt.Sprint(lanes)
	}
	return t
}

func matrixOf(rows, lanes int) *dataType {
	return &dataType{name: fmt.Sprintf("float%dx%d", rows, lanes), lanes: lanes, rows: rows}
}

func arrayOf(elem *dataType, length int) *dataType { return &dataType{elem: elem, length: length} }

func (t *dataType) isVector() bool { return t.lanes > 0 && t.rows == 0 }

func (t *dataType) innermost() *dataType {
	for t.elem != nil {
		t = t.elem
	}
	return t
}

func (t *dataType) declare(name string) string {
	if t.elem != nil {
		return t.elem.declare(fmt.Sprintf("%s[%d]", name, t.length))
	}
	return t.name + " " + name
}

// spelling returns the type as a cast has it.
func (t *dataType) spelling() string { return strings.ReplaceAll(t.declare(""), " ", "") }

func (t *dataType) equal(u *dataType) bool {
	if t.elem != nil && u.elem != nil {
		return t.length == u.length && t.elem.equal(u.elem)
	}
	return t.name == u.name
}

// firstElement goes through all dimensions of an array.
func (t *dataType) firstElement(name string) (*dataType, string) {
	for ; t.elem != nil; t = t.elem {
		name += "[0]"
	}
	return t, name
}

// has reports whether some component of t is of a kind.
func (t *dataType) has(k kind) bool {
	t = t.innermost()
	return (t.lanes > 0 && t.kind == k) || slices.ContainsFunc(t.fields, func(f *dataType) bool { return f.has(k) })
}

// components counts the numbers in t.
func (t *dataType) components() int {
	if t.elem != nil {
		return t.length * t.elem.components()
	}
	n := t.lanes * max(t.rows, 1)
	for _, f := range t.fields {
		n += f.components()
	}
	return n
}

// leaves counts the vectors in t.
func (t *dataType) leaves() int {
	if t.elem != nil {
		return t.length * t.elem.leaves()
	}
	n := 0
	for _, f := range t.fields {
		n += f.leaves()
	}
	return max(n, t.rows, 1)
}

func fieldName(i int) string { return string(rune('a' + i)) }

func (g *generator) anyKind() kind {
	k := pick(g, floatKind, floatKind, floatKind, floatKind, intKind, intKind, uintKind, boolKind)
	switch {
	case g.hasDoubles && g.oneIn(4):
		return doubleKind
	case k == uintKind && g.legacy:
		return floatKind
	}
	return k
}

func (g *generator) vectorType() *dataType { return vectorOf(g.anyKind(), 1+g.IntN(4)) }

// order returns a modifier that suits t.
func (g *generator) order(t *dataType) string {
	if t.innermost().rows == 0 {
		return ""
	}
	return pick(g, "", "row_major ", "column_major ")
}

// element returns a type that is no array.
func (g *generator) element(depth int) *dataType {
	switch n := g.IntN(6); {
	case n == 0 && depth > 0 && len(g.structs) > 0:
		return pick(g, g.structs...)
	case n == 1:
		return matrixOf(2+g.IntN(3), 2+g.IntN(3))
	}
	return g.vectorType()
}

// mostLeaves bounds the types that are initialized vector by vector. Direct3D 9 has room for half as many.
const mostLeaves = 12

func (g *generator) anyType(depth int) *dataType {
	t := g.element(depth)
	for ; depth > 0 && g.oneIn(3); depth-- {
		t = arrayOf(t, 2+g.IntN(3))
	}
	if t.leaves() > mostLeaves || (g.legacy && t.leaves() > mostLeaves/2) {
		return g.vectorType()
	}
	return t
}

// visibleType often returns the type of a variable, so that aggregates get copied and passed.
func (g *generator) visibleType() *dataType {
	if g.oneIn(3) {
		return pick(g, g.scope...).t
	}
	return g.anyType(g.IntN(3))
}

func (g *generator) structType() {
	t := &dataType{name: g.name("S")}
	var members strings.Builder
	for i := range 1 + g.IntN(3) {
		f := g.anyType(1)
		members.WriteString(g.order(f) + f.declare(fieldName(i)) + "; ")
		t.fields = append(t.fields, f)
	}
	g.line("struct %s { %s};", t.name, members.String())
	g.structs = append(g.structs, t)
}
