package algebra

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Rules are tried in order. Their normal forms: a literal comes second, a negation moves outwards
// until a sum or a literal takes it, and comparisons are lt, ge, eq and ne.

// Tests of a range. Unlike a comparison in a condition, they also hold for a lane that may be NaN.
func whole(r analysis.Range) bool       { return r.Whole }
func fractional(r analysis.Range) bool  { return !r.Whole }
func atMostOne(r analysis.Range) bool   { return r.Hi <= 1 }
func nonNegative(r analysis.Range) bool { return r.Lo >= 0 }
func nonPositive(r analysis.Range) bool { return r.Hi <= 0 }
func varies(r analysis.Range) bool      { return r.Lo != r.Hi }
func regular(r analysis.Range) bool     { return !r.Singular }

func neverNaN(r analysis.Range) bool { return !r.MayBeNaN() }

// NeedsNoTest holds where a test for NaN may go. fxc keeps it on what came through a loop or memory.
func NeedsNoTest(r analysis.Range) bool { return neverNaN(r) && !r.Rough }

func powerOfTwo(r analysis.Range) bool {
	fraction, _ := math.Frexp(r.Lo)
	return r.IsConst() && fraction == 0.5
}

// short holds for a literal with so few digits that small sums and products of such are exact.
func short(r analysis.Range) bool {
	const unit = 1 << 10
	return r.IsConst() && math.Abs(r.Lo) <= unit && r.Lo*unit == math.Trunc(r.Lo*unit)
}

func identityRules() []*rule {
	// fxc cancels these sums, but never of doubles.
	notDouble := isRoot(ir.Singles | ir.Ints)
	return []*rule{
		def("split-mad", op(ir.Mad, a, b, c), add(mul(a, b), c), inexact|paths),
		def("mad-zero", op(ir.Mad, a, zero, c), c, inexact),
		def("add-zero", add(a, zero), a, inexact),
		def("sub-zero", sub(a, zero), a, inexact),
		def("zero-sub", sub(zero, a), neg(a), inexact),
		def("sub-self", sub(a, a), zero, inexact, notDouble),
		def("mul-zero", mul(a, zero), zero, inexact),
		def("mul-one", mul(a, one), a, exact),
		def("mul-minus-one", mul(a, number(-1)), neg(a), exact),
		def("div-one", div(a, one), a, exact),
		def("div-self", div(a, a), one, floats|inexact),
		def("zero-div", div(zero, a), zero, floats|inexact),
		def("add-then-sub", sub(add(a, b), b), a, floats|inexact, notDouble),
		def("sub-then-add", add(sub(a, b), b), a, floats|inexact, notDouble),
		def("difference-sub", sub(sub(a, b), a), neg(b), floats|inexact, notDouble),
		def("int-add-then-sub", sub(add(a, b), b), a, ints),
		def("int-sub-then-add", add(sub(a, b), b), a, ints),
	}
}

func signRules() []*rule {
	return []*rule{
		def("neg-neg", neg(neg(a)), a, exact),
		def("neg-sub", neg(oneUse(sub(a, b))), sub(b, a), loose),
		def("neg-add-literal", neg(oneUse(add(a, k))), sub(neg(k), a), loose),
		def("neg-mul-literal", neg(oneUse(mul(a, k))), mul(a, neg(k)), exact),
		def("add-neg", add(a, neg(b)), sub(a, b), exact),
		def("sub-neg", sub(a, neg(b)), add(a, b), exact),
		def("sub-literal", sub(a, k), add(a, neg(k)), exact),
		def("mul-neg-literal", mul(neg(a), k), mul(a, neg(k)), exact),
		def("mul-neg", mul(neg(a), b), neg(mul(a, b)), exact),
		def("neg-div", div(neg(a), b), neg(div(a, b)), floats),
		def("div-neg", div(a, neg(b)), neg(div(a, b)), floats),
		def("rcp-neg", rcp(neg(a)), neg(rcp(a)), exact),
		def("abs-neg", abs(neg(a)), abs(a), exact),
		def("abs-abs", abs(abs(a)), abs(a), exact),
		def("abs-positive", abs(a), a, inexact, is(nonNegative, a)),
		def("abs-negative", abs(a), neg(a), loose, is(nonPositive, a)),
		def("square-abs", mul(abs(a), abs(a)), mul(a, a), exact),
		def("cos-neg", op(ir.Cos, neg(a)), op(ir.Cos, a), inexact),
		def("cos-abs", op(ir.Cos, abs(a)), op(ir.Cos, a), inexact),
		def("sin-neg", op(ir.Sin, neg(a)), neg(op(ir.Sin, a)), inexact),
	}
}

func constantRules() []*rule {
	// Two literals of a sum merge unless the first would swallow the second, which may be the guard
	// of a divisor, or is so large that adding it is meant to round.
	keepsSecond := lt(abs(k), mul(abs(l), number(1024)))
	modest := lt(abs(k), number(16))
	return []*rule{
		def("mul-mul", mul(mul(a, k), l), mul(a, mul(k, l)), inexact),
		def("fourth-power", mul(oneUse(mul(oneUse(mul(a, a)), a)), a), mul(mul(a, a), mul(a, a)), loose),
		def("double-mul", mul(add(a, a), k), mul(a, add(k, k)), inexact),
		def("mul-of-muls", mul(grouped(mul(a, k)), grouped(mul(b, l))), mul(mul(a, mul(k, l)), b), loose),
		def("add-add", add(grouped(add(a, k)), l), add(a, add(k, l)), floats|loose, keepsSecond),
		def("sub-from-sum", sub(l, grouped(add(a, k))), sub(sub(l, k), a), floats|loose, keepsSecond, modest),
		def("add-to-difference", add(grouped(sub(k, a)), l), sub(add(k, l), a), floats|loose, keepsSecond),
		def("sub-from-difference", sub(l, grouped(sub(k, a))), add(a, sub(l, k)), floats|loose, keepsSecond, modest),
		def("int-add-add", add(add(a, k), l), add(a, add(k, l)), ints),
		def("int-sub-from-sum", sub(l, grouped(add(a, k))), sub(sub(l, k), a), ints),
		def("int-add-to-difference", add(grouped(sub(k, a)), l), sub(add(k, l), a), ints),
		def("int-sub-from-difference", sub(l, grouped(sub(k, a))), add(a, sub(l, k)), ints),
		def("div-power-of-two", div(a, k), mul(a, div(one, k)), floats, is(powerOfTwo, abs(k))),
		def("div-literal", div(a, k), mul(a, div(one, k)), floats|inexact),
		def("multiple-div", div(oneUse(mul(a, k)), b), mul(div(a, b), k), floats|loose|fullMath, is(fractional, a)),
		def("div-by-multiple", div(k, oneUse(mul(a, l))), div(div(k, l), a), floats|loose|fullMath),
		// (a + k) * l is one mad once multiplied out. It must still be zero where the sum is.
		def("scale-sum-exactly", mul(oneUse(add(a, k)), l), add(mul(a, l), mul(k, l)), floats|inexact, is(powerOfTwo, abs(l))),
		def("scale-difference-exactly", mul(oneUse(sub(k, a)), l), add(mul(a, neg(l)), mul(k, l)), floats|inexact,
			is(powerOfTwo, abs(l))),
		def("scale-sum", mul(oneUse(add(a, k)), l), add(mul(a, l), mul(k, l)), floats|loose, is(short, k), is(short, l)),
		def("scale-difference", mul(oneUse(sub(k, a)), l), add(mul(a, neg(l)), mul(k, l)), floats|loose,
			is(short, k), is(short, l)),
		def("int-scale-sum", mul(oneUse(add(a, k)), l), add(mul(a, l), mul(k, l)), ints),
		def("factor-sum", add(oneUse(mul(oneUse(mul(b, c)), a)), oneUse(mul(a, p))), mul(add(mul(b, c), p), a), loose),
		def("factor-literals", add(oneUse(mul(a, k)), oneUse(mul(a, l))), mul(a, add(k, l)), inexact),
	}
}

func powerRules() []*rule {
	const half = number(0.5)
	return []*rule{
		def("pow-zero", pow(a, zero), one, exact),
		def("one-pow", pow(one, a), one, inexact),
		def("zero-pow", pow(zero, a), zero, inexact),
		def("pow-half", pow(a, half), sqrt(a), inexact),
		def("pow-minus-half", pow(a, -half), rsq(a), inexact),
		def("pow-pow", pow(oneUse(pow(a, b)), c), pow(a, mul(b, c)), loose, is(nonNegative, a), lt(zero, b)),
		def("pow-exp", pow(oneUse(exp2(a)), b), exp2(mul(a, b)), inexact),
		def("literal-pow", pow(k, a), exp2(mul(a, log2(k))), inexact),
		def("expand-pow", pow(a, b), exp2(mul(log2(a), b)), inexact|fullMath, is(notProduct, b)),
		def("log-exp", log2(exp2(a)), a, inexact),
		def("log-sat-exp", log2(oneUse(sat(oneUse(exp2(a))))), least(a, zero), loose, is(regular, a)),
		def("log-scaled-exp", log2(oneUse(mul(exp2(a), k))), add(a, log2(k)), loose),
		def("exp-log", exp2(log2(a)), a, inexact|fullMath),
		def("exp-exp", mul(oneUse(exp2(a)), oneUse(exp2(b))), exp2(add(a, b)), loose),
		def("div-by-exp", div(a, oneUse(exp2(b))), mul(a, exp2(neg(b))), loose),
		def("rcp-exp", rcp(oneUse(exp2(a))), exp2(neg(a)), loose),
		def("square-rcp-rsq", mul(rcp(rsq(a)), rcp(rsq(a))), a, inexact, is(nonNegative, a)),
		def("rcp-times-rcp", mul(oneUse(rcp(a)), oneUse(rcp(b))), rcp(mul(a, b)), loose),
		def("sqrt-square", sqrt(mul(a, a)), abs(a), inexact),
		def("square-sqrt", mul(sqrt(a), sqrt(a)), a, inexact, is(nonNegative, a)),
		def("square-rsq", mul(rsq(a), rsq(a)), div(one, a), loose, is(nonNegative, a)),
		def("rcp-rcp", rcp(rcp(a)), a, inexact),
		def("rcp-sqrt", rcp(sqrt(a)), rsq(a), loose),
		def("rcp-rsq", rcp(oneUse(rsq(a))), sqrt(a), loose|fullMath),
		def("div-by-reciprocal", div(a, div(one, b)), mul(a, b), floats|loose),
		def("div-by-rcp", div(a, rcp(b)), mul(a, b), loose),
		def("div-by-sqrt", div(a, grouped(sqrt(b))), mul(a, rsq(b)), loose),
		def("one-over-sqrt", div(one, sqrt(a)), rsq(a), loose),
		def("one-over-rsq", div(one, rsq(a)), sqrt(a), loose|fullMath),
		def("one-over-quotient", div(one, oneUse(div(a, b))), div(b, a), floats|loose),
		def("mul-reciprocal", mul(a, grouped(div(one, b))), div(a, b), floats|loose|fullMath),
		// Direct3D 9 has only rcp and rsq, which other quotients and roots may then share.
		def("div-as-rcp", div(a, b), mul(a, rcp(b)), floats|inexact|basicMath),
		def("sqrt-as-rsq", sqrt(a), rcp(rsq(a)), inexact|basicMath),
	}
}

// notProduct holds for an exponent that will not turn out to be a small whole number.
func notProduct(r analysis.Range) bool {
	return !r.IsConst() || !PowerIsProduct(r.Lo, ir.MaxLanes, 1)
}

func clampRules() []*rule {
	return []*rule{
		def("min-self", least(a, a), a, exact),
		def("max-self", most(a, a), a, exact),
		def("min-known", least(a, b), a, inexact, ge(b, a)),
		def("max-known", most(a, b), a, inexact, ge(a, b)),
		def("min-min", least(least(a, k), l), least(a, least(k, l)), inexact),
		def("max-max", most(most(a, k), l), most(a, most(k, l)), inexact),
		def("min-again", least(least(a, b), b), least(a, b), inexact),
		def("max-again", most(most(a, b), b), most(a, b), inexact),
		def("min-max", least(most(a, b), a), a, inexact, is(neverNaN, a)),
		def("max-min", most(least(a, b), a), a, inexact, is(neverNaN, a)),
		def("max-neg", most(a, neg(a)), abs(a), inexact),
		def("min-neg", least(a, neg(a)), neg(abs(a)), floats|inexact),
		def("sat-sat", sat(sat(a)), sat(a), exact),
		def("sat-known", sat(a), a, inexact, ge(a, zero), ge(one, a)),
		def("sat-max", sat(most(a, k)), sat(a), inexact, ge(zero, k)),
		def("sat-min", sat(least(a, k)), sat(a), inexact, ge(k, one)),
		def("clamp-up-down", least(most(a, zero), one), sat(a), floats|inexact|freeSat),
		def("clamp-down-up", most(least(a, one), zero), sat(a), floats|inexact|freeSat),
		def("min-as-sat", least(a, one), sat(a), floats|inexact|freeSat, ge(a, zero)),
		def("max-as-sat", most(a, zero), sat(a), floats|inexact|freeSat, is(atMostOne, a)),
		def("clamp-within-sat", least(oneUse(most(a, zero)), k), least(sat(a), k), floats|inexact|freeSat, ge(one, k)),
		def("clamp-above-sat", least(oneUse(most(a, k)), one), most(sat(a), k), floats|inexact|freeSat, ge(k, zero), ge(one, k)),
	}
}

func roundingRules() []*rule {
	return []*rule{
		def("floor-whole", floor(a), a, exact, is(whole, a)),
		def("ceil-whole", ceil(a), a, exact, is(whole, a)),
		def("trunc-whole", trunc(a), a, exact, is(whole, a)),
		def("round-whole", op(ir.Round, a), a, exact, is(whole, a)),
		def("round-up-whole", floor(add(a, number(0.5))), a, inexact, is(whole, a)),
		def("frac-whole", frac(a), zero, inexact, is(whole, a)),
		def("trunc-positive", trunc(a), floor(a), inexact, is(nonNegative, a)),
		def("sub-floor", sub(a, floor(a)), frac(a), loose),
		def("sub-frac", sub(a, frac(a)), floor(a), loose|fullMath),
	}
}

func conversionRules() []*rule {
	const exactInFloat = number(1 << 24)
	return []*rule{
		def("bool-to-number", convert(p), choose(p, one, zero), numbers, isOf(ir.Bools, p)),
		def("number-to-bool", convert(a), ne(a, zero), bools, isOf(ir.Numbers, a)),
		def("int-int", convert(convertTo(ir.Ints, a)), convert(a), ints, isOf(ir.Ints, a)),
		def("int-int-float", convert(convertTo(ir.Ints, a)), convert(a), floats, isOf(ir.Ints, a), ge(a, zero), ge(number(math.MaxInt32), a)),
		def("float-float", convert(convertTo(ir.Floats, a)), convert(a), exact, isOf(ir.Singles, a)),
		def("int-float-float", convert(convertTo(ir.Singles, a)), convert(a), floats, isOf(ir.Ints, a), isRoot(ir.Singles)),
		def("int-float-int", convert(convertTo(ir.Floats, a)), convert(a), ints, isOf(ir.Ints, a), ge(a, zero), ge(exactInFloat, a)),
		def("signed-float-int", convert(convertTo(ir.Floats, a)), convert(a), signed|inexact|floatsOnly, isOf(ir.Signed, a)),
		def("float-int-float", convert(convertTo(ir.Signed, a)), convert(trunc(a)), floats|inexact, isOf(ir.Singles, a),
			lt(abs(a), number(-math.MinInt32))),
		def("trunc-to-int", convert(oneUse(trunc(a))), convert(a), ints),
		def("floor-to-uint", convert(floor(a)), convert(a), unsigned|integers),
		def("floor-to-int", convert(floor(a)), convert(a), signed|inexact|integers, is(nonNegative, a)),
		def("bitcast-int", bitcast(a), convert(a), ints, isOf(ir.Ints, a)),
		def("bitcast-same", bitcast(a), a, exact),
		def("bitcast-bitcast", bitcast(bitcast(a)), bitcast(a), exact),
		def("bitcast-int-int", bitcast(convertTo(ir.Ints, a)), bitcast(a), floats, isOf(ir.Ints, a)),
	}
}
