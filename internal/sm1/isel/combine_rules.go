package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

// The tables of combine and of form-macros.
var (
	CombineRules = rules.Table{List: combineRules}
	MacroRules   = rules.Table{List: macroRules}
)

func combineRules() []*rules.Rule {
	const a, b, c, k, l = rules.A, rules.B, rules.C, rules.K, rules.L
	def, oneUse, neg := rules.Def, rules.OneUse, rules.Of(ir.Neg)
	add, mul, mad, lrp := rules.Of(ir.SM1Add), rules.Of(ir.SM1Mul), rules.Of(ir.SM1Mad), rules.Of(ir.SM1Lrp)
	product := rules.Op(ir.Mul, k, l)
	return []*rules.Rule{
		def("scale-product", mul(oneUse(mul(a, k)), l), mul(a, product), rules.Inexact),
		def("scale-in-mad", mad(oneUse(mul(a, k)), l, b), mad(a, product, b), rules.Inexact),
		// These products are those that select has made, and under -Od all: fuse-mads has seen the others.
		def("fuse-mad", add(oneUse(mul(a, b)), c), mad(a, b, c), rules.Inexact),
		def("form-lrp", mad(add(a, neg(b)), c, b), lrp(c, a, b), rules.Inexact),
	}
}

func macroRules() []*rules.Rule {
	const a, b = rules.A, rules.B
	def, oneUse, neg := rules.Def, rules.OneUse, rules.Of(ir.Neg)
	mul, exp, log, pow := rules.Of(ir.SM1Mul), rules.Of(ir.SM1Exp), rules.Of(ir.SM1Log), rules.Of(ir.SM1Pow)
	dp3, rsq, nrm := rules.Of(ir.SM1Dp3), rules.Of(ir.SM1Rsq), rules.Of(ir.SM1Nrm)
	return []*rules.Rule{
		def("form-pow", exp(oneUse(mul(oneUse(log(a)), b))), pow(a, b), rules.Inexact),
		def("form-negative-pow", exp(oneUse(mul(neg(oneUse(log(a))), b))), pow(a, neg(b)), rules.Inexact),
		def("form-nrm", mul(a, oneUse(rsq(oneUse(dp3(a, a))))), nrm(a), rules.Inexact),
	}
}

// FormMacros forms pow and nrm. Each takes as many slots as its parts, so it is formed only of those
// that have found nothing to merge with.
//
//	before                           after
//	%1 = sm1.log f32 %a              %3 = sm1.pow f32 %a, %b
//	%2 = sm1.mul f32 %1, %b
//	%3 = sm1.exp f32 %2
func FormMacros(c *pass.Context, f *ir.Func) {
	m := newCombiner(c, f, &MacroRules)
	for in := range f.Body.Walk() {
		m.applyRule(in)
	}
}

// applyRule changes in by the first rule whose result the profile can encode, and reports whether there is one.
func (m *combiner) applyRule(in *ir.Instr) bool {
	for p := range m.Peepholes(in) {
		if !m.canEncode(in, p) || m.needsNewCopy(in, p) || !m.c.Allow(in, p.Name) {
			continue
		}
		m.Uses.Drop(in)
		in.Op, in.Args = p.Op, p.Args
		m.Uses.Add(in)
		for _, def := range p.Absorbed {
			if !def.Attr().Partial {
				in.Attrs = nil
			}
			m.Uses.Drop(def)
			def.Remove()
		}
		return true
	}
	return false
}

// canEncode reports whether the instruction of a peephole can read its operands, and write where in does.
func (m *combiner) canEncode(in *ir.Instr, p rules.Peephole) bool {
	if !m.limits.HasOp(p.Op) || slices.ContainsFunc(p.Args, func(o ir.Operand) bool { return !encodable(m.limits, o) }) {
		return false
	}
	switch x := p.Args[0]; p.Op {
	case ir.SM1Lrp:
		return !m.isOutput(in)
	case ir.SM1Pow:
		return !m.isCopied(in) && FitsPorts(m.limits, p.Args)
	case ir.SM1Nrm: // its result needs a register of its own, so it pays only where x needs none
		isInOrder := x.Swizzle == ir.Identity(x.Len()) || m.limits.FreeSwizzles
		return !m.isCopied(in) && x.Path != nil && x.Len() == 3 && isInOrder && !in.Saturate
	}
	return true
}

// needsNewCopy reports whether the operands of a peephole need a copy for a read port, and the old ones did not.
func (m *combiner) needsNewCopy(in *ir.Instr, p rules.Peephole) bool {
	copies := func(in *ir.Instr) bool { return !FitsPorts(m.limits, in.Args) }
	return !FitsPorts(m.limits, p.Args) && !copies(in) && !slices.ContainsFunc(p.Absorbed, copies)
}

// isOutput reports whether in could write its result straight to an output.
func (m *combiner) isOutput(in *ir.Instr) bool {
	users := m.users.Of(in.Results[0])
	if len(users) == 1 && users[0].Op == ir.Vec {
		users = m.users.Of(users[0].Results[0])
	}
	return len(users) == 1 && users[0].Op == ir.Store && m.limits.DirectOutputs
}

// isCopied reports whether in's result goes to an output or a join, which a macro cannot write.
func (m *combiner) isCopied(in *ir.Instr) bool {
	return slices.ContainsFunc(m.users.Of(in.Results[0]), func(user *ir.Instr) bool { return user.Op.IsNeutral() })
}
