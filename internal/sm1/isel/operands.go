package isel

import (
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// splat returns x in as many lanes as like has.
func splat(x float64, like ir.Operand) ir.Operand { return ir.Number(ir.F32.X(like.Len()), x) }

// mapLiteral returns the f32 literal with f of each defined lane of o.
func mapLiteral(o ir.Operand, f func(lane int, x float64) float64) ir.Operand {
	c := &ir.Const{Scalar: ir.F32}
	for i := range o.Len() {
		if o.IsUndef(i) {
			c.Undef |= 1 << i
		} else {
			c.Bits[i] = ir.Encode(ir.F32, f(i, operand.LiteralLane(o, i)))
		}
	}
	return c.Lanes(ir.Identity(o.Len()))
}

func negate(o ir.Operand) ir.Operand {
	if o.Const != nil {
		return mapLiteral(o, func(_ int, x float64) float64 { return 0 - x })
	}
	o.Mod ^= ir.NegMod
	return o
}

// sameSource reports whether two operands read one value or register, with one modifier.
func sameSource(a, b ir.Operand) bool {
	return a.Const == nil && operand.ShareRegister(a, b)
}

// isReplicated reports whether all lanes of o are the same.
func isReplicated(o ir.Operand) bool {
	return o.Swizzle.Mask().Len() == 1 || o.Const != nil && o.Is(o.Float(0))
}

// encodable reports whether an instruction that writes its first lanes can read o as it is.
func encodable(limits *target.Profile, o ir.Operand) bool {
	return o.Const != nil || limits.CanSwizzle(o.Swizzle, ir.Identity(o.Len()))
}
