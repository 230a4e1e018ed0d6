package sm1

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// countLoops gives each loop an integer counter and a first exit that tests it, which together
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
func countLoops(c *pass.Context, f *ir.Func) {
	for in := range f.Body.Walk() {
		if in.Op == ir.Continue && in.Parent.Owner.Op != ir.Loop {
			c.Lacks(pass.ContinuesLowered, in)
			return
		}
	}
	clearHeadExits(c, f)
	uses, ranges := analysis.NewUses(c.Scratch, f), analysis.NewRanges(c.Scratch, c.Unit, f)
	// Both analyses describe the function as it is now, so they are asked before any loop changes.
	var plans []countingPlan
	for loop := range f.Body.Walk() {
		if loop.Op != ir.Loop {
			continue
		}
		if n, found := counterOf(loop); found && len(uses.Of(n.param)) == counterUses && onlyCounts(n, uses) {
			continue
		}
		plans = append(plans, countingPlan{loop, knownLength(loop, ranges)})
	}
	for _, plan := range plans {
		countLoop(c, plan)
	}
}

// clearHeadExits moves ahead of a loop's first exit the vecs that gather its results, which would hide the exit.
func clearHeadExits(c *pass.Context, f *ir.Func) {
	for loop := range f.Body.Walk() {
		if loop.Op != ir.Loop {
			continue
		}
		exit := firstAnchored(loop.Blocks[0])
		for _, arm := range exit.Blocks {
			for exit.Op == ir.If && arm.First().Op == ir.Vec && firstAnchored(arm).Op == ir.Break {
				c.Did(exit, "clear-exit")
				exit.Parent.Insert(arm.First(), exit)
			}
		}
	}
	f.Renumber()
}

// firstAnchored returns the first instruction of a block that is more than a computation.
func firstAnchored(b *ir.Block) *ir.Instr {
	in := b.First()
	for analysis.IsMovable(in) {
		in = in.Next()
	}
	return in
}

// countingPlan is a loop with its [knownLength].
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
	usesUniforms := !c.Profile.DynamicFlow || (level != ir.Od && level != ir.O0) || takesGradient(loop)
	if exit, count := countedExit(loop, usesUniforms, c.Profile.DynamicFlow); !count.Absent() {
		addCounter(loop, exit, count)
		return
	}
	if plan.length == 0 {
		c.Missed(loop, "the loop's count is neither a literal nor an int uniform, so it is %d at most", target.MaxLoopCount)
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

func takesGradient(loop *ir.Instr) bool {
	for in := range loop.Blocks[0].Walk() {
		if in.Op.Is(ir.Derivative) {
			return true
		}
	}
	return false
}

// continueAfterBreak makes the last instruction of a loop that runs once a continue.
func continueAfterBreak(loop *ir.Instr) {
	body := loop.Blocks[0]
	b := ir.Before(body.Last())
	exit, always := body.Last(), b.If(ir.Literal(ir.Bool, ir.True))
	always.Blocks[0].Insert(exit, nil)
	ir.AtEnd(always.Blocks[1], exit.Pos).Do(ir.Yield)
	next := ir.AtEnd(body, exit.Pos).Do(ir.Continue)
	for _, p := range body.Params {
		next.Args = append(next.Args, p.Use())
	}
}

// headExit returns the loop's "if cond { break }" that only computations precede, or nil.
func headExit(loop *ir.Instr) *ir.Instr {
	for in := range loop.Blocks[0].All() {
		switch {
		case in.Op == ir.If && len(in.Results) == 0 && breakingArm(in) >= 0:
			return in
		case !analysis.IsMovable(in):
			return nil
		}
	}
	return nil
}

// breakingArm returns which arm of an if only breaks while the other does nothing, or -1.
func breakingArm(in *ir.Instr) int {
	for i, arm := range in.Blocks {
		if arm.First().Op == ir.Break && in.Blocks[1-i].First().Op == ir.Yield {
			return i
		}
	}
	return -1
}

// parameterSteps returns the literal start and step of one lane of a loop's parameter.
func parameterSteps(loop *ir.Instr, o ir.Operand) (start, step float64, ok bool) {
	body := loop.Blocks[0]
	for i, p := range body.Params {
		if p != o.Value || body.Last().Op != ir.Continue {
			continue
		}
		first := analysis.Origin(loop.Args[i].Resolved().Pick(o.Swizzle))
		next := analysis.Origin(body.Last().Args[i].Resolved().Pick(o.Swizzle))
		op := laneDef(next)
		if !isNumber(first) || op != ir.Add && op != ir.Sub {
			break
		}
		a, b := analysis.LaneArg(next, 0), analysis.LaneArg(next, 1)
		if op == ir.Add && isNumber(a) {
			a, b = b, a
		}
		if !a.Equal(o) || !isNumber(b) {
			break
		}
		if op == ir.Sub {
			return first.Float(0), -b.Float(0), true
		}
		return first.Float(0), b.Float(0), true
	}
	return 0, 0, false
}

// countedExit returns an exit that leaves after a known number of iterations, and that number. Where
// that is one of two reasons to leave, it gets an exit of its own. The count is absent if there is none,
// and the loop is then unchanged.
func countedExit(loop *ir.Instr, usesUniforms, canBreak bool) (*ir.Instr, ir.Operand) {
	exit := headExit(loop)
	if exit == nil {
		return nil, ir.Operand{}
	}
	arm := breakingArm(exit)
	cond, leavesIf := withoutNot(exit.Args[0], arm == 0)
	countOf := func(reason ir.Operand) ir.Operand {
		if count := tripCount(loop, reason, leavesIf); usesUniforms || count.Const != nil {
			return count
		}
		return ir.Operand{}
	}
	either := ir.And
	if leavesIf {
		either = ir.Or
	}
	if laneDef(cond) != either {
		return exit, countOf(cond)
	}
	count, other := countOf(analysis.LaneArg(cond, 0)), analysis.LaneArg(cond, 1)
	if second := countOf(other); second.Value != nil || count.Absent() {
		count, other = second, analysis.LaneArg(cond, 0)
	}
	// fxc reads an int uniform from a c register if the condition also tests anything but a literal count.
	if count.Absent() || (count.Const == nil && canBreak && !boundsCounter(loop, other)) {
		return nil, ir.Operand{}
	}
	exit.Args[0] = other
	if leavesIf != (arm == 0) {
		exit.Blocks[0], exit.Blocks[1] = exit.Blocks[1], exit.Blocks[0]
	}
	return addExit(ir.Before(exit), exitResults(exit)), count
}

// boundsCounter reports whether cond compares a counter of the loop with a literal.
func boundsCounter(loop *ir.Instr, cond ir.Operand) bool {
	cond, _ = withoutNot(cond, true)
	for side := 0; side < 2 && laneDef(cond).Info().Test != nil; side++ {
		if _, _, steps := parameterSteps(loop, analysis.LaneArg(cond, side)); steps && isNumber(analysis.LaneArg(cond, 1-side)) {
			return true
		}
	}
	return false
}

// exitResults returns what an if that only breaks passes to its loop's results.
func exitResults(exit *ir.Instr) []ir.Operand { return exit.Blocks[breakingArm(exit)].First().Args }

// addExit adds an if that breaks with results. Its condition is yet to be set.
func addExit(b *ir.Builder, results []ir.Operand) *ir.Instr {
	exit := b.If(ir.Undef(ir.Bool.X(1)))
	ir.AtEnd(exit.Blocks[0], b.Pos).Do(ir.Break, results...)
	ir.AtEnd(exit.Blocks[1], b.Pos).Do(ir.Yield)
	return exit
}

// withoutNot strips the nots off a condition, and flips holds for each.
func withoutNot(cond ir.Operand, holds bool) (ir.Operand, bool) {
	for cond = analysis.Origin(cond); laneDef(cond) == ir.Not; {
		cond, holds = analysis.LaneArg(cond, 0), !holds
	}
	return cond, holds
}

// tripCount returns after how many iterations cond becomes leavesIf, as a literal or a load of an
// int uniform. It is absent where that is neither.
func tripCount(loop *ir.Instr, cond ir.Operand, leavesIf bool) ir.Operand {
	cond, leavesIf = withoutNot(cond, leavesIf)
	test := laneDef(cond).Info().Test
	if test == nil {
		return ir.Operand{}
	}
	for side := range 2 {
		counter, bound := analysis.LaneArg(cond, side), analysis.LaneArg(cond, 1-side)
		if counter.Def() != loop {
			continue
		}
		start, step, ok := parameterSteps(loop, counter)
		leaves := func(i, bound float64) bool {
			if side == 1 {
				i, bound = bound, i
			}
			return test(i, bound) == leavesIf
		}
		switch {
		case !ok:
		case isNumber(bound):
			for n := 0; n <= target.MaxLoopCount; n, start = n+1, float64(float32(start+step)) {
				if leaves(start, bound.Float(0)) {
					return ir.Number(ir.I32.X(1), float64(n))
				}
			}
		case start == 0 && step == 1 && !leaves(0, 1) && leaves(1, 1) && leaves(2, 1):
			return intUniform(bound)
		}
	}
	return ir.Operand{}
}

// intUniform returns the load of an int uniform that o is, but for conversions.
func intUniform(o ir.Operand) ir.Operand {
	for laneDef(o) == ir.Convert && o.Type().Scalar != ir.Bool {
		o = analysis.LaneArg(o, 0)
	}
	if isUniformLoad(o) && o.Type().Scalar.In(ir.Ints) {
		return o
	}
	return ir.Operand{}
}

// isUniformLoad reports whether o is loaded from a uniform by a constant path, and so could be in a b or i register.
func isUniformLoad(o ir.Operand) bool {
	if laneDef(o) != ir.Load {
		return false
	}
	p := o.Def().Args[0].Path
	return p.Var != nil && p.Var.Storage == ir.Uniform && !p.Var.Computed && p.IsConst()
}

// breaksOf lists the breaks that leave a loop, in program order.
func breaksOf(loop *ir.Instr) []*ir.Instr {
	return slices.DeleteFunc(slices.Collect(analysis.Jumps(loop)), func(jump *ir.Instr) bool { return jump.Op != ir.Break })
}

func addCounter(loop, exit *ir.Instr, count ir.Operand) {
	body, t := loop.Blocks[0], count.Type()
	counter := body.Func.NewValue(t, loop)
	body.Params, loop.Args = append(body.Params, counter), append(loop.Args, ir.Number(t, 0))
	if breakingArm(exit) == 1 {
		exit.Blocks[0], exit.Blocks[1] = exit.Blocks[1], exit.Blocks[0]
	}
	exit.Args[0] = ir.Before(exit).Op(ir.Ge, counter.Use(), count)
	next := body.Last()
	next.Args = append(next.Args, ir.Before(next).Op(ir.Add, counter.Use(), ir.Number(t, 1)))
}
