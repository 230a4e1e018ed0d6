package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// markComparedCounts marks the Direct3D 9 loops whose count fxc puts in a c register as well as in an i register.
func markComparedCounts(c *pass.Context, u *ir.Unit) {
	if !u.Target.IsSM1() {
		return
	}
	for _, f := range u.Funcs {
		var read []ir.Mask
		for loop := range f.Body.Walk() {
			if loop.Op != ir.Loop || !countsToIntUniform(loop) {
				continue
			}
			if read == nil {
				read = analysis.ReadLanes(c.Scratch, f)
			}
			if hasTangledContinue(loop) || leavesCounter(loop, read) {
				attrs := *loop.Attr()
				attrs.ComparesCount, loop.Attrs = true, &attrs
			}
		}
	}
}

// hasTangledContinue reports whether a loop has a continue, other than a lone `if (x) continue` at its top level.
func hasTangledContinue(loop *ir.Instr) bool {
	early := slices.DeleteFunc(analysis.Continues(loop), func(jump *ir.Instr) bool { return jump.Parent.Owner == loop })
	if len(early) != 1 {
		return len(early) > 1
	}
	arm := early[0].Parent
	isPlain := arm.Owner.Op == ir.If && arm.Owner.Parent.Owner == loop && arm == arm.Owner.Blocks[0]
	return !isPlain || isStaticBranch(arm.Owner) || len(analysis.Exits(loop)) > 1
}

// leavesCounter reports whether only its count ends a loop, and its counter is read afterwards.
func leavesCounter(loop *ir.Instr, read []ir.Mask) bool {
	exits := analysis.Exits(loop)
	if len(exits) != 1 {
		return false
	}
	counted, _ := analysis.Counted(loop)
	for i, passed := range exits[0].Args {
		for lane := range passed.Len() {
			if read[loop.Results[i].ID].Has(lane) && analysis.Origin(passed.Lane(lane)).Equal(counted.Counter.Lane) {
				return true
			}
		}
	}
	return false
}
