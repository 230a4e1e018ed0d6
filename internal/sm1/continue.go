package sm1

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// lowerContinue leaves each loop one continue, at its end, as Direct3D 9 has no such instruction.
// What a continue skips moves into the other arm, or under a flag where both arms can go on.
//
//	before                    after
//	if %c {                   %3 = if %c -> f32 {
//	  continue %1               yield %1
//	}                         } else {
//	%2 = add f32 %1, %x         %2 = add f32 %1, %x
//	continue %2                 yield %2
//	                          }
//	                          continue %3
func lowerContinue(c *pass.Context, f *ir.Func) {
	analysis.InnermostFirst(f.Body, func(loop *ir.Instr) {
		_, continues := analysis.ExitsAndContinues(loop)
		if len(continues) == 0 || continues[0].Parent.Owner == loop {
			return
		}
		c.Did(loop, "lower-continue")
		params, steps := loop.Blocks[0].Params, map[ir.Operand]float64{}
		for _, p := range params {
			for i := range p.Type.Len() {
				counter, _ := analysis.InductionOf(p.Use().Lane(i))
				steps[p.Use().Lane(i)] = counter.Step
			}
		}
		edit.MergeJumps(loop, ir.Continue)
		// Each continue had its own copy of a counter's step. One at the end lets count-loops find the counter.
		next := loop.Blocks[0].Last()
		b := ir.Before(next)
		for at, p := range params {
			lanes := make([]ir.Operand, p.Type.Len())
			for i := range lanes {
				lanes[i] = next.Args[at].Lane(i)
				switch lane := p.Use().Lane(i); {
				case steps[lane] > 0:
					lanes[i] = b.Op(ir.Add, lane, ir.Number(lane.Type(), steps[lane]))
				case steps[lane] < 0:
					lanes[i] = b.Op(ir.Sub, lane, ir.Number(lane.Type(), -steps[lane]))
				}
			}
			next.Args[at] = b.Vec(lanes...)
		}
	})
}
