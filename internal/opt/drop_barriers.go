package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// dropBarriers removes each barrier that comes before every access to shared memory or a UAV, or
// after them all, or that repeats the one before it. Stores after the last read go first.
func dropBarriers(c *pass.Context, f *ir.Func) {
	if len(c.Unit.Funcs) > 1 {
		return
	}
	dropLastStores(c, f, true)
	var barriers []*ir.Instr
	first, last := int32(f.NumInstrs()), int32(-1)
	var previous *ir.Instr // the last barrier, if no access has followed it
	for in := range f.Body.Walk() {
		switch {
		case analysis.IsOrderedByBarriers(in):
			first, last, previous = min(first, in.ID), in.ID, nil
		case in.Op != ir.Barrier:
		case previous != nil && previous.Parent == in.Parent && *previous.Attr() == *in.Attr() && c.Allow(in, "dropped a repeated barrier"):
			in.Remove()
		default:
			barriers, previous = append(barriers, in), in
		}
	}
	for _, in := range slices.DeleteFunc(barriers, analysis.InLoop) {
		if (in.ID < first || in.ID > last) && c.Allow(in, "dropped a barrier that orders nothing") {
			in.Remove()
		}
	}
}
