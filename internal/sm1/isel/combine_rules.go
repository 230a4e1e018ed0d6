package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// The tables of combine and of form-macros.
var (
	CombineRules = rules.Table{List: combineRules}
	MacroRules   = rules.Table{List: macroRules}
)

func combineRules() []*rules.Rule {
	const a, b, c, k, l = rules.A, rules.B, rules.C, rules.K, rules.L
	def, oneUse := rules.Def, rules.OneUse
	add, mul, mad, cmp := rules.Of(ir.SM1Add), rules.Of(ir.SM1Mul), rules.Of(ir.SM1Mad), rules.Of(ir.SM1Cmp)
	abs, rsq, log := rules.Of(ir.SM1Abs), rules.Of(ir.SM1Rsq), rules.Of(ir.SM1Log)
	zero, below := rules.Number(0), rules.Of(ir.Lt)
	product := rules.Op(ir.Mul, k, l)
	return []*rules.Rule{
		def("scale-product", mul(oneUse(mul(a, k)), l), mul(a, product), rules.Inexact),
		def("scale-in-mad", mad(oneUse(mul(a, k)), l, b), mad(a, product, b), rules.Inexact),
		// These products are those that select has made, and under -Od all: fuse-mads has seen the others.
		def("fuse-mad", add(oneUse(mul(a, b)), c), mad(a, b, c), rules.Inexact),
		def("sign-of-choice", cmp(oneUse(cmp(a, k, l)), b, c), cmp(a, b, c), rules.Exact, rules.Op(ir.Ge, k, zero), below(l, zero)),
		def("exp-log", rules.Op(ir.SM1Exp, oneUse(log(a))), abs(a), rules.Inexact),
		def("rsq-ignores-sign", rsq(abs(a)), rsq(a), rules.Exact),
		def("log-ignores-sign", log(abs(a)), log(a), rules.Exact),
	}
}

func macroRules() []*rules.Rule {
	const a, b, c = rules.A, rules.B, rules.C
	add, mad, lrp := rules.Of(ir.SM1Add), rules.Of(ir.SM1Mad), rules.Of(ir.SM1Lrp)
	def, oneUse, neg := rules.Def, rules.OneUse, rules.Of(ir.Neg)
	mul, exp, log, pow := rules.Of(ir.SM1Mul), rules.Of(ir.SM1Exp), rules.Of(ir.SM1Log), rules.Of(ir.SM1Pow)
	dp3, rsq, nrm := rules.Of(ir.SM1Dp3), rules.Of(ir.SM1Rsq), rules.Of(ir.SM1Nrm)
	return []*rules.Rule{
		def("form-lrp", mad(oneUse(add(a, neg(b))), c, b), lrp(c, a, b), rules.Inexact),
		def("form-pow", exp(oneUse(mul(oneUse(log(a)), b))), pow(a, b), rules.Inexact),
		def("form-negative-pow", exp(oneUse(mul(neg(oneUse(log(a))), b))), pow(a, neg(b)), rules.Inexact),
		def("form-nrm", mul(a, oneUse(rsq(oneUse(dp3(a, a))))), nrm(a), rules.Inexact),
	}
}

// FormMacros forms lrp, pow, nrm and dp2add. Each takes about as many slots as its parts, so it is formed only of
// those that have found nothing to merge with.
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
	for _, in := range slices.Backward(slices.Collect(f.Body.Walk())) { // so that each sum is met at its end
		if in.Parent != nil && in.Op == ir.SM1Add && in.Type().Lanes == 1 && !m.formLaneSum(in) && !m.formDot2(in, 0) {
			m.formDot2(in, 1)
		}
	}
}

// formLaneSum makes a dot with ones of a sum of three or four lanes of one register, and reports whether it did.
func (m *combiner) formLaneSum(in *ir.Instr) bool {
	lanes, absorbed := []ir.Operand{in.Args[0], in.Args[1]}, []*ir.Instr(nil)
	for len(lanes) < ir.MaxLanes && !m.IsStrict(in) {
		def := m.private(in, lanes[0])
		if def == nil || def.Op != ir.SM1Add || def.Saturate || m.IsStrict(def) || def.Type().Lanes != 1 || lanes[0].Mod != 0 ||
			!operand.ShareRegister(def.Args[1], lanes[1]) {
			break
		}
		lanes, absorbed = slices.Concat(def.Args, lanes[1:]), append(absorbed, def)
	}
	all := operand.Joined(lanes...)
	if absorbed == nil || all.Absent() {
		return false
	}
	op := ir.SM1Dp3
	if all.Len() == ir.MaxLanes {
		op = ir.SM1Dp4
	}
	return m.apply(in, rules.Peephole{Name: "form-lane-sum", Op: op, Args: []ir.Operand{all, splat(1, all)}, Absorbed: absorbed})
}

// formDot2 makes a dp2add of a sum whose operand on one side is a sum of two products. It reports whether it did.
func (m *combiner) formDot2(in *ir.Instr, side int) bool {
	isPart := func(user *ir.Instr, o ir.Operand, op ir.Op) bool {
		def := m.private(user, o)
		return def != nil && def.Op == op && !def.Saturate && !m.IsStrict(def) && def.Type().Lanes == 1 && o.Mod&ir.AbsMod == 0
	}
	o := in.Args[side]
	if m.IsStrict(in) || !isPart(in, o, ir.SM1Mad) || !isPart(o.Def(), o.Def().Args[2], ir.SM1Mul) {
		return false
	}
	mad, mul := o.Def(), o.Def().Args[2].Def()
	for _, order := range [...][2]int{{0, 1}, {1, 0}} {
		x, y := signed(mad.Args[2], mul.Args[order[0]]), mul.Args[order[1]]
		for _, args := range [...][]ir.Operand{
			{operand.Joined(x, mad.Args[0]), operand.Joined(y, mad.Args[1]), in.Args[1-side]},
			{operand.Joined(mad.Args[0], x), operand.Joined(mad.Args[1], y), in.Args[1-side]},
		} {
			if slices.ContainsFunc(args, ir.Operand.Absent) {
				continue
			}
			args[0] = signed(o, args[0])
			if m.apply(in, rules.Peephole{Name: "form-dp2add", Op: ir.SM1Dp2Add, Args: args, Absorbed: []*ir.Instr{mad, mul}}) {
				return true
			}
		}
	}
	return false
}

// applyRule changes in by the first rule whose result the profile can encode, and reports whether there is one.
func (m *combiner) applyRule(in *ir.Instr) bool {
	for p := range m.Peepholes(in) {
		if m.apply(in, p) {
			return true
		}
	}
	return false
}

// apply changes in by a peephole if the profile can encode that, and reports whether it did.
func (m *combiner) apply(in *ir.Instr, p rules.Peephole) bool {
	if !m.canEncode(in, p) || m.needsNewCopy(in, p) || !m.c.Allow(in, p.Name) {
		return false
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

// canEncode reports whether the instruction of a peephole can read its operands, and write where in does.
func (m *combiner) canEncode(in *ir.Instr, p rules.Peephole) bool {
	if !m.limits.HasOp(p.Op) || slices.ContainsFunc(p.Args, func(o ir.Operand) bool { return !encodable(m.limits, o) }) {
		return false
	}
	switch x := p.Args[0]; p.Op {
	case ir.SM1Abs:
		return x.Len() == in.Type().Len()
	case ir.SM1Lrp:
		return !m.isCopied(in)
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

// isCopied reports whether in's result goes to an output or a join, which a macro cannot write.
func (m *combiner) isCopied(in *ir.Instr) bool {
	return slices.ContainsFunc(m.users.Of(in.Results[0]), func(user *ir.Instr) bool {
		return user.Op.IsNeutral() && user.Op != ir.Return && (user.Op != ir.Store || m.limits.DirectOutputs)
	})
}
