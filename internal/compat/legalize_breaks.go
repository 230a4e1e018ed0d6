package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// maxUnrolledLanes is more single-lane instructions than the 256 slots of vs_2_0 hold.
const maxUnrolledLanes = 256 * ir.MaxLanes

// needsMask reports whether a profile that counts loops but has no break could run a loop but for its
// breaks, and unrolling is no way out.
func needsMask(c *pass.Context, loop *ir.Instr, ranges func() *analysis.Ranges) bool {
	if p := &c.Profile; p.DynamicFlow || !p.StaticFlow || loop.Attr().Hint == ir.HintUnroll {
		return false
	}
	counted, ok := analysis.Counted(loop)
	if !ok || len(analysis.Exits(loop)) == 1 {
		return false
	}
	if _, fits := counted.Trips(target.MaxLoopCount); !fits && !countsToIntUniform(loop) {
		return false
	}
	count, ends := countTrips(loop, ranges, true)
	return !ends || count.Full*analysis.SizeOf(loop) > maxUnrolledLanes
}

// maskBreaks lets a counted loop run to its count. The iterations after a break change nothing.
//
//	before                              after
//	loop (%i = 0, %p = %x) {            loop (%i = 0, %p = %x, %on = true) {
//	  if %i >= %n { break %p }            if %i >= %n { break %p }
//	  if %c { break %q }                  %1, %2 = if %on { ... yield %q, false ... yield %r, true }
//	  continue %i + 1, %r                          else { yield %p, false }
//	}                                     continue %i + 1, %1, %2
func maskBreaks(loop *ir.Instr) {
	counted, _ := analysis.Counted(loop)
	body, head := loop.Blocks[0], analysis.HeadExit(loop)
	leave := head.Blocks[analysis.BreakingArm(head)].Last()
	jumps := slices.DeleteFunc(slices.Collect(analysis.Jumps(loop)), func(jump *ir.Instr) bool { return jump == leave })
	addParam := func(first ir.Operand) int {
		body.Params = append(body.Params, body.Func.NewValue(first.Type(), loop))
		loop.Args = append(slices.Clone(loop.Args), first)
		return len(body.Params) - 1
	}
	running := addParam(analysis.BoolLiteral(true))

	// Each result waits in a parameter: the one that the count's exit gives it, or else a new one.
	var homes []int
	for r, result := range leave.Args {
		home := slices.IndexFunc(body.Params, func(p *ir.Value) bool { return result.Equal(p.Use()) })
		if home < 0 || result.Value == counted.Counter.Lane.Value || slices.Contains(homes, home) {
			t := loop.Results[r].Type
			home = addParam(ir.Number(t, 0))
			leave.Args[r] = ir.Before(leave).Op(ir.Select, body.Params[running].Use().Splat(t.Len()), result, body.Params[home].Use())
		}
		homes = append(homes, home)
	}
	for _, jump := range jumps {
		state := edit.UsesOf(body.Params)
		state[running] = analysis.BoolLiteral(jump.Op == ir.Continue)
		for i, o := range jump.Args {
			if jump.Op == ir.Break {
				i = homes[i]
			}
			state[i] = o
		}
		jump.Op, jump.Args = ir.Break, state
	}

	types := edit.TypesOf(body.Params)
	guard := ir.After(head).If(body.Params[running].Use())
	once := ir.AtEnd(guard.Blocks[0], loop.Pos).Loop()
	for guard.Next() != nil {
		once.Blocks[0].Insert(guard.Next(), nil)
	}
	ir.After(once).Do(ir.Yield, edit.AddResults(once, types)...)
	ir.AtEnd(guard.Blocks[1], loop.Pos).Do(ir.Yield, edit.UsesOf(body.Params)...)
	ir.After(guard).Do(ir.Continue, edit.AddResults(guard, types)...)
	edit.ReplaceByBlock(once, once.Blocks[0])
	edit.StepAtEnd(loop, []analysis.Induction{counted.Counter})

	// The count's exit must hold nothing but its break.
	edit.HoistBody(leave.Parent, head)
}
