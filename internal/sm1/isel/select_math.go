package isel

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/sm1/bind"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// counterparts gives the instruction for each neutral op that has one with the same operands.
var counterparts = [...]ir.Op{
	ir.Add: ir.SM1Add, ir.Mul: ir.SM1Mul, ir.Mad: ir.SM1Mad, ir.Fma: ir.SM1Mad, ir.Min: ir.SM1Min, ir.Max: ir.SM1Max,
	ir.Rcp: ir.SM1Rcp, ir.Rsq: ir.SM1Rsq, ir.Exp2: ir.SM1Exp, ir.Log2: ir.SM1Log,
	ir.Ddx: ir.SM1Dsx, ir.Ddy: ir.SM1Dsy,
}

// arithmetic selects an instruction whose result is a number.
func (s *selector) arithmetic(in *ir.Instr) ir.Operand {
	switch {
	case in.Op != ir.Select:
	case in.Args[1].Is(1) && in.Args[2].Is(0):
		return s.toNumber(s.condition(in.Args[0]))
	case in.Args[1].Is(0) && in.Args[2].Is(1):
		return s.toNumber(s.condition(in.Args[0]).not())
	default:
		return s.choose(s.condition(in.Args[0]), s.arm(in.Args[1]), s.arm(in.Args[2]))
	}
	if in.Op.Info().Form == ir.Resource || len(in.Args) == 0 || in.Op == ir.Call {
		bind.Unsupported(s.c, in)
		return ir.Operand{}
	}
	args := make([]ir.Operand, len(in.Args))
	for i, a := range in.Args {
		args[i] = s.number(a)
	}
	if s.boundedRoots[in] {
		return s.op(ir.SM1Min, s.eachLane(ir.SM1Rsq, args[0]), operand.Floats(operand.LargestRoot))
	}
	if int(in.Op) < len(counterparts) && s.limits.HasOp(counterparts[in.Op]) {
		if op := counterparts[in.Op]; op.Is(ir.PerLane) {
			return s.op(op, args...)
		}
		return s.eachLane(counterparts[in.Op], args[0])
	}
	if result := s.expand(in, args); !result.Absent() {
		return result
	}
	if in.Op >= ir.And && in.Op <= ir.Shr {
		s.c.Errorf(diag.NeedsNewerModel, in.Pos, "%v has no bitwise operations", s.c.Unit.Target)
	} else {
		bind.Unsupported(s.c, in)
	}
	return ir.Operand{}
}

// expand builds an op that no single instruction stands for. The result is absent if nothing can.
func (s *selector) expand(in *ir.Instr, args []ir.Operand) ir.Operand {
	x, known := args[0], s.ranges.OfAll(in.Args[0])
	switch isInt := in.Type().Scalar.In(ir.Ints); in.Op {
	case ir.Mov, ir.NonUniform:
		return x
	case ir.Vec:
		return s.vec(args...)
	case ir.Convert:
		if isInt && !s.isIndex(in) {
			return s.round(ir.Trunc, x, known)
		}
		return x
	case ir.Neg:
		return negate(x)
	case ir.Abs:
		if known.Lo >= 0 {
			return x
		}
		return s.abs(x)
	case ir.Sat:
		return s.saturate(x, known)
	case ir.Sub:
		return s.op(ir.SM1Add, x, negate(args[1]))
	case ir.Div, ir.Rem:
		return s.divide(in, x, args[1])
	case ir.Sqrt:
		return s.eachLane(ir.SM1Rcp, s.eachLane(ir.SM1Rsq, x))
	case ir.Pow:
		return s.power(x, args[1])
	case ir.Sin, ir.Cos:
		return s.sine(x, in.Op == ir.Cos, known)
	case ir.Floor, ir.Ceil, ir.Trunc, ir.Round:
		return s.round(in.Op, x, known)
	case ir.Frac:
		return s.fraction(x)
	case ir.Lit:
		if s.isVertex() && x.Len() == ir.MaxLanes {
			return s.op(ir.SM1Lit, x)
		}
	case ir.Dot:
		return s.dot(x, args[1])
	}
	return ir.Operand{}
}

// isIndex reports whether only loads read a conversion. lower-paths has made their indices whole.
func (s *selector) isIndex(convert *ir.Instr) bool {
	users := s.uses.Of(convert.Results[0])
	return len(users) > 0 && !slices.ContainsFunc(users, func(in *ir.Instr) bool { return in.Op != ir.Load })
}

// eachLane applies an instruction that computes one lane, once for each distinct lane of x.
func (s *selector) eachLane(op ir.Op, x ir.Operand) ir.Operand {
	var parts []ir.Operand
	var picks ir.Swizzle
	var partOf [ir.MaxLanes]int // by lane of the source, counting from 1
	for i := range x.Len() {
		at := &partOf[x.Swizzle.At(i)]
		if *at == 0 {
			lane := x.Lane(i)
			if lane.Mod == 0 {
				lane = analysis.Origin(lane)
			}
			parts = append(parts, s.emit(op, 1, lane))
			*at = len(parts)
		}
		picks = picks.Append(*at - 1)
	}
	return s.vec(parts...).Pick(picks)
}

func (s *selector) abs(x ir.Operand) ir.Operand {
	switch {
	case x.Const != nil:
		return mapLiteral(x, func(_ int, x float64) float64 { return math.Abs(x) })
	case s.limits.AbsModifier:
		x.Mod = ir.AbsMod
		return x
	}
	if x.Mod = 0; s.limits.HasOp(ir.SM1Abs) {
		return s.op(ir.SM1Abs, x)
	}
	return s.op(ir.SM1Max, x, negate(x))
}

func (s *selector) saturate(x ir.Operand, known analysis.Range) ir.Operand {
	if known.MayBeNaN() { // a NaN becomes zero, whatever the bounds of the numbers
		known = analysis.Anything(ir.F32)
	}
	if known.Within(0, 1) {
		return x
	}
	if !s.isVertex() || s.limits.Major == 3 {
		result := s.op(ir.SM1Mov, x)
		result.Def().Saturate = true
		return result
	}
	if known.Lo < 0 {
		x = s.op(ir.SM1Max, x, splat(0, x))
	}
	if known.Hi > 1 {
		x = s.op(ir.SM1Min, x, splat(1, x))
	}
	return x
}

func (s *selector) divide(in *ir.Instr, a, b ir.Operand) ir.Operand {
	var quotient ir.Operand
	switch {
	case b.Const != nil:
		quotient = s.op(ir.SM1Mul, a, mapLiteral(b, func(_ int, x float64) float64 { return 1 / x }))
	case a.Is(1):
		quotient = s.eachLane(ir.SM1Rcp, b)
	default:
		quotient = s.op(ir.SM1Mul, a, s.eachLane(ir.SM1Rcp, b))
	}
	if !in.Type().Scalar.In(ir.Ints) {
		return quotient
	}
	known := analysis.Anything(ir.F32)
	if s.ranges.OfAll(in.Args[0]).Lo >= 0 && s.ranges.OfAll(in.Args[1]).Lo >= 0 {
		known.Lo = 0
	}
	const pastRounding = 1 + 0x1p-21 // a whole quotient must not come out just short
	quotient = s.round(ir.Trunc, s.op(ir.SM1Mul, quotient, splat(pastRounding, quotient)), known)
	if in.Op == ir.Rem {
		return s.op(ir.SM1Mad, negate(quotient), b, a)
	}
	return quotient
}

func (s *selector) power(base, exponent ir.Operand) ir.Operand {
	const largestProduct = 1 << 10 // log and exp take ten slots each in vs_1_1
	if s.limits.Major == 1 && exponent.Const != nil {
		if n := int(exponent.Float(0)); n > 0 && n <= largestProduct && exponent.Is(float64(n)) {
			return s.product(base, n)
		}
	}
	return s.eachLane(ir.SM1Exp, s.op(ir.SM1Mul, s.eachLane(ir.SM1Log, base), exponent))
}

// product multiplies out a power of x's magnitude.
func (s *selector) product(x ir.Operand, n int) ir.Operand {
	if n%2 == 1 {
		x = s.abs(x)
	}
	result := x
	for bit := bits.Len(uint(n)) - 2; bit >= 0; bit-- {
		if result = s.op(ir.SM1Mul, result, result); n>>bit&1 != 0 {
			result = s.op(ir.SM1Mul, result, x)
		}
	}
	return result
}

func (s *selector) fraction(x ir.Operand) ir.Operand {
	if s.limits.Major > 1 || x.Len() <= 2 {
		return s.op(ir.SM1Frc, x)
	}
	// vs_1_1 computes two lanes at a time.
	low, high := x.Pick(ir.Identity(2)), x.Pick(operand.Shifted(ir.Identity(x.Len()-2), 2))
	return s.vec(s.op(ir.SM1Frc, low), s.op(ir.SM1Frc, high))
}

// round selects floor, ceil, trunc or round. As with fxc, the last takes halves upwards.
func (s *selector) round(op ir.Op, x ir.Operand, known analysis.Range) ir.Operand {
	switch {
	case known.Whole:
		return x
	case op == ir.Round:
		return s.round(ir.Floor, s.op(ir.SM1Add, x, splat(0.5, x)), known)
	case op == ir.Floor || (op == ir.Trunc && known.Lo >= 0):
		return s.op(ir.SM1Add, x, negate(s.fraction(x)))
	case op == ir.Ceil || known.Hi <= 0:
		return s.op(ir.SM1Add, x, s.fraction(negate(x)))
	}
	return s.truncate(x)
}

// truncate rounds towards zero. No form ends in a sum with x, as a driver may fuse that with a product
// in x, and the result would then not be whole.
func (s *selector) truncate(x ir.Operand) ir.Operand {
	switch {
	case s.isVertex(): // clamp x to the floor of its magnitude
		size := s.round(ir.Floor, s.abs(x), analysis.Anything(ir.F32))
		return s.op(ir.SM1Max, s.op(ir.SM1Min, x, size), negate(size))
	case s.limits.AbsModifier:
		below := s.op(ir.SM1Add, s.fraction(s.abs(x)), negate(s.abs(x)))
		return s.op(ir.SM1Cmp, x, s.abs(below), below)
	}
	return s.op(ir.SM1Cmp, x, s.round(ir.Floor, x, analysis.Anything(ir.F32)), s.round(ir.Ceil, x, analysis.Anything(ir.F32)))
}

// sine selects sin or cos. One angle takes sincos, and several a polynomial, which has the same
// cost for all lanes together. That takes fewer slots for one angle too, but more time on a GPU of today.
func (s *selector) sine(x ir.Operand, cosine bool, known analysis.Range) ir.Operand {
	const turn, halfTurn = 2 * math.Pi, float64(float32(math.Pi))
	if isReplicated(x) && s.limits.HasOp(ir.SM1SinCos) && (s.strict || !s.c.Dare(s.b.Next, "sine-as-polynomial")) {
		angle := x.Lane(0)
		if !known.Within(-halfTurn, halfTurn) {
			angle = s.op(ir.SM1Mad, s.turns(angle, 0.5), operand.Floats(turn), operand.Floats(-math.Pi))
		}
		both := s.emit(ir.SM1SinCos, 2, angle)
		if cosine {
			return both.Lane(0).Splat(x.Len())
		}
		return both.Lane(1).Splat(x.Len())
	}
	phase := 0.75
	if cosine {
		phase = 0
	}
	// cos 2πu is 1 - h², where h = √2 sin πu is a polynomial in u(1 - u), to within 1e-7.
	u := s.turns(x, phase)
	t := s.op(ir.SM1Mad, negate(u), u, u)
	h := splat(0.31273347, x)
	for _, coefficient := range [...]float64{1.57180957, 4.44346963, 4.44286218} {
		h = s.op(ir.SM1Mad, t, h, splat(coefficient, x))
	}
	h = s.op(ir.SM1Mul, t, h)
	return s.op(ir.SM1Mad, negate(h), h, splat(1, x))
}

// turns returns the fraction of a turn that an angle makes, plus a phase. A small literal that the angle adds joins the phase.
func (s *selector) turns(x ir.Operand, phase float64) ir.Operand {
	const turn = 2 * math.Pi
	scale, offset := splat(1/turn, x), splat(phase, x)
	sum := x.Def()
	if sum != nil && (sum.Op == ir.SM1Add || sum.Op == ir.SM1Mad) && x.Mod == 0 && !sum.Saturate && !sum.Precise && !s.strict {
		factor, last := operand.Through(x, 1), operand.Through(x, len(sum.Args)-1)
		isSmall := factor.Const != nil && last.Const != nil
		for i := 0; isSmall && i < last.Len(); i++ {
			isSmall = math.Abs(last.Float(i)) <= turn && !isExtreme(factor)
		}
		if isSmall {
			offset = mapLiteral(last, func(_ int, k float64) float64 { return k/turn + phase })
			if sum.Op == ir.SM1Mad {
				scale = mapLiteral(factor, func(_ int, k float64) float64 { return k / turn })
			}
			x = operand.Through(x, 0)
		}
	}
	return s.fraction(s.op(ir.SM1Mad, x, scale, offset))
}

func (s *selector) dot(a, b ir.Operand) ir.Operand {
	if a.Const != nil {
		a, b = b, a
	}
	if !s.strict {
		a, b = s.inReadableOrder(a, b)
	}
	switch n := a.Len(); {
	case n == 1:
		return s.op(ir.SM1Mul, a, b)
	case n == 4:
		return s.emit(ir.SM1Dp4, 1, a, b)
	case n == 3:
		return s.emit(ir.SM1Dp3, 1, a, b)
	case b.Is(1):
		return s.op(ir.SM1Add, a.Lane(0), a.Lane(1))
	}
	return s.op(ir.SM1Mad, a.Lane(0), b.Lane(0), s.op(ir.SM1Mul, a.Lane(1), b.Lane(1)))
}

// inReadableOrder sorts the terms of a dot by the lanes of one operand, where the profile can then read both without a move.
func (s *selector) inReadableOrder(a, b ir.Operand) (ir.Operand, ir.Operand) {
	if a.Len() < 3 || (encodable(s.limits, a) && encodable(s.limits, b)) {
		return a, b
	}
	for _, by := range [...]ir.Operand{a, b} {
		order := []int{0, 1, 2, 3}[:by.Len()]
		slices.SortStableFunc(order, func(i, j int) int { return by.Swizzle.At(i) - by.Swizzle.At(j) })
		if x, y := a.Pick(ir.Pick(order...)), b.Pick(ir.Pick(order...)); encodable(s.limits, x) && encodable(s.limits, y) {
			return x, y
		}
	}
	return a, b
}
