package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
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
func reasonToBranchOnSM1(c *pass.Context, br *ir.Instr) string {
	if in := firstUnflattenable(br); in != nil {
		return "its " + in.Op.String() + " must not run on the other path"
	}
	if isPinnedBranch(c, br) {
		return "its condition is in a b register"
	}
	weight, isVertex := 0, c.Profile.Stage == ir.Vertex
	for in := range analysis.Inside(br) {
		switch {
		case in.Op == ir.Loop:
			return "it holds a loop"
		case c.Unit.Options.AvoidFlow:
		case analysis.AccessesResource(in):
			return "it reads a texture"
		case in.Op == ir.Load && isVertex && !in.Args[0].Path.IsConst():
			return "it indexes constants"
		default:
			weight += weightOf(in, isVertex)
		}
	}
	if weight > maxDynamicWeight || (weight > maxStaticWeight && isStaticBranch(br)) {
		return "its arms are long"
	}
	return ""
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
	switch {
	case !ok:
		return count, false
	case c.Unit.Options.AvoidFlow, indexesAroundGradient(c, loop):
		return count, true
	case c.Profile.DynamicFlow && (skipsIterations(loop) || breaksBeforeIndexing(loop)):
		return count, false
	case countsToIntUniform(loop) && (len(analysis.Exits(loop)) == 1 || c.Profile.DynamicFlow),
		c.Profile.DynamicFlow && alsoCountsToIntUniform(loop):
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
	return a.CountsUp() && b.CountsUp() && (!a.UniformCount().Absent() || !b.UniformCount().Absent())
}
