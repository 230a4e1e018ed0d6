// Package cblayout places types in memory by the rules of shader models 4 and 5.
package cblayout

import (
	"cmp"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Sizes in bytes.
const (
	Word     = 4
	Register = 16
)

// Shape is where the parts of a type lie, in bytes. Objects take no room.
type Shape struct {
	Size int
	// Stride and Elem describe an array's elements or a matrix's stored vectors.
	Stride int
	Elem   *Shape
	// Offsets and Fields describe a struct.
	Offsets []int
	Fields  []*Shape

	align int
	// padding follows Size where the last member holds no numbers, but starts a register.
	padding    int
	lastBits   int // the precision of its last scalar
	hasMinimum bool
}

// Step returns the shape one step into s, and its offset.
func (s *Shape) Step(i int) (*Shape, int) {
	if s.Elem != nil {
		return s.Elem, i * s.Stride
	}
	return s.Fields[i], s.Offsets[i]
}

// Rules is one way of packing, with the shapes computed so far.
type Rules struct {
	registers bool
	shapes    map[*ir.Type]*Shape
	// mixed is these rules, but that a change of precision starts no register.
	mixed *Rules
}

// ConstantBuffer returns the rules that pack into registers of 16 bytes.
func ConstantBuffer() *Rules { return &Rules{registers: true, shapes: map[*ir.Type]*Shape{}} }

// Tight returns the rules of structured buffers and shared memory, where only doubles are aligned.
func Tight() *Rules { return &Rules{shapes: map[*ir.Type]*Shape{}} }

// Mixed returns the rules of a constant buffer in which different precisions share registers.
func (r *Rules) Mixed() *Rules {
	if r.mixed == nil {
		r.mixed = ConstantBuffer()
		r.mixed.mixed = r.mixed
	}
	return r.mixed
}

// For returns the rules for the inside of a uniform.
func (r *Rules) For(v *ir.Var) *Rules {
	if v.MixesPrecisions {
		return r.Mixed()
	}
	return r
}

// Of returns the shape of a type.
func (r *Rules) Of(t *ir.Type) *Shape {
	s := r.shapes[t]
	if s == nil {
		s = r.measure(t)
		r.shapes[t] = s
	}
	return s
}

func (r *Rules) measure(t *ir.Type) *Shape {
	switch t.Kind {
	case ir.ObjectKind:
		return &Shape{align: Word}
	case ir.StructKind:
		return r.measureStruct(t)
	case ir.ArrayKind, ir.MatrixKind:
		elem := r.Of(t.Elem)
		s := &Shape{Elem: elem, Stride: elem.Size, align: elem.align, padding: elem.padding, lastBits: elem.lastBits, hasMinimum: elem.hasMinimum}
		if r.registers {
			s.Stride = RoundUp(elem.Size, Register)
		}
		s.Size = s.Stride*(max(t.Len, 1)-1) + elem.Size
		return s
	}
	size := scalarSize(t.Vector.Scalar)
	bits := precisions[t.Vector.Scalar].bits
	return &Shape{Size: size * t.Vector.Len(), align: size, lastBits: cmp.Or(bits, 32), hasMinimum: bits != 0}
}

func (r *Rules) measureStruct(t *ir.Type) *Shape {
	s := &Shape{align: Word}
	cursor := Cursor{Rules: r}
	for _, f := range t.Fields {
		field := r.Of(f.Type)
		s.Fields, s.Offsets = append(s.Fields, field), append(s.Offsets, cursor.Place(f.Type))
		s.align, s.hasMinimum = max(s.align, field.align), s.hasMinimum || field.hasMinimum
		if f.Type.HasNumbers() {
			s.Size = cursor.End - field.padding
		}
	}
	s.padding, s.lastBits = cursor.End-s.Size, cursor.lastBits
	if !r.registers {
		s.Size = RoundUp(s.Size, s.align)
	}
	return s
}

// Cursor places the members of a struct or buffer in turn.
type Cursor struct {
	Rules *Rules
	// End is the first free byte.
	End      int
	lastBits int
}

// Place returns the offset of the next member. An array or a struct starts a register even if it holds only objects.
func (c *Cursor) Place(t *ir.Type) int {
	if t.Kind == ir.ObjectKind {
		return c.End
	}
	s := c.Rules.Of(t)
	offset := RoundUp(c.End, s.align)
	changesPrecision := c.lastBits != 0 && c.lastBits != s.lastBits && c.Rules != c.Rules.mixed
	if c.Rules.registers && (changesPrecision || !c.Rules.FitsAt(t, offset)) {
		offset = RoundUp(offset, Register)
	}
	c.End, c.lastBits = offset+s.Size+s.padding, s.lastBits
	return offset
}

// FitsAt reports whether a constant buffer may hold t at an offset: only a single vector may
// start inside a register, and it must end there.
func (r *Rules) FitsAt(t *ir.Type, offset int) bool {
	s, within := r.Of(t), offset%Register
	isVector := t.IsValue() || t.Kind == ir.MatrixKind && t.Len == 1
	return within == 0 || isVector && within%s.align == 0 && within+s.Size <= Register
}

// scalarSize returns the bytes of one lane. Minimum-precision types take a whole word.
func scalarSize(s ir.Scalar) int {
	if s == ir.F64 {
		return 2 * Word
	}
	return Word
}

// precisions tells apart the scalars that may not share a register of a constant buffer, by their bits,
// and gives the minimum precision that bytecode records. The other scalars have 32 bits, and none.
var precisions = [...]struct {
	bits     int
	recorded ir.Scalar
}{
	ir.Min10F: {10, ir.Min10F},
	ir.Min12I: {12, ir.Min16I},
	ir.Min16F: {16, ir.Min16F},
	ir.Min16I: {16, ir.Min16I},
	ir.Min16U: {16, ir.Min16U},
}

// Precision returns the minimum precision that bytecode records for a scalar, or NoScalar.
func Precision(s ir.Scalar) ir.Scalar { return precisions[s].recorded }

// HasMinimumPrecision reports whether t holds a number of a minimum precision.
func (r *Rules) HasMinimumPrecision(t *ir.Type) bool { return r.Of(t).hasMinimum }

// RoundUp returns the first multiple of unit that is not below n.
func RoundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
