package sm1

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// formMacros forms pow, nrm and dp2add. Each takes as many slots as its parts, so it is formed
// only of those that have found nothing to merge with.
//
//	before                           after
//	%1 = sm1.log f32 %a              %3 = sm1.pow f32 %a, %b
//	%2 = sm1.mul f32 %1, %b
//	%3 = sm1.exp f32 %2
func formMacros(c *pass.Context, f *ir.Func) {
	m := newCombiner(c, f)
	for in := range f.Body.Walk() {
		switch in.Op {
		case ir.SM1Exp:
			m.power(in)
		case ir.SM1Mul:
			_ = m.normalize(in, in.Args[0], in.Args[1]) || m.normalize(in, in.Args[1], in.Args[0])
		case ir.SM1Mad:
			m.dot2(in)
		}
	}
}

// isCopied reports whether in's result goes to an output or a join, which a macro cannot write.
func (m *combiner) isCopied(in *ir.Instr) bool {
	return slices.ContainsFunc(m.uses.Of(in.Results[0]), func(user *ir.Instr) bool { return user.Op.IsNeutral() })
}

func (m *combiner) power(in *ir.Instr) {
	mul := m.fusable(in, in.Args[0], ir.SM1Mul)
	if mul == nil || mul.Type().Len() > 1 || m.isCopied(in) {
		return
	}
	for side, o := range mul.Args {
		if log := m.fusable(mul, o, ir.SM1Log); log != nil {
			args := []ir.Operand{log.Args[0], signed(in.Args[0], signed(o, mul.Args[1-side]))}
			if fitsPorts(m.limits, args) && m.rewrite(in, "form-pow", ir.SM1Pow, args, mul, log) {
				return
			}
		}
	}
}

// normalize finds x * rsq(dp3(x, x)). The result of nrm needs a register of its own, so it is
// used only where x needs none.
func (m *combiner) normalize(in *ir.Instr, x, factor ir.Operand) bool {
	rsq := m.fusable(in, factor, ir.SM1Rsq)
	if rsq == nil || x.Path == nil || x.Len() != 3 || factor.Mod != 0 || in.Saturate || m.isCopied(in) {
		return false
	}
	dot := m.fusable(in, rsq.Args[0], ir.SM1Dp3)
	if dot == nil || !dot.Args[0].Equal(dot.Args[1]) || !dot.Args[0].Equal(x) && !dot.Args[0].Equal(negate(x)) ||
		x.Swizzle != ir.Identity(x.Len()) && !m.limits.Has(d3dbc.FreeSwizzles) {
		return false
	}
	return m.rewrite(in, "form-nrm", ir.SM1Nrm, []ir.Operand{x}, rsq, dot)
}

// dot2 finds a.x * b.x + (a.y * b.y + c).
func (m *combiner) dot2(in *ir.Instr) {
	o := in.Args[2]
	inner := m.private(in, o)
	if inner == nil || inner.Op != ir.SM1Mad && inner.Op != ir.SM1Mul || m.fusable(in, o, inner.Op) == nil || o.Mod != 0 || inner.Type().Len() > 1 {
		return
	}
	args := []ir.Operand{{}, {}, floats(0)}
	if inner.Op == ir.SM1Mad {
		args[2] = inner.Args[2]
	}
	for i := range 2 {
		first, second := in.Args[i], inner.Args[i]
		if in.Args[0].Swizzle.At(0) > inner.Args[0].Swizzle.At(0) {
			first, second = second, first
		}
		joined, ok := ir.Join(first.Lane(0), second.Lane(0))
		if args[i] = joined; !ok || !isReplicated(in.Args[i]) || !m.limits.Has(d3dbc.FreeSwizzles) && (joined.Value != nil || joined.Const != nil) {
			return
		}
	}
	if fitsPorts(m.limits, args) {
		m.rewrite(in, "form-dp2add", ir.SM1Dp2Add, args, inner)
	}
}
