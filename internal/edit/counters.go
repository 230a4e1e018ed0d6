package edit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// StepAtEnd steps induction variables anew before the continue that ends their loop. Merging several
// continues hides each counter behind the result of an if, and this makes it a counter again.
func StepAtEnd(loop *ir.Instr, counters []analysis.Induction) {
	body := loop.Blocks[0]
	next, b := body.Last(), ir.Before(body.Last())
	for _, x := range counters {
		op, step := ir.Add, x.Step
		if step < 0 { // an unsigned literal cannot be negative
			op, step = ir.Sub, -step
		}
		at := slices.Index(body.Params, x.Lane.Value)
		lanes := LanesOf(next.Args[at])
		lanes[x.Lane.Swizzle.At(0)] = b.Op(op, x.Lane, ir.Number(x.Lane.Type(), step))
		next.Args[at] = b.Vec(lanes...)
	}
}
