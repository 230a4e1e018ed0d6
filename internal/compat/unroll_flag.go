package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// unrollUnderFlag unrolls a loop that may end early into one branch for each iteration, side by side.
// Nested and then flattened, they would keep the values of all iterations alive to the end.
//
//	before                             after
//	%r = loop (%a = %x) -> f32 {       %on1, %r1 = if %c0 { yield false, %x } else { yield true, ... }
//	  if %c { break %a }               %on2, %r2 = if %on1 { ... } else { yield false, %r1 }
//	  ...                              ...
func unrollUnderFlag(c *pass.Context, loop *ir.Instr, count analysis.TripCount) {
	body := loop.Blocks[0]
	next, homes := body.Last(), resultHomes(loop)
	// Each iteration gives the flag, the results, and the parameters that share no result.
	types, state := append([]ir.Vector{ir.Bool.X(1)}, edit.TypesOf(loop.Results)...), slices.Clone(loop.Args)
	for i, p := range body.Params {
		if homes[i] == 0 {
			homes[i], types = len(types), append(types, p.Type)
		}
	}
	needsFlag := !staysOver(loop, homes)
	carried, cloner := edit.Undefs(types), &ir.Cloner{}
	carried[0] = analysis.BoolLiteral(true)
	ended := func(results []ir.Operand) []ir.Operand {
		return slices.Concat([]ir.Operand{analysis.BoolLiteral(false)}, results, edit.Undefs(types[1+len(results):]))
	}
	for trip := 0; trip <= count.Full; trip++ {
		if !needsFlag {
			carried[0] = analysis.BoolLiteral(true)
		}
		guard := ir.Before(loop).If(carried[0])
		edit.AddResults(guard, types)
		once := ir.AtEnd(guard.Blocks[0], loop.Pos).Loop()
		ir.After(once).Do(ir.Yield, edit.AddResults(once, types)...)
		ir.AtEnd(guard.Blocks[1], loop.Pos).Do(ir.Yield, ended(carried[1:1+len(loop.Results)])...)
		end := ir.AtEnd(once.Blocks[0], loop.Pos).Do(ir.Break, edit.Undefs(types)...)
		copyIteration(c, cloner, loop, state, end, count, trip)
		spareGuardedOverruns(c, loop, once)
		if count.ByBounds {
			zeroReadsOutOfRange(once.Blocks[0])
		}
		for jump := range analysis.Jumps(once) {
			if jump != end {
				jump.Args = ended(jump.Args)
			}
		}
		carried = edit.UsesOf(guard.Results)
		for i := 0; i < len(state) && end.Parent != nil; i++ {
			end.Args[homes[i]] = cloner.Operand(next.Args[i])
			if state[i] = end.Args[homes[i]]; state[i].Const == nil || !needsFlag && homes[i] <= len(loop.Results) {
				state[i] = carried[homes[i]]
			}
		}
		end.Args[0] = analysis.BoolLiteral(true)
		isLast := end.Parent == nil
		edit.ReplaceByBlock(once, once.Blocks[0])
		if isLast {
			break
		}
	}
	edit.ReplaceValues(loop.Results, carried[1:])
	loop.Remove()
}

// staysOver reports whether each iteration after the last would leave again, with the same results.
func staysOver(loop *ir.Instr, homes []int) bool {
	counted, ok := analysis.Counted(loop)
	exits := analysis.Exits(loop)
	if !ok || len(exits) > 1 || counted.Counter.Start.Const == nil || counted.Counter.Step < 0 ||
		(counted.Leaves != ir.Ge && counted.Leaves != ir.Gt) {
		return false
	}
	params := loop.Blocks[0].Params
	for r, a := range exits[0].Args {
		if i := slices.Index(homes, r+1); analysis.DefinedIn(a, loop) && (i < 0 || !a.Equal(params[i].Use()) || a.Value == counted.Counter.Lane.Value) {
			return false
		}
	}
	return true
}

// resultHomes gives each parameter of a loop the result, counting from 1, to which some break
// passes its present or its next value, or else zero.
func resultHomes(loop *ir.Instr) []int {
	body := loop.Blocks[0]
	homes, taken := make([]int, len(body.Params)), make([]bool, len(loop.Results))
	byValue := map[*ir.Value]int{}
	for i, p := range body.Params {
		byValue[body.Last().Args[i].Value], byValue[p] = i, i
	}
	for jump := range analysis.Jumps(loop) {
		for r := 0; jump.Op == ir.Break && r < len(jump.Args); r++ {
			a := jump.Args[r]
			if i, found := byValue[a.Value]; found && a.Value != nil && homes[i] == 0 && !taken[r] && a.Type() == body.Params[i].Type {
				homes[i], taken[r] = r+1, true
			}
		}
	}
	return homes
}
