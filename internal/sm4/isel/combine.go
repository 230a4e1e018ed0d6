package isel

import (
	"math/bits"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

// CombineRules select one instruction for an op and the op that feeds it.
var CombineRules = rules.Table{List: combineRules}

// bitFields marks the rules that need the bit field instructions of shader model 5.
const bitFields = rules.FirstNeed

func combineRules() []*rules.Rule {
	const a, b, c, k, l = rules.A, rules.B, rules.C, rules.K, rules.L
	const zero, one, width rules.Number = 0, 1, 32
	def, oneUse := rules.Def, rules.OneUse
	eq, ne, lt, ge := rules.Of(ir.Eq), rules.Of(ir.Ne), rules.Of(ir.Lt), rules.Of(ir.Ge)
	not, and, shl, shr := rules.Of(ir.Not), rules.Of(ir.And), rules.Of(ir.Shl), rules.Of(ir.Shr)
	neg, add, sub, mul := rules.Of(ir.Neg), rules.Of(ir.Add), rules.Of(ir.Sub), rules.Of(ir.Mul)
	mad, imad := rules.Of(ir.SM4Mad), rules.Of(ir.SM4IMad)
	ubfe, ibfe, bfi := rules.Of(ir.SM4UBfe), rules.Of(ir.SM4IBfe), rules.Of(ir.SM4Bfi)
	only := func(x *rules.Node) *rules.Node { return rules.AnySign(oneUse(x)) }

	// As a mask, k is some ones at the bottom. As counts, k and l shift a field up and then further down.
	isMask, maskWidth := rules.Is(isLowMask, k), rules.AsUnsigned(rules.Compute(countOnes, k))
	up, down := rules.AsUnsigned(k), rules.AsUnsigned(l)
	isField := []*rules.Node{ge(down, up), lt(zero, down), lt(down, width), rules.IsRoot(1<<ir.I32 | 1<<ir.U32)}
	return []*rules.Rule{
		// Ordered comparisons of floats have no opposite, as both fail on a NaN.
		def("invert-eq", not(oneUse(eq(a, b))), ne(a, b), rules.Exact),
		def("invert-ne", not(oneUse(ne(a, b))), eq(a, b), rules.Exact),
		def("invert-lt", not(oneUse(lt(a, b))), ge(a, b), rules.Exact, rules.IsOf(ir.Ints, a)),
		def("invert-ge", not(oneUse(ge(a, b))), lt(a, b), rules.Exact, rules.IsOf(ir.Ints, a)),
		// These products are those of addresses and expansions, and under -Od all: fuse-mads has seen the others.
		def("fuse-mad", add(oneUse(mul(a, b)), c), mad(a, b, c), rules.Floats|rules.Inexact),
		def("fuse-minuend", sub(oneUse(mul(a, b)), c), mad(a, b, neg(c)), rules.Floats|rules.Inexact),
		def("fuse-subtrahend", sub(c, oneUse(mul(a, b))), mad(a, neg(b), c), rules.Floats|rules.Inexact),
		def("fuse-imad", add(only(mul(a, b)), c), imad(a, b, c), rules.Ints),
		def("shift-and-subtract", sub(b, only(shl(a, k))), imad(a, neg(shl(one, k)), b), rules.Ints),
		def("shift-and-add", add(only(shl(a, k)), b), imad(a, shl(one, k), b), rules.Ints),
		def("extract-by-mask", and(only(shr(a, l)), k), ubfe(maskWidth, l, a), rules.Ints|bitFields,
			isMask, rules.IsOf(ir.Unsigned, a)),
		def("extract-below-sign", and(only(shr(a, l)), k), ubfe(maskWidth, l, a), rules.Ints|bitFields,
			isMask, lt(down, width), ge(width, add(down, maskWidth))),
		def("extract-unsigned", shr(only(shl(a, k)), l), ubfe(sub(width, down), sub(down, up), a),
			rules.Unsigned|bitFields, isField...),
		def("extract-signed", shr(only(shl(a, k)), l), ibfe(sub(width, down), sub(down, up), a),
			rules.Signed|bitFields, isField...),
		def("insert-into-zero", shl(only(and(a, k)), b), bfi(maskWidth, b, a, zero), rules.Ints|bitFields, isMask),
	}
}

// isLowMask holds for from 1 to 31 ones at the bottom.
func isLowMask(r analysis.Range) bool {
	x := uint32(int64(r.Lo))
	return r.IsConst() && x != 0 && x&(x+1) == 0 && x>>31 == 0
}

func countOnes(x float64) float64 { return float64(bits.OnesCount32(uint32(int64(x)))) }

// combine applies the first rule that matches in, and reports whether that has selected an instruction.
func (s *selector) combine(in *ir.Instr) bool {
	for p := range s.matcher.Peepholes(in) {
		switch {
		case !s.Allow(in, p.Name):
		case p.Op.IsNeutral():
			s.rewrite(in, p.Op, p.Args...)
			return false
		default:
			s.become(in, p.Op, p.Args...)
			return true
		}
	}
	return false
}
