package algebra

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

const largestExponent = 1 << 21

// PowerLanes returns the width that a pow had before scalarize.
func PowerLanes(in *ir.Instr) int {
	_, n := siblingsOf(in, func(*ir.Instr) bool { return true })
	return max(n, in.Type().Len(), in.Attr().Width)
}

// PowerIsProduct reports whether fxc multiplies out a power of some lanes. That gives a negative
// base a meaning, so it is more than a matter of cost.
func PowerIsProduct(t ir.Target, exponent float64, lanes int) bool {
	size := math.Abs(exponent)
	if size != math.Trunc(size) || size > largestExponent {
		return false
	}
	cost := costOfProduct([]factor{{exponent: uint(size)}})
	if exponent < 0 {
		cost += lanes
	}
	if t.Stage == ir.Vertex && t.Major == 1 { // its logarithm and its exponential take ten slots each
		lanes *= 10
	}
	return cost <= 2*lanes+1
}

// factor is a lane to a positive power.
type factor struct {
	lane     ir.Operand
	exponent uint
}

// costOfProduct counts the instructions of emitProduct.
func costOfProduct(factors []factor) int {
	cost, all := -2, uint(0)
	for _, f := range factors {
		cost, all = cost+bits.OnesCount(f.exponent), all|f.exponent
	}
	return cost + bits.Len(all)
}

// emitProduct multiplies by squaring, from the highest bit of the exponents down.
func (s *simplifier) emitProduct(root *ir.Instr, factors []factor) (product ir.Operand) {
	for bit := bits.Len(largestExponent) - 1; bit >= 0; bit-- {
		if !product.Absent() {
			product = s.emit(root, ir.Mul, root.Type(), product, product)
		}
		for _, f := range factors {
			if f.exponent>>bit&1 != 0 && product.Absent() {
				product = f.lane
			} else if f.exponent>>bit&1 != 0 {
				product = s.emit(root, ir.Mul, root.Type(), product, f.lane)
			}
		}
	}
	return product
}

// ExpandPowers does for unoptimised code what [Run] does to small whole powers.
func ExpandPowers(c *pass.Context, f *ir.Func) {
	var s *simplifier
	for in := range f.Body.Walk() {
		if in.Op != ir.Pow {
			continue
		}
		if s == nil {
			s = newSimplifier(c, f, nil)
		}
		in.Resolve()
		if product := s.expandPower(in); !product.Absent() {
			in.Replace(product)
		}
	}
}

// expandPower turns a small whole power into products.
func (s *simplifier) expandPower(in *ir.Instr) ir.Operand {
	exponent, t := in.Args[1], in.Type()
	if exponent.Const == nil || exponent.Is(0) || !exponent.Is(exponent.Float(0)) ||
		!PowerIsProduct(s.c.Unit.Target, exponent.Float(0), max(s.powerLanes[in], 1)) {
		return ir.Operand{}
	}
	s.c.Did(in, "pow-product")
	product := s.emitProduct(in, []factor{{in.Args[0], uint(math.Abs(exponent.Float(0)))}})
	if exponent.Float(0) < 0 {
		return s.emit(in, ir.Div, t, ir.Number(t, 1), product)
	}
	return product
}

// splitPower spells out the power of a vector on Direct3D 9, where the lanes then share one product.
func (s *simplifier) splitPower(in *ir.Instr) ir.Operand {
	if s.powerLanes[in] < 2 || s.unmet&sm1 != 0 || !s.c.Allow(in, "split-pow") {
		return ir.Operand{}
	}
	t := in.Type()
	return s.emit(in, ir.Exp2, t, s.emit(in, ir.Mul, t, s.emit(in, ir.Log2, t, in.Args[0]), in.Args[1]))
}

// collectFactors squares where a product repeats its factors.
//
//	x * x * x * x * x  becomes  (x * x)² * x
func (s *simplifier) collectFactors(root *ir.Instr) ir.Operand {
	const mostProducts = 12
	var buffer [mostProducts + 1]factor
	factors, products := buffer[:0], 0
	var stack [mostProducts + 1]ir.Operand
	for work := append(stack[:0], root.Result()); len(work) > 0; {
		o := work[len(work)-1]
		work = work[:len(work)-1]
		if in := o.Def(); in != nil && in.Op == ir.Mul && products < mostProducts && in.Parent == root.Parent &&
			(in == root || s.isShared(o, nobody, nil)) && s.isSimple(in) && !s.isStrict(in) {
			work, products = append(work, in.Args[1].Pick(o.Swizzle), in.Args[0].Pick(o.Swizzle)), products+1
		} else if i := slices.IndexFunc(factors, func(f factor) bool { return f.lane == o }); i >= 0 {
			factors[i].exponent++
		} else {
			factors = append(factors, factor{o, 1})
		}
	}
	if costOfProduct(factors) >= products || products == 0 || s.mayOverflowApart(factors) || !s.c.Allow(root, "collect-factors") {
		return ir.Operand{}
	}
	return s.emitProduct(root, factors)
}

// degreeOf counts the factors of a product, down to some depth.
func degreeOf(o ir.Operand, depth int) uint {
	if in := o.Def(); in != nil && in.Op == ir.Mul && depth > 0 {
		return degreeOf(in.Args[0].Resolved(), depth-1) + degreeOf(in.Args[1].Resolved(), depth-1)
	}
	return 1
}

// mayOverflowApart reports whether the repeated factors may overflow without another that kept the
// product small, as the x⁷ of 0 * x⁷ does. Up to the fourth power, that takes a base beyond all integers.
func (s *simplifier) mayOverflowApart(factors []factor) bool {
	const harmless = 4
	if len(factors) == 1 || !factors[0].lane.Type().Scalar.In(ir.Floats) {
		return false
	}
	degree, bound := uint(0), 1.0
	for _, f := range factors {
		if f.exponent == 1 {
			continue
		}
		largest := 1.0
		for lane := range f.lane.Len() {
			r := s.ranges.Of(f.lane, lane)
			largest = max(largest, -r.Lo, r.Hi)
		}
		degree += f.exponent * degreeOf(f.lane, harmless)
		bound *= math.Pow(largest, float64(f.exponent))
	}
	return degree > harmless && bound > math.MaxFloat32
}
