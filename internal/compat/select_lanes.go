package compat

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// selectLanes removes the dynamic indices into spread variables, which stand for the lanes of a
// vector or the rows of a matrix. As in fxc, an index out of range reads zero, and a store is an
// error unless the unit is relaxed.
func selectLanes(c *pass.Context, u *ir.Unit) {
	for _, f := range u.Funcs {
		var ranges *analysis.Ranges
		for in := range f.Body.Walk() {
			switch {
			case !analysis.IndexesSpread(in):
			case in.Op == ir.Store && !u.Options.Relaxed:
				c.Errorf(diag.NotAddressable, in.Pos, "array reference cannot be used as an l-value; not natively addressable").
					Help("the index of a lane or a row must be known; --relaxed assigns to each under a condition")
			default:
				c.Did(in, "selected a lane")
				if ranges == nil {
					ranges = analysis.NewRanges(c.Scratch, u, f)
				}
				inRange := ranges.StaysInRange(in.Args[0].Path)
				indexer := edit.Indexer{Context: c, Exact: true, InRange: inRange && !c.Profile.FloatsOnly}
				indexer.Lower(in)
			}
		}
	}
}
