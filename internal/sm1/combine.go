package sm1

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// combine merges a Direct3D 9 instruction with those that only it reads.
//
//	before                           after
//	%1 = sm1.add f32x4 %a, -%b       %3 = sm1.lrp[sat] f32x4 %t, %a, %b
//	%2 = sm1.mad f32x4 %t, %1, %b
//	%3 = sm1.mov[sat] f32x4 %2
func combine(c *pass.Context, f *ir.Func) {
	m := &combiner{c: c, limits: d3dbc.LimitsOf(c.Unit.Target), uses: f.Uses(), readers: make([]int32, f.NumValues())}
	for in := range f.Body.Walk() {
		m.count(in, 1)
	}
	for in := range f.Body.Walk() {
		switch in.Op {
		case ir.SM1Add:
			m.add(in)
		case ir.SM1Mul:
			m.mul(in)
		case ir.SM1Lrp:
			m.lerp(in)
		case ir.SM1Rcp:
			m.reciprocal(in)
		case ir.SM1Mov:
			m.move(in)
		case ir.Vec:
			m.spreadOperands(in, 0)
			m.vec(in)
		case ir.Store:
			m.spreadOperands(in, 1)
		case ir.Yield, ir.Break, ir.Continue, ir.Loop:
			m.spreadOperands(in, 0)
		}
		if in.Op == ir.SM1Mad {
			m.mad(in)
		}
	}
}

type combiner struct {
	c      *pass.Context
	limits *d3dbc.Limits
	uses   ir.Uses
	// readers counts, by value ID, the operands that read a value now.
	readers []int32
}

func (m *combiner) count(in *ir.Instr, by int32) {
	for o := range in.Reads() {
		if int(o.Value.ID) < len(m.readers) {
			m.readers[o.Value.ID] += by
		}
	}
}

// private returns the instruction that computes o, if it is in user's block and only o reads it.
func (m *combiner) private(user *ir.Instr, o ir.Operand) *ir.Instr {
	def := o.Def()
	if def == nil || def.Parent != user.Parent || len(def.Blocks) > 0 || int(o.Value.ID) >= len(m.readers) || m.readers[o.Value.ID] != 1 {
		return nil
	}
	return def
}

// fusable is private for an op whose rounding may be given up, and whose result is not clamped.
func (m *combiner) fusable(user *ir.Instr, o ir.Operand, op ir.Op) *ir.Instr {
	def := m.private(user, o)
	if def == nil || def.Op != op || def.Saturate || def.Precise || user.Precise || o.Mod&ir.AbsMod != 0 {
		return nil
	}
	return def
}

// rewrite gives in another op and operands, and removes the instructions that this absorbs.
// It declines where the new operands would need a copy.
func (m *combiner) rewrite(in *ir.Instr, name string, op ir.Op, args []ir.Operand, absorbed ...*ir.Instr) bool {
	for _, a := range args {
		if !encodable(m.limits, a) {
			return false
		}
	}
	if !m.limits.HasOp(op) || !fitsPorts(m.limits, args) && fitsPorts(m.limits, in.Args) || !m.c.Allow(in, name) {
		return false
	}
	m.count(in, -1)
	in.Op, in.Args = op, args
	m.count(in, 1)
	for _, def := range absorbed {
		if !def.Attr().Partial {
			in.Attrs = nil
		}
		m.count(def, -1)
		def.Remove()
	}
	return true
}

// forward removes in, whose readers then read o.
func (m *combiner) forward(in *ir.Instr, o ir.Operand) {
	m.count(in, -1)
	if o.Value != nil && int(o.Value.ID) < len(m.readers) {
		m.readers[o.Value.ID] += m.readers[in.Results[0].ID]
	}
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

func (m *combiner) add(in *ir.Instr) {
	for side := range 2 {
		o, addend := in.Args[side], in.Args[1-side]
		if mul := m.fusable(in, o, ir.SM1Mul); mul != nil &&
			m.rewrite(in, "fuse-mad", ir.SM1Mad, []ir.Operand{signed(o, through(o, 0)), through(o, 1), addend}, mul) {
			return
		}
		if dot := m.fusable(in, o, ir.SM1Dp2Add); dot != nil && dot.Args[2].Is(0) && in.Type().Len() == 1 &&
			m.rewrite(in, "fuse-dp2add", ir.SM1Dp2Add, []ir.Operand{signed(o, dot.Args[0]), dot.Args[1], addend}, dot) {
			return
		}
	}
}

// mad finds t * (a - b) + b.
func (m *combiner) mad(in *ir.Instr) {
	from := in.Args[2]
	for side := range 2 {
		o := in.Args[side]
		add := m.fusable(in, o, ir.SM1Add)
		for term := 0; add != nil && term < 2; term++ {
			if signed(o, through(o, term)).Equal(negate(from)) &&
				m.rewrite(in, "form-lrp", ir.SM1Lrp, []ir.Operand{in.Args[1-side], signed(o, through(o, 1-term)), from}, add) {
				return
			}
		}
	}
}

// lerp undoes the subtraction of lrp where one end is the other plus something.
func (m *combiner) lerp(in *ir.Instr) {
	to, from := in.Args[1], in.Args[2]
	add := m.fusable(in, to, ir.SM1Add)
	for term := 0; add != nil && term < 2; term++ {
		if signed(to, through(to, term)).Equal(from) &&
			m.rewrite(in, "lrp-of-sum", ir.SM1Mad, []ir.Operand{in.Args[0], signed(to, through(to, 1-term)), from}, add) {
			return
		}
	}
}

func (m *combiner) mul(in *ir.Instr) {
	for side := range 2 {
		x, factor := in.Args[side], in.Args[1-side]
		if inFile(x, ir.SM1Const) && factor.Is(2) && m.rewrite(in, "double-constant", ir.SM1Add, []ir.Operand{x, x}) || m.normalize(in, x, factor) {
			return
		}
	}
}

// normalize finds x * rsq(dp3(x, x)). nrm takes as many slots, and its result needs a register
// of its own, so it is used only where x needs none.
func (m *combiner) normalize(in *ir.Instr, x, factor ir.Operand) bool {
	rsq := m.fusable(in, factor, ir.SM1Rsq)
	if rsq == nil || x.Path == nil || x.Len() != 3 || factor.Mod != 0 || in.Saturate {
		return false
	}
	dot := m.fusable(in, rsq.Args[0], ir.SM1Dp3)
	if dot == nil || !dot.Args[0].Equal(dot.Args[1]) || !dot.Args[0].Equal(x) && !dot.Args[0].Equal(negate(x)) {
		return false
	}
	for _, user := range m.uses.Of(in.Results[0]) {
		if user.Op.IsNeutral() || !isPlain(x) && !m.limits.Has(d3dbc.FreeSwizzles) {
			return false
		}
	}
	return m.rewrite(in, "form-nrm", ir.SM1Nrm, []ir.Operand{x}, rsq, dot)
}

func (m *combiner) reciprocal(in *ir.Instr) {
	o := in.Args[0]
	inner := o.Def()
	if inner == nil || inner.Op != ir.SM1Rcp || inner.Saturate || in.Saturate || in.Precise || o.Mod != 0 || in.Type().Len() > 1 {
		return
	}
	if x := inner.Args[0]; x.Value != nil && x.Mod == 0 && m.c.Allow(in, "rcp-of-rcp") {
		m.forward(in, x)
	}
}

// move lets the instruction that computes the operand of a mov negate, spread and clamp it.
func (m *combiner) move(in *ir.Instr) {
	o := in.Args[0]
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
	if !isPlain(ir.Operand{Swizzle: o.Swizzle}) && !in.Saturate && !m.canSpread(o) || !m.c.Allow(in, "absorb-mov") {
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
	return op != ir.SM1Frc && op != ir.SM1SinCos && op != ir.SM1MovA && !d3dbc.IsTexture(op) && op != ir.SM1TexLdD
}

// negations returns the operands whose negation negates an op's result, as a bit each.
func negations(op ir.Op) uint8 {
	switch op {
	case ir.SM1Mov, ir.SM1Mul, ir.SM1Dp3, ir.SM1Dp4, ir.SM1Rcp, ir.SM1Dsx, ir.SM1Dsy:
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
		needsMove := o.Swizzle.Mask().Len() < o.Len() || inFile(in.Args[0], ir.SM1OutColor) && !isPlain(o) && !m.limits.Has(d3dbc.FreeSwizzles)
		if needsMove && m.private(in, o) != nil && m.canSpread(o) && m.c.Allow(in, "spread") {
			in.Args[i] = spread(o)
		}
	}
}

// vec turns the moves of one register and of literals into one mad, or into a mul where those are zeros.
//
//	vec f32x4 v0.xyz, 1.0        sm1.mad f32x4 v0.xyzx, (1, 1, 1, 0), (0, 0, 0, 1)
func (m *combiner) vec(in *ir.Instr) {
	var source ir.Operand
	var lanes ir.Swizzle
	var scales, offsets []float64
	for _, part := range in.Args {
		if part.Const == nil && (part.Path == nil || part.Path.File == ir.SM1Const || !source.Absent() && !sameSource(source, part)) {
			return
		}
		if part.Const == nil {
			source = part
		}
	}
	for _, part := range in.Args {
		for i := range part.Len() {
			if part.Const == nil {
				lanes, scales, offsets = lanes.Append(part.Swizzle.At(i)), append(scales, 1), append(offsets, 0)
			} else if !source.Absent() {
				lanes, scales, offsets = lanes.Append(source.Swizzle.At(0)), append(scales, 0), append(offsets, part.Float(i))
			}
		}
	}
	if !slices.Contains(scales, 0) || in.Precise || m.c.Unit.Options.IEEEStrict {
		return
	}
	source.Swizzle = lanes
	op, args := ir.SM1Mad, []ir.Operand{source, floats(scales...), floats(offsets...)}
	if args[2].Is(0) {
		op, args = ir.SM1Mul, args[:2]
	}
	if fitsPorts(m.limits, args) {
		m.rewrite(in, "vec-as-mad", op, args)
	}
}
