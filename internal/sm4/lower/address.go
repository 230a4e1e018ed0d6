package lower

import (
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/ir"
)

// address is a constant plus a sum of scaled indices.
type address struct {
	constant int
	terms    []term
	// keepsSums leaves each index whole. The constant part of an input's index must lie within its range.
	keepsSums bool
}

type term struct {
	index ir.Operand
	scale int
}

// add adds a step of a path. A constant that the source added to an index moves into the
// address, so that a[i] and a[i+1] share one register.
func (a *address) add(x ir.Index, scale int) {
	a.constant += x.Offset * scale
	if x.IsConst() {
		return
	}
	index, addend := x.Dynamic, 0
	if !a.keepsSums {
		index, addend = splitAddend(index)
	}
	a.constant += addend * scale
	a.terms = append(a.terms, term{index, scale})
}

// splitAddend takes a small positive literal off a sum.
func splitAddend(o ir.Operand) (ir.Operand, int) {
	const largestAddend = 4096
	def := o.Def()
	if def == nil || def.Op != ir.Add {
		return o, 0
	}
	for i, literal := range def.Args {
		if literal = literal.Pick(o.Swizzle); literal.Const != nil && !literal.IsUndef(0) && literal.Float(0) >= 0 && literal.Float(0) <= largestAddend {
			return def.Args[1-i].Pick(o.Swizzle), int(literal.Float(0))
		}
	}
	return o, 0
}

// walk adds the bytes that steps lead into a shape, and returns the shape there.
func (a *address) walk(shape *cblayout.Shape, steps []ir.Index) *cblayout.Shape {
	for _, x := range steps {
		if shape.Elem != nil {
			a.add(x, shape.Stride)
			shape = shape.Elem
		} else {
			a.constant += shape.Offsets[x.Offset]
			shape = shape.Fields[x.Offset]
		}
	}
	return shape
}

// walkSlots adds the slots that steps lead into a type, times scale.
func (a *address) walkSlots(t *ir.Type, steps []ir.Index, scale int) {
	for _, x := range steps {
		inner, first := t.Step(x.Offset)
		if t.Kind == ir.StructKind {
			a.constant += first * scale
		} else {
			a.add(x, inner.Slots()*scale)
		}
		t = inner
	}
}

// inUnits returns the address in larger units, which each scale is a multiple of.
func (a address) inUnits(unit int) address {
	scaled := address{constant: a.constant / unit}
	for _, t := range a.terms {
		scaled.terms = append(scaled.terms, term{t.index, t.scale / unit})
	}
	return scaled
}

// index returns the address as the index of a register.
func (a address) index(b *ir.Builder) ir.Index {
	return ir.Index{Offset: a.constant, Dynamic: address{terms: a.terms}.sum(b)}
}

// value computes the address.
func (a address) value(b *ir.Builder) ir.Operand {
	if len(a.terms) == 0 {
		return number(a.constant)
	}
	return a.sum(b)
}

// sum is absent for an address that is zero and has no terms.
func (a address) sum(b *ir.Builder) ir.Operand {
	if len(a.terms) == 0 {
		return ir.Operand{}
	}
	if only := a.terms[0]; len(a.terms) == 1 && only.scale == 1 && a.constant == 0 {
		return only.index
	}
	t := a.terms[0].index.Type().Scalar.Full().X(1)
	var sum ir.Operand
	if a.constant != 0 {
		sum = ir.Literal(t.Scalar, uint64(uint32(a.constant)))
	}
	for i := len(a.terms) - 1; i >= 0; i-- { // the innermost step is the one that may need no scaling
		index, scale := b.Convert(t.Scalar, a.terms[i].index), ir.Number(t, float64(a.terms[i].scale))
		switch {
		case sum.Absent() && scale.Is(1):
			sum = index
		case sum.Absent():
			sum = b.Op(ir.Mul, index, scale)
		case scale.Is(1):
			sum = b.Op(ir.Add, index, sum)
		default:
			sum = b.Op(ir.Mad, index, scale, sum)
		}
	}
	return sum
}

func number(n int) ir.Operand { return ir.Literal(ir.U32, uint64(uint32(n))) }
