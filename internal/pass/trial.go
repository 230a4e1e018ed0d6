package pass

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Trial runs a pass on a copy of the unit, to learn what would become of it. Nobody
// hears of its rewrites or its messages. It reports whether the copy changed.
func (c *Context) Trial(copied *ir.Unit, run func(*Context, *ir.Unit)) bool {
	trial := c.forTrial(copied)
	run(trial, copied)
	return trial.rewrites > 0
}

func (c *Context) forTrial(u *ir.Unit) *Context {
	trial := *c
	trial.Log, trial.Unit, trial.NumVars = &diag.Log{}, u, u.Renumber()
	trial.Scratch, trial.gate, trial.rewrites = nil, nil, 0
	trial.plan = nil
	return &trial
}

// CopyOfCode returns a unit with copies of u's functions, and with u's own global variables.
func CopyOfCode(u *ir.Unit) *ir.Unit {
	copied := *u
	copied.Vars, copied.Funcs = slices.Clone(u.Vars), nil
	for _, f := range u.Funcs {
		copied.Funcs = append(copied.Funcs, f.Clone())
	}
	return &copied
}
