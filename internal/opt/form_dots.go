package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// formDots finds dots in the sums that vectorize has left with one lane.
//
//	before                          after
//	%1 = mul f32 %a.x, %b.x         %1 = dot f32x2 %a.xy, %b.xz
//	%2 = mad f32 %a.y, %b.z, %1
func formDots(c *pass.Context, f *ir.Func) {
	if !c.Unit.Options.IEEEStrict {
		d := dotFormer{c: c, uses: analysis.CountUses(c.Scratch, f), inSum: scratch.Table[bool](c.Scratch, f.NumInstrs())}
		d.sensitive = analysis.NewSensitivity(c.Scratch, f)
		d.perDraw = analysis.NewPerDraw(c.Scratch, c.Unit, f)
		d.block(f.Body)
	}
}

type dotFormer struct {
	c         *pass.Context
	uses      *analysis.UseCounts
	inSum     []bool // by instruction: it is part of a sum that has been looked at
	terms     []term
	sensitive analysis.Sensitivity
	perDraw   analysis.PerDraw
	// parts lists the instructions of the sum in hand.
	parts []*ir.Instr
}

func (d *dotFormer) block(b *ir.Block) {
	for in := b.Last(); in != nil; {
		previous := in.Prev()
		for _, inner := range in.Blocks {
			d.block(inner)
		}
		// A tiny last term stays last, but the sum before it may save slots as a dot.
		addsTiny := !d.c.Profile.PaysByLane && in.Op == ir.Add && isTiny(in.Args[1])
		if isScalarSum(in) && in.Op != ir.Mul && !d.inSum[in.ID] && !addsTiny {
			d.form(in)
		}
		in = previous
	}
}

func isScalarSum(in *ir.Instr) bool {
	return (in.Op == ir.Add || in.Op == ir.Sub || in.Op == ir.Mad || in.Op == ir.Mul) && !in.Precise &&
		in.Type().Lanes == 1 && in.Type().Scalar.In(ir.Singles)
}

func (d *dotFormer) form(root *ir.Instr) {
	d.terms, d.parts = d.terms[:0], d.parts[:0]
	d.expand(root, false)
	if len(d.parts) < 2 {
		return
	}
	sets := groupTerms(d.terms, d.registerOf)
	if !d.mayRegroup(root, sets) || (d.c.Profile.PaysByLane && d.needsAdd(sets)) {
		return
	}
	for _, s := range sets {
		slices.SortStableFunc(s.terms, func(a, b term) int { return withoutSign(a.x).Swizzle.At(0) - withoutSign(b.x).Swizzle.At(0) })
		if s.isDot(d.c) && !d.c.Profile.FreeSwizzles && !s.inLaneOrder() {
			return
		}
	}
	if costOfSum(d.c, sets) < len(d.parts) && d.c.Allow(root, "formed a dot") {
		root.Replace(emitSum(d.c, ir.Before(root), sets))
	}
}

// mayRegroup reports whether the order of the terms does not matter. Two that are no products may
// cancel exactly, and a small one must not be added before they do. A sum that leads to a step or
// a pole becomes a dot only if that is all it is, as with fxc.
func (d *dotFormer) mayRegroup(root *ir.Instr, sets []termSet) bool {
	added, subtracted := 0, 0
	for _, t := range d.terms {
		switch {
		case t.x.Const != nil && isTiny(t.y):
			return false
		case t.x.Const != nil, t.y.Is(1):
			added++
		case t.y.Is(-1):
			subtracted++
		}
	}
	if d.sensitive.Has(root) {
		return len(sets) == 1 && added+subtracted == 0
	}
	return added+subtracted <= 1 || (len(sets) == 1 && subtracted == 0)
}

// needsAdd reports whether a dot would have to be added to something, which a chain of mads does for nothing.
func (d *dotFormer) needsAdd(sets []termSet) bool {
	starts := 0
	for _, s := range sets {
		if s.isDot(d.c) {
			starts++
		}
	}
	return starts > 1 || slices.ContainsFunc(d.terms, term.isAddend)
}

func (s termSet) inLaneOrder() bool {
	for i, t := range s.terms {
		if s.x.value != nil && withoutSign(t.x).Swizzle.At(0) != i || s.y.value != nil && withoutSign(t.y).Swizzle.At(0) != i {
			return false
		}
	}
	return true
}

// registerOf counts a scalar as free to go anywhere if nothing but this sum reads it.
func (d *dotFormer) registerOf(o ir.Operand) operandRegister {
	r := operandRegister{isLiteral: o.Const != nil}
	v := o.Value
	if v == nil {
		return r
	}
	uses := d.uses.Of(v) // none for the result of a sum that this pass has rebuilt
	if v.Type.Lanes > 1 || isFreeOperand(o) || v.Def == nil || v.Def.Op == ir.Abs || uses == 0 || uses > 2 {
		r.value = v
	}
	return r
}

func (d *dotFormer) expand(in *ir.Instr, minus bool) {
	d.parts, d.inSum[in.ID] = append(d.parts, in), true
	switch in.Op {
	case ir.Mad:
		d.addend(in, in.Args[2], minus)
		d.terms = append(d.terms, newTerm(in.Args[0], in.Args[1], minus))
	case ir.Mul:
		d.terms = append(d.terms, newTerm(in.Args[0], in.Args[1], minus))
	default:
		d.addend(in, in.Args[0], minus)
		d.addend(in, in.Args[1], minus != (in.Op == ir.Sub))
	}
}

func (d *dotFormer) addend(user *ir.Instr, o ir.Operand, minus bool) {
	const mostParts = 16
	if neg := analysis.DefBy(o, ir.Neg); neg != nil && d.isPrivate(o) && neg.Type().Lanes == 1 {
		o, minus = neg.Args[0], !minus
	}
	def := o.Def()
	if def != nil && def.Parent == user.Parent && !d.perDraw.Has(o) && d.isPrivate(o) && isScalarSum(def) && len(d.parts) < mostParts {
		d.expand(def, minus)
	} else {
		d.terms = append(d.terms, newTerm(o, ir.Number(o.Type(), 1), minus))
	}
}

func (d *dotFormer) isPrivate(o ir.Operand) bool { return d.uses.Of(o.Value) == 1 }
