package algebra

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// narrowDot drops the lanes of a dot that have a factor of zero, and takes a negation out of it.
func (s *simplifier) narrowDot(in *ir.Instr) ir.Operand {
	var buffers [2][ir.MaxLanes]ir.Operand
	x, y, t := buffers[0][:0], buffers[1][:0], in.Type()
	for lane := range in.Args[0].Len() {
		first, second := analysis.Source(in.Args[0], lane), analysis.Source(in.Args[1], lane)
		if first.IsUndef(0) || second.IsUndef(0) || first.Path != nil || second.Path != nil || first.Mod|second.Mod != 0 || s.isStrict(in) {
			return ir.Operand{}
		}
		if !first.Is(0) && !second.Is(0) {
			x, y = append(x, first), append(y, second)
		}
	}
	dot := func() ir.Operand { return s.emitLike(in, s.gather(in, x), s.gather(in, y)) }
	switch {
	case len(x) == 0 && s.c.Allow(in, "dot-zero"):
		return ir.Number(t, 0)
	case len(x) == 1 && s.c.Allow(in, "dot-one-lane"):
		return s.emit(in, ir.Mul, t, x[0], y[0])
	case len(x) < 2:
	case len(x) < in.Args[0].Len() && s.c.Allow(in, "dot-zero-lane"):
		return dot()
	case s.c.Unit.Frozen && (allNegated(x) || allNegated(y)) && s.c.Allow(in, "dot-neg"):
		if stripNegations(x) != stripNegations(y) {
			return s.emit(in, ir.Neg, t, dot())
		}
		return dot()
	}
	return ir.Operand{}
}

func allNegated(lanes []ir.Operand) bool {
	return !slices.ContainsFunc(lanes, func(o ir.Operand) bool {
		return o.Def() == nil || o.Def().Op != ir.Neg || o.Def().Args[0].Value == nil
	})
}

// stripNegations replaces lanes that are all negations by their operands, and reports whether they were.
func stripNegations(lanes []ir.Operand) bool {
	if !allNegated(lanes) {
		return false
	}
	for i, o := range lanes {
		lanes[i] = o.Def().Args[0].Pick(o.Swizzle)
	}
	return true
}

// notePower records how many lanes a pow and its neighbours of the same group compute.
func (s *simplifier) notePower(in *ir.Instr) {
	if s.powerLanes == nil {
		s.powerLanes = map[*ir.Instr]int{}
	}
	s.powerLanes[in] = PowerLanes(in)
}

// PowerLanes returns the width that a pow had before scalarize.
func PowerLanes(in *ir.Instr) int {
	_, n := siblingsOf(in)
	return max(n, in.Type().Len())
}

// PowerIsProduct reports whether fxc multiplies out a power of some lanes. That gives a negative
// base a meaning, so it is more than a matter of cost.
func PowerIsProduct(exponent float64, lanes int) bool {
	const largest = 1 << 10
	size := math.Abs(exponent)
	if size != math.Trunc(size) || size > largest {
		return false
	}
	cost := bits.Len(uint(size)) + bits.OnesCount(uint(size)) - 2
	if exponent < 0 {
		cost += lanes
	}
	return cost <= 2*lanes+1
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

// expandPower turns a small whole power into products, by repeated squaring.
func (s *simplifier) expandPower(in *ir.Instr) (product ir.Operand) {
	square, exponent, t := in.Args[0], in.Args[1], in.Type()
	if exponent.Const == nil || exponent.Is(0) || !exponent.Is(exponent.Float(0)) || !PowerIsProduct(exponent.Float(0), max(s.powerLanes[in], 1)) {
		return product
	}
	s.c.Did(in, "pow-product")
	for rest := int(math.Abs(exponent.Float(0))); rest > 0; rest >>= 1 {
		if rest&1 != 0 && product.Absent() {
			product = square
		} else if rest&1 != 0 {
			product = s.emit(in, ir.Mul, t, product, square)
		}
		if rest > 1 {
			square = s.emit(in, ir.Mul, t, square, square)
		}
	}
	if exponent.Float(0) < 0 {
		return s.emit(in, ir.Div, t, ir.Number(t, 1), product)
	}
	return product
}

// foldIntoSelect computes an op on both sides of a choice between literals, if its other operands
// are literals too, or such choices by the same condition.
func (s *simplifier) foldIntoSelect(in *ir.Instr) ir.Operand {
	var cond ir.Operand
	var yes, no [4]ir.Operand
	t := in.Type()
	for i, o := range in.Args {
		if yes[i], no[i] = o, o; o.Const != nil {
			continue
		}
		choice := o.Def()
		if choice == nil || choice.Op != ir.Select || !isLiteral(choice.Args[1]) || !isLiteral(choice.Args[2]) || !s.isSimple(choice) ||
			t.Scalar != ir.Bool && !s.isShared(o, siblings, in) || !cond.Absent() && !cond.Equal(choice.Args[0].Pick(o.Swizzle)) {
			return ir.Operand{}
		}
		cond, yes[i], no[i] = choice.Args[0].Pick(o.Swizzle), choice.Args[1].Pick(o.Swizzle), choice.Args[2].Pick(o.Swizzle)
	}
	if cond.Absent() || !in.Op.Computable() {
		return ir.Operand{}
	}
	ifTrue, trueFits := evaluate(in.Op, t, yes[:len(in.Args)])
	ifFalse, falseFits := evaluate(in.Op, t, no[:len(in.Args)])
	if !trueFits || !falseFits || !s.c.Allow(in, "fold-into-select") {
		return ir.Operand{}
	}
	return s.emit(in, ir.Select, t, cond, ifTrue, ifFalse)
}

// term is a multiple of a lane, or with no lane, a constant.
type term struct {
	lane   ir.Operand
	factor float64
}

// sum is a tree of additions that nothing else reads, as a list.
type sum struct {
	*simplifier
	root   *ir.Instr
	terms  [12]term
	len    int
	merged bool
}

// collectTerms merges the constants of a sum, and the multiples of one value.
//
//	((a*2 + 1) + b) - a + 3  becomes  (a + 4) + b
func (s *simplifier) collectTerms(in *ir.Instr) (total ir.Operand) {
	t := in.Type()
	if t.Lanes > 1 || s.isStrict(in) || in.Op == ir.Add && in.Args[0].Equal(in.Args[1]) {
		return total
	}
	x := sum{simplifier: s, root: in}
	x.collect(in.Result(), 1, len(x.terms))
	terms := slices.DeleteFunc(x.terms[:x.len], func(t term) bool { return t.factor == 0 })
	if !x.merged || slices.ContainsFunc(terms, func(t term) bool { return !(math.Abs(t.factor) <= math.MaxFloat32) }) ||
		!s.c.Allow(in, "collect-terms") {
		return total
	}
	for _, next := range terms {
		o := ir.Number(t, next.factor)
		if t.Scalar.In(ir.Ints) {
			o = ir.Literal(t.Scalar, uint64(uint32(int64(next.factor))))
		}
		if !next.lane.Absent() { // the rules then drop a factor of one
			o = s.emit(in, ir.Mul, t, next.lane, o)
		}
		if total.Absent() {
			total = o
		} else {
			total = s.emit(in, ir.Add, t, total, o)
		}
	}
	if total.Absent() {
		return ir.Number(t, 0)
	}
	return total
}

// collect adds o with a sign, as no more than room terms.
func (x *sum) collect(o ir.Operand, sign float64, room int) {
	in := o.Def()
	if in == nil || in != x.root && (!x.isShared(o, nobody, nil) || !x.isSimple(in) || x.isStrict(in) || in.Parent != x.root.Parent) {
		x.add(o, sign)
		return
	}
	first, second := in.Args[0].Pick(o.Swizzle), in.Args[len(in.Args)-1].Pick(o.Swizzle)
	switch {
	case in.Op == ir.Add && first.Equal(second):
		x.add(first, 2*sign)
	case in.Op == ir.Mul && second.Const != nil && first.Const == nil:
		x.add(first, sign*second.Float(0))
	case in.Op == ir.Neg:
		x.add(first, -sign)
	case (in.Op == ir.Add || in.Op == ir.Sub) && room > 1:
		before := x.len
		x.collect(first, sign, room-1)
		if in.Op == ir.Sub {
			sign = -sign
		}
		x.collect(second, sign, room-max(x.len-before, 1))
	default:
		x.add(o, sign)
	}
}

func (x *sum) add(o ir.Operand, factor float64) {
	if o.Const != nil {
		o, factor = ir.Operand{}, factor*o.Float(0)
	}
	i := slices.IndexFunc(x.terms[:x.len], func(t term) bool { return t.lane == o })
	if i < 0 {
		x.terms[x.len] = term{o, factor}
		x.len++
		return
	}
	x.terms[i].factor += factor
	x.merged = true
}
