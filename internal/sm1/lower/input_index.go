package lower

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// InputRun is the elements of an input array that a load reads through aL, one in each iteration of a loop.
type InputRun struct {
	Loop         *ir.Instr
	First, Count int
}

// InputRunOf recognises a load that shader model 3 can make through aL: its index grows by one in each
// iteration of the innermost loop, whose count is a literal, and stays within an input array of vectors.
func InputRunOf(c *pass.Context, load *ir.Instr) (InputRun, bool) {
	p := load.Arg(0).Path
	if c.Profile.Major != 3 || load.Op != ir.Load || p.Var.Storage != ir.Input || len(p.Index) != 1 || p.IsConst() ||
		p.Var.Type.Kind != ir.ArrayKind || p.Var.Type.Slots() != p.Var.Type.Len {
		return InputRun{}, false
	}
	inLoop := load
	for inLoop.Parent.Owner != nil && inLoop.Parent.Owner.Op != ir.Loop {
		inLoop = inLoop.Parent.Owner
	}
	loop := inLoop.Parent.Owner
	if loop == nil {
		return InputRun{}, false
	}
	test, isCounted := analysis.Counted(loop)
	if !isCounted || inLoop.ID <= analysis.HeadExit(loop).ID {
		return InputRun{}, false
	}
	trips, isKnown := test.Trips(target.MaxLoopCount)
	moves, isLinear := analysis.LinearIn(loop, p.Index[0].Dynamic)
	run := InputRun{loop, int(moves.Start) + p.Index[0].Offset, trips}
	isInRange := run.First >= 0 && trips > 0 && run.First+trips <= p.Var.Type.Len
	return run, isKnown && isLinear && moves.Exact && moves.Step == 1 && isInRange
}
