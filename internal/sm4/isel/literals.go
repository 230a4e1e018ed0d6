package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// absorbLiterals lets a select between literals also give the literal lanes that follow it in a vector.
//
//	before                                  after
//	%1 = select f32x2 %c.xx, 3.0, 4.0       %2 = select f32x3 %c.xxx, (3.0, 3.0, 1.0), (4.0, 4.0, 1.0)
//	%2 = vec f32x3 %1, 1.0
func (s *selector) absorbLiterals(vec *ir.Instr) {
	if len(vec.Args) < 2 || vec.Type().Scalar == ir.F64 || vec.Args[0].Const != nil ||
		slices.ContainsFunc(vec.Args[1:], func(o ir.Operand) bool { return o.Const == nil }) {
		return
	}
	if !s.choosesLiterals(vec.Args[0], deepestSource) || !s.Allow(vec, "select literal lanes too") {
		return
	}
	rest := vec.Args[1]
	for _, o := range vec.Args[2:] {
		rest, _ = ir.Join(rest, o)
	}
	s.rewrite(vec, ir.Mov, withLanes(vec.Args[0], rest))
}

// choosesLiterals reports whether o is a literal, or a select of such that nothing else reads.
func (s *selector) choosesLiterals(o ir.Operand, depth int) bool {
	def := s.onlyDef(o)
	return o.Mod == 0 && (o.Const != nil || depth > 0 && def != nil && def.Op == ir.Select && !def.Saturate &&
		s.choosesLiterals(def.Args[1], depth-1) && s.choosesLiterals(def.Args[2], depth-1))
}

// withLanes returns o and then literals, by widening the selects that o is made of.
func withLanes(o, literals ir.Operand) ir.Operand {
	if o.Const != nil {
		o, _ = ir.Join(o, literals)
		return o
	}
	def := o.Def()
	cond := def.Args[0].Pick(o.Swizzle)
	def.Args[0], _ = ir.Join(cond, cond.Splat(literals.Len()))
	for i := 1; i < len(def.Args); i++ {
		def.Args[i] = withLanes(def.Args[i].Pick(o.Swizzle), literals)
	}
	def.Results[0].Type.Lanes = uint8(def.Args[0].Len())
	return def.Result()
}
