package types

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// IR returns the type of a variable of type t. A patch becomes an array and a stream its element.
// Void has none. A struct's base is its first field, and an interface is two numbers that refer to an object.
func (t *Type) IR() *ir.Type { return t.lower(0) }

// FloatIR is IR with every integer as a float, which is how shader models 1 to 3 compute.
func (t *Type) FloatIR() *ir.Type { return t.lower(1) }

// PrivateIR returns the type of a variable that only a shader for the target sees.
func (t *Type) PrivateIR(target ir.Target) *ir.Type {
	if target.IsSM1() {
		return t.FloatIR()
	}
	return t.IR()
}

func (t *Type) lower(floatInts int) *ir.Type {
	if t == nil || t.Kind >= Void {
		return nil
	}
	if t.lowered[floatInts] == nil {
		t.lowered[floatInts] = t.build(floatInts)
	}
	return t.lowered[floatInts]
}

func (t *Type) build(floatInts int) *ir.Type {
	s := t.Scalar
	if floatInts == 1 && s.In(ir.Ints) {
		s = ir.F32
	}
	switch t.Kind {
	case Scalar:
		return ir.TypeOf(s.X(1))
	case Vector:
		return ir.VectorOf(s.X(t.Cols))
	case Matrix:
		return ir.MatrixOf(s, t.Rows, t.Cols, t.RowMajor)
	case Object:
		return ir.ObjectOf(t.Object, t.Elem.lower(0))
	case Stream:
		return t.Elem.lower(floatInts)
	case Interface:
		return ir.VectorOf(ir.U32.X(2))
	case Struct:
		fields, own := make([]ir.Field, 0, len(t.Fields)+1), t.Fields
		if t.Base != nil {
			fields, own = append(fields, ir.Field{Name: ir.BaseField, Type: t.Base.lower(floatInts)}), own[len(t.Base.Fields):]
		}
		for _, f := range own {
			fields = append(fields, ir.Field{Name: f.Name, Type: f.Type.lower(floatInts), Linkage: f.Linkage})
		}
		return ir.StructOf(t.Name, fields)
	}
	if elem := t.Elem.lower(floatInts); elem != nil {
		return ir.ArrayOf(elem, t.Len)
	}
	return nil
}

// FieldAt returns the path to field i of the struct at p, counting the fields of its bases first.
func (t *Type) FieldAt(p *ir.Path, i int) *ir.Path {
	switch {
	case t.Base == nil:
		return p.At(i)
	case i < len(t.Base.Fields):
		return t.Base.FieldAt(p.At(0), i)
	}
	return p.At(1 + i - len(t.Base.Fields))
}

// The fields of a float, and the digits that a double has more.
const (
	singleExponent = 0x7f800000
	singleFraction = 0x007fffff
	extraDigits    = 29
)

// FloatValue is the inverse of [Bits] for a float. Both keep the bits of a NaN, which may stand for other data.
func FloatValue(bits uint64) float64 {
	if x := ir.Decode(ir.F32, bits); !math.IsNaN(x) {
		return x
	}
	return math.Float64frombits(bits>>31<<63 | 0x7ff<<52 | bits&singleFraction<<extraDigits)
}

// Bits returns how the IR holds a constant of a scalar type.
func Bits(s ir.Scalar, value float64) uint64 {
	switch {
	case s == ir.F64:
		return math.Float64bits(value)
	case s.In(ir.Singles) && math.IsNaN(value):
		wide := math.Float64bits(value)
		return wide>>63<<31 | singleExponent | wide>>extraDigits&singleFraction
	case s.In(ir.Singles):
		return uint64(math.Float32bits(float32(value)))
	case s == ir.Bool && value != 0:
		return math.MaxUint32
	}
	return uint64(uint32(int64(value)))
}
