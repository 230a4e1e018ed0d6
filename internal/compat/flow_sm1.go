package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// On Direct3D 9 the choice between flow and straight code is part of the interface: a bool that a
// branch tests is in a b register, and an int that counts a loop in an i register. These are the
// limits at which fxc keeps the flow.
const (
	maxStaticWeight  = 24
	maxDynamicWeight = 48
	maxUniformTrips  = 4
)

// reasonToBranchOnSM1 is reasonToBranch for Direct3D 9. Branches inside br do not keep it.
func reasonToBranchOnSM1(c *pass.Context, br *ir.Instr) (reason string) {
	if in := firstUnflattenable(br); in != nil {
		return "its " + in.Op.String() + " must not run on the other path"
	}
	if isPinnedBranch(c, br) {
		return "its condition is in a b register"
	}
	weight, isVertex := 0, c.Profile.Stage == ir.Vertex
	analysis.AnyInside(br, func(in *ir.Instr) bool {
		switch {
		case in.Op == ir.Loop:
			reason = "it holds a loop"
		case c.Unit.Options.AvoidFlow:
		case analysis.AccessesResource(in):
			reason = "it reads a texture"
		case in.Op == ir.Load && isVertex && !in.Args[0].Path.IsConst():
			reason = "it indexes constants"
		default:
			weight += weightOf(in, isVertex)
		}
		return reason != ""
	})
	if reason == "" && (weight > maxDynamicWeight || weight > maxStaticWeight && isStaticBranch(br)) {
		return "its arms are long"
	}
	return reason
}

// weights gives what fxc counts for a vector op in a branch. Sums count for nothing.
var weights = [...]int{
	ir.Mul: 1, ir.Mad: 1, ir.Dot: 1, ir.Min: 1, ir.Max: 1, ir.Abs: 1, ir.Rcp: 1, ir.Rsq: 1, ir.Div: 2, ir.Sqrt: 2, ir.Sat: 2,
	ir.Frac: 1, ir.Floor: 1, ir.Ceil: 1, ir.Round: 1, ir.Trunc: 4, ir.Sin: 9, ir.Cos: 9, ir.Pow: 1,
	ir.Lt: 1, ir.Le: 1, ir.Gt: 1, ir.Ge: 1, ir.Eq: 2, ir.Ne: 2, ir.And: 1, ir.Or: 1, ir.Select: 2,
}

func weightOf(in *ir.Instr, isVertex bool) (weight int) {
	switch in.Op {
	case ir.Exp2, ir.Log2:
		return in.Type().Len()
	case ir.Pow:
		weight = 2 * in.Type().Len()
	case ir.Load:
		if !in.Args[0].Path.IsConst() {
			return 3
		}
	}
	if int(in.Op) >= len(weights) || !countsForItsVector(in) {
		return weight
	}
	if in.Op == ir.Select && isVertex {
		weight++
	}
	return weight + weights[in.Op]
}

// keepIndexedFlagsDynamic keeps if (flags[i]) out of the b registers once i is known, as fxc chooses
// the set before it unrolls a loop unasked.
func keepIndexedFlagsDynamic(loop *ir.Instr) {
	for br := range loop.Blocks[0].Walk() {
		if br.Op != ir.If {
			continue
		}
		load := analysis.DefBy(testedBy(br), ir.Load)
		if load == nil {
			continue
		}
		if p := load.Args[0].Path; p.Var != nil && !p.IsConst() && !analysis.Reserves(p.Var, "b") {
			attrs := *br.Attr()
			attrs.NoBoolRegister, br.Attrs = true, &attrs
		}
	}
}

// boundTripsOnSM1 counts the iterations of a loop that only its arrays bound, if fxc would unroll it by those.
func boundTripsOnSM1(c *pass.Context, loop *ir.Instr, ranges func() *analysis.Ranges) (count analysis.TripCount, ok bool) {
	if c.Unit.Options.PreferFlow {
		return count, false
	}
	if count, ok = countTrips(loop, nil, true); ok { // its limit may end it sooner, before another index overruns
		count, ok = countTrips(loop, ranges, true)
	}
	exits, _ := analysis.ExitsAndContinues(loop)
	switch {
	case !ok:
		return count, false
	case c.Unit.Options.AvoidFlow, indexesAroundGradient(c, loop):
		return count, true
	case c.Profile.DynamicFlow && (skipsIterations(loop) || breaksBeforeIndexing(loop)):
		return count, false
	case countsToIntUniform(loop) && (len(exits) == 1 || c.Profile.DynamicFlow), c.Profile.DynamicFlow && alsoCountsToIntUniform(loop):
		return count, count.Full <= maxUniformTrips && !analysis.AnyInside(loop, func(in *ir.Instr) bool { return in.Op == ir.Loop || isCostly(c, in) })
	}
	return count, true
}

// breaksBeforeIndexing reports whether a break other than the loop's condition precedes its first dynamic index.
func breaksBeforeIndexing(loop *ir.Instr) bool {
	breaks := 0
	analysis.AnyInside(loop, func(in *ir.Instr) bool {
		if in.Op == ir.Break && in.Destination() == loop {
			breaks++
		}
		return slices.ContainsFunc(in.Args, analysis.IsIndexed)
	})
	return breaks > 1
}

// indexesAroundGradient reports whether a pixel shader's loop takes a gradient and indexes an array
// by its counter, in which case fxc unrolls it at any cost.
func indexesAroundGradient(c *pass.Context, loop *ir.Instr) bool {
	if !c.Profile.IsSM1() || !analysis.AnyInside(loop, func(in *ir.Instr) bool { return in.Op.Is(ir.Derivative) }) {
		return false
	}
	t := analysis.FirstIteration(loop)
	return analysis.AnyInside(loop, func(in *ir.Instr) bool {
		return in.Op == ir.Load && !in.Args[0].Path.IsConst() && t.Path(in.Args[0].Path).IsConst()
	})
}

// countsToIntUniform reports whether a loop starts as for (i = 0; i < n; i++) with n an int uniform.
func countsToIntUniform(loop *ir.Instr) bool {
	counted, ok := analysis.Counted(loop)
	return ok && !counted.UniformCount().Absent()
}

// alsoCountsToIntUniform reports whether a loop starts as for (i = 0; i < n && i < 8; i++) with n an int uniform.
func alsoCountsToIntUniform(loop *ir.Instr) bool {
	exit := analysis.HeadExit(loop)
	if exit == nil || analysis.BreakingArm(exit) != 1 || analysis.DefBy(exit.Args[0], ir.And) == nil {
		return false
	}
	a, _ := analysis.CounterTestOf(loop, analysis.LaneArg(exit.Args[0], 0), false)
	b, _ := analysis.CounterTestOf(loop, analysis.LaneArg(exit.Args[0], 1), false)
	return a.CountsUp() && b.CountsUp() && !(a.UniformCount().Absent() && b.UniformCount().Absent())
}

// unrollUnderFlag unrolls a loop that may end early into one branch for each iteration, side by side.
// Nested and then flattened, they would keep the values of all iterations alive to the end.
//
//	before                             after
//	%r = loop (%a = %x) -> f32 {       %on1, %r1 = if %c0 { yield false, %x } else { yield true, ... }
//	  if %c { break %a }               %on2, %r2 = if %on1 { ... } else { yield false, %r1 }
//	  ...                              ...
func unrollUnderFlag(c *pass.Context, loop *ir.Instr, count analysis.TripCount) {
	f, body := loop.Parent.Func, loop.Blocks[0]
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
		once := ir.AtEnd(guard.Blocks[0], loop.Pos).Loop()
		for _, t := range types {
			f.AddResult(guard, t)
			f.AddResult(once, t)
		}
		ir.After(once).Do(ir.Yield, edit.UsesOf(once.Results)...)
		ir.AtEnd(guard.Blocks[1], loop.Pos).Do(ir.Yield, ended(carried[1:1+len(loop.Results)])...)
		end := ir.AtEnd(once.Blocks[0], loop.Pos).Do(ir.Break, edit.Undefs(types)...)
		copyIteration(c, cloner, loop, state, end, count, trip)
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
			end.Args[homes[i]] = cloner.Operand(next.Args[i]).Resolved()
			if state[i] = end.Args[homes[i]]; state[i].Const == nil || !needsFlag && homes[i] <= len(loop.Results) {
				state[i] = carried[homes[i]]
			}
		}
		end.Args[0] = analysis.BoolLiteral(true)
		isLast := end.Parent == nil
		edit.MergeJumps(once, ir.Break)
		if edit.ReplaceByBlock(once, once.Blocks[0]); isLast {
			break
		}
	}
	edit.ReplaceValues(loop.Results, carried[1:])
	loop.Remove()
}

// staysOver reports whether each iteration after the last would leave again, with the same results.
func staysOver(loop *ir.Instr, homes []int) bool {
	counted, ok := analysis.Counted(loop)
	exits, _ := analysis.ExitsAndContinues(loop)
	if !ok || len(exits) > 1 || counted.Counter.Start.Const == nil || counted.Counter.Step < 0 || counted.Leaves != ir.Ge && counted.Leaves != ir.Gt {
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
		byValue[body.Last().Args[i].Resolved().Value], byValue[p] = i, i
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
