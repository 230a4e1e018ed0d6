package sm1

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// combine merges a Direct3D 9 instruction with those that only it reads.
//
//	before                           after
//	%1 = sm1.add f32x4 %a, -%b       %3 = sm1.lrp[sat] f32x4 %t, %a, %b
//	%2 = sm1.mad f32x4 %t, %1, %b
//	%3 = sm1.mov[sat] f32x4 %2
func combine(c *pass.Context, f *ir.Func) {
	m := newCombiner(c, f, &CombineRules)
	for in := range f.Body.Walk() {
		for m.applyRule(in) {
		}
		switch in.Op {
		case ir.SM1Mov:
			m.move(in)
		case ir.Store:
			m.spreadOperands(in, 1)
		case ir.Vec:
			m.spreadParts(in)
		case ir.SM1TexKill, ir.Yield, ir.Break, ir.Continue, ir.Loop:
			m.spreadOperands(in, 0)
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

// through returns operand i of the per-lane instruction that computes o, for o's lanes.
func through(o ir.Operand, i int) ir.Operand { return o.Def().Args[i].Pick(o.Swizzle) }

// signed gives x the sign of o's modifier.
func signed(o, x ir.Operand) ir.Operand {
	if o.Mod&ir.NegMod != 0 {
		return negate(x)
	}
	return x
}

// move lets the instruction that computes the operand of a mov negate, spread and clamp it.
func (m *combiner) move(in *ir.Instr) {
	o := in.Args[0]
	if !in.Saturate && !isRelative(o) && !slices.ContainsFunc(m.users.Of(in.Results[0]), needsPlainOperand) && m.c.Allow(in, "read-through-mov") {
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
	for _, d := range defs {
		if d == nil || d.Op.IsNeutral() || in.Saturate && !canSaturate(d.Op) || negated && (d.Saturate || negations(d.Op) == 0) {
			return
		}
	}
	if !isPlain(ir.Operand{Selection: ir.Selection{Swizzle: o.Swizzle}}) && !in.Saturate && !m.canSpread(o) || !m.c.Allow(in, "absorb-mov") {
		return
	}
	for _, d := range defs {
		if negated {
			negateResult(d)
		}
		d.Saturate = d.Saturate || in.Saturate
	}
	if o.Mod = 0; !isPlain(o) && m.canSpread(o) {
		o = spread(o)
	}
	m.forward(in, o)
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

// isBroadcast reports whether an op writes one number to every lane of its mask.
func isBroadcast(op ir.Op) bool {
	return slices.Contains([]ir.Op{ir.SM1Rcp, ir.SM1Rsq, ir.SM1Exp, ir.SM1Log, ir.SM1Pow, ir.SM1Dp3, ir.SM1Dp4, ir.SM1Dp2Add}, op)
}

// canSpread reports whether the instruction that computes o can compute o's lanes in their order.
func (m *combiner) canSpread(o ir.Operand) bool {
	def := o.Def()
	if isBroadcast(def.Op) {
		return true
	}
	if def.Op.IsNeutral() || !def.Op.Is(ir.PerLane) || def.Op == ir.SM1Frc && m.limits.Major == 1 {
		return false
	}
	return !slices.ContainsFunc(def.Args, func(a ir.Operand) bool { return !encodable(m.limits, a.Pick(o.Swizzle)) })
}

// spread makes the instruction that only o reads compute o's lanes, and returns its result.
func spread(o ir.Operand) ir.Operand {
	def := o.Def()
	for i := 0; def.Op.Is(ir.PerLane) && i < len(def.Args); i++ {
		def.Args[i] = def.Args[i].Pick(o.Swizzle)
	}
	o.Value.Type.Lanes = uint8(o.Len())
	return o.Value.Use()
}

// spreadOperands saves the move that would repeat lanes for a copy.
func (m *combiner) spreadOperands(in *ir.Instr, first int) {
	for i := first; i < len(in.Args); i++ {
		o := in.Args[i]
		needsMove := hasRepeats(o.Swizzle) || inFile(in.Args[0], ir.SM1OutColor) && !isPlain(o) && !m.limits.FreeSwizzles
		switch def := m.private(in, o); {
		case !needsMove || def == nil:
		case def.Op == ir.Vec && o.Mod == 0 && m.c.Allow(in, "spread"):
			var held, picked [ir.MaxLanes]ir.Operand
			lanesOf(def, held[:0])
			for k := range o.Len() {
				picked[k] = held[o.Swizzle.At(k)]
			}
			m.Uses.Drop(def)
			def.Parent.Func.SetArgs(def, picked[:o.Len()]...)
			m.Uses.Add(def)
			o.Value.Type.Lanes = uint8(o.Len())
			in.Args[i] = o.Value.Use()
			m.spreadParts(def)
		case m.canSpread(o) && m.c.Allow(in, "spread"):
			in.Args[i] = spread(o)
		}
	}
}

func hasRepeats(s ir.Swizzle) bool { return s.Mask().Len() < s.Len() }

// spreadParts is spreadOperands for a vec, whose parts may read one value several times.
func (m *combiner) spreadParts(vec *ir.Instr) {
	for _, part := range vec.Args {
		all, reads := ir.Operand{Value: part.Value}, 0
		for _, other := range vec.Args {
			if other.Value == part.Value && part.Value != nil {
				all, _ = ir.Join(all, other)
				reads++
			}
		}
		def := part.Def()
		if !hasRepeats(all.Swizzle) || def == nil || def.Parent != vec.Parent || len(def.Blocks) > 0 ||
			m.Uses.Of(part.Value) != reads || !m.canSpread(all) || !m.c.Allow(vec, "spread") {
			continue
		}
		spread(all)
		next := 0
		for i, other := range vec.Args {
			if other.Value == part.Value {
				vec.Args[i].Swizzle, next = shifted(ir.Identity(other.Len()), next), next+other.Len()
			}
		}
	}
}
