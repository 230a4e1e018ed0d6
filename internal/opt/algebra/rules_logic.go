package algebra

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

func comparisonRules() []*rule {
	list := []*rule{
		def("gt-as-lt", op(ir.Gt, a, b), lt(b, a), exact),
		def("le-as-ge", op(ir.Le, a, b), ge(b, a), exact),
		def("gt-self", op(ir.Gt, a, a), zero, exact),
		def("le-self", op(ir.Le, a, a), allOnes, ints),
		def("le-float-self", op(ir.Le, a, a), allOnes, floats|inexact, is(NeedsNoTest, a)),
		def("lt-self", lt(a, a), zero, exact),
		def("ge-self", ge(a, a), allOnes, ints),
		def("ge-float-self", ge(a, a), allOnes, floats|inexact, is(NeedsNoTest, a)),
		def("eq-self", eq(a, a), allOnes, ints|bools),
		def("eq-float-self", eq(a, a), allOnes, floats|inexact, is(NeedsNoTest, a)),
		def("ne-self", ne(a, a), zero, ints|bools),
		def("ne-float-self", ne(a, a), zero, floats|inexact, is(NeedsNoTest, a)),
		def("eq-true", eq(p, allOnes), p, bools),
		def("eq-false", eq(p, zero), not(p), bools),
		def("ne-true", ne(p, allOnes), not(p), bools),
		def("ne-false", ne(p, zero), p, bools),
		def("uint-above-zero", lt(zero, a), ne(a, zero), unsigned|integers),
		def("uint-at-least-one", ge(a, one), ne(a, zero), unsigned|integers),
		def("uint-below-one", lt(a, one), eq(a, zero), unsigned|integers),
		def("uint-at-most-zero", ge(zero, a), eq(a, zero), unsigned|integers),
	}
	for _, code := range [...]ir.Op{ir.Eq, ir.Ne} {
		test, name := func(x, y pattern) *node { return op(code, x, y) }, code.String()
		list = append(list,
			def(name+"-abs-zero", test(abs(a), zero), test(a, zero), exact),
			def(name+"-neg", test(neg(a), k), test(a, neg(k)), exact),
			def(name+"-difference", test(oneUse(sub(a, b)), zero), test(a, b), floats|inexact|floatsOnly),
			def(name+"-int-difference", test(oneUse(sub(a, b)), zero), test(a, b), ints),
			def(name+"-rem", test(rem(a, k), zero), test(and(a, sub(k, one)), zero), ints|integers, is(powerOfTwo, k)),
			def(name+"-xor", test(oneUse(xor(a, b)), zero), test(a, b), ints),
			def(name+"-int-sum", test(oneUse(add(a, k)), l), test(a, sub(l, k)), ints),
			def(name+"-int-int", test(convertTo(ir.Ints, a), k), test(a, convertAs(a, k)), ints, isOf(ir.Ints, a)),
			def(name+"-int-float", test(oneUse(convert(a)), zero), test(a, zero), floats|integers, isOf(ir.Ints, a)),
		)
	}
	// Each of these moves an op on a from one side of an ordering to the literal on the other.
	for _, code := range [...]ir.Op{ir.Lt, ir.Ge} {
		for _, side := range [...]string{"left", "right"} {
			name := code.String() + "-" + side
			test := func(x, y pattern) *node {
				if side == "left" {
					return op(code, x, y)
				}
				return op(code, y, x)
			}
			stricter, laxer := least, most
			if (code == ir.Lt) != (side == "left") {
				stricter, laxer = most, least
			}
			list = append(list,
				def(name+"-and", and(test(a, k), test(a, l)), test(a, stricter(k, l)), exact, is(neverNaN, k), is(neverNaN, l)),
				def(name+"-or", or(test(a, k), test(a, l)), test(a, laxer(k, l)), exact),
				def(name+"-neg", test(neg(a), k), test(neg(k), a), floats),
				def(name+"-difference", test(oneUse(sub(a, b)), zero), test(a, b), floats|inexact|floatsOnly),
				def(name+"-sum-zero", test(oneUse(add(a, k)), zero), test(a, neg(k)), floats|inexact),
				def(name+"-multiple-zero", test(oneUse(mul(a, k)), zero), test(a, zero), floats|inexact, lt(zero, k)),
				def(name+"-multiple", test(oneUse(mul(a, k)), l), test(a, div(l, k)), floats|inexact, is(powerOfTwo, k)),
				def(name+"-sat", test(oneUse(sat(a)), k), test(a, k), inexact, lt(zero, k), lt(k, one), is(neverNaN, a)),
				def(name+"-int-float", test(oneUse(convert(a)), k), test(a, convertAs(a, k)), floats|integers,
					isOf(ir.Ints, a), is(whole, k), is(short, k), ge(k, zero)),
			)
		}
	}
	return list
}

func logicRules() []*rule {
	return []*rule{
		def("not-not", not(not(a)), a, exact),
		def("not-eq", not(oneUse(eq(a, b))), ne(a, b), exact),
		def("not-ne", not(oneUse(ne(a, b))), eq(a, b), exact),
		def("not-lt", not(oneUse(lt(a, b))), ge(a, b), inexact, is(neverNaN, a), is(neverNaN, b)),
		def("not-ge", not(oneUse(ge(a, b))), lt(a, b), inexact, is(neverNaN, a), is(neverNaN, b)),
		// Direct3D 9 has one test for a comparison and its opposite, whatever that makes of a NaN.
		def("not-lt-by-sign", not(oneUse(lt(a, b))), ge(a, b), inexact|floatsOnly),
		def("not-ge-by-sign", not(oneUse(ge(a, b))), lt(a, b), inexact|floatsOnly),
		def("and-zero", and(a, zero), zero, exact),
		def("and-ones", and(a, allOnes), a, exact),
		def("and-self", and(a, a), a, exact),
		def("and-not-self", and(a, not(a)), zero, exact),
		def("or-zero", or(a, zero), a, exact),
		def("or-ones", or(a, allOnes), allOnes, exact),
		def("or-self", or(a, a), a, exact),
		def("or-not-self", or(a, not(a)), allOnes, exact),
		def("xor-zero", xor(a, zero), a, exact),
		def("xor-ones", xor(a, allOnes), not(a), exact),
		def("xor-self", xor(a, a), zero, exact),
		def("xor-twice", xor(xor(a, b), b), a, exact),
		def("and-again", and(and(a, b), b), and(a, b), exact),
		def("or-again", or(or(a, b), b), or(a, b), exact),
		def("and-absorbs", and(or(a, b), a), a, exact),
		def("or-absorbs", or(and(a, b), a), a, exact),
		def("and-or-not", and(or(not(a), b), a), and(a, b), exact),
		def("or-and-not", or(and(not(a), b), a), or(a, b), exact),
		def("and-of-nots", and(oneUse(not(a)), oneUse(not(b))), not(or(a, b)), exact),
		def("or-of-nots", or(oneUse(not(a)), oneUse(not(b))), not(and(a, b)), exact),
		def("or-of-ands", or(oneUse(and(a, b)), oneUse(and(a, c))), and(a, or(b, c)), exact),
		def("and-of-ors", and(oneUse(or(a, b)), oneUse(or(a, c))), or(a, and(b, c)), exact),
		// A negative integer is a large unsigned one.
		def("within-count", and(oneUse(ge(a, zero)), oneUse(lt(a, b))), lt(asUnsigned(a), asUnsigned(b)), integers,
			isOf(ir.Signed, a), ge(b, zero)),
		def("within-last", and(oneUse(ge(a, zero)), oneUse(ge(b, a))), ge(asUnsigned(b), asUnsigned(a)), integers,
			isOf(ir.Signed, a), ge(b, zero)),
		def("beyond-count", or(oneUse(lt(a, zero)), oneUse(ge(a, b))), ge(asUnsigned(a), asUnsigned(b)), integers,
			isOf(ir.Signed, a), ge(b, zero)),
		def("beyond-last", or(oneUse(lt(a, zero)), oneUse(lt(b, a))), lt(asUnsigned(b), asUnsigned(a)), integers,
			isOf(ir.Signed, a), ge(b, zero)),
		def("lt-or-eq", or(lt(a, b), eq(a, b)), ge(b, a), exact),
	}
}

func selectRules() []*rule {
	return []*rule{
		def("select-same", choose(p, a, a), a, exact),
		def("select-true-false", choose(p, allOnes, zero), p, bools),
		def("select-false-true", choose(p, zero, allOnes), not(p), bools),
		def("select-not", choose(not(p), a, b), choose(p, b, a), exact),
		def("select-as-and", choose(p, q, zero), and(p, q), bools),
		def("select-as-or", choose(p, allOnes, q), or(p, q), bools),
		def("select-condition-first", choose(p, p, q), or(p, q), bools),
		def("select-condition-second", choose(p, q, p), and(p, q), bools),
		def("select-nested-first", choose(p, choose(p, a, b), c), choose(p, a, c), exact),
		def("select-nested-second", choose(p, a, choose(p, b, c)), choose(p, a, c), exact),
		def("select-both", choose(p, oneUse(choose(q, a, b)), b), choose(and(p, q), a, b), noSelect),
		def("select-lt-min", choose(lt(a, b), a, b), least(a, b), inexact, is(regular, b)),
		def("select-lt-max", choose(lt(a, b), b, a), most(a, b), inexact, is(regular, a)),
		def("select-ge-max", choose(ge(a, b), a, b), most(a, b), inexact, is(regular, b)),
		def("select-ge-min", choose(ge(a, b), b, a), least(a, b), inexact, is(regular, a)),
		def("select-eq", choose(eq(a, b), a, b), b, ints|bools),
		def("select-eq-swapped", choose(eq(a, b), b, a), a, ints|bools),
		def("select-ne", choose(ne(a, b), a, b), a, ints|bools),
		def("select-below-abs", choose(lt(a, zero), neg(a), a), abs(a), floats|signed|inexact),
		def("select-above-abs", choose(lt(zero, a), a, neg(a)), abs(a), floats|signed|inexact),
		def("select-from-abs", choose(ge(a, zero), a, neg(a)), abs(a), floats|signed|inexact),
		def("select-up-to-abs", choose(ge(zero, a), neg(a), a), abs(a), floats|signed|inexact),
		def("select-negs", choose(p, neg(a), neg(b)), neg(choose(p, a, b)), exact),
		def("mul-by-step", mul(a, choose(ge(a, zero), one, zero)), most(a, zero), floats|inexact),
		def("mul-by-strict-step", mul(a, choose(lt(zero, a), one, zero)), most(a, zero), floats|inexact),
		def("mul-by-bit", mul(a, grouped(choose(p, one, zero))), choose(p, a, zero), inexact|freeSelect, is(regular, a)),
		def("mul-by-flipped-bit", mul(a, grouped(choose(p, zero, one))), choose(p, zero, a), inexact|freeSelect, is(regular, a)),
		def("lerp-by-bit", add(a, mul(choose(p, one, zero), sub(b, a))), choose(p, b, a), loose|freeSelect),
		def("add-picked-difference", add(a, choose(p, sub(b, a), zero)), choose(p, b, a), loose|freeSelect),
		def("mul-of-bits", mul(oneUse(choose(p, k, zero)), oneUse(choose(q, l, zero))), choose(and(p, q), mul(k, l), zero), inexact|integers),
		def("select-to-add", choose(p, oneUse(add(a, b)), a), add(a, choose(p, b, zero)), floats|inexact|noSelect),
		def("select-to-add-two", choose(p, oneUse(add(oneUse(add(a, b)), c)), a), add(a, choose(p, add(b, c), zero)), floats|loose|noSelect),
		def("select-not-to-add", choose(p, a, oneUse(add(a, b))), add(a, choose(p, zero, b)), floats|inexact|noSelect),
		def("select-to-sub", choose(p, oneUse(sub(a, b)), a), sub(a, choose(p, b, zero)), floats|inexact|noSelect),
		def("select-as-product", choose(p, a, zero), mul(a, choose(p, one, zero)), floats|inexact|noSelect, is(varies, a), is(regular, a)),
		def("select-sums", choose(p, oneUse(add(a, b)), oneUse(add(a, c))), add(a, choose(p, b, c)), exact),
		def("select-products", choose(p, oneUse(mul(a, b)), oneUse(mul(a, c))), mul(a, choose(p, b, c)), exact),
	}
}

func integerRules() []*rule {
	const width = number(32)
	bothCounts := add(asUnsigned(k), asUnsigned(l))
	withinWidth := []*node{lt(asUnsigned(k), width), lt(asUnsigned(l), width), lt(bothCounts, width)}
	exponent := rules.Compute(func(x float64) float64 { return float64(math.Ilogb(x)) }, k)
	return []*rule{
		def("shl-zero", shl(a, zero), a, exact),
		def("shr-zero", shr(a, zero), a, exact),
		def("zero-shl", shl(zero, a), zero, exact),
		def("zero-shr", shr(zero, a), zero, exact),
		def("shl-masked-count", shl(a, and(b, width-1)), shl(a, b), exact),
		def("shr-masked-count", shr(a, and(b, width-1)), shr(a, b), exact),
		def("shl-shl", shl(shl(a, k), l), shl(a, bothCounts), exact, withinWidth...),
		def("shr-shr", shr(shr(a, k), l), shr(a, bothCounts), exact, withinWidth...),
		def("shr-shl", shl(shr(a, k), k), and(a, shl(allOnes, k)), exact),
		def("shl-shr", shr(shl(a, k), k), and(a, shr(allOnes, k)), unsigned),
		def("shr-masked", shr(oneUse(and(a, k)), l), and(shr(a, l), shr(k, l)), exact),
		def("shl-mul", mul(shl(a, k), l), mul(a, shl(l, k)), exact),
		def("mul-shl", shl(mul(a, l), k), mul(a, shl(l, k)), exact),
		def("shl-sum", shl(oneUse(add(a, l)), k), add(shl(a, k), shl(l, k)), exact),
		def("and-and", and(and(a, k), l), and(a, and(k, l)), ints),
		def("or-or", or(or(a, k), l), or(a, or(k, l)), ints),
		def("xor-xor", xor(xor(a, k), l), xor(a, xor(k, l)), ints),
		def("and-needless", and(a, k), a, ints, eq(and(a, not(k)), zero)),
		def("and-hides-or", and(or(a, b), k), and(a, k), ints, eq(and(b, k), zero)),
		// A GPU picks each bit from one of two words in one instruction.
		def("interleave", or(oneUse(shl(oneUse(and(a, k)), l)), and(b, c)), or(and(shl(a, l), shl(k, l)), and(b, c)), ints,
			eq(xor(shl(k, l), c), allOnes)),
		def("open-gap", add(oneUse(shl(and(a, k), one)), oneUse(and(a, l))), add(and(a, k), a), ints, eq(xor(k, l), allOnes)),
		def("or-into-sum", or(add(a, b), k), add(add(a, b), k), ints, eq(and(add(a, b), k), zero)),
		def("sum-of-sums", add(oneUse(add(a, k)), oneUse(add(b, l))), add(add(a, b), add(k, l)), ints),
		def("or-as-add", or(oneUse(shl(a, k)), b), add(shl(a, k), b), ints, eq(and(shl(a, k), b), zero)),
		def("not-add-one", add(not(a), one), neg(a), ints),
		def("div-as-shr", div(a, k), shr(a, exponent), ints|integers, is(powerOfTwo, k), ge(a, zero)),
		def("rem-as-and", rem(a, k), and(a, sub(k, one)), ints|integers, is(powerOfTwo, k), ge(a, zero)),
		def("rem-one", rem(a, one), zero, ints),
		def("rem-needless", rem(a, b), a, ints, ge(a, zero), lt(a, b)),
		def("div-positive", div(a, b), convert(div(asUnsigned(a), asUnsigned(b))), signed|integers, ge(a, zero), lt(zero, b)),
		def("rem-positive", rem(a, b), convert(rem(asUnsigned(a), asUnsigned(b))), signed|integers, ge(a, zero), lt(zero, b)),
		def("sub-quotient", sub(a, oneUse(mul(div(a, b), b))), rem(a, b), unsigned|integers, lt(zero, b)),
	}
}
