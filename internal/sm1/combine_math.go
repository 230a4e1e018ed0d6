package sm1

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

func (m *combiner) add(in *ir.Instr) {
	for side := range 2 {
		o, addend := in.Args[side], in.Args[1-side]
		if mul := m.fusable(in, o, ir.SM1Mul); mul != nil &&
			m.rewrite(in, "fuse-mad", ir.SM1Mad, []ir.Operand{signed(o, through(o, 0)), through(o, 1), addend}, mul) {
			return
		}
	}
}

// mad finds t * (a - b) + b.
func (m *combiner) mad(in *ir.Instr) {
	from := in.Args[2]
	for side := range 2 {
		o, t := in.Args[side], in.Args[1-side]
		if o.Mod&ir.AbsMod != 0 || isStrict(m.c, in) {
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
	}
}

// isOutput reports whether in could write its result straight to an output.
func (m *combiner) isOutput(in *ir.Instr) bool {
	users := m.uses.Of(in.Results[0])
	if len(users) == 1 && users[0].Op == ir.Vec {
		users = m.uses.Of(users[0].Results[0])
	}
	return len(users) == 1 && users[0].Op == ir.Store && m.limits.DirectOutputs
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

// compose makes one of two instructions that each scale and shift by literals. It multiplies a sum out
// only where that is exact: in (1 - x) * 2 + 1e-7, the merged literals would lose the small one.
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
	if !innerOffset.Is(0) && (!offset.Is(0) || !allLanesAre(scale, isPowerOfTwo)) {
		return
	}
	newScale, isScaleNormal := literalProduct(scale, innerScale)
	newOffset, isOffsetNormal := literalProduct(scale, innerOffset)
	if innerOffset.Is(0) {
		newOffset = offset
	}
	op, args := ir.SM1Mad, []ir.Operand{x.Pick(o.Swizzle), newScale, newOffset}
	switch {
	case newOffset.Is(0):
		op, args = ir.SM1Mul, args[:2]
	case newScale.Is(1):
		op, args = ir.SM1Add, []ir.Operand{args[0], newOffset}
	}
	if isScaleNormal && isOffsetNormal {
		m.rewrite(in, "compose", op, args, o.Def())
	}
}

func isPowerOfTwo(x float64) bool {
	fraction, _ := math.Frexp(x)
	return math.Abs(fraction) == 0.5
}

// literalProduct multiplies two literals, and reports whether no lane overflows or underflows.
func literalProduct(a, b ir.Operand) (product ir.Operand, isNormal bool) {
	const smallestNormal = 0x1p-126
	isNormal = true
	product = mapLiteral(a, func(i int, k float64) float64 {
		k *= literalLane(b, i)
		size := math.Abs(k)
		isNormal = isNormal && (size == 0 || (size >= smallestNormal && size <= math.MaxFloat32))
		return k
	})
	return product, isNormal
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
	}
}

func (m *combiner) reciprocal(in *ir.Instr) {
	o := in.Args[0]
	inner := o.Def()
	if inner == nil || inner.Op != ir.SM1Rcp || inner.Saturate || in.Saturate || o.Mod != 0 || in.Type().Len() > 1 {
		return
	}
	if isStrict(m.c, in) || inner.Precise {
		return
	}
	if x := inner.Args[0]; x.Value != nil && x.Mod == 0 && m.c.Allow(in, "rcp-of-rcp") {
		m.forward(in, x)
	}
}
