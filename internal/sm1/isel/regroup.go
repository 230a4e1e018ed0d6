package isel

import (
	"cmp"
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// RegroupSlots orders sums and products so that they take fewer slots. A sum adds its literals once, and a
// term that it repeats. A product multiplies no two constant registers, which would need a move.
//
//	before                               after
//	%1 = sm1.mad f32 %a, %b, 0.5         %1 = sm1.mad f32 %a, %b, 0.75
//	%2 = sm1.mad f32 %c, %d, 0.25        %3 = sm1.mad f32 %c, %d, %1
//	%3 = sm1.add f32 %1, %2              %4 = sm1.mul f32 c0.x, %3
//	%4 = sm1.mul f32 c0.x, c1.x          %5 = sm1.mul f32 %4, c1.x
//	%5 = sm1.mul f32 %4, %3
func RegroupSlots(c *pass.Context, f *ir.Func) {
	if c.Unit.Options.IEEEStrict || c.Unit.Options.Optimize == ir.Od {
		return
	}
	r := regrouper{combiner: newCombiner(c, f, &CombineRules), inSum: scratch.Table[bool](c.Scratch, f.NumInstrs())}
	r.Sensitive = analysis.NewWideSensitivity(c.Scratch, f)
	all := slices.Collect(f.Body.Walk())
	for _, in := range all {
		if in.Op == ir.SM1Mad && r.isLoose(in) {
			r.absorbOffset(in)
		}
	}
	for _, in := range slices.Backward(all) {
		if in.Parent == nil || !r.isLoose(in) || r.separateConstants(in) {
			continue
		}
		if in.Op != ir.SM1Mul && !r.inSum[in.ID] {
			r.chainSum(in)
		}
	}
}

type regrouper struct {
	*combiner
	inSum []bool // by instruction: it is part of a sum that has been looked at
}

func (r *regrouper) isLoose(in *ir.Instr) bool {
	return (in.Op == ir.SM1Add || in.Op == ir.SM1Mul || in.Op == ir.SM1Mad) && !in.Precise && !r.Sensitive.Has(in)
}

// inner returns the instruction that computes o, if its operands may become those of user.
func (r *regrouper) inner(user *ir.Instr, o ir.Operand) *ir.Instr {
	def := r.private(user, o)
	if def == nil || !r.isLoose(def) || def.Saturate || o.Mod&ir.AbsMod != 0 || def.Attr().Partial != user.Attr().Partial {
		return nil
	}
	return def
}

func (r *regrouper) canRead(args ...ir.Operand) bool {
	return FitsPorts(r.limits, args) && !slices.ContainsFunc(args, func(o ir.Operand) bool { return !encodable(r.limits, o) })
}

// emitFor adds an instruction that does a part of root's work.
func (r *regrouper) emitFor(root *ir.Instr, op ir.Op, args ...ir.Operand) ir.Operand {
	result := r.Emit(root, op, root.Type(), args...)
	result.Def().Attrs = root.Attrs
	return result
}

// absorbOffset rewrites (x + k) * l + m as x * l + (k * l + m), where neither literal term dwarfs the other.
func (r *regrouper) absorbOffset(in *ir.Instr) {
	o, scale, last := in.Args[0], in.Args[1], in.Args[2]
	inner := r.inner(in, o)
	if inner == nil || inner.Op != ir.SM1Add || inner.Args[1].Const == nil || scale.Const == nil || last.Const == nil {
		return
	}
	isModest := true
	offset := signed(o, operand.Through(o, 1))
	last = mapLiteral(last, func(i int, m float64) float64 {
		product := float64(float32(operand.LiteralLane(offset, i) * operand.LiteralLane(scale, i)))
		isModest = isModest && min(math.Abs(product), math.Abs(m)) >= 0.25 && max(math.Abs(product), math.Abs(m)) <= 4
		return product + m
	})
	if args := []ir.Operand{signed(o, operand.Through(o, 0)), scale, last}; isModest {
		r.apply(in, rules.Peephole{Name: "absorb-offset", Op: ir.SM1Mad, Args: args, Absorbed: []*ir.Instr{inner}})
	}
}

// separateConstants rewrites (c0 * c1) * x as (c0 * x) * c1, and reports whether it did.
func (r *regrouper) separateConstants(in *ir.Instr) bool {
	for side := 0; side < 2 && in.Op != ir.SM1Add; side++ {
		o, x := in.Args[side], in.Args[1-side]
		product := r.inner(in, o)
		if product == nil || product.Op != ir.SM1Mul || FitsPorts(r.limits, product.Args) {
			continue
		}
		first, second := signed(o, operand.Through(o, 0)), operand.Through(o, 1)
		rest := append([]ir.Operand{second}, in.Args[2:]...)
		if isExtreme(first) || isExtreme(second) || !r.canRead(first, x) || !r.canRead(rest...) || !r.c.Allow(in, "separate-constants") {
			continue
		}
		r.Uses.Drop(in)
		r.Uses.Drop(product)
		product.Remove()
		in.Args[0], in.Args[1] = r.emitFor(in, ir.SM1Mul, first, x), second
		r.Uses.Add(in)
		return true
	}
	return false
}

// isExtreme reports whether a literal is so large or so small that its place in a sum or a product matters.
func isExtreme(o ir.Operand) bool {
	const largest = 1 << 10
	for i := 0; o.Const != nil && i < o.Len(); i++ {
		if size := math.Abs(o.Float(i)); o.IsUndef(i) || size > largest || (size > 0 && size < 1.0/largest) {
			return true
		}
	}
	return false
}

// sum is the terms of a tree of adds and mads.
type sum struct {
	parts    []*ir.Instr
	products []product
	addends  []ir.Operand
}

type product struct {
	x, y ir.Operand
	at   int32 // the ID of its instruction
}

// collect adds the terms of o, which in computes.
func (r *regrouper) collect(s *sum, in *ir.Instr, o ir.Operand) {
	const mostParts = 64
	s.parts = append(s.parts, in)
	if int(in.ID) < len(r.inSum) {
		r.inSum[in.ID] = true
	}
	first := 0
	if in.Op != ir.SM1Add {
		s.products, first = append(s.products, product{signed(o, operand.Through(o, 0)), operand.Through(o, 1), in.ID}), 2
	}
	for i := first; i < len(in.Args); i++ {
		term := signed(o, operand.Through(o, i))
		if def := r.inner(in, term); def != nil && len(s.parts) < mostParts {
			r.collect(s, def, term)
		} else {
			s.addends = append(s.addends, term)
		}
	}
}

// chainSum makes a sum of products one chain of mads, if its other terms are literals or all the same.
func (r *regrouper) chainSum(root *ir.Instr) {
	var s sum
	r.collect(&s, root, root.Result())
	if len(s.addends) < 2 || len(s.products) == 0 {
		return
	}
	seed, count := s.addends[0], float64(len(s.addends))
	for _, term := range s.addends[1:] {
		switch {
		case term.Const != nil && seed.Const != nil && !isExtreme(term) && !isExtreme(seed):
			seed = mapLiteral(seed, func(i int, x float64) float64 { return x + operand.LiteralLane(term, i) })
		case term.Const != nil || !term.Equal(seed):
			return
		}
	}
	slices.SortFunc(s.products, func(a, b product) int { return cmp.Compare(a.at, b.at) })
	chain := s.products
	if seed.Const == nil {
		chain, seed = append(chain, product{x: seed, y: splat(count, seed)}), ir.Operand{}
	}
	isUnreadable := func(p product) bool { return !r.canRead(p.x, p.y) }
	if len(chain) >= len(s.parts) || slices.ContainsFunc(chain, isUnreadable) || !r.c.Allow(root, "chain-sum") {
		return
	}
	for _, p := range chain {
		if seed.Absent() {
			seed = r.emitFor(root, ir.SM1Mul, p.x, p.y)
		} else {
			seed = r.emitFor(root, ir.SM1Mad, p.x, p.y, seed)
		}
	}
	seed.Def().Saturate = root.Saturate
	for _, part := range s.parts[1:] {
		r.Uses.Drop(part)
		part.Remove()
	}
	r.forward(root, seed)
}
