package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// splitDots takes apart a dot whose operands would have to be moved together first. Across a
// transposed matrix, vectorize then makes one mad of each term of all the dots.
//
//	before                               after
//	%3 = vec f32x2 %row0.x, %row1.x      %3 = mul f32 %row0.x, %v.x
//	%4 = dot f32x2 %3, %v                %4 = mad f32 %row1.x, %v.y, %3
func splitDots(c *pass.Context, f *ir.Func) {
	s := dotSplitter{uses: analysis.NewUses(c.Scratch, f)}
	type candidate struct {
		dot  *ir.Instr
		sets []termSet
		now  float64
	}
	// Dots whose terms read the same registers become the lanes of the same instructions.
	type shape [ir.MaxLanes][2]operandRegister
	shapeOf := func(sets []termSet) (sh shape) {
		for i, set := range sets {
			sh[i] = [...]operandRegister{set.x, set.y}
		}
		return sh
	}
	var candidates []candidate
	alike := map[shape]int{}
	for dot := range f.Body.Walk() {
		s.noteVector(dot)
		if dot.Op != ir.Dot || dot.Precise || c.Unit.Options.IEEEStrict {
			continue
		}
		moves := s.moves(dot.Args[0]) + s.moves(dot.Args[1])
		if dot.Args[0].Len() == 2 && !c.Profile.Dot2 { // the back end would take it apart, too late for fuse-mads
			moves++
		}
		if moves > 0 || c.Searches() {
			sets := groupTerms(termsOf(dot), s.registerOf)
			candidates = append(candidates, candidate{dot, sets, 1 + moves})
			alike[shapeOf(sets)]++
		}
	}
	for _, x := range candidates {
		cost, allApart := float64(costOfSum(c, x.sets)), len(x.sets) == x.dot.Args[0].Len()
		if allApart {
			cost /= float64(min(alike[shapeOf(x.sets)], ir.MaxLanes))
		}
		isCheaper := cost < x.now || (cost == x.now && (allApart || x.dot.Args[0].Len() == 2 && !c.Profile.Dot2))
		if isCheaper && c.Allow(x.dot, "split a dot") {
			x.dot.Replace(emitSum(c, ir.Before(x.dot), x.sets))
		} else if c.Dare(x.dot, "split a dot into single products") {
			x.dot.Replace(emitSum(c, ir.Before(x.dot), singleTerms(x.sets)))
		}
	}
}

func termsOf(dot *ir.Instr) (terms []term) {
	for _, factors := range productsOf(dot) {
		terms = append(terms, newTerm(factors[0], factors[1], false))
	}
	return terms
}

type dotSplitter struct {
	uses analysis.Uses
	// vectors holds, by the ID of an instruction of a group, the lanes that will be one vector again.
	vectors []*futureVector
	// open holds those of the current group, one for each op.
	open []*futureVector
}

type futureVector struct {
	first *ir.Value
	lanes int
}

func (s *dotSplitter) noteVector(in *ir.Instr) {
	if in.Group == 0 || len(in.Results) != 1 || !in.Op.Is(ir.PerLane) || in.Op == ir.Neg {
		return
	}
	if s.vectors == nil {
		s.vectors = make([]*futureVector, in.Parent.Func.NumValues())
	}
	if len(s.open) > 0 && s.open[0].first.Def.Group != in.Group {
		s.open = s.open[:0]
	}
	at := slices.IndexFunc(s.open, func(v *futureVector) bool { return v.first.Def.Op == in.Op })
	if at < 0 {
		at, s.open = len(s.open), append(s.open, &futureVector{first: in.Results[0]})
	}
	s.open[at].lanes++
	s.vectors[in.Results[0].ID] = s.open[at]
}

// home returns the register that a lane is in, and how many of its lanes are taken.
func (s *dotSplitter) home(o ir.Operand) (r operandRegister, lanes int) {
	r = operandRegister{isLiteral: o.Const != nil}
	switch v := withoutSign(o).Value; {
	case v == nil:
		return r, ir.MaxLanes
	case isFreeOperand(o):
		r.value = v
		return r, ir.MaxLanes
	case v.Type.Lanes > 1:
		r.value = v
		return r, v.Type.Len()
	case int(v.ID) < len(s.vectors) && s.vectors[v.ID] != nil && s.vectors[v.ID].lanes > 1:
		r.value = s.vectors[v.ID].first
		return r, s.vectors[v.ID].lanes
	}
	return r, 1
}

func (s *dotSplitter) registerOf(o ir.Operand) operandRegister {
	r, _ := s.home(o)
	return r
}

// moves is what a dot pays towards gathering an operand.
func (s *dotSplitter) moves(o ir.Operand) float64 {
	const manyReaders = 8
	vec := analysis.DefBy(o, ir.Vec)
	if vec == nil {
		return 0
	}
	readers := s.uses.Of(o.Value)
	if len(readers) > manyReaders || slices.ContainsFunc(readers, func(in *ir.Instr) bool { return in.Op != ir.Dot }) {
		return 0
	}
	var sources []operandRegister
	moves, taken := 0, 0
	for _, part := range vec.Args {
		r, lanes := s.home(part)
		if slices.Contains(sources, r) || r.isTemporary() {
			continue
		}
		if sources = append(sources, r); isFreeOperand(part) || taken+lanes > ir.MaxLanes {
			moves++
		} else {
			taken += lanes
		}
	}
	return float64(moves) / float64(len(readers))
}

// singleTerms puts each term in a set of its own.
func singleTerms(sets []termSet) (singles []termSet) {
	for _, set := range sets {
		for i := range set.terms {
			singles = append(singles, termSet{terms: set.terms[i : i+1]})
		}
	}
	return singles
}
