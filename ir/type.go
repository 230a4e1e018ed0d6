package ir

import (
	"fmt"
	"slices"
	"strconv"
)

// Kind tells the shapes of [Type] apart.
type Kind uint8

// The kinds. A scalar and a vector of one lane differ only in reflection.
const (
	ScalarKind Kind = iota
	VectorKind
	MatrixKind
	ArrayKind
	StructKind
	ObjectKind
)

// Type is the type of a variable. It holds no size or offset: those belong to the back ends.
// Types are immutable, and made by the functions of this package.
type Type struct {
	Kind Kind
	// Vector is the value type of a scalar or vector, and the stored vector of a matrix.
	Vector   Vector
	RowMajor bool
	// Elem is an array's element, a matrix's stored vector, or what an object holds, if anything.
	Elem *Type
	// Len counts an array's elements, zero if unbounded, or a matrix's stored vectors.
	Len    int
	Name   string // of a struct; empty if it has none
	Fields []Field
	Object Object

	slots, components int
	hasObjects        bool
	hasNumbers        bool
	lacksElement      bool // some object in it has no element type, or one that it cannot hold
	depth             int
	firstSlots        []int // by field
}

// Field is a member of a struct.
type Field struct {
	Name string
	Type *Type
	Linkage
}

// BaseField names the first field of a struct that derives from another, as reflection does.
const BaseField = "$super"

// Linkage is how a variable or field connects to other stages, and to the application.
type Linkage struct {
	// Semantic is spelled as in the source, with its index: "TEXCOORD3".
	Semantic        string `ir:"semantic"`
	NoInterpolation bool   `ir:"nointerpolation"`
	Linear          bool   `ir:"linear"`
	Centroid        bool   `ir:"centroid"`
	NoPerspective   bool   `ir:"noperspective"`
	PerSample       bool   `ir:"sample"`
	Precise         bool   `ir:"precise"`
	// TypeName is what reflection calls the type, or its element, if that is not its own name: a typedef, say.
	TypeName string `ir:"typename"`
}

// TypeOf returns the type that holds a value: a scalar for one lane, or else a vector.
func TypeOf(v Vector) *Type {
	t := VectorOf(v)
	if v.Lanes == 1 {
		t.Kind = ScalarKind
	}
	return t
}

// VectorOf returns a vector type, even for one lane.
func VectorOf(v Vector) *Type {
	return &Type{Kind: VectorKind, Vector: v, slots: 1, components: v.Len(), hasNumbers: true}
}

// MatrixOf returns a matrix type, stored as rows or as columns.
func MatrixOf(s Scalar, rows, cols int, rowMajor bool) *Type {
	count, lanes := cols, rows
	if rowMajor {
		count, lanes = rows, cols
	}
	return &Type{
		Kind: MatrixKind, Vector: s.X(lanes), RowMajor: rowMajor, Elem: VectorOf(s.X(lanes)), Len: count,
		slots: count, components: rows * cols, hasNumbers: true,
	}
}

// sizeCap saturates the sizes of absurd types, so that a limit check sees no overflow.
const sizeCap = 1 << 30

// ArrayOf returns an array of n elements. An unbounded one (n = 0) counts the slots of one element.
func ArrayOf(elem *Type, n int) *Type {
	times := func(size int) int { return int(min(int64(size)*int64(min(max(n, 1), sizeCap)), sizeCap)) }
	return &Type{
		Kind: ArrayKind, Elem: elem, Len: n, slots: times(elem.slots), components: times(elem.components),
		hasObjects: elem.hasObjects, hasNumbers: elem.hasNumbers, lacksElement: elem.lacksElement, depth: elem.depth + 1,
	}
}

// StructOf returns a struct type.
func StructOf(name string, fields []Field) *Type {
	t := &Type{Kind: StructKind, Name: name, Fields: fields, firstSlots: make([]int, len(fields))}
	for i, f := range fields {
		t.firstSlots[i] = t.slots
		t.slots = min(t.slots+f.Type.slots, sizeCap)
		t.components = min(t.components+f.Type.components, sizeCap)
		t.hasObjects = t.hasObjects || f.Type.hasObjects
		t.hasNumbers = t.hasNumbers || f.Type.hasNumbers
		t.lacksElement = t.lacksElement || f.Type.lacksElement
		t.depth = max(t.depth, f.Type.depth+1)
	}
	return t
}

// ObjectOf returns an object type. elem is nil for objects that hold no typed element.
func ObjectOf(o Object, elem *Type) *Type {
	t := &Type{Kind: ObjectKind, Object: o, Elem: elem, slots: 1, components: 1, hasObjects: true}
	if dim := o.Kind.Dim(); dim != NoDim && dim != DimRaw && !o.Kind.IsSampler() {
		t.lacksElement = elem == nil || elem.hasObjects || elem.components > maxComponents
	}
	if elem != nil {
		t.depth = elem.depth + 1
	}
	return t
}

// IsValue reports whether t is a scalar or a vector, and so can be loaded.
func (t *Type) IsValue() bool { return t.Kind <= VectorKind }

// HasObjects reports whether t is or contains an object.
func (t *Type) HasObjects() bool { return t.hasObjects }

// HasNumbers reports whether t has a component that is no object.
func (t *Type) HasNumbers() bool { return t.hasNumbers }

// Shape returns the rows and columns of a scalar, vector or matrix.
func (t *Type) Shape() (rows, cols int) {
	switch {
	case t.Kind != MatrixKind:
		return 1, t.Vector.Len()
	case t.RowMajor:
		return t.Len, t.Vector.Len()
	}
	return t.Vector.Len(), t.Len
}

// Elements multiplies out the dimensions of an array: one if t is none, and zero if it is unbounded.
func (t *Type) Elements() int {
	n := 1
	for ; t.Kind == ArrayKind; t = t.Elem {
		n *= t.Len
	}
	return n
}

// Innermost strips all array dimensions.
func (t *Type) Innermost() *Type {
	for t.Kind == ArrayKind {
		t = t.Elem
	}
	return t
}

// SameLayout reports whether one type can be copied to the other: names do not count.
func (t *Type) SameLayout(u *Type) bool {
	switch {
	case t == u:
		return true
	case t == nil || u == nil:
		return false
	case t.slots == 0 && u.slots == 0:
		return true
	case t.IsValue() && u.IsValue():
		return t.Vector == u.Vector
	case t.Kind != u.Kind || t.Len != u.Len || t.RowMajor != u.RowMajor:
		return false
	case t.Kind == ObjectKind:
		return t.Object.Kind == u.Object.Kind || t.Object.Kind.IsSampler() && u.Object.Kind.IsSampler() ||
			t.Object.Kind == UntypedTexture || u.Object.Kind == UntypedTexture
	}
	return t.Elem.SameLayout(u.Elem) &&
		slices.EqualFunc(t.Fields, u.Fields, func(a, b Field) bool { return a.Type.SameLayout(b.Type) })
}

// String spells t as IR text does, with structs by name.
func (t *Type) String() string {
	return t.Spell(func(s *Type) string {
		if s.Name == "" {
			return "struct"
		}
		return s.Name
	})
}

// Spell is String with the caller's names for structs.
func (t *Type) Spell(structName func(*Type) string) string {
	switch t.Kind {
	case ScalarKind:
		return t.Vector.String()
	case VectorKind:
		return t.Vector.Scalar.String() + "x" + strconv.Itoa(t.Vector.Len())
	case MatrixKind:
		rows, cols := t.Shape()
		order := "column_major"
		if t.RowMajor {
			order = "row_major"
		}
		return fmt.Sprintf("%s %vx%dx%d", order, t.Vector.Scalar, rows, cols)
	case ArrayKind:
		return fmt.Sprintf("[%d x %s]", t.Len, t.Elem.Spell(structName))
	case StructKind:
		return structName(t)
	}
	text := t.Object.Kind.String()
	if t.Elem != nil {
		text += "<" + [...]string{"", "unorm ", "snorm "}[t.Object.Norm] + t.Elem.Spell(structName)
		if t.Object.Samples != 0 {
			text += ", " + strconv.Itoa(t.Object.Samples)
		}
		text += ">"
	}
	return text
}
