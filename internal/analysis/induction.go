package analysis

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Induction is a basic induction variable: a lane of a loop parameter that every iteration advances
// by the same literal.
type Induction struct {
	Lane, Start ir.Operand
	Step        float64
}

// InductionOf reports whether one lane of a value is an induction variable of the loop that defines it.
func InductionOf(lane ir.Operand) (Induction, bool) {
	loop := lane.Def()
	if loop == nil || loop.Op != ir.Loop || lane.Mod != 0 || !slices.Contains(loop.Blocks[0].Params, lane.Value) {
		return Induction{}, false
	}
	// Most parameters fail here, which saves the search for the other continues.
	last := loop.Blocks[0].Last()
	if last.Op == ir.Continue && stepAt(last, lane) == 0 {
		return Induction{}, false
	}
	x := Induction{Lane: lane, Start: Origin(PassedBy(loop, lane))}
	for _, jump := range Continues(loop) {
		step := stepAt(jump, lane)
		if step == 0 || (x.Step != 0 && step != x.Step) {
			return Induction{}, false
		}
		x.Step = step
	}
	return x, x.Step != 0
}

// Inductions lists the induction variables of a loop.
func Inductions(loop *ir.Instr) (found []Induction) {
	for _, p := range loop.Blocks[0].Params {
		for i := range p.Type.Len() {
			if x, ok := InductionOf(p.Use().Lane(i)); ok {
				found = append(found, x)
			}
		}
	}
	return found
}

// stepAt returns the finite literal that a continue adds to a lane of a parameter, or zero if there is none.
func stepAt(jump *ir.Instr, lane ir.Operand) float64 {
	next := Origin(PassedBy(jump, lane))
	if !isLaneWise(next) || (next.Def().Op != ir.Add && next.Def().Op != ir.Sub) {
		return 0
	}
	a, b := LaneArg(next, 0), LaneArg(next, 1)
	if next.Def().Op == ir.Add && a.Const != nil {
		a, b = b, a
	}
	if !a.Equal(lane) || !isNumber(b) || !(math.Abs(b.Float(0)) <= math.MaxFloat64) {
		return 0
	}
	step := b.Float(0)
	if lane.Type().Scalar.In(ir.Unsigned) {
		step = float64(int32(b.Bits(0)))
	}
	if next.Def().Op == ir.Sub {
		return -step
	}
	return step
}

func isNumber(lane ir.Operand) bool { return lane.Const != nil && !lane.IsUndef(0) }

func hasNoFraction(x float64) bool { return x == math.Trunc(x) }

// Linear is a derived induction variable, such as 3 * i + 1. It holds Start + Step * n in iteration n.
type Linear struct {
	Start, Step float64
	// Exact is false where the start is unknown or some number on the way has a fraction. Then only
	// the sign of Step holds: the lane never moves the other way.
	Exact bool
}

// LinearIn describes one lane in terms of the iterations of a loop.
func LinearIn(loop *ir.Instr, lane ir.Operand) (Linear, bool) {
	const deepest = 8
	return linearIn(loop, Origin(lane), deepest)
}

func linearIn(loop *ir.Instr, lane ir.Operand, depth int) (Linear, bool) {
	switch {
	case isNumber(lane):
		return Linear{Start: lane.Float(0), Exact: hasNoFraction(lane.Float(0))}, true
	case lane.Def() == loop:
		x, ok := InductionOf(lane)
		if !ok || !isNumber(x.Start) {
			return Linear{Step: x.Step}, ok
		}
		return Linear{x.Start.Float(0), x.Step, hasNoFraction(x.Start.Float(0)) && hasNoFraction(x.Step)}, ok
	case depth == 0, !isLaneWise(lane), lane.Type().Scalar == ir.Bool:
		return Linear{}, false
	}
	var args [ir.MaxLanes]Linear
	exact, moving := true, 0
	for i := range lane.Def().Args {
		arg, ok := linearIn(loop, LaneArg(lane, i), depth-1)
		if !ok {
			return Linear{}, false
		}
		args[i], exact = arg, exact && arg.Exact
		if arg.Step != 0 {
			moving++
		}
	}
	x, b, c := args[0], args[1], args[2]
	switch lane.Def().Op {
	case ir.Convert, ir.Trunc, ir.Floor:
	case ir.Neg:
		x = Linear{Start: -x.Start, Step: -x.Step}
	case ir.Add:
		x = Linear{Start: x.Start + b.Start, Step: x.Step + b.Step}
	case ir.Sub:
		x = Linear{Start: x.Start - b.Start, Step: x.Step - b.Step}
	case ir.Mul, ir.Mad:
		if x.Step != 0 && b.Step != 0 {
			return Linear{}, false
		}
		x = Linear{Start: x.Start*b.Start + c.Start, Step: x.Start*b.Step + x.Step*b.Start + c.Step}
	default:
		return Linear{}, false
	}
	x.Exact = exact
	return x, exact || (moving == 1 && x.Step != 0)
}

// CounterTest is a condition by which a loop ends once "Counter Leaves Limit" holds, as in i >= n.
type CounterTest struct {
	Counter Induction
	Leaves  ir.Op // a comparison
	// Limit does not change in the loop. It may be computed inside it, from loads of uniforms.
	Limit ir.Operand
}

// Counted recognises a loop whose [HeadExit] tests a counter. It may have other exits too.
func Counted(loop *ir.Instr) (CounterTest, bool) {
	exit := HeadExit(loop)
	if exit == nil {
		return CounterTest{}, false
	}
	return CounterTestOf(loop, exit.Args[0], BreakingArm(exit) == 0)
}

// CounterTestOf recognises a comparison of a counter with a limit. The loop ends when cond is leavesIf.
func CounterTestOf(loop *ir.Instr, cond ir.Operand, leavesIf bool) (CounterTest, bool) {
	cond, leavesIf = WithoutNot(cond, leavesIf)
	if !isLaneWise(cond) || cond.Def().Op.Info().Form != ir.Compares {
		return CounterTest{}, false
	}
	op := cond.Def().Op
	if !leavesIf {
		op = Negated(op)
	}
	for side, leaves := range [...]ir.Op{op, mirrored(op)} {
		lane, limit := LaneArg(cond, side), LaneArg(cond, 1-side)
		counter, ok := InductionOf(lane)
		if ok && lane.Def() == loop && !VariesIn(loop)(limit) {
			return CounterTest{counter, leaves, limit}, true
		}
	}
	return CounterTest{}, false
}

// IsLiteral reports whether the counter's start and its limit are literals.
func (n CounterTest) IsLiteral() bool { return isNumber(n.Counter.Start) && isNumber(n.Limit) }

// Trips returns how many iterations pass a literal test, if that is no more than most.
func (n CounterTest) Trips(most int) (int, bool) {
	if !n.IsLiteral() {
		return 0, false
	}
	return n.tripsFrom(n.Counter.Start.Float(0), most)
}

// tripsFrom steps a counter as the shader does, rounding included. It gives up on an integer that wraps.
func (n CounterTest) tripsFrom(x float64, most int) (int, bool) {
	scalar := n.Limit.Type().Scalar
	numbers, leaves, limit := Anything(scalar), n.Leaves.Info().Test, n.Limit.Float(0)
	for trips := 0; trips <= most && numbers.has(x); trips++ {
		if leaves(x, limit) {
			return trips, true
		}
		x += n.Counter.Step
		if scalar.In(ir.Singles) {
			x = float64(float32(x))
		}
	}
	return 0, false
}

// CountsUp reports whether the test is that of for (i = 0; i < limit; i++).
func (n CounterTest) CountsUp() bool {
	return n.Counter.Start.Is(0) && n.Counter.Step == 1 && n.Leaves == ir.Ge
}

// UniformCount returns the load of n in for (i = 0; i < n; i++), where n is an integer uniform that
// Direct3D 9 can keep in an i register. It is absent for any other test.
func (n CounterTest) UniformCount() ir.Operand {
	limit := n.Limit
	for isLaneWise(limit) && limit.Def().Op == ir.Convert && limit.Type().Scalar != ir.Bool {
		limit = LaneArg(limit, 0)
	}
	if n.CountsUp() && IsUniformLoad(limit) && limit.Type().Scalar.In(ir.Ints) {
		return limit
	}
	return ir.Operand{}
}

// Negated returns the comparison that holds where op does not, NaNs aside.
func Negated(op ir.Op) ir.Op {
	return [...]ir.Op{ir.Eq: ir.Ne, ir.Ne: ir.Eq, ir.Lt: ir.Ge, ir.Le: ir.Gt, ir.Gt: ir.Le, ir.Ge: ir.Lt}[op]
}

// mirrored returns the comparison that means op with its operands swapped.
func mirrored(op ir.Op) ir.Op {
	return [...]ir.Op{ir.Eq: ir.Eq, ir.Ne: ir.Ne, ir.Lt: ir.Gt, ir.Le: ir.Ge, ir.Gt: ir.Lt, ir.Ge: ir.Le}[op]
}
