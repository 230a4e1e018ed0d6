package compat

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/ir"
)

// maxTrips is how many iterations fxc follows before it gives up on unrolling.
const maxTrips = 1024

// tripCount says where a loop is sure to have ended.
type tripCount struct {
	// full counts the whole iterations that may run. The next one gets as far as exit and leaves.
	full int
	// exit is an if of the loop's own block, and arm its block that breaks.
	exit *ir.Instr
	arm  int
	// varies is set if the loop may also end earlier.
	varies bool
	// byBounds is set if it is an array's size that ends the loop.
	byBounds bool
}

// tripCounter runs a loop on what is constant in it, looking only at what its exits depend on.
type tripCounter struct {
	loop      *ir.Instr
	ranges    func() *analysis.Ranges
	continues []*ir.Instr
	// tests lists the exit tests that every iteration reaches, and indexed what has a dynamic index.
	tests, indexed []*ir.Instr
	// known holds this iteration's values. An absent operand is unknown.
	known map[*ir.Value]ir.Operand
}

// countTrips finds the iteration in which a loop must end. With byBounds, it also takes the
// loop to end before it is sure to use an element out of range.
func countTrips(loop *ir.Instr, ranges func() *analysis.Ranges, byBounds bool) (count tripCount, ok bool) {
	exits, continues := analysis.ExitsAndContinues(loop)
	t := tripCounter{loop: loop, ranges: ranges, continues: continues, known: map[*ir.Value]ir.Operand{}}
	t.findTests()
	if byBounds {
		t.findIndexed()
	}
	count.varies = len(exits) > len(t.tests)
	if ranges == nil && len(t.indexed) == 0 && !slices.ContainsFunc(t.tests, t.mayDecide) {
		return count, false
	}
	state := make([]ir.Operand, len(loop.Args))
	for i, a := range loop.Args {
		state[i] = t.value(a)
	}
	limit := maxTrips - 1
	if asked := loop.Attr().UnrollLimit; asked > limit {
		limit = max(limit, min(asked, edit.MaxInstrs/analysis.SizeOf(loop))) // more would not fit
	}
	for ; count.full <= limit && len(t.tests) > 0; count.full++ {
		clear(t.known)
		anyKnown := false
		for i, p := range loop.Blocks[0].Params {
			t.known[p], anyKnown = state[i], anyKnown || !state[i].Absent()
		}
		for _, test := range t.tests {
			count.exit, count.arm = test, analysis.BreakingArm(test)
			cond := t.value(test.Args[0])
			if count.varies = count.varies || cond.Absent(); cond.Is(float64(1 - count.arm)) {
				return count, true
			}
		}
		if exit := t.exitByBounds(); exit != nil {
			count.exit, count.arm, count.byBounds = exit, analysis.BreakingArm(exit), true
			return count, true
		}
		if !anyKnown {
			break
		}
		for i := range state {
			if !state[i].Absent() {
				state[i] = t.next(i)
			}
		}
	}
	return count, false
}

// mayDecide is false for an exit test that compares with the same unknown in every iteration.
func (t *tripCounter) mayDecide(test *ir.Instr) bool {
	compare := testedBy(test).Def()
	if compare == nil || compare.Op.Info().Form != ir.Compares {
		return true
	}
	varies := variesWith(t.loop)
	return !slices.ContainsFunc(compare.Args, func(o ir.Operand) bool { return !varies(o.Resolved()) && t.value(o).Absent() })
}

// firstTrip knows what is constant in every iteration of a loop, with its value in the first.
func firstTrip(loop *ir.Instr) *tripCounter {
	_, continues := analysis.ExitsAndContinues(loop)
	t := &tripCounter{loop: loop, continues: continues, known: map[*ir.Value]ir.Operand{}}
	params := loop.Blocks[0].Params
	state := make([]ir.Operand, len(params))
	for i := range params {
		state[i] = t.value(loop.Args[i])
	}
	for settled := false; !settled; {
		clear(t.known)
		for i, p := range params {
			t.known[p] = state[i]
		}
		settled = true
		for i := range state {
			if !state[i].Absent() && t.next(i).Absent() {
				state[i], settled = ir.Operand{}, false
			}
		}
	}
	return t
}

// countTripsByRange counts a loop that takes as many steps from every start that it may have, as one
// does that strides through an array from a thread's index.
func countTripsByRange(loop *ir.Instr, ranges func() *analysis.Ranges) (count tripCount, ok bool) {
	n, ok := analysis.Counted(loop)
	if !ok || n.Counter.Start.Value == nil || n.Limit.Const == nil || n.Leaves != ir.Ge || n.Counter.Step <= 0 || !n.Limit.Type().Scalar.In(ir.Ints) {
		return count, false
	}
	start, limit := ranges().Of(n.Counter.Start, 0), n.Limit.Float(0)
	most, fewest := math.Ceil((limit-start.Lo)/n.Counter.Step), math.Ceil((limit-start.Hi)/n.Counter.Step)
	exits, _ := analysis.ExitsAndContinues(loop)
	count = tripCount{full: int(most), exit: n.Test, arm: analysis.BreakingArm(n.Test), varies: len(exits) > 1}
	return count, most == fewest && most > 0 && most < maxTrips && limit+n.Counter.Step <= math.MaxInt32
}

func (t *tripCounter) findTests() {
	for in := range t.loop.Blocks[0].All() {
		if len(in.Blocks) > 0 && t.continuesIn(in) {
			return
		}
		if in.Op == ir.If && analysis.BreakingArm(in) >= 0 {
			t.tests = append(t.tests, in)
		}
	}
}

func (t *tripCounter) findIndexed() {
	for in := range t.loop.Blocks[0].Walk() {
		if slices.ContainsFunc(in.Args, isIndexed) {
			t.indexed = append(t.indexed, in)
		}
	}
}

func (t *tripCounter) continuesIn(owner *ir.Instr) bool {
	for _, jump := range t.continues {
		if analysis.Within(jump, owner) {
			return true
		}
	}
	return false
}

func (t *tripCounter) path(p *ir.Path) *ir.Path {
	return p.MapIndices(func(o ir.Operand) ir.Operand {
		if known := t.value(o); !known.Absent() {
			return known
		}
		return o
	})
}

// next returns parameter i of the next iteration, if every continue agrees on it.
func (t *tripCounter) next(i int) (common ir.Operand) {
	for n, jump := range t.continues {
		o := t.value(jump.Args[i])
		if n > 0 && !o.Equal(common) {
			return ir.Operand{}
		}
		common = o
	}
	return common
}

// value returns o as a literal, or absent.
func (t *tripCounter) value(o ir.Operand) ir.Operand {
	if o = o.Resolved(); o.Value == nil {
		if o.Const == nil || o.Swizzle.Mask()&o.Const.Undef != 0 {
			return ir.Operand{}
		}
		return o
	}
	whole, seen := t.known[o.Value]
	if !seen && analysis.DefinedIn(o, t.loop) {
		t.known[o.Value] = ir.Operand{} // stays so for the parameter of an inner loop
		whole = t.compute(o.Value)
		t.known[o.Value] = whole
	}
	if whole.Absent() || o.Mod != 0 {
		return ir.Operand{}
	}
	return whole.Pick(o.Swizzle)
}

func (t *tripCounter) compute(v *ir.Value) (unknown ir.Operand) {
	in := v.Def
	in.Resolve()
	in.Parent.Func.Meter.Spend(4, in.Pos) // evaluating costs more than a visit
	switch {
	case in.Op == ir.If:
		return t.yielded(in, v)
	case in.Op == ir.Load:
		if o, ok := analysis.TableEntry(t.path(in.Args[0].Path).Lanes(in.Args[0].Swizzle)); ok {
			return o
		}
		return unknown
	case in.Op != ir.Vec && !in.Op.Computable() || len(in.Results) != 1:
		return unknown
	}
	var args [ir.MaxLanes]ir.Operand
	allKnown := true
	for i, a := range in.Args {
		args[i] = t.value(a)
		allKnown = allKnown && !args[i].Absent()
	}
	if !allKnown {
		return t.decided(in, args[0], args[1])
	}
	if in.Op == ir.Vec {
		return ir.Before(in).Vec(args[:len(in.Args)]...) // literals join without an instruction
	}
	if o, ok := analysis.Evaluate(in, args[:len(in.Args)]); ok {
		return o
	}
	return unknown
}

func (t *tripCounter) yielded(br *ir.Instr, v *ir.Value) (unknown ir.Operand) {
	if cond := t.value(br.Args[0]); !cond.Absent() {
		return t.value(yieldedBy(br.Blocks[1-int(cond.Float(0))], v))
	}
	yes := t.value(yieldedBy(br.Blocks[0], v))
	if yes.Absent() || !yes.Equal(t.value(yieldedBy(br.Blocks[1], v))) {
		return unknown
	}
	return yes
}

// yieldedBy returns what an arm of an if gives to a result. It is absent if the arm jumps elsewhere.
func yieldedBy(arm *ir.Block, result *ir.Value) ir.Operand {
	if arm.Last().Op != ir.Yield {
		return ir.Operand{}
	}
	return analysis.PassedBy(arm.Last(), arm.Owner, result)
}

// decided returns the result of a logical op or a comparison that one known operand settles.
func (t *tripCounter) decided(in *ir.Instr, a, b ir.Operand) (unknown ir.Operand) {
	if in.Type() != ir.Bool.X(1) {
		return unknown
	}
	switch {
	case in.Op == ir.And && (a.Is(0) || b.Is(0)):
		return ir.Number(in.Type(), 0)
	case in.Op == ir.Or && (a.Is(1) || b.Is(1)):
		return ir.Number(in.Type(), 1)
	case in.Op.Info().Form != ir.Compares || a.Absent() && b.Absent() || t.ranges == nil:
		return unknown
	}
	bounds := func(known, o ir.Operand) analysis.Range {
		if known.Absent() {
			return t.ranges().Of(o, 0)
		}
		return analysis.Range{Lo: known.Float(0), Hi: known.Float(0)}
	}
	if holds, ok := compareRanges(in.Op, bounds(a, in.Args[0]), bounds(b, in.Args[1])); ok {
		return analysis.BoolLiteral(holds)
	}
	return unknown
}

// compareRanges returns a comparison's result if it is the same for all numbers in the ranges.
func compareRanges(op ir.Op, a, b analysis.Range) (holds, ok bool) {
	test := op.Info().Test
	if op == ir.Eq || op == ir.Ne {
		return op == ir.Ne, a.Hi < b.Lo || b.Hi < a.Lo
	}
	return test(a.Lo, b.Hi), test(a.Lo, b.Hi) == test(a.Hi, b.Lo)
}
