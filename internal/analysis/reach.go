package analysis

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Reaches returns, for each load of a uniform by a dynamic index, the slot after the last that it
// may read. That follows from the ranges of its indices, and from the comparisons that lead to it.
func Reaches(f *ir.Func, ranges *Ranges, options ReachOptions) map[*ir.Instr]int {
	r := reacher{ReachOptions: options, ranges: ranges, ends: map[*ir.Instr]int{}}
	r.block(f.Body)
	return r.ends
}

// ReachOptions lets [Reaches] know less than it could.
type ReachOptions struct {
	// RunsOn lets an index go past its own array, up to the end of the variable.
	RunsOn bool
	// IgnoresFlow learns nothing from branches and loops.
	IgnoresFlow bool
}

type reacher struct {
	ReachOptions
	ranges *Ranges
	ends   map[*ir.Instr]int
	// guards holds what is known at the current instruction, outermost first.
	guards []guard
}

// guard says that the lane x compares so with limit, unless x is NaN.
type guard struct {
	x     ir.Operand
	op    ir.Op
	limit Range
}

// Past these bounds less is known, so a load reaches further.
const (
	guardDepth   = 4
	indexDepth   = 6
	recentGuards = 32
	mostTrips    = 1024
)

// lastExact is where a float stops holding every whole number.
const lastExact = 1 << 24

func (r *reacher) block(b *ir.Block) {
	for in := range b.All() {
		if p := in.Arg(0).Path; in.Op == ir.Load && p.Var != nil && p.Var.Storage == ir.Uniform && !p.IsConst() {
			r.ends[in] = r.end(p)
		}
		for i, inner := range in.Blocks {
			outer := len(r.guards)
			if in.Op == ir.If {
				r.learn(in.Args[0], i == 0, guardDepth)
			}
			if in.Op == ir.Loop && in.Attr().TestsLast && !r.IgnoresFlow {
				r.boundCounters(in, tripsOfDoLoop(in))
			}
			r.block(inner)
			r.guards = r.guards[:outer]
		}
		if in.Op != ir.If {
			continue
		}
		if thenGoesOn, elseGoesOn := ArmsYield(in); thenGoesOn != elseGoesOn {
			r.learn(in.Args[0], thenGoesOn, guardDepth)
		}
		if b.Owner != nil && b.Owner.Op == ir.Loop && in == HeadExit(b.Owner) && !r.IgnoresFlow {
			r.learnCounters(b.Owner)
		}
	}
}

// learnCounters bounds every counter of a loop that has just passed its literal test, such as j in
// for (i = 0, j = 0; i < 5; i++, j += 2). fxc does not if the loop has another exit.
func (r *reacher) learnCounters(loop *ir.Instr) {
	test, _ := Counted(loop)
	if trips, ok := test.Trips(mostTrips); ok && len(Exits(loop)) == 1 {
		r.boundCounters(loop, trips)
	}
}

// tripsOfDoLoop returns how often a loop runs whose only exit compares a counter with a literal, or else zero.
func tripsOfDoLoop(loop *ir.Instr) int {
	exits := Exits(loop)
	if len(exits) != 1 || len(Continues(loop)) != 1 {
		return 0
	}
	test := exits[0].Parent.Owner
	if test.Op != ir.If || test.Parent.Owner != loop || Continues(loop)[0].Parent.Owner != loop {
		return 0
	}
	cond, leavesIf := WithoutNot(test.Args[0], BreakingArm(test) == 0)
	if !isLaneWise(cond) || cond.Def().Op.Info().Form != ir.Compares {
		return 0
	}
	x, isLinear := LinearIn(loop, LaneArg(cond, 0))
	limit := Origin(LaneArg(cond, 1))
	for n := 0; isLinear && x.Exact && isNumber(limit) && n < mostTrips; n++ {
		value := x.Start + float64(n)*x.Step
		if math.Abs(value) < lastExact && cond.Def().Op.Info().Test(value, limit.Float(0)) == leavesIf {
			return n + 1
		}
	}
	return 0
}

// boundCounters notes the numbers that each counter of a loop passes in some trips.
func (r *reacher) boundCounters(loop *ir.Instr, trips int) {
	if trips == 0 {
		return
	}
	for _, counter := range Inductions(loop) {
		x, _ := LinearIn(loop, counter.Lane)
		last := x.Start + float64(trips-1)*x.Step
		passed := between(min(x.Start, last), max(x.Start, last))
		if x.Exact && passed.Within(0, lastExact) {
			r.guards = append(r.guards, guard{counter.Lane, ir.Eq, passed})
		}
	}
}

func (r *reacher) learn(cond ir.Operand, holds bool, depth int) {
	cond, holds = WithoutNot(cond, holds)
	def := cond.Def()
	if def == nil || depth == 0 || r.IgnoresFlow || !isLaneWise(cond) {
		return
	}
	x, y := LaneArg(cond, 0), LaneArg(cond, len(def.Args)-1)
	switch op := def.Op; {
	case op == ir.And && holds, op == ir.Or && !holds:
		r.learn(x, holds, depth-1)
		r.learn(y, holds, depth-1)
	case op.Info().Form == ir.Compares:
		if !holds {
			op = Negated(op)
		}
		r.addGuard(x, op, y, holds)
		r.addGuard(y, mirrored(op), x, holds)
	}
}

// addGuard leaves out a test that has failed against what may be NaN, which says nothing of x.
func (r *reacher) addGuard(x ir.Operand, op ir.Op, limit ir.Operand, passed bool) {
	bound := r.ranges.Of(limit, 0)
	if x.Value != nil && (passed || !bound.MayBeNaN()) {
		r.guards = append(r.guards, guard{x, op, bound})
	}
}

func (r *reacher) end(p *ir.Path) int {
	t, last := p.Var.Type, 0.0
	for _, x := range p.Index {
		inner, first := t.Step(x.Offset)
		last += float64(first)
		if !x.IsConst() {
			last += r.lastElement(x.Dynamic, t) * float64(inner.Slots())
		}
		t = inner
	}
	if size := p.Var.Type.Slots(); !(last >= 0 && last < float64(size)) {
		return size
	}
	return int(last) + 1
}

func (r *reacher) lastElement(index ir.Operand, array *ir.Type) float64 {
	// A float that may not fit an integer still has its upper bound.
	index = Origin(index)
	if isLaneWise(index) && index.Def().Op == ir.Convert && index.Def().Args[0].Type().Scalar.In(ir.Floats) {
		index = LaneArg(index, 0)
	}
	x := r.guarded(index, indexDepth)
	last := max(math.Floor(x.Hi), 0)
	if x.Rough && r.IgnoresFlow {
		last = math.Inf(1)
	}
	if r.RunsOn {
		return last
	}
	return min(last, float64(array.Len-1))
}

// guarded returns the range of a lane where the guards hold.
func (r *reacher) guarded(o ir.Operand, depth int) Range {
	o = Origin(o)
	x := r.ranges.Of(o, 0)
	if depth > 0 && isLaneWise(o) && isIndexArithmetic(o.Def().Op) && o.Type().Scalar != ir.Bool {
		def := o.Def()
		args := make([]Range, len(def.Args))
		for i := range args {
			args[i] = r.guarded(LaneArg(o, i), depth-1)
		}
		narrow := Apply(def.Op, def.Args[0].Type().Scalar, def.Type().Scalar, args...)
		x.Lo, x.Hi = max(x.Lo, narrow.Lo), min(x.Hi, narrow.Hi)
	}
	x.Hi = min(x.Hi, r.wrapBound(o))
	for _, g := range r.guards[max(len(r.guards)-recentGuards, 0):] {
		if g.x.Equal(o) {
			x = g.narrow(x)
		}
	}
	return onItsSteps(o, x)
}

// onItsSteps lowers the bound of a rising counter to the last number that it stops at.
func onItsSteps(o ir.Operand, x Range) Range {
	counter, ok := InductionOf(o)
	if ok && x.Whole && x.Within(0, lastExact) && counter.Step > 1 && counter.Start.Is(x.Lo) {
		x.Hi -= math.Mod(x.Hi-x.Lo, counter.Step)
	}
	return x
}

// narrow leaves x as it is where the guard can never hold.
func (g guard) narrow(x Range) Range {
	lo, hi := g.limit.Lo, g.limit.Hi
	if x.Whole && g.op == ir.Lt {
		hi = math.Ceil(hi) - 1
	}
	if x.Whole && g.op == ir.Gt {
		lo = math.Floor(lo) + 1
	}
	narrow := x
	if g.op == ir.Lt || g.op == ir.Le || g.op == ir.Eq {
		narrow.Hi = min(x.Hi, hi)
	}
	if g.op == ir.Gt || g.op == ir.Ge || g.op == ir.Eq {
		narrow.Lo = max(x.Lo, lo)
	}
	if narrow.Lo > narrow.Hi {
		return x
	}
	return narrow
}

// isIndexArithmetic reports whether an op is one that indices are computed with. None makes a number of a
// NaN, of which a guard says nothing, but for the conversion to an index, which is then undefined.
func isIndexArithmetic(op ir.Op) bool {
	switch op {
	case ir.Add, ir.Sub, ir.Mul, ir.Neg, ir.Floor, ir.Trunc, ir.Convert:
		return true
	}
	return false
}
