package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// guardNormals spares a vertex shader the clamps on arms that only a normalize can make NaN. It bounds
// the rsq of that normalize instead, which then gives zero for a zero vector, as the nrm instruction does.
func (s *selector) guardNormals(f *ir.Func) {
	if !s.isVertex() || s.c.Unit.Options.IEEEStrict || !f.Has(ir.Select) {
		return
	}
	var arms []ir.Operand
	for in := range f.Body.Walk() {
		if in.Op == ir.Select {
			arms = append(arms, in.Args[1:]...)
		}
	}
	arms = slices.DeleteFunc(arms, func(o ir.Operand) bool { return !s.ranges.OfAll(o).Singular })
	roots := s.normalsUnder(arms)
	if len(roots) == 0 {
		return
	}
	ranges := operand.RangesWithBoundedRoots(s.c, f, roots)
	spared := slices.DeleteFunc(arms, func(o ir.Operand) bool { return ranges.OfAll(o).Singular })
	const slotsOfClamp = 2
	if len(spared)*slotsOfClamp > len(roots) && s.c.Allow(spared[0].Def(), "guard-normals") {
		s.ranges, s.boundedRoots = ranges, roots
	}
}

// normalsUnder returns the rsq of each normalize that makes one of some operands singular.
func (s *selector) normalsUnder(operands []ir.Operand) map[*ir.Instr]bool {
	roots, seen := map[*ir.Instr]bool{}, map[*ir.Instr]bool{}
	for work := slices.Clone(operands); len(work) > 0; {
		o := work[len(work)-1]
		work = work[:len(work)-1]
		in := o.Def()
		if in == nil || seen[in] || !in.Op.Is(ir.Pure) || !s.ranges.OfAll(o).Singular {
			continue
		}
		seen[in], work = true, append(work, in.Args...)
		if s.normalizes(in) {
			roots[in] = true
		}
	}
	return roots
}

// normalizes reports whether in is rsq(dot(v, v)), and only scales lanes of v and dots with v.
func (s *selector) normalizes(in *ir.Instr) bool {
	if in.Op != ir.Rsq || in.Precise || in.Type().Lanes != 1 {
		return false
	}
	square := analysis.DefBy(in.Args[0], ir.Dot)
	if square == nil || !square.Args[0].Equal(square.Args[1]) {
		return false
	}
	v := analysis.Sources(square.Args[0])
	isOfV := func(o ir.Operand) bool {
		lanes := analysis.Sources(o)
		return !slices.ContainsFunc(lanes[:o.Len()], func(lane ir.Operand) bool { return !slices.Contains(v[:], lane) })
	}
	for _, user := range s.uses.Of(in.Results[0]) {
		side := slices.IndexFunc(user.Args, func(o ir.Operand) bool { return o.Value == in.Results[0] })
		if (user.Op != ir.Mul && user.Op != ir.Mad) || side > 1 || (user.Op == ir.Mad && user.Args[2].Value == in.Results[0]) {
			return false
		}
		other := user.Args[1-side]
		if dot := analysis.DefBy(other, ir.Dot); !isOfV(other) && (dot == nil || !slices.ContainsFunc(dot.Args, isOfV)) {
			return false
		}
	}
	return true
}
