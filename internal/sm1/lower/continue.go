package lower

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Continues leaves each loop one continue, at its end, as Direct3D 9 has no such instruction.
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
func Continues(c *pass.Context, f *ir.Func) {
	analysis.InnermostFirst(f.Body, func(loop *ir.Instr) {
		continues := analysis.Continues(loop)
		if len(continues) == 0 || continues[0].Parent.Owner == loop {
			return
		}
		c.Did(loop, "lower-continue")
		counters := analysis.Inductions(loop)
		edit.MergeJumps(loop, ir.Continue)
		edit.StepAtEnd(loop, counters)
	})
}
