package sm1

import (
	"slices"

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
		case ir.SM1Add:
			m.dot2Sum(in)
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
		x.Swizzle != ir.Identity(x.Len()) && !m.limits.FreeSwizzles {
		return false
	}
	return m.rewrite(in, "form-nrm", ir.SM1Nrm, []ir.Operand{x}, rsq, dot)
}

// dot2 finds a.x * b.x + a.y * b.y, unless it is left to dot2Sum.
func (m *combiner) dot2(in *ir.Instr) {
	if users := m.uses.Of(in.Results[0]); len(users) == 1 && users[0].Op == ir.SM1Add {
		return
	}
	a, b, mul := m.pairs(in)
	if args := []ir.Operand{a, b, floats(0)}; mul != nil && fitsPorts(m.limits, args) {
		m.rewrite(in, "form-dp2add", ir.SM1Dp2Add, args, mul)
	}
}

// dot2Sum finds (a.x * b.x + a.y * b.y) + c.
func (m *combiner) dot2Sum(in *ir.Instr) {
	for side, o := range in.Args {
		mad, addend := m.fusable(in, o, ir.SM1Mad), in.Args[1-side]
		if mad == nil || !isReplicated(addend) {
			continue
		}
		a, b, mul := m.pairs(mad)
		if args := []ir.Operand{signed(o, a), b, addend.Lane(0)}; mul != nil && fitsPorts(m.limits, args) {
			m.rewrite(in, "form-dp2add", ir.SM1Dp2Add, args, mad, mul)
			return
		}
	}
}

// pairs returns the a and b of a mad that is a.x * b.x + a.y * b.y, and the mul that it reads. That is nil
// for any other mad.
func (m *combiner) pairs(mad *ir.Instr) (a, b ir.Operand, mul *ir.Instr) {
	o := mad.Args[2]
	mul = m.fusable(mad, o, ir.SM1Mul)
	if mul == nil || o.Mod != 0 || mul.Type().Len() > 1 {
		return a, b, nil
	}
	var pairs [2]ir.Operand
	for i := range pairs {
		first, second := mad.Args[i], mul.Args[i]
		if mad.Args[0].Swizzle.At(0) > mul.Args[0].Swizzle.At(0) {
			first, second = second, first
		}
		joined, ok := ir.Join(first.Lane(0), second.Lane(0))
		if !ok || !isReplicated(mad.Args[i]) || (!m.limits.FreeSwizzles && joined.Path == nil) {
			return a, b, nil
		}
		pairs[i] = joined
	}
	return pairs[0], pairs[1], mul
}
