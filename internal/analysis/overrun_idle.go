package analysis

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// idleness proves that a loop has nothing left to do once an array is exhausted, though the accesses
// are guarded. In this loop, each iteration past the end of w either leaves sum alone or is invalid:
//
//	for (int i = 0; i < n; i++) { if (sum < limit) sum += w[i]; }
type idleness struct {
	overrun
	known map[idleKey]bool
}

// idleKey asks whether a lane can be taken to equal a lane of a parameter, or zero if that is empty.
type idleKey struct{ lane, target ir.Operand }

// idlesFromHere reports whether no valid program can tell if the loop ends at its first test in the present iteration.
func (t *tripCounter) idlesFromHere() bool {
	exhausted := slices.DeleteFunc(slices.Clone(t.indexed), func(in *ir.Instr) bool { return !t.staysOutOfRange(in) })
	if len(exhausted) == 0 || !t.Value(t.tests[0].Args[0]).Absent() {
		return false
	}
	d := idleness{anyIteration(t.loop), map[idleKey]bool{}}
	for _, in := range exhausted {
		for _, r := range in.Results {
			for lane := range r.Type.Len() {
				d.undefined[r.Use().Lane(lane)] = true
			}
		}
	}
	results := t.tests[0].Blocks[BreakingArm(t.tests[0])].Last().Args
	return !AnyInside(t.loop, func(in *ir.Instr) bool {
		switch {
		case in.Op.Is(ir.Terminator) && in.Destination() == t.loop:
			return !d.passesOn(in, results)
		case in.Op == ir.Return:
			return true
		case in.Op.Is(ir.Terminator), len(in.Blocks) > 0, MaySpeculate(in):
			return false
		}
		return !slices.Contains(exhausted, in) && !d.readsUndefined(in)
	})
}

// staysOutOfRange reports whether an index of in has left its array, and only moves further away.
func (t *tripCounter) staysOutOfRange(in *ir.Instr) bool {
	for _, a := range in.Args {
		if !IsIndexed(a) {
			continue
		}
		array := a.Path.Var.Type
		for _, step := range a.Path.Index {
			if index := t.Value(step.Dynamic); !index.Absent() && array.Kind != ir.ObjectKind && array.Len > 0 {
				moves, ok := LinearIn(t.loop, step.Dynamic)
				isAbove, isBelow := index.Float(0) >= float64(array.Len), index.Float(0) < 0
				if ok && ((moves.Step > 0 && isAbove) || (moves.Step < 0 && isBelow)) {
					return true
				}
			}
			array, _ = array.Step(step.Offset)
		}
	}
	return false
}

// passesOn reports whether a break gives the results that the first test would, or a continue keeps them so.
func (d idleness) passesOn(jump *ir.Instr, results []ir.Operand) bool {
	loop := d.trip.loop
	for r, result := range results {
		for i := range result.Len() {
			lane := Source(result, i)
			if DefinedIn(lane, loop) && lane.Def() != loop {
				return false
			}
			passed := lane
			if jump.Op == ir.Break {
				passed = jump.Args[r].Lane(i)
			} else if lane.Def() == loop {
				passed = PassedBy(jump, lane)
			}
			if !d.keeps(passed, lane) {
				return false
			}
		}
	}
	return true
}

// keeps reports whether a lane equals target wherever it is defined. An absent target stands for zero.
func (d idleness) keeps(lane, target ir.Operand) bool {
	if lane.Absent() { // from an arm that jumps elsewhere
		return true
	}
	lane = Source(lane, 0)
	switch {
	case lane.Equal(target), target.Absent() && lane.Is(0), d.isUndefined(lane):
		return true
	case target.Const != nil, !DefinedIn(lane, d.trip.loop):
		return false
	}
	key := idleKey{lane, target}
	if _, seen := d.known[key]; !seen {
		d.known[key] = d.computes(lane, target)
	}
	return d.known[key]
}

func (d idleness) computes(lane, target ir.Operand) bool {
	var zero ir.Operand
	def := lane.Def()
	arg := func(i int) ir.Operand { return def.Args[i].Pick(lane.Swizzle) }
	chooses := func(cond, yes, no ir.Operand) bool {
		return d.keeps(no, target) && (d.keeps(yes, target) || d.keeps(cond, zero))
	}
	switch def.Op {
	case ir.If:
		return chooses(def.Args[0], yieldedBy(0, lane), yieldedBy(1, lane))
	case ir.Select:
		return chooses(arg(0), arg(1), arg(2))
	case ir.Add:
		return (d.keeps(arg(0), target) && d.keeps(arg(1), zero)) || (d.keeps(arg(1), target) && d.keeps(arg(0), zero))
	case ir.Sub:
		return d.keeps(arg(0), target) && d.keeps(arg(1), zero)
	case ir.Mul, ir.And:
		return target.Absent() && (d.keeps(arg(0), zero) || d.keeps(arg(1), zero))
	case ir.Convert:
		return target.Absent() && d.keeps(arg(0), zero)
	}
	return false
}
