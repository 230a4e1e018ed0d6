// Package types holds HLSL's types, the rules for converting between them, and their mapping to the IR.
package types

import (
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Kind tells the shapes of [Type] apart.
type Kind uint8

// The kinds. The first three are numeric.
const (
	Scalar Kind = iota
	Vector
	Matrix
	Array
	Struct // a class too
	Interface
	Object
	InputPatch
	OutputPatch
	Stream
	Void
	Null    // of NULL
	Invalid // of an expression that has been reported; no checked program has it
)

// Number is the type of one component of a numeric type.
type Number struct {
	Scalar ir.Scalar
	// Literal marks the int and float of numbers without a suffix, which adapt to what they meet.
	// At run time they are plain I32 and F32.
	Literal bool
}

// Type is an HLSL type. Types are immutable, and made by the functions of this package.
type Type struct {
	Kind Kind
	Number
	// RowMajor is a matrix's storage order. Ordered says that a modifier or a pragma gave it.
	RowMajor, Ordered bool
	Norm              ir.Norm
	Primitive         ir.Primitive // of a stream
	// Rows and Cols are the shape of a numeric type. A vector has one row.
	Rows, Cols int
	// Elem is the element of an array, patch or stream, or what an object holds, if anything.
	Elem *Type
	// Len counts the elements of an array (zero if unbounded) or the points of a patch.
	Len    int
	Object ir.Object
	*Record

	components             int
	depth                  int
	hasObjects, hasNumbers bool
	hasStreams             bool
	lowered                [2]*ir.Type // as declared, and with float integers
}

// Record is the part of a type that only structs, classes and interfaces have.
type Record struct {
	Name string
	// Fields begin with those of Base.
	Fields     []Field
	Base       *Type
	Interfaces []*Type // those named in the declaration
}

// Field is a member of a struct.
type Field struct {
	Name string
	Type *Type
	ir.Linkage
	// First counts the components before the field. AddField sets it.
	First int
	Pos   diag.Pos
}

// The types without parts.
var (
	VoidType    = &Type{Kind: Void}
	NullType    = &Type{Kind: Null, components: 1, hasObjects: true}
	InvalidType = &Type{Kind: Invalid}
)

// family is the numeric types of one Number, built on first use.
type family struct {
	once     sync.Once
	scalar   Type
	vectors  [ir.MaxLanes]Type
	matrices [ir.MaxLanes][ir.MaxLanes]*Type
}

var families [2][ir.Min16U + 1]family

func (n Number) family() *family {
	f := &families[0][n.Scalar]
	if n.Literal {
		f = &families[1][n.Scalar]
	}
	f.once.Do(func() {
		f.scalar.setNumeric(Scalar, n, 1, 1)
		for i := range ir.MaxLanes {
			f.vectors[i].setNumeric(Vector, n, 1, i+1)
			for j := range ir.MaxLanes {
				f.matrices[i][j] = new(Type).setNumeric(Matrix, n, i+1, j+1)
			}
		}
	})
	return f
}

// setNumeric lowers at once, as compilations share these types.
func (t *Type) setNumeric(kind Kind, n Number, rows, cols int) *Type {
	*t = Type{Kind: kind, Number: n, Rows: rows, Cols: cols, components: rows * cols, hasNumbers: true}
	t.IR()
	t.FloatIR()
	return t
}

// Numeric returns a scalar, vector or column-major matrix. It ignores the sizes that the kind lacks.
func Numeric(kind Kind, n Number, rows, cols int) *Type {
	switch f := n.family(); kind {
	case Scalar:
		return &f.scalar
	case Vector:
		return &f.vectors[cols-1]
	default:
		return f.matrices[rows-1][cols-1]
	}
}

// ScalarOf returns a scalar type.
func ScalarOf(s ir.Scalar) *Type { return Numeric(Scalar, Number{Scalar: s}, 1, 1) }

// VectorOf returns a vector type, even for one lane.
func VectorOf(s ir.Scalar, lanes int) *Type { return Numeric(Vector, Number{Scalar: s}, 1, lanes) }

// MatrixOf returns a column-major matrix type.
func MatrixOf(s ir.Scalar, rows, cols int) *Type {
	return Numeric(Matrix, Number{Scalar: s}, rows, cols)
}

// With returns the type of a numeric type's shape with other components.
func (t *Type) With(n Number) *Type { return Numeric(t.Kind, n, t.Rows, t.Cols) }

// WithScalar is With for components that are no literals.
func (t *Type) WithScalar(s ir.Scalar) *Type { return t.With(Number{Scalar: s}) }

// WithOrder gives a storage order to a matrix, or to an array of them.
func (t *Type) WithOrder(rowMajor, ordered bool) *Type {
	return t.modified(func(m *Type) { m.RowMajor, m.Ordered = rowMajor, ordered })
}

// WithNorm makes a numeric type, or an array of them, unorm or snorm.
func (t *Type) WithNorm(norm ir.Norm) *Type { return t.modified(func(m *Type) { m.Norm = norm }) }

func (t *Type) modified(change func(*Type)) *Type {
	if t.Kind == Array {
		return ArrayOf(t.Elem.modified(change), t.Len)
	}
	u := *t
	u.lowered = [2]*ir.Type{}
	change(&u)
	return &u
}

// sizeCap saturates the sizes of absurd types, so that a limit check sees no overflow.
const sizeCap = 1 << 30

// ArrayOf returns an array of n elements, or for zero an unbounded one.
func ArrayOf(elem *Type, n int) *Type { return repeated(Array, elem, n) }

// PatchOf returns an InputPatch or an OutputPatch.
func PatchOf(kind Kind, elem *Type, points int) *Type { return repeated(kind, elem, points) }

func repeated(kind Kind, elem *Type, n int) *Type {
	return &Type{
		Kind: kind, Elem: elem, Len: n, components: int(min(int64(elem.components)*int64(min(max(n, 1), sizeCap)), sizeCap)),
		depth: elem.depth + 1, hasObjects: elem.hasObjects, hasNumbers: elem.hasNumbers, hasStreams: elem.hasStreams,
	}
}

// StreamOf returns a geometry shader's output stream.
func StreamOf(primitive ir.Primitive, elem *Type) *Type {
	return &Type{Kind: Stream, Primitive: primitive, Elem: elem, components: 1, depth: elem.depth + 1, hasObjects: true, hasStreams: true}
}

// ObjectOf returns an object type. elem is nil for objects that hold no typed element.
func ObjectOf(o ir.Object, elem *Type) *Type {
	t := &Type{Kind: Object, Object: o, Elem: elem, components: 1, hasObjects: true}
	if elem != nil {
		t.depth = elem.depth + 1
	}
	return t
}

// InterfaceOf returns a new interface type.
func InterfaceOf(name string) *Type {
	return &Type{Kind: Interface, Record: &Record{Name: name}, components: 1, hasObjects: true}
}

// StructOf returns a new struct type, to which the caller adds the fields before any other use.
func StructOf(name string) *Type {
	return &Type{Kind: Struct, Record: &Record{Name: name}}
}

// AddField appends a field to a struct that is being declared.
func (t *Type) AddField(f Field) {
	f.First = t.components
	t.Fields = append(t.Fields, f)
	t.components = min(t.components+f.Type.components, sizeCap)
	t.depth = max(t.depth, f.Type.depth+1)
	t.hasObjects = t.hasObjects || f.Type.hasObjects
	t.hasNumbers = t.hasNumbers || f.Type.hasNumbers
	t.hasStreams = t.hasStreams || f.Type.hasStreams
}

// IsNumeric reports whether t is a scalar, vector or matrix.
func (t *Type) IsNumeric() bool { return t.Kind <= Matrix }

// IsPatch reports whether t is an InputPatch or an OutputPatch.
func (t *Type) IsPatch() bool { return t.Kind == InputPatch || t.Kind == OutputPatch }

// HasObjects reports whether t is or contains an object, a stream or an interface.
func (t *Type) HasObjects() bool { return t.hasObjects }

// Holds reports whether t is or contains an object whose class passes a test.
func (t *Type) Holds(test func(ir.ObjectClass) bool) bool {
	return t.holds(test, map[*Record]bool{})
}

func (t *Type) holds(test func(ir.ObjectClass) bool, seen map[*Record]bool) bool {
	if t = t.Innermost(); t.Kind == Object {
		return test(t.Object.Kind)
	}
	if t.Kind != Struct || !t.hasObjects || seen[t.Record] {
		return false
	}
	seen[t.Record] = true
	return slices.ContainsFunc(t.Fields, func(f Field) bool { return f.Type.holds(test, seen) })
}

// HasNumbers reports whether t has a numeric component.
func (t *Type) HasNumbers() bool { return t.hasNumbers }

// HasStreams reports whether t is or contains a stream.
func (t *Type) HasStreams() bool { return t.hasStreams }

// Components counts the scalars and objects in t.
func (t *Type) Components() int { return t.components }

// Depth counts the levels of arrays, structs and templates in t.
func (t *Type) Depth() int { return t.depth }

// Innermost strips all array dimensions.
func (t *Type) Innermost() *Type {
	for t.Kind == Array {
		t = t.Elem
	}
	return t
}

// Leaves visits the numeric types and objects within t, in initializer order.
// The components of a matrix count row by row, whatever its storage order.
func (t *Type) Leaves(yield func(*Type) bool) { t.leaves(yield) }

func (t *Type) leaves(yield func(*Type) bool) bool {
	switch {
	case t.components == 0:
	case t.Kind == Array || t.IsPatch():
		for range t.Len {
			if !t.Elem.leaves(yield) {
				return false
			}
		}
	case t.Kind == Struct:
		for i := range t.Fields {
			if !t.Fields[i].Type.leaves(yield) {
				return false
			}
		}
	default:
		return yield(t)
	}
	return true
}

// Extends reports whether t is the struct or interface u, or derives from it.
func (t *Type) Extends(u *Type) bool {
	for ; t != nil && t.Record != nil; t = t.Base {
		if t.Record == u.Record {
			return true
		}
		for _, i := range t.Interfaces {
			if i.Record == u.Record {
				return true
			}
		}
	}
	return false
}

// Equal reports whether two types are the same, apart from storage order, unorm and snorm.
func (t *Type) Equal(u *Type) bool {
	if t == u || t == nil || u == nil {
		return t == u
	}
	return t.Kind == u.Kind && t.Number == u.Number && t.Rows == u.Rows && t.Cols == u.Cols && t.Len == u.Len &&
		t.Record == u.Record && t.Object == u.Object && t.Primitive == u.Primitive && t.Elem.Equal(u.Elem)
}
