package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// term is one product of a sum. Each factor is one lane.
type term struct{ x, y ir.Operand }

// operandRegister names where a lane lives, as far as gathering it with others goes.
type operandRegister struct {
	// value is nil for a literal, and for a temporary that can go anywhere.
	value     *ir.Value
	isLiteral bool
	negated   bool
}

func (r operandRegister) isTemporary() bool { return r.value == nil && !r.isLiteral }

// termSet is terms whose factors each share a register.
type termSet struct {
	x, y  operandRegister
	terms []term
}

func groupTerms(terms []term, registerOf func(ir.Operand) operandRegister) (sets []termSet) {
	for _, t := range terms {
		x, y := registerOf(t.x), registerOf(t.y)
		at := slices.IndexFunc(sets, func(s termSet) bool {
			return len(s.terms) < ir.MaxLanes && (s.x == x && s.y == y || s.x == y && s.y == x)
		})
		if at < 0 {
			at, sets = len(sets), append(sets, termSet{x: x, y: y})
		}
		if sets[at].x != x {
			t.x, t.y = t.y, t.x
		}
		sets[at].terms = append(sets[at].terms, t)
	}
	return sets
}

// isDot reports whether one instruction of the target computes the sum of a set.
func (s termSet) isDot(c *pass.Context) bool {
	return len(s.terms) > 2 || len(s.terms) == 2 && !c.Profile.IsSM1()
}

// costOfSum counts the instructions of emitSum.
func costOfSum(c *pass.Context, sets []termSet) (cost int) {
	dots, hasAddend := 0, false
	for _, s := range sets {
		if s.isDot(c) {
			dots++
			continue
		}
		cost += len(s.terms)
		hasAddend = hasAddend || slices.ContainsFunc(s.terms, func(t term) bool { return t.x.Is(1) || t.y.Is(1) })
	}
	if dots > 0 || hasAddend {
		cost += 2*dots - 1
	}
	return cost
}

func emitSum(c *pass.Context, b *ir.Builder, sets []termSet) (sum ir.Operand) {
	add := func(o ir.Operand) {
		if !sum.Absent() {
			o = b.Op(ir.Add, sum, o)
		}
		sum = o
	}
	var products []term
	for _, s := range sets {
		if s.isDot(c) {
			add(b.Op(ir.Dot, s.factors(b, func(t term) ir.Operand { return t.x }), s.factors(b, func(t term) ir.Operand { return t.y })))
			continue
		}
		for _, t := range s.terms {
			switch {
			case t.x.Is(1):
				add(t.y)
			case t.y.Is(1):
				add(t.x)
			default:
				products = append(products, t)
			}
		}
	}
	for _, t := range products {
		if sum.Absent() {
			sum = b.Op(ir.Mul, t.x, t.y)
		} else {
			sum = b.Op(ir.Mad, t.x, t.y, sum)
		}
	}
	return sum
}

// factors gathers one side of the terms, with a sign that they share outside.
func (s termSet) factors(b *ir.Builder, side func(term) ir.Operand) ir.Operand {
	var lanes []ir.Operand
	for _, t := range s.terms {
		lanes = append(lanes, side(t))
	}
	if slices.ContainsFunc(lanes, func(o ir.Operand) bool { return defBy(o, ir.Neg) == nil }) {
		return b.Vec(lanes...)
	}
	for i, o := range lanes {
		lanes[i] = negative(b, o)
	}
	return b.Op(ir.Neg, b.Vec(lanes...))
}

// splitDots takes apart a dot whose operands would have to be moved together first. Across a
// transposed matrix, vectorize then makes one mad of each term of all the dots.
//
//	before                               after
//	%3 = vec f32x2 %row0.x, %row1.x      %3 = mul f32 %row0.x, %v.x
//	%4 = dot f32x2 %3, %v                %4 = mad f32 %row1.x, %v.y, %3
func splitDots(c *pass.Context, f *ir.Func) {
	uses := f.Uses()
	registerOf := func(o ir.Operand) operandRegister {
		r := operandRegister{isLiteral: o.Const != nil, negated: defBy(o, ir.Neg) != nil}
		if !r.isLiteral && isFreeOperand(o) {
			r.value = withoutSign(o).Value
		}
		return r
	}
	// moves is what a dot pays towards gathering an operand.
	moves := func(o ir.Operand) float64 {
		vec := defBy(o, ir.Vec)
		const manyReaders = 8
		if vec == nil || len(uses.Of(o.Value)) > manyReaders || slices.ContainsFunc(uses.Of(o.Value), func(in *ir.Instr) bool { return in.Op != ir.Dot }) {
			return 0
		}
		var sources []operandRegister
		for _, part := range vec.Args {
			if r := registerOf(part); !r.isTemporary() && !slices.Contains(sources, r) {
				sources = append(sources, r)
			}
		}
		return float64(len(sources)) / float64(len(uses.Of(o.Value)))
	}
	for dot := range f.Body.Walk() {
		if dot.Op != ir.Dot || dot.Precise || c.Unit.Options.IEEEStrict {
			continue
		}
		now := 1 + moves(dot.Args[0]) + moves(dot.Args[1])
		if now == 1 {
			continue
		}
		var terms []term
		for i := range dot.Args[0].Len() {
			terms = append(terms, term{sourceLane(dot.Args[0], i), sourceLane(dot.Args[1], i)})
		}
		sets := groupTerms(terms, registerOf)
		cost := float64(costOfSum(c, sets))
		if (cost < now || cost == now && len(sets) == len(terms)) && c.Allow(dot, "split a dot") {
			dot.Replace(emitSum(c, ir.Before(dot), sets))
		}
	}
}

// formDots finds dots in the sums that vectorize has left with one lane.
//
//	before                          after
//	%1 = mul f32 %a.x, %b.x         %1 = dot f32x2 %a.xy, %b.xz
//	%2 = mad f32 %a.y, %b.z, %1
func formDots(c *pass.Context, f *ir.Func) {
	if !c.Unit.Options.IEEEStrict {
		d := dotFormer{c: c, uses: useCounts(f), inSum: make([]bool, f.NumInstrs())}
		d.block(f.Body)
	}
}

type dotFormer struct {
	c     *pass.Context
	uses  []int32
	inSum []bool // by instruction: it is part of a sum that has been looked at
	terms []term
	// parts lists the instructions of the sum in hand, and subtracted the terms that have a minus.
	parts      []*ir.Instr
	subtracted []int
}

func (d *dotFormer) block(b *ir.Block) {
	for in := b.Last(); in != nil; {
		previous := in.Prev()
		for _, inner := range in.Blocks {
			d.block(inner)
		}
		if isScalarSum(in) && in.Op != ir.Mul && !d.inSum[in.ID] {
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
	d.terms, d.parts, d.subtracted = d.terms[:0], d.parts[:0], d.subtracted[:0]
	d.expand(root, false)
	if len(d.parts) < 2 {
		return
	}
	// Only a literal takes a minus for free while its neighbours do not.
	for _, i := range d.subtracted {
		t := &d.terms[i]
		if t.x.Const != nil {
			t.x, t.y = t.y, t.x
		}
		if t.y.Const == nil {
			return
		}
		t.y = ir.Number(t.y.Type(), -t.y.Float(0))
	}
	sets := groupTerms(d.terms, d.registerOf)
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
	if def := defBy(o, ir.Neg); def != nil {
		o, r.negated = def.Args[0].Resolved().Pick(o.Swizzle), true
	}
	if v := o.Value; v != nil && (v.Type.Lanes > 1 || isFreeOperand(o) || v.Def == nil || v.Def.Op == ir.Abs || int(v.ID) >= len(d.uses) || d.uses[v.ID] > 2) {
		r.value = v
	}
	return r
}

func (d *dotFormer) expand(in *ir.Instr, minus bool) {
	in.Resolve()
	d.parts, d.inSum[in.ID] = append(d.parts, in), true
	switch in.Op {
	case ir.Mad:
		d.addend(in, in.Args[2], minus)
		d.product(in.Args[0], in.Args[1], minus)
	case ir.Mul:
		d.product(in.Args[0], in.Args[1], minus)
	default:
		d.addend(in, in.Args[0], minus)
		d.addend(in, in.Args[1], minus != (in.Op == ir.Sub))
	}
}

func (d *dotFormer) addend(user *ir.Instr, o ir.Operand, minus bool) {
	const mostParts = 16
	def := o.Def()
	if def != nil && def.Parent == user.Parent && int(o.Value.ID) < len(d.uses) && d.uses[o.Value.ID] == 1 && isScalarSum(def) && len(d.parts) < mostParts {
		d.expand(def, minus)
	} else {
		d.product(o, ir.Number(o.Type(), 1), minus)
	}
}

func (d *dotFormer) product(x, y ir.Operand, minus bool) {
	if minus {
		d.subtracted = append(d.subtracted, len(d.terms))
	}
	d.terms = append(d.terms, term{x, y})
}
