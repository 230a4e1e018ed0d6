// Package isel chooses the instructions of shader models 4 and 5.
package isel

import (
	"math/bits"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Expand rewrites each op that the profile has no instruction for into ops that it has, and
// refuses those that it cannot have.
//
//	before                    after
//	%1 = pow f32 %x, %y       %0 = log2 f32 %x
//	                          %1 = mul f32 %0, %y
//	                          %2 = exp2 f32 %1
func Expand(c *pass.Context, f *ir.Func) {
	for in := range f.Body.Walk() {
		if !isAvailable(c.Unit.Target, in) {
			refuse(c, in)
			continue
		}
		if in.Op == ir.Discard {
			if in.Args[0].Len() > 1 {
				c.Did(in, "expand discard")
				in.Args[0] = anyLane(ir.Before(in), in.Args[0])
			}
			continue
		}
		if len(in.Results) != 1 || !in.Op.IsNeutral() {
			continue
		}
		if result := expand(in, c.Unit.Target.Model()); !result.Absent() {
			c.Did(in, "expand "+in.Op.String())
			in.Replace(result)
		}
	}
}

func refuse(c *pass.Context, in *ir.Instr) {
	c.Errorf(diag.NoInstruction, in.Pos, "cannot map expression to %v instruction set", c.Unit.Target)
}

// isAvailable reports whether a profile has an instruction for a neutral op, or can do without one.
func isAvailable(t ir.Target, in *ir.Instr) bool {
	if !in.Op.IsNeutral() {
		return true
	}
	attrs, candidates := in.Attr(), instructionsFor(in.Op)
	givesDoubles := len(in.Results) > 0 && in.Type().Scalar == ir.F64
	switch {
	case in.Op == ir.Barrier:
		needsGroup := attrs.SharedFence || attrs.GroupSync || attrs.GroupFence
		return t.Stage == ir.Compute || (t.Model() >= 50 && !needsGroup)
	case t.Model() < 50 && (givesDoubles || hasStatus(in) || attrs.Channel != 0):
		return false
	case len(candidates) == 0:
		return in.Op != ir.Lit && in.Op != ir.SampleProj
	}
	return candidates[0].ExistsIn(t) || slices.Contains(emulated[:], in.Op)
}

// emulated lists the ops that came with shader model 5, and that expand spells out before it.
var emulated = [...]ir.Op{
	ir.Rcp, ir.CountBits, ir.FirstBitLow, ir.FirstBitHigh, ir.ReverseBits,
	ir.ExtractBits, ir.InsertBits, ir.F16ToF32, ir.F32ToF16,
}

func hasStatus(in *ir.Instr) bool { return len(in.Results) > 1 && in.Op.Is(ir.HasStatus) }

func anyLane(b *ir.Builder, o ir.Operand) ir.Operand {
	if o.Len() > 2 {
		o = b.Op(ir.Or, o.Pick(ir.Pick(0, 1)), o.Pick(ir.Pick(2, o.Len()-1)))
	}
	return b.Op(ir.Or, o.Lane(0), o.Lane(1))
}

// expand returns the replacement for an instruction, which is absent if it needs none.
func expand(in *ir.Instr, model int) ir.Operand {
	b, t, x, y := words{ir.Before(in), in.Type().Len()}, in.Type(), in.Arg(0), in.Arg(1)
	switch {
	case in.Op == ir.Pow:
		return b.Op(ir.Exp2, b.Op(ir.Mul, b.Op(ir.Log2, x), y))
	case in.Op == ir.Mad && t.Scalar == ir.F64:
		return b.Op(ir.Add, b.Op(ir.Mul, x, y), in.Args[2])
	case in.Op == ir.Rcp && model < 50:
		return b.Op(ir.Div, ir.Number(t, 1), x)
	case (in.Op == ir.Div || in.Op == ir.Rem) && t.Scalar.In(ir.Signed):
		return b.Convert(t.Scalar, b.signedDivision(in.Op, b.Convert(ir.I32, x), y))
	case (in.Op == ir.Div || in.Op == ir.Rem) && t.Scalar.In(ir.Unsigned) && isPowerOfTwo(y):
		return b.byPowerOfTwo(in.Op, x, y)
	case model < 50:
		if result := b.emulateBitOp(in); !result.Absent() {
			return b.Convert(t.Scalar, result)
		}
	}
	return ir.Operand{}
}

// words builds integer arithmetic of one width.
type words struct {
	*ir.Builder
	lanes int
}

// with applies an op to x and a literal of its type.
func (b words) with(op ir.Op, x ir.Operand, literal uint32) ir.Operand {
	return b.Op(op, x, b.literal(x.Type().Scalar, literal))
}

func (b words) literal(s ir.Scalar, bits uint32) ir.Operand {
	return ir.Literal(s, uint64(bits)).Splat(b.lanes)
}

// mapLiteral computes each lane of a literal of scalar s from that of another.
func mapLiteral(s ir.Scalar, o ir.Operand, f func(uint32) uint32) ir.Operand {
	var lanes ir.Lanes
	for i := range o.Len() {
		lanes[i] = uint64(f(uint32(o.Bits(i))))
	}
	return ir.Literal(s, lanes[:o.Len()]...)
}

// everyLane reports whether o is a defined literal whose lanes all pass a test.
func everyLane(o ir.Operand, test func(uint32) bool) bool {
	if !rules.IsLiteral(o) || o.Const.Scalar == ir.F64 {
		return false
	}
	for i := range o.Len() {
		if !test(uint32(o.Bits(i))) {
			return false
		}
	}
	return true
}

func isPowerOfTwo(o ir.Operand) bool {
	return everyLane(o, func(x uint32) bool { return bits.OnesCount32(x) == 1 })
}

func isZeroBits(o ir.Operand) bool { return everyLane(o, func(x uint32) bool { return x == 0 }) }

func isPositive(x uint32) bool { return int32(x) > 0 }

func log2(x uint32) uint32 { return uint32(bits.TrailingZeros32(x)) }

func (b words) byPowerOfTwo(op ir.Op, x, divisor ir.Operand) ir.Operand {
	if op == ir.Div {
		return b.Op(ir.Shr, x, mapLiteral(ir.U32, divisor, log2))
	}
	return b.Op(ir.And, x, mapLiteral(x.Type().Scalar, divisor, func(d uint32) uint32 { return d - 1 }))
}

// signedDivision divides the magnitudes, and gives the result its sign.
func (b words) signedDivision(op ir.Op, x, y ir.Operand) ir.Operand {
	const signBit = 31
	var divisor ir.Operand
	signs := x
	switch {
	case everyLane(y, isPositive) && isPowerOfTwo(y): // a negative dividend is first rounded up
		bias := b.Op(ir.And, b.with(ir.Shr, x, signBit), mapLiteral(ir.I32, y, func(d uint32) uint32 { return d - 1 }))
		if y.Is(2) {
			bias = b.Convert(ir.I32, b.with(ir.Shr, b.Convert(ir.U32, x), signBit))
		}
		biased := b.Op(ir.Add, bias, x)
		if op == ir.Div {
			return b.Op(ir.Shr, biased, mapLiteral(ir.U32, y, log2))
		}
		return b.Op(ir.Sub, x, b.Op(ir.And, biased, mapLiteral(ir.I32, y, func(d uint32) uint32 { return -d })))
	case everyLane(y, isPositive):
		divisor = mapLiteral(ir.U32, y, func(d uint32) uint32 { return d })
	default:
		y = b.Convert(ir.I32, y)
		if divisor = b.Convert(ir.U32, b.Op(ir.Abs, y)); op == ir.Div {
			signs = b.Op(ir.Xor, x, y)
		}
	}
	magnitude := b.Convert(ir.I32, b.Op(op, b.Convert(ir.U32, b.Op(ir.Abs, x)), divisor))
	negative := b.with(ir.Shr, signs, signBit)
	return b.Op(ir.Sub, b.Op(ir.Xor, magnitude, negative), negative)
}
