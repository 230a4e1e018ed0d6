package sm1

import "github.com/hlslpipe/hlslpipe/ir"

func (m *combiner) add(in *ir.Instr) {
	for side := range 2 {
		o, addend := in.Args[side], in.Args[1-side]
		if m.cancel(in, o, addend) {
			return
		}
		if mul := m.fusable(in, o, ir.SM1Mul); mul != nil &&
			m.rewrite(in, "fuse-mad", ir.SM1Mad, []ir.Operand{signed(o, through(o, 0)), through(o, 1), addend}, mul) {
			return
		}
	}
	for side := range 2 {
		if m.seed(in, in.Args[side], in.Args[1-side]) {
			return
		}
	}
}

// cancel finds (a + b) - b and (a * b + c) - c, which a select between the two leaves.
func (m *combiner) cancel(in *ir.Instr, o, addend ir.Operand) bool {
	if mad := m.fusable(in, o, ir.SM1Mad); mad != nil && signed(o, through(o, 2)).Equal(negate(addend)) {
		return m.rewrite(in, "cancel", ir.SM1Mul, []ir.Operand{signed(o, through(o, 0)), through(o, 1)}, mad)
	}
	add := m.fusable(in, o, ir.SM1Add)
	for term := 0; add != nil && term < 2; term++ {
		if signed(o, through(o, term)).Equal(negate(addend)) {
			return m.rewrite(in, "cancel", ir.SM1Mov, []ir.Operand{signed(o, through(o, 1-term))}, add)
		}
	}
	return false
}

// seed turns (a * b + c * d) + e into a * b + (c * d + e).
func (m *combiner) seed(in *ir.Instr, o, addend ir.Operand) bool {
	mad := m.fusable(in, o, ir.SM1Mad)
	if mad == nil || o.Mod != 0 || mad.Args[2].Mod != 0 || m.fusable(mad, mad.Args[2], ir.SM1Mul) == nil {
		return false
	}
	product := through(o, 2)
	args := []ir.Operand{through(product, 0), through(product, 1), addend}
	if !m.canRead(args) || !m.rewrite(in, "seed-sum", ir.SM1Mad, []ir.Operand{through(o, 0), through(o, 1), in.Result()}, mad, product.Def()) {
		return false
	}
	m.setArg(in, 2, m.emit(in, ir.SM1Mad, args...))
	return true
}

// mad finds t * (a - b) + b.
func (m *combiner) mad(in *ir.Instr) {
	if m.blend(in) {
		return
	}
	from := in.Args[2]
	for side := range 2 {
		o, t := in.Args[side], in.Args[1-side]
		if o.Mod&ir.AbsMod != 0 || in.Precise {
			continue
		}
		// lrp cannot write an output, nor read two constants.
		if add := o.Def(); laneDef(o) == ir.SM1Add && !add.Saturate && !add.Precise && add.Parent == in.Parent && !m.isOutput(in) {
			for term := range 2 {
				args := []ir.Operand{t, signed(o, through(o, 1-term)), from}
				if signed(o, through(o, term)).Equal(negate(from)) && m.rewrite(in, "form-lrp", ir.SM1Lrp, args, m.private(in, o)) {
					return
				}
			}
		}
		if m.scalarsFirst(in, o, t) {
			return
		}
	}
}

// scalarsFirst turns the product of o and t in a mul or mad from (a * s) * t into a * (s * t), where
// only a is a vector. The scalar product may share an instruction with others.
func (m *combiner) scalarsFirst(in *ir.Instr, o, t ir.Operand) bool {
	mul := m.fusable(in, o, ir.SM1Mul)
	for factor := 0; mul != nil && factor < 2 && isReplicated(t); factor++ {
		vector, scalars := signed(o, through(o, 1-factor)), []ir.Operand{t.Lane(0), through(o, factor).Lane(0)}
		if isReplicated(through(o, factor)) && !isReplicated(vector) && m.canRead(scalars) &&
			m.rewrite(in, "scalars-first", in.Op, append([]ir.Operand{vector, in.Result()}, in.Args[2:]...), mul) {
			m.setArg(in, 1, m.emit(in, ir.SM1Mul, scalars...).Splat(vector.Len()))
			return true
		}
	}
	return false
}

// isOutput reports whether in could write its result straight to an output.
func (m *combiner) isOutput(in *ir.Instr) bool {
	users := m.uses.Of(in.Results[0])
	if len(users) == 1 && users[0].Op == ir.Vec {
		users = m.uses.Of(users[0].Results[0])
	}
	return len(users) == 1 && users[0].Op == ir.Store && (m.limits.Stage == ir.Vertex || m.limits.Major == 3)
}

// feedsSum reports whether a product may yet become part of a mad.
func (m *combiner) feedsSum(in *ir.Instr) bool {
	users := m.uses.Of(in.Results[0])
	return len(users) == 1 && users[0].Op == ir.SM1Add
}

// affine returns in as x * scale + offset, where those two are literals.
func affine(in *ir.Instr) (x, scale, offset ir.Operand, ok bool) {
	if in.Op != ir.SM1Add && in.Op != ir.SM1Mul && in.Op != ir.SM1Mad {
		return x, scale, offset, false
	}
	x, scale, offset = in.Args[0], in.Args[1], splat(0, in.Args[0])
	if x.Const != nil {
		x, scale = scale, x
	}
	switch in.Op {
	case ir.SM1Add:
		scale, offset = splat(1, x), scale
	case ir.SM1Mad:
		offset = in.Args[2]
	}
	return x, scale, offset, x.Const == nil && scale.Const != nil && offset.Const != nil
}

// compose makes one of two instructions that each scale and shift by literals.
func (m *combiner) compose(in *ir.Instr) {
	o, scale, offset, ok := affine(in)
	if !ok || m.fusable(in, o, laneDef(o)) == nil {
		return
	}
	x, innerScale, innerOffset, ok := affine(o.Def())
	if !ok {
		return
	}
	scale, innerScale, innerOffset = signed(o, scale), innerScale.Pick(o.Swizzle), innerOffset.Pick(o.Swizzle)
	op, args := ir.SM1Mad, []ir.Operand{
		x.Pick(o.Swizzle),
		mapLiteral(scale, func(i int, k float64) float64 { return k * literalLane(innerScale, i) }),
		mapLiteral(scale, func(i int, k float64) float64 { return k*literalLane(innerOffset, i) + literalLane(offset, i) }),
	}
	switch {
	case args[2].Is(0):
		op, args = ir.SM1Mul, args[:2]
	case args[1].Is(1):
		op, args = ir.SM1Add, []ir.Operand{args[0], args[2]}
	}
	if !isHuge(innerOffset) { // adding a huge number is a way to round
		m.rewrite(in, "compose", op, args, o.Def())
	}
}

// complement returns t if o is 1 - t.
func complement(o ir.Operand) (t ir.Operand, ok bool) {
	if laneDef(o) != ir.SM1Add || o.Mod != 0 || o.Def().Saturate || o.Def().Precise {
		return t, false
	}
	for side := range 2 {
		if through(o, side).Is(1) {
			return negate(through(o, 1-side)), true
		}
	}
	return t, false
}

// blend finds a * t + b * (1 - t), also where the second product has become b - b * t.
func (m *combiner) blend(in *ir.Instr) bool {
	o := in.Args[2]
	inner := m.fusable(in, o, laneDef(o))
	if inner == nil || inner.Op != ir.SM1Mul && inner.Op != ir.SM1Mad {
		return false
	}
	for side := range 4 {
		a, t := in.Args[side&1], in.Args[1-side&1]
		b, u := signed(o, through(o, side>>1)), through(o, 1-side>>1)
		var args []ir.Operand
		if inner.Op == ir.SM1Mad {
			if b.Equal(signed(o, through(o, 2))) && u.Equal(negate(t)) {
				args = []ir.Operand{t, a, b}
			}
		} else if rest, ok := complement(u); ok && rest.Equal(t) {
			args = []ir.Operand{t, a, b}
		} else if rest, ok := complement(t); ok && rest.Equal(u) {
			args = []ir.Operand{u, b, a}
		}
		if args != nil && m.rewrite(in, "form-lrp", ir.SM1Lrp, args, inner) {
			return true
		}
	}
	return false
}

// choose tests what decided between two literals in place of the literal.
func (m *combiner) choose(in *ir.Instr) {
	o := in.Args[0]
	if laneDef(o) != ir.SM1Cmp || o.Def().Saturate || o.Mod&ir.AbsMod != 0 {
		return
	}
	args := []ir.Operand{through(o, 0), {}, {}}
	for arm := 1; arm <= 2; arm++ {
		x := signed(o, through(o, arm))
		if x.Const == nil || !isReplicated(x) {
			return
		}
		if args[arm] = in.Args[1]; literalLane(x, 0) < 0 {
			args[arm] = in.Args[2]
		}
	}
	m.rewrite(in, "choose-directly", ir.SM1Cmp, args, m.private(in, o))
}

func (m *combiner) mul(in *ir.Instr) {
	for side := range 2 {
		x, factor := in.Args[side], in.Args[1-side]
		if inFile(x, ir.SM1Const) && factor.Is(2) && m.rewrite(in, "double-constant", ir.SM1Add, []ir.Operand{x, x}) {
			return
		}
		if m.scalarsFirst(in, x, factor) {
			return
		}
		if t, ok := complement(factor); ok && m.fusable(in, factor, ir.SM1Add) != nil && !m.feedsSum(in) &&
			m.rewrite(in, "times-complement", ir.SM1Mad, []ir.Operand{x, negate(t), x}, factor.Def()) {
			return
		}
	}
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
