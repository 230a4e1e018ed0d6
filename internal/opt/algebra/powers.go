package algebra

import (
	"math"
	"math/bits"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

const largestExponent = 1 << 21

// PowerLanes returns the width that a pow had before scalarize.
func PowerLanes(in *ir.Instr) int {
	_, n := siblingsOf(in, func(*ir.Instr) bool { return true })
	return max(n, in.Type().Len(), in.Attr().Width)
}

// PowerIsProduct reports whether fxc multiplies out a power of some lanes. That gives a negative
// base a meaning, so it is more than a matter of cost. logSlots is [target.Profile.LogSlots].
func PowerIsProduct(exponent float64, lanes, logSlots int) bool {
	size := math.Abs(exponent)
	if size != math.Trunc(size) || size > largestExponent {
		return false
	}
	cost := bits.Len(uint(size)) + bits.OnesCount(uint(size)) - 2 // the squares, and the further factors
	if exponent < 0 {
		cost += lanes
	}
	return cost <= 2*lanes*logSlots+1
}

var noRules = rules.Table{List: func() []*rule { return nil }}

// ExpandPowers does for unoptimised code what [Run] does to small whole powers.
func ExpandPowers(c *pass.Context, f *ir.Func) {
	s := NewSimplifier(c, f, Set{table: &noRules})
	for in := range f.Body.Walk() {
		if in.Op != ir.Pow {
			continue
		}
		if in.Args[1].Is(0) {
			c.Did(in, "pow-zero")
			in.Replace(ir.Number(in.Type(), 1))
		} else if product := s.expandPower(in); !product.Absent() {
			in.Replace(product)
		}
	}
}

// expandPower turns a small whole power into products, by squaring.
func (s *Simplifier) expandPower(in *ir.Instr) ir.Operand {
	exponent, t := in.Args[1], in.Type()
	if exponent.Const == nil || exponent.Is(0) || !exponent.Is(exponent.Float(0)) ||
		!PowerIsProduct(exponent.Float(0), max(s.powerLanes[in], 1), s.Context.Profile.LogSlots()) {
		return ir.Operand{}
	}
	s.Context.Did(in, "pow-product")
	n, product := uint(math.Abs(exponent.Float(0))), in.Args[0]
	for bit := bits.Len(n) - 2; bit >= 0; bit-- {
		product = s.Emit(in, ir.Mul, t, product, product)
		if n>>bit&1 != 0 {
			product = s.Emit(in, ir.Mul, t, product, in.Args[0])
		}
	}
	if exponent.Float(0) < 0 {
		return s.Emit(in, ir.Div, t, ir.Number(t, 1), product)
	}
	return product
}

// splitPower spells out the power of a vector where powers take one lane at a time. The lanes then share one product.
func (s *Simplifier) splitPower(in *ir.Instr) ir.Operand {
	if s.powerLanes[in] < 2 || s.Context.Profile.Lanes(ir.Pow) > 1 || !s.Context.Allow(in, "split-pow") {
		return ir.Operand{}
	}
	t := in.Type()
	logarithm := s.Emit(in, ir.Log2, t, in.Args[0])
	return s.Emit(in, ir.Exp2, t, s.Emit(in, ir.Mul, t, logarithm, in.Args[1]))
}
