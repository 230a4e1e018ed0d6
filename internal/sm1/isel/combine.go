package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Combine merges a Direct3D 9 instruction with those that only it reads.
//
//	before                           after
//	%1 = sm1.add f32x4 %a, -%b       %3 = sm1.lrp[sat] f32x4 %t, %a, %b
//	%2 = sm1.mad f32x4 %t, %1, %b
//	%3 = sm1.mov[sat] f32x4 %2
func Combine(c *pass.Context, f *ir.Func) {
	m := newCombiner(c, f, &CombineRules)
	for in := range f.Body.Walk() {
		for m.applyRule(in) {
		}
		if in.Op == ir.SM1Mov {
			m.move(in)
		}
	}
}

type combiner struct {
	rules.Matcher
	c      *pass.Context
	limits *target.Profile
	// users lists the readers that each value had when the pass began.
	users analysis.Uses
}

func newCombiner(c *pass.Context, f *ir.Func, table *rules.Table) *combiner {
	m := &combiner{rules.NewMatcher(c, f, table), c, &c.Profile, analysis.NewUses(c.Scratch, f)}
	m.Admits = func(root, in *ir.Instr) bool { return in.Parent == root.Parent }
	return m
}

// private returns the instruction that computes o, if it is in user's block and only o reads it.
func (m *combiner) private(user *ir.Instr, o ir.Operand) *ir.Instr {
	def := o.Def()
	if def == nil || def.Parent != user.Parent || len(def.Blocks) > 0 || m.Uses.Of(o.Value) != 1 {
		return nil
	}
	return def
}

// forward removes in, whose readers then read o.
func (m *combiner) forward(in *ir.Instr, o ir.Operand) {
	m.Uses.Drop(in)
	m.Uses.Move(in.Results[0], o)
	in.Replace(o)
}

// signed gives x the sign of o's modifier.
func signed(o, x ir.Operand) ir.Operand {
	if o.Mod&ir.NegMod != 0 {
		return negate(x)
	}
	return x
}

// move lets the readers of a mov read its operand. Failing that, the instructions that compute the
// operand negate, reorder and clamp it themselves.
func (m *combiner) move(in *ir.Instr) {
	o := in.Args[0]
	mustStay := in.Saturate || operand.IsRelative(o) ||
		slices.ContainsFunc(m.users.Of(in.Results[0]), needsPlainOperand)
	if !mustStay && m.c.Allow(in, "read-through-mov") {
		m.forward(in, o)
		return
	}
	def := m.private(in, o)
	if def == nil || o.Mod&ir.AbsMod != 0 {
		return
	}
	defs := []*ir.Instr{def}
	if def.Op == ir.Vec {
		defs = defs[:0]
		for _, part := range def.Args {
			defs = append(defs, m.private(def, part))
		}
	}
	negated := o.Mod != 0
	o.Mod = 0
	cannotAbsorb := func(d *ir.Instr) bool {
		return d == nil || d.Op.IsNeutral() || (in.Saturate && !canSaturate(d.Op)) ||
			(negated && (d.Saturate || negations(d.Op) == 0))
	}
	gains := operand.IsPlain(o) || in.Saturate || m.canSpread(o)
	if !gains || slices.ContainsFunc(defs, cannotAbsorb) || !m.c.Allow(in, "absorb-mov") {
		return
	}
	for _, d := range defs {
		if negated {
			negateResult(d)
		}
		d.Saturate = d.Saturate || in.Saturate
	}
	if !operand.IsPlain(o) && m.canSpread(o) {
		o = spread(o)
	}
	m.forward(in, o)
}

func needsPlainOperand(in *ir.Instr) bool {
	return isRead(in) || in.Op.IsNeutral() || in.Op == ir.SM1MovA
}

func canSaturate(op ir.Op) bool {
	return op != ir.SM1Frc && op != ir.SM1SinCos && op != ir.SM1MovA && target.KindOf(op) != target.TextureOp
}

// negations returns the operands whose negation negates an op's result, as a bit each.
func negations(op ir.Op) uint8 {
	switch op {
	case ir.SM1Mov, ir.SM1Mul, ir.SM1Dp3, ir.SM1Dp4, ir.SM1Rcp:
		return 0b1
	case ir.SM1Add, ir.SM1Min, ir.SM1Max:
		return 0b11
	case ir.SM1Mad, ir.SM1Dp2Add:
		return 0b101
	case ir.SM1Cmp, ir.SM1Lrp:
		return 0b110
	}
	return 0
}

func negateResult(in *ir.Instr) {
	for i := range in.Args {
		if negations(in.Op)>>i&1 != 0 {
			in.Args[i] = negate(in.Args[i])
		}
	}
	switch in.Op {
	case ir.SM1Min:
		in.Op = ir.SM1Max
	case ir.SM1Max:
		in.Op = ir.SM1Min
	}
}
