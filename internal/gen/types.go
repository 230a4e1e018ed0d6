package gen

import (
	"fmt"
	"strings"
)

type kind uint8

const (
	floatKind kind = iota
	intKind
	uintKind
	boolKind
)

func (k kind) String() string { return [...]string{"float", "int", "uint", "bool"}[k] }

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

func (t *dataType) equal(u *dataType) bool { return t.declare("") == u.declare("") }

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
	if k := pick(g, floatKind, floatKind, floatKind, floatKind, intKind, intKind, uintKind, boolKind); k != uintKind || !g.legacy {
		return k
	}
	return floatKind
}

func (g *generator) vectorType() *dataType { return vectorOf(g.anyKind(), 1+g.IntN(4)) }

func (g *generator) order() string { return pick(g, "", "row_major ", "column_major ") }

// element returns a type that is no array.
func (g *generator) element(depth int) *dataType {
	switch n := g.IntN(6); {
	case n == 0 && depth > 0 && len(g.structs) > 0:
		return pick(g, g.structs...)
	case n == 1:
		rows, lanes := 2+g.IntN(3), 2+g.IntN(3)
		return &dataType{name: fmt.Sprintf("float%dx%d", rows, lanes), lanes: lanes, rows: rows}
	}
	return g.vectorType()
}

func (g *generator) anyType(depth int) *dataType {
	mostLeaves := 12
	if g.legacy {
		mostLeaves = 6
	}
	t := g.element(depth)
	for ; depth > 0 && g.oneIn(3); depth-- {
		t = &dataType{elem: t, length: 2 + g.IntN(3)}
	}
	if t.leaves() > mostLeaves {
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
		if f.innermost().rows > 0 {
			members.WriteString(g.order())
		}
		members.WriteString(f.declare(fieldName(i)) + "; ")
		t.fields = append(t.fields, f)
	}
	g.line("struct %s { %s};", t.name, members.String())
	g.structs = append(g.structs, t)
}
