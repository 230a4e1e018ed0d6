// Package lower gives loops and indices the forms that Direct3D 9 has: counted loops without a
// continue, and dynamic indices only into constants.
package lower

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// CountLoops gives each loop an integer counter and a first exit that tests it, which together
// become rep or loop. The loop's own test gives way where its count is a literal or an int
// uniform. Any other loop counts to 255, as with fxc, unless it is known to go on for longer: then
// it is nested in loops that resume it.
//
//	before                        after
//	loop (%i = 2.0) {             loop (%i = 2.0, %n = 0) {
//	  %1 = ge f32 %i, 8.0           %1 = ge i32 %n, 3
//	  if %1 { break }               if %1 { break }
//	  %2 = add f32 %i, 2.0          %2 = add f32 %i, 2.0
//	  continue %2                   %3 = add i32 %n, 1
//	}                               continue %2, %3
//	                              }
func CountLoops(c *pass.Context, f *ir.Func) {
	for in := range f.Body.Walk() {
		if in.Op == ir.Continue && in.Parent.Owner.Op != ir.Loop {
			c.Lacks(pass.ContinuesLowered, in)
			return
		}
	}
	for loop := range f.Body.Walk() {
		// fxc does not count a loop by an int uniform if its exit computes something. Copies are only ours.
		if loop.Op == ir.Loop && onlyCopies(analysis.FirstAnchored(loop.Blocks[0])) {
			clearHeadExit(c, loop)
		}
	}
	f.Renumber()
	uses, ranges := analysis.NewUses(c.Scratch, f), analysis.NewRanges(c.Scratch, c.Unit, f)
	// Both analyses describe the function as it is now, so they are asked before any loop changes.
	var plans []countingPlan
	for loop := range f.Body.Walk() {
		if loop.Op != ir.Loop {
			continue
		}
		if n, found := CounterOf(loop); found && len(uses.Of(n.Param)) == counterUses && OnlyCounts(n, uses) {
			continue
		}
		plans = append(plans, countingPlan{loop, analysis.BoundTrips(loop, ranges, target.MaxLoopCount, farthestEnd)})
	}
	for _, plan := range plans {
		countLoop(c, plan)
	}
}

// farthestEnd is what three nested loops count to, and about where a float stops counting by ones.
// A limit beyond it is no known end.
const farthestEnd = target.MaxLoopCount * target.MaxLoopCount * target.MaxLoopCount

// onlyCopies reports whether the blocks of an instruction do nothing but copy lanes.
func onlyCopies(owner *ir.Instr) bool {
	return !analysis.AnyInside(owner, func(in *ir.Instr) bool {
		return in.Op != ir.Vec && in.Op != ir.Mov && !in.Op.Is(ir.Terminator)
	})
}

// clearHeadExit moves what a loop's first exit computes for its break ahead of it, so that it is a plain exit.
func clearHeadExit(c *pass.Context, loop *ir.Instr) {
	exit := analysis.FirstAnchored(loop.Blocks[0])
	if exit.Op != ir.If || analysis.BreakingArm(exit) < 0 {
		return
	}
	if hoistAboveExit(exit.Blocks[analysis.BreakingArm(exit)].Last()) {
		c.Did(exit, "clear-exit")
	}
}

// hoistAboveExit moves what is computed for a break alone ahead of its if, where all of it can go
// there. It reports whether it moved something.
func hoistAboveExit(leave *ir.Instr) bool {
	arm := leave.Parent
	if arm.Owner.Op != ir.If || arm.First() == leave || analysis.FirstAnchored(arm) != leave {
		return false
	}
	edit.HoistBody(arm, arm.Owner)
	return true
}

// countingPlan is a loop with a number of iterations within which it is known to end, or zero.
type countingPlan struct {
	loop   *ir.Instr
	length int
}

func countLoop(c *pass.Context, plan countingPlan) {
	loop := plan.loop
	c.Did(loop, "count-loop")
	if loop.Blocks[0].Last().Op == ir.Break {
		continueAfterBreak(loop)
	}
	// Without optimisation, fxc leaves an int uniform in a c register if the loop may break on it there.
	level := c.Unit.Options.Optimize
	takesGradient := analysis.AnyInside(loop, func(in *ir.Instr) bool { return in.Op.Is(ir.Derivative) })
	usesUniforms := !c.Profile.DynamicFlow || (level != ir.Od && level != ir.O0) || takesGradient
	if exit, count := countedExit(loop, usesUniforms, c.Profile.DynamicFlow); !count.Absent() {
		addCounter(loop, exit, count)
		return
	}
	if plan.length == 0 {
		c.Missed(loop, "the loop's count is neither a literal nor an int uniform, so it is %d at most",
			target.MaxLoopCount)
	}
	const mostIdleRounds = 2
	exit, count := addOverrunExit(loop), max(plan.length, target.MaxLoopCount)
	for count > target.MaxLoopCount {
		count = (count + target.MaxLoopCount - 1) / target.MaxLoopCount
		outer, outerExit := resumeInOuterLoop(loop, exit, count > mostIdleRounds || loop != plan.loop)
		addCounter(loop, exit, ir.Number(ir.I32.X(1), target.MaxLoopCount))
		loop, exit = outer, outerExit
	}
	addCounter(loop, exit, ir.Number(ir.I32.X(1), float64(count)))
}

// continueAfterBreak makes the last instruction of a loop that runs once a continue.
func continueAfterBreak(loop *ir.Instr) {
	body := loop.Blocks[0]
	b := ir.Before(body.Last())
	exit, always := body.Last(), b.If(ir.Literal(ir.Bool, ir.True))
	always.Blocks[0].Insert(exit, nil)
	ir.AtEnd(always.Blocks[1], exit.Pos).Do(ir.Yield)
	ir.AtEnd(body, exit.Pos).Do(ir.Continue, edit.UsesOf(body.Params)...)
}

// countedExit returns an exit that leaves after a known number of iterations, and that number. Where
// that is one of two reasons to leave, it gets an exit of its own. The count is absent if there is none,
// and the loop is then unchanged.
func countedExit(loop *ir.Instr, usesUniforms, canBreak bool) (*ir.Instr, ir.Operand) {
	exit := analysis.HeadExit(loop)
	if exit == nil {
		return nil, ir.Operand{}
	}
	arm := analysis.BreakingArm(exit)
	cond, leavesIf := analysis.WithoutNot(exit.Args[0], arm == 0)
	countOf := func(reason ir.Operand) ir.Operand {
		test, _ := analysis.CounterTestOf(loop, reason, leavesIf)
		if trips, ok := test.Trips(target.MaxLoopCount); ok {
			return ir.Number(ir.I32.X(1), float64(trips))
		}
		if usesUniforms {
			return test.UniformCount()
		}
		return ir.Operand{}
	}
	either := ir.And
	if leavesIf {
		either = ir.Or
	}
	if operand.DefOp(cond) != either {
		return exit, countOf(cond)
	}
	count, other := countOf(analysis.LaneArg(cond, 0)), analysis.LaneArg(cond, 1)
	if second := countOf(other); second.Value != nil || count.Absent() {
		count, other = second, analysis.LaneArg(cond, 0)
	}
	// fxc reads an int uniform from a c register if the condition also tests anything but a literal count.
	otherTest, _ := analysis.CounterTestOf(loop, other, leavesIf)
	if count.Absent() || (count.Const == nil && canBreak && !otherTest.IsLiteral()) {
		return nil, ir.Operand{}
	}
	exit.Args[0] = other
	if leavesIf != (arm == 0) {
		exit.Blocks[0], exit.Blocks[1] = exit.Blocks[1], exit.Blocks[0]
	}
	return addExit(ir.Before(exit), exitResults(exit)), count
}

// exitResults returns what an if that only breaks passes to its loop's results.
func exitResults(exit *ir.Instr) []ir.Operand {
	return exit.Blocks[analysis.BreakingArm(exit)].Last().Args
}

// addExit adds an if that breaks with results. Its condition is yet to be set.
func addExit(b *ir.Builder, results []ir.Operand) *ir.Instr {
	exit := b.If(ir.Undef(ir.Bool.X(1)))
	ir.AtEnd(exit.Blocks[0], b.Pos).Do(ir.Break, results...)
	ir.AtEnd(exit.Blocks[1], b.Pos).Do(ir.Yield)
	return exit
}

// BreaksOf lists the breaks that leave a loop, in program order.
func BreaksOf(loop *ir.Instr) []*ir.Instr {
	breaks := analysis.Exits(loop)
	return breaks
}

func addCounter(loop, exit *ir.Instr, count ir.Operand) {
	body, t := loop.Blocks[0], count.Type()
	counter := body.Func.NewValue(t, loop)
	body.Params, loop.Args = append(body.Params, counter), append(loop.Args, ir.Number(t, 0))
	if analysis.BreakingArm(exit) == 1 {
		exit.Blocks[0], exit.Blocks[1] = exit.Blocks[1], exit.Blocks[0]
	}
	exit.Args[0] = ir.Before(exit).Op(ir.Ge, counter.Use(), count)
	next := body.Last()
	next.Args = append(next.Args, ir.Before(next).Op(ir.Add, counter.Use(), ir.Number(t, 1)))
}
