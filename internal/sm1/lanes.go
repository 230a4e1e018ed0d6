package sm1

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// fuseLanes replaces a vec by a swizzle of an earlier one that has all its lanes.
//
//	before                          after
//	%1 = vec f32x2 %a, %b           %1 = vec f32x2 %a, %b
//	%2 = vec f32x2 %b, %a           %3 = sm1.mul f32x2 %1, %1.yx
//	%3 = sm1.mul f32x2 %1, %2
func fuseLanes(c *pass.Context, f *ir.Func) {
	if !c.Profile.FreeSwizzles {
		return
	}
	uses := analysis.NewUses(c.Scratch, f)
	// holders gives, by value ID, the last vec that has a lane of the value.
	holders := scratch.Table[*ir.Instr](c.Scratch, f.NumValues())
	for vec := range f.Body.Walk() {
		if vec.Op != ir.Vec || vec.Type().Scalar != ir.F32 || slices.ContainsFunc(uses.Of(vec.Results[0]), needsPlainOperand) {
			continue
		}
		var buffer [ir.MaxLanes]ir.Operand
		lanes := lanesOf(vec, buffer[:0])
		at := slices.IndexFunc(lanes, func(o ir.Operand) bool { return o.Value != nil })
		if at < 0 {
			continue
		}
		if holder := holders[lanes[at].Value.ID]; holder != nil && holder.Parent == vec.Parent {
			if picks := findLanes(holder, lanes); picks.Len() == len(lanes) && c.Allow(vec, "reuse-vec") {
				vec.Replace(holder.Result().Pick(picks))
				continue
			}
		}
		for _, lane := range lanes {
			if lane.Value != nil {
				holders[lane.Value.ID] = vec
			}
		}
	}
}

// lanesOf lists where each lane of a vec comes from.
func lanesOf(vec *ir.Instr, list []ir.Operand) []ir.Operand {
	for _, part := range vec.Args {
		for i := range part.Len() {
			list = append(list, analysis.Origin(part.Lane(i)))
		}
	}
	return list
}

// findLanes returns where a vec holds some lanes. It leaves out those that the vec lacks.
func findLanes(vec *ir.Instr, lanes []ir.Operand) (picks ir.Swizzle) {
	var buffer [ir.MaxLanes]ir.Operand
	held := lanesOf(vec, buffer[:0])
	for _, lane := range lanes {
		if i := slices.IndexFunc(held, lane.Equal); i >= 0 {
			picks = picks.Append(i)
		}
	}
	return picks
}

func needsPlainOperand(in *ir.Instr) bool {
	return isRead(in) || in.Op.IsNeutral() || in.Op == ir.SM1MovA
}
