package analysis

import (
	"math"
	"math/bits"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Range says what numbers a lane may hold, NaN aside. A bool is 0 or 1.
type Range struct {
	Lo, Hi float64
	// Clear has the bits of an integer that are known to be zero.
	Clear uint32
	Marks
}

// Marks is the rest of a [Range]. It is a struct of its own because Go keeps only those of up
// to four fields in registers.
type Marks struct {
	// Whole marks a lane without a fraction.
	Whole bool
	// Singular marks a float that may have come through a pole or from outside a domain, as
	// 1/0 and sqrt(-1) do, and so may be no number even where all inputs are finite.
	Singular bool
	// Rough marks a lane that came through a loop or private memory. Its range holds, but it may
	// get much narrower once the loop is unrolled.
	Rough bool
	// NaN marks a float that is not proved to be a number, given that inputs may hold anything.
	NaN bool
}

// MayBeNaN reports whether the lane may be no number.
func (r Range) MayBeNaN() bool { return r.NaN || r.Singular }

// IsConst reports whether the lane can hold one number only.
func (r Range) IsConst() bool { return r.Lo == r.Hi && !r.MayBeNaN() }

// Within reports whether every number of the lane lies between two bounds.
func (r Range) Within(lo, hi float64) bool { return r.Lo >= lo && r.Hi <= hi }

// Exactly returns the range of a literal.
func Exactly(s ir.Scalar, x float64) Range {
	r := Range{Lo: x, Hi: x, Marks: Marks{Whole: hasNoFraction(x)}}
	switch {
	case s.In(ir.Ints):
		r.Clear = ^uint32(int64(x))
	case math.IsNaN(x):
		r = rough(s)
		r.Singular = true
	case s.In(ir.Singles):
		r = withFlush(r)
	}
	return r
}

func between(lo, hi float64) Range { return Range{Lo: lo, Hi: hi} }

func (r Range) isUnknown() bool { return r.Lo < -math.MaxFloat64 && r.Hi > math.MaxFloat64 && !r.Whole }

func (r Range) has(x float64) bool { return r.Lo <= x && x <= r.Hi }

func (r Range) isUnbounded() bool { return math.IsInf(r.Lo, 0) || math.IsInf(r.Hi, 0) }

// Union returns the range of a lane that may come from either.
func (r Range) Union(s Range) Range {
	marks := Marks{r.Whole && s.Whole, r.Singular || s.Singular, r.Rough || s.Rough, r.NaN || s.NaN}
	return Range{min(r.Lo, s.Lo), max(r.Hi, s.Hi), r.Clear & s.Clear, marks}
}

// Anything returns all that a scalar can hold.
func Anything(s ir.Scalar) Range {
	switch s.Full() {
	case ir.Bool:
		return Range{Hi: 1, Marks: Marks{Whole: true}}
	case ir.I32:
		return Range{Lo: math.MinInt32, Hi: math.MaxInt32, Marks: Marks{Whole: true}}
	case ir.U32:
		return Range{Hi: math.MaxUint32, Marks: Marks{Whole: true}}
	}
	return Range{Lo: math.Inf(-1), Hi: math.Inf(1), Marks: Marks{NaN: true}}
}

func rough(s ir.Scalar) Range {
	r := Anything(s)
	r.Rough = true
	return r
}

// fit widens a range to its whole type if an integer may have wrapped, or a bound is no number.
// It rounds the bounds of a float, and lets those of an integer and its clear bits tighten each other.
func fit(x Range, s ir.Scalar) Range {
	whole := Anything(s)
	if !x.Within(whole.Lo, whole.Hi) {
		x.Lo, x.Hi = whole.Lo, whole.Hi
	}
	if whole.Whole {
		x.Whole, x.Singular, x.NaN = true, false, false
	}
	switch {
	case s.In(ir.Singles):
		x.Lo, x.Hi = float64(float32(x.Lo)), float64(float32(x.Hi))
		x = withFlush(x)
	case s.In(ir.Unsigned), s.In(ir.Signed) && (x.Lo >= 0 || int32(x.Clear) < 0):
		x.Clear |= math.MaxUint32 << bits.Len32(uint32(x.Hi))
		x.Lo, x.Hi = max(x.Lo, 0), min(x.Hi, float64(^x.Clear))
	}
	return x
}

// withFlush admits zero where a lane may be a denormal, which Direct3D reads as zero.
func withFlush(x Range) Range {
	const smallestNormal = 0x1p-126
	if x.Lo > 0 && x.Lo < smallestNormal {
		x.Lo = 0
	}
	if x.Hi < 0 && x.Hi > -smallestNormal {
		x.Hi = 0
	}
	return x
}

// Apply returns the range of the result of a per-lane op, whose first operand is of scalar on.
func Apply(op ir.Op, on, to ir.Scalar, args ...Range) Range {
	if (op == ir.Add || op == ir.Sub || op == ir.Mul) && to.In(ir.Floats) { // most arithmetic is on floats that may be anything
		a, b := &args[0], &args[1]
		if (a.isUnknown() && b.Lo != b.Hi) || (b.isUnknown() && a.Lo != a.Hi) {
			marks := Marks{Singular: a.Singular || b.Singular, Rough: a.Rough || b.Rough, NaN: true}
			return Range{Lo: math.Inf(-1), Hi: math.Inf(1), Marks: marks}
		}
	}
	var x Range
	if isKnownInteger(op, on, to, args) {
		x = evaluated(op, on, to, args)
	} else {
		var all [4]Range
		copy(all[:], args)
		x = bounds(op, to, all[0], all[1], all[2])
		x.Clear = clearBits(op, on, to, all[0], all[1], all[2])
		x.Whole = isWhole(op, all[0], all[1], all[2])
		x.Singular = isSingular(op, all[0], all[1])
		x.NaN = givesNaN(op, all[0], all[1], all[2])
	}
	for _, a := range args {
		x.Rough = x.Rough || a.Rough
		x.Singular = x.Singular || (a.Singular && op != ir.Sat)
	}
	if (op == ir.Min || op == ir.Max) && (!args[0].Singular || !args[1].Singular) && !math.IsInf(x.Hi-x.Lo, 0) {
		x.Singular = false
	}
	return fit(x, to)
}

// isKnownInteger reports whether an integer follows from operands of one number each. The bits of a
// float do not, as a range knows one zero.
func isKnownInteger(op ir.Op, on, to ir.Scalar, args []Range) bool {
	if !to.In(ir.Ints) || op == ir.Bitcast || !op.Computable() || (on.In(ir.Floats) && op != ir.Convert) {
		return false
	}
	dividesByZero := (op == ir.Div || op == ir.Rem) && args[1].has(0)
	return !dividesByZero && !slices.ContainsFunc(args, func(r Range) bool { return !r.IsConst() })
}

// evaluated computes an integer from operands that are known.
func evaluated(op ir.Op, on, to ir.Scalar, args []Range) Range {
	var lanes [4]ir.Lanes
	for i, a := range args {
		lanes[i][0] = uint64(uint32(int64(a.Lo)))
		if on.In(ir.Floats) {
			lanes[i][0] = ir.Encode(on, a.Lo)
		}
	}
	return Exactly(to, ir.Decode(to, op.Eval(on, to, 1, lanes[:len(args)])[0]))
}

func isWhole(op ir.Op, a, b, c Range) bool {
	switch op {
	case ir.Floor, ir.Ceil, ir.Trunc, ir.Round:
		return true
	case ir.Mov, ir.Convert, ir.Neg, ir.Abs, ir.Sat:
		return a.Whole
	case ir.Add, ir.Sub, ir.Mul, ir.Min, ir.Max:
		return a.Whole && b.Whole
	case ir.Select:
		return b.Whole && c.Whole
	}
	return false
}

func isSingular(op ir.Op, a, b Range) bool {
	switch op {
	case ir.Div:
		return b.has(0)
	case ir.Rcp:
		return a.has(0)
	case ir.Sqrt:
		return a.Lo < 0
	case ir.Rsq, ir.Log2:
		return a.Lo <= 0
	case ir.Pow:
		return a.Lo < 0 || (a.Lo == 0 && b.Lo <= 0)
	case ir.Bitcast, ir.F16ToF32, ir.MakeDouble:
		return true
	}
	return false
}

// givesNaN reports whether the float that an op computes may be no number.
func givesNaN(op ir.Op, a, b, c Range) bool {
	var makesOne bool
	switch op {
	case ir.Sat:
		return false
	case ir.Min, ir.Max:
		return a.MayBeNaN() && b.MayBeNaN()
	case ir.Select:
		return b.NaN || c.NaN
	case ir.Mov, ir.Convert, ir.Neg, ir.Abs, ir.Rcp, ir.Exp2, ir.Floor, ir.Ceil, ir.Trunc, ir.Round:
	case ir.Add:
		makesOne = math.IsNaN(a.Lo+b.Hi) || math.IsNaN(a.Hi+b.Lo)
	case ir.Sub:
		makesOne = math.IsNaN(a.Lo-b.Lo) || math.IsNaN(a.Hi-b.Hi)
	case ir.Mul:
		makesOne = (a.has(0) && b.isUnbounded()) || (b.has(0) && a.isUnbounded())
	case ir.Div:
		makesOne = (a.has(0) && b.has(0)) || (a.isUnbounded() && b.isUnbounded())
	case ir.Frac, ir.Sin, ir.Cos:
		makesOne = a.isUnbounded()
	case ir.Sqrt, ir.Rsq, ir.Log2:
		makesOne = a.Lo < 0
	case ir.Pow: // exp2(log2(a) * b)
		makesOne = a.Lo < 0 || b.isUnbounded() || (b.has(0) && (a.has(0) || a.isUnbounded()))
	default:
		return true
	}
	return makesOne || a.NaN || b.NaN
}

func clearBits(op ir.Op, on, to ir.Scalar, a, b, c Range) uint32 {
	lowZeros := func(r Range) int { return bits.TrailingZeros32(^r.Clear) }
	switch {
	case !to.In(ir.Ints):
	case op == ir.Select:
		return b.Clear & c.Clear
	case !on.In(ir.Ints):
	case op == ir.Mov, op == ir.Convert, op == ir.Bitcast:
		return a.Clear
	case op == ir.And:
		return a.Clear | b.Clear
	case op == ir.Or, op == ir.Xor:
		return a.Clear & b.Clear
	case op == ir.Add && a.Clear|b.Clear == math.MaxUint32: // nothing carries
		return a.Clear & b.Clear
	case op == ir.Add, op == ir.Sub:
		return 1<<min(lowZeros(a), lowZeros(b)) - 1
	case op == ir.Mul:
		return 1<<(lowZeros(a)+lowZeros(b)) - 1
	case op == ir.Shl && b.IsConst():
		return ^(^a.Clear << (int64(b.Lo) & 31))
	case op == ir.Shr && b.IsConst() && a.Lo >= 0:
		return ^(^a.Clear >> (int64(b.Lo) & 31))
	}
	return 0
}

func plus(a, b Range) Range { return between(a.Lo+b.Lo, a.Hi+b.Hi) }

func negative(a Range) Range { return between(-a.Hi, -a.Lo) }

func magnitude(a Range) Range { return between(max(a.Lo, -a.Hi, 0), max(a.Hi, -a.Lo)) }

func times(a, b Range) Range {
	mul := func(x, y float64) float64 {
		if x == 0 || y == 0 {
			return 0
		}
		return x * y
	}
	p, q, s, t := mul(a.Lo, b.Lo), mul(a.Lo, b.Hi), mul(a.Hi, b.Lo), mul(a.Hi, b.Hi)
	return between(min(p, q, s, t), max(p, q, s, t))
}

func reciprocal(a Range) Range {
	switch {
	case a.Lo >= 0:
		return between(1/math.Abs(a.Hi), 1/math.Abs(a.Lo))
	case a.Hi < 0:
		return negative(reciprocal(negative(a)))
	}
	return Anything(ir.F32)
}

// quotient divides the bounds where it can, as a product with a reciprocal rounds twice.
func quotient(a, b Range) Range {
	if b.has(0) || b.isUnbounded() {
		return times(a, reciprocal(b))
	}
	p, q, s, t := a.Lo/b.Lo, a.Lo/b.Hi, a.Hi/b.Lo, a.Hi/b.Hi
	return between(min(p, q, s, t), max(p, q, s, t))
}

func rising(f func(float64) float64, a Range) Range { return between(f(a.Lo), f(a.Hi)) }

func bounds(op ir.Op, scalar ir.Scalar, a, b, c Range) Range {
	switch op {
	case ir.Mov, ir.NonUniform:
		return a
	case ir.Convert:
		return converted(a, scalar)
	case ir.Neg:
		return negative(a)
	case ir.Abs:
		return magnitude(a)
	case ir.Add:
		return plus(a, b)
	case ir.Sub:
		return plus(a, negative(b))
	case ir.Mul:
		return times(a, b)
	case ir.Min:
		least := between(min(a.Lo, b.Lo), min(a.Hi, b.Hi))
		if b.MayBeNaN() { // the other operand stands in for a NaN
			least.Hi = max(least.Hi, a.Hi)
		}
		if a.MayBeNaN() {
			least.Hi = max(least.Hi, b.Hi)
		}
		return least
	case ir.Max:
		a.Lo, a.Hi, b.Lo, b.Hi = -a.Hi, -a.Lo, -b.Hi, -b.Lo
		return negative(bounds(ir.Min, scalar, a, b, c))
	case ir.Select:
		return between(min(b.Lo, c.Lo), max(b.Hi, c.Hi))
	}
	switch {
	case op.Info().Form == ir.Compares:
		return compared(op, a, b)
	case scalar.In(ir.Floats):
		return floatResult(op, a, b)
	}
	return integerResult(op, a, b, scalar)
}

func converted(a Range, to ir.Scalar) Range {
	switch {
	case to.In(ir.Floats):
		return a
	case a.Singular:
		return Anything(to)
	case to != ir.Bool && a.NaN: // which gives zero
		return rising(math.Trunc, between(min(a.Lo, 0), max(a.Hi, 0)))
	case to != ir.Bool:
		return rising(math.Trunc, a)
	case a.NaN && a.has(0):
		return between(0, 1)
	case !a.has(0):
		return between(1, 1)
	}
	return between(0, min(math.Ceil(magnitude(a).Hi), 1))
}

func compared(op ir.Op, a, b Range) Range {
	var always, never bool
	switch op {
	case ir.Lt:
		always, never = a.Hi < b.Lo, a.Lo >= b.Hi
	case ir.Ge:
		always, never = a.Lo >= b.Hi, a.Hi < b.Lo
	case ir.Eq:
		always, never = a.IsConst() && b.IsConst() && a.Lo == b.Lo, a.Hi < b.Lo || b.Hi < a.Lo
	case ir.Gt, ir.Le:
		return compared(mirrored(op), b, a)
	case ir.Ne:
		return plus(between(1, 1), negative(compared(ir.Eq, a, b)))
	}
	switch {
	case a.Singular || b.Singular:
	case always && !a.NaN && !b.NaN:
		return between(1, 1)
	case never:
		return between(0, 0)
	}
	return between(0, 1)
}

func floatResult(op ir.Op, a, b Range) Range {
	positive := between(max(a.Lo, 0), max(a.Hi, 0))
	radicand := between(positive.Lo, max(a.Hi, -a.Lo)) // Direct3D 9 takes the root and the logarithm of a magnitude
	switch op {
	case ir.Sat:
		if a.MayBeNaN() {
			positive.Lo = 0
		}
		return between(min(positive.Lo, 1), min(positive.Hi, 1))
	case ir.Div:
		return quotient(a, b)
	case ir.Rcp:
		return reciprocal(a)
	case ir.Sqrt:
		return rising(math.Sqrt, radicand)
	case ir.Rsq:
		return reciprocal(rising(math.Sqrt, radicand))
	case ir.Exp2:
		return between(powerOfTwo(math.Floor(a.Lo)), powerOfTwo(math.Ceil(a.Hi)))
	case ir.Log2:
		if a.Lo >= 1 {
			return between(0, a.Hi)
		} else if radicand.Hi <= 1 {
			return between(math.Inf(-1), 0)
		}
	case ir.Pow:
		if a.Lo >= 0 && a.Hi <= 1 && b.Lo >= 0 {
			return between(0, 1)
		} else if a.Lo >= 0 || !mayBecomeOdd(b) {
			return between(0, math.Inf(1))
		}
	case ir.Sin, ir.Cos:
		return between(-1, 1)
	case ir.Frac:
		return between(0, 1)
	case ir.Floor:
		return rising(math.Floor, a)
	case ir.Ceil:
		return rising(math.Ceil, a)
	case ir.Trunc:
		return rising(math.Trunc, a)
	case ir.Round:
		return rising(math.RoundToEven, a)
	}
	return Anything(ir.F32)
}

// mayBecomeOdd reports whether an exponent is odd, or may be once a loop is unrolled. The power may
// then become a product, which keeps the sign of its base.
func mayBecomeOdd(exponent Range) bool {
	return exponent.Rough || (exponent.IsConst() && math.Abs(math.Mod(exponent.Lo, 2)) == 1)
}

// powerOfTwo is exact, and so the same on every host.
func powerOfTwo(whole float64) float64 {
	const beyondDouble = 2000
	return math.Ldexp(1, int(min(max(whole, -beyondDouble), beyondDouble)))
}

// isMultiple reports whether b is a power of two, or its negative, that the clear bits of a show it to be a multiple of.
func isMultiple(a, b Range) bool {
	if !b.IsConst() || b.Lo == 0 {
		return false
	}
	low := uint32(math.Abs(b.Lo)) - 1
	return low&(low+1) == 0 && low&^a.Clear == 0
}

func integerResult(op ir.Op, a, b Range, s ir.Scalar) Range {
	natural := a.Lo >= 0 && b.Lo >= 0
	isShift := b.Lo >= 0 && b.Hi < 32
	switch {
	case op == ir.Not && s == ir.Bool:
		return between(1-a.Hi, 1-a.Lo)
	case op == ir.And && s == ir.Bool:
		return between(min(a.Lo, b.Lo), min(a.Hi, b.Hi))
	case op == ir.Or && s == ir.Bool:
		return between(max(a.Lo, b.Lo), max(a.Hi, b.Hi))
	case op == ir.And && natural:
		return between(0, min(a.Hi, b.Hi))
	case op == ir.And && b.Lo >= 0:
		return between(0, b.Hi)
	case op == ir.And && a.Lo >= 0:
		return between(0, a.Hi)
	case op == ir.Or && natural:
		return between(max(a.Lo, b.Lo), a.Hi+b.Hi)
	case op == ir.Xor && natural:
		return between(0, a.Hi+b.Hi)
	case op == ir.Shl && isShift:
		return times(a, rising(powerOfTwo, b))
	case op == ir.Shr && isShift:
		return rising(math.Floor, times(a, reciprocal(rising(powerOfTwo, b))))
	case op == ir.Div && natural && b.Lo > 0:
		return between(math.Floor(a.Lo/b.Hi), math.Floor(a.Hi/b.Lo))
	case op == ir.Rem && isMultiple(a, b):
		return between(0, 0)
	case op == ir.Rem && natural && b.Lo > 0:
		return between(0, min(a.Hi, b.Hi-1))
	case op == ir.CountBits:
		return between(0, 32)
	}
	return Anything(s)
}
