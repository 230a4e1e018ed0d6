package analysis

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// justBelow turns a bound that is never reached into one that may be.
const justBelow = 1 - 1.0/(1<<20)

// wrapBound returns the upper bound that fxc gives a fraction or a remainder, or infinity for any other lane.
// Direct3D 9 has no remainder, so it finds the arithmetic that stands for one. For an integer that may
// be negative, fxc counts the divisor itself.
func (r *reacher) wrapBound(o ir.Operand) float64 {
	if isFraction(o) {
		return justBelow
	}
	if x, divisor, ok := remainderOf(o, ir.Trunc); ok {
		if r.ranges.Of(x, 0).Lo >= 0 {
			return divisor * justBelow
		}
		return divisor
	}
	if divisor, ok := naturalRemainder(o); ok {
		return divisor * justBelow
	}
	// (c ? -2 : 0) * m + m gives the remainder m its sign.
	if factor, m, addend, ok := productPlus(o); ok && m.Equal(addend) {
		sign := argsOf(factor, ir.Select)
		if divisor, ok := naturalRemainder(m); ok && sign != nil && sign[1].Is(-2) && sign[2].Is(0) {
			return divisor
		}
	}
	return math.Inf(1)
}

// isFraction recognises frac(x), and c ? frac(x) : -frac(x).
func isFraction(o ir.Operand) bool {
	if arms := argsOf(o, ir.Select); arms != nil {
		negated := argsOf(arms[2], ir.Neg)
		return negated != nil && negated[0].Equal(arms[1]) && argsOf(arms[1], ir.Frac) != nil
	}
	return argsOf(o, ir.Frac) != nil
}

// naturalRemainder recognises (m < 0) * d + m, where m is what is left of a number by the nearest multiple of d.
func naturalRemainder(o ir.Operand) (divisor float64, ok bool) {
	flag, d, m, isSum := productPlus(o)
	converted := argsOf(flag, ir.Convert)
	if !isSum || converted == nil {
		return 0, false
	}
	test := argsOf(converted[0], ir.Lt)
	_, divisor, ok = remainderOf(m, ir.Floor)
	return divisor, ok && d.Is(divisor) && test != nil && test[0].Equal(m) && test[1].Is(0)
}

// remainderOf recognises -trunc(x / d) * d + x, or -floor(x / d + 0.5) * d + x, for a positive literal d.
func remainderOf(o ir.Operand, rounding ir.Op) (x ir.Operand, divisor float64, ok bool) {
	factor, d, x, isSum := productPlus(o)
	negated := argsOf(factor, ir.Neg)
	if !isSum || negated == nil || !isNumber(d) || d.Float(0) <= 0 {
		return x, 0, false
	}
	rounded := argsOf(negated[0], rounding)
	if rounded != nil && rounding == ir.Floor {
		rounded = argsOf(rounded[0], ir.Add)
		if rounded != nil && !rounded[1].Is(0.5) {
			return x, 0, false
		}
	}
	if rounded == nil {
		return x, 0, false
	}
	quotient := argsOf(rounded[0], ir.Div)
	return x, d.Float(0), quotient != nil && quotient[0].Equal(x) && quotient[1].Is(d.Float(0))
}

// productPlus recognises a * b + c.
func productPlus(o ir.Operand) (a, b, c ir.Operand, ok bool) {
	if terms := argsOf(o, ir.Add); terms != nil {
		if factors := argsOf(terms[0], ir.Mul); factors != nil {
			return factors[0], factors[1], terms[1], true
		}
	}
	return a, b, c, false
}

// argsOf returns the lanes from which an op computes a lane, or nil if another op does.
func argsOf(o ir.Operand, op ir.Op) (args []ir.Operand) {
	if !isLaneWise(o) || o.Def().Op != op {
		return nil
	}
	for i := range o.Def().Args {
		args = append(args, Origin(LaneArg(o, i)))
	}
	return args
}
