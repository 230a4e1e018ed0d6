package pass

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Trial runs a pass on a copy of the unit, to learn what would become of it. Nobody
// hears of its rewrites or its messages. It reports whether the copy changed.
func (c *Context) Trial(copied *ir.Unit, run func(*Context, *ir.Unit)) bool {
	trial := *c
	trial.Log, trial.Unit, trial.NumVars = &diag.Log{}, copied, copied.Renumber()
	trial.Scratch, trial.gate, trial.rewrites = nil, nil, 0
	run(&trial, copied)
	return trial.rewrites > 0
}
