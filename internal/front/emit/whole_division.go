package emit

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// divideWhole computes the quotient or the remainder of integers that floats stand for.
//
// Direct3D 9 divides by a product with a rounded reciprocal, so truncating 41 / 41 can give 0. Instead, the
// quotient of the magnitudes is rounded to the nearest whole number. That is right or one too high, which
// the sign of what it leaves over tells. A remainder is truncated for the sake of D3DCOLORtoUBYTE4, whose
// results are only nearly whole. The back end drops that for other integers.
func (b *Builder) divideWhole(op ir.Op, isSigned bool, x, y ir.Operand) ir.Operand {
	if AreConst(x, y) || isPowerOfTwo(y) {
		quotient := b.Op(ir.Trunc, b.Op(ir.Div, x, y))
		if op == ir.Div {
			return quotient
		}
		return b.Op(ir.Trunc, b.Op(ir.Mad, b.Op(ir.Neg, quotient), y, x))
	}
	number := func(n float64) ir.Operand { return ir.Number(x.Type(), n) }
	dividend, divisor := x, y
	if isSigned {
		dividend, divisor = b.Op(ir.Abs, x), b.Op(ir.Abs, y)
	}
	nearest := b.Op(ir.Floor, b.Op(ir.Add, b.Op(ir.Div, dividend, divisor), number(0.5)))
	rest := b.Op(ir.Mad, b.Op(ir.Neg, nearest), divisor, dividend)
	excess := b.Cast(x.Type().Scalar, b.Op(ir.Lt, rest, number(0)))
	var size ir.Operand
	if op == ir.Div {
		size = b.Op(ir.Sub, nearest, excess)
	} else {
		size = b.Op(ir.Floor, b.Op(ir.Mad, excess, divisor, rest))
	}
	if !isSigned {
		return size
	}
	if op == ir.Div && !y.Equal(divisor) {
		x = b.Op(ir.Mul, x, y)
	}
	// Unlike a negation, this leaves no minus on a zero.
	return b.Op(ir.Mad, b.Op(ir.Select, b.Op(ir.Lt, x, number(0)), number(-2), number(0)), size, size)
}

// isPowerOfTwo reports whether o is a literal with an exact reciprocal in each lane.
func isPowerOfTwo(o ir.Operand) bool {
	if !AreConst(o) {
		return false
	}
	for i := range o.Len() {
		if fraction, _ := math.Frexp(o.Float(i)); math.Abs(fraction) != 0.5 {
			return false
		}
	}
	return true
}
