package intrinsic

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (c *call) bitcast(to ir.Scalar, o ir.Operand) ir.Operand {
	if from := o.Type().Scalar; from.Full() == to || from.In(ir.Ints) && to.In(ir.Ints) {
		return c.Cast(to, o)
	}
	return c.Builder.Emit(ir.Bitcast, to.X(o.Len()), c.Cast(o.Type().Scalar.Full(), o))
}

// reinterpret changes nothing on shader models 1 to 3, where every number is a float.
func reinterpret(c *call, x []ir.Operand) ir.Operand {
	if c.Target.IsSM1() {
		return x[0]
	}
	return c.bitcast(c.Result.Scalar, c.firstAsDeclared(x))
}

// firstAsDeclared returns the first operand with the bits that it has at run time, also in a constant expression.
func (c *call) firstAsDeclared(x []ir.Operand) ir.Operand {
	return c.Cast(c.Params[0].Type.Scalar, x[0])
}

// converted applies an op whose result has another scalar than its operand.
func converted(c *call, x []ir.Operand) ir.Operand {
	return c.Builder.Emit(c.overload.op, c.Result.Scalar.X(x[0].Len()), c.firstAsDeclared(x))
}

func makeDouble(c *call, x []ir.Operand) ir.Operand {
	return c.Builder.Emit(ir.MakeDouble, ir.F64.X(x[0].Len()), x...)
}

func splitDouble(c *call) {
	for i, op := range [...]ir.Op{ir.DoubleLow, ir.DoubleHigh} {
		c.args[i+1].Value = c.Map(c.Params[i+1].Type, func(x []ir.Operand) ir.Operand {
			return c.Builder.Emit(op, ir.U32.X(x[0].Len()), x[0])
		}, c.args[0].Value)
	}
}

// firstBitHigh counts from the bottom, where the op counts from the top. Both give all ones for no bit.
// Drivers know these forms of fxc's, and make one instruction of them.
func firstBitHigh(c *call, x []ir.Operand) ir.Operand {
	const topBit = 31
	fromTop := c.Cast(ir.U32, c.Op(ir.FirstBitHigh, x[0]))
	fromBottom, none := c.Op(ir.Sub, like(fromTop, topBit), fromTop), like(fromTop, math.MaxUint32)
	if x[0].Type().Scalar == ir.U32 {
		return c.Op(ir.Select, c.with(ir.Ne, x[0], 0), fromBottom, none)
	}
	return c.Op(ir.Select, c.Op(ir.Eq, fromTop, none), none, fromBottom)
}

// msad4 compares the reference with the four windows of four bytes that start in the first word.
func msad4(c *call) {
	low, high := c.vector(1).Lane(0), c.vector(1).Lane(1)
	shifts, rest := ir.Literal(ir.U32, 8, 16, 24), ir.Literal(ir.U32, 24, 16, 8)
	windows := c.Op(ir.InsertBits, shifts, rest, high.Splat(3), c.Op(ir.Shr, low.Splat(3), shifts))
	c.returns(c.Op(ir.Msad, c.vector(0).Splat(ir.MaxLanes), c.Vec(low, windows), c.vector(2)))
}

// addUint64 adds pairs of words, low word first.
func addUint64(c *call, x []ir.Operand) ir.Operand {
	n := x[0].Len()
	if n%2 != 0 {
		c.Errorf(diag.NeedsNewerModel, "AddUint64 can only be applied to uint2 and uint4 operands")
		return x[0]
	}
	lows, highs := ir.Pick(0, 2).Then(ir.Identity(n/2)), ir.Pick(1, 3).Then(ir.Identity(n/2))
	sum := c.Op(ir.Add, x[0], x[1])
	minusCarry := c.bitcast(ir.U32, c.Op(ir.Lt, sum.Pick(lows), x[0].Pick(lows)))
	both := c.Vec(sum.Pick(lows), c.Op(ir.Sub, sum.Pick(highs), minusCarry))
	return both.Pick(ir.Pick(0, n/2, 1, 3).Then(ir.Identity(n)))
}

// nonUniform marks a value of any type by way of its bits. It never folds, as what is computed from
// a marked constant is marked too.
func nonUniform(c *call, x []ir.Operand) ir.Operand {
	t := x[0].Type()
	if c.OnlyFolds() {
		return ir.Undef(t)
	}
	mark := func(o ir.Operand) ir.Operand { return c.Builder.Builder.Op(ir.NonUniform, o) }
	switch words := ir.U32.X(t.Len()); {
	case t.Scalar.In(ir.Ints):
		return mark(x[0])
	case t.Scalar == ir.F64:
		low, high := c.Builder.Emit(ir.DoubleLow, words, x[0]), c.Builder.Emit(ir.DoubleHigh, words, x[0])
		return c.Builder.Emit(ir.MakeDouble, t, mark(low), high)
	case t.Scalar == ir.Bool:
		return mark(c.Cast(ir.U32, x[0]))
	}
	return c.bitcast(ir.F32, mark(c.bitcast(ir.U32, x[0])))
}
