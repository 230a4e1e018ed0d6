package analysis

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// TripCount says where a loop is sure to have ended.
type TripCount struct {
	// Full counts the whole iterations that may run. The next one gets as far as Exit and leaves.
	Full int
	// Exit is an if of the loop's own block, one of whose arms breaks.
	Exit *ir.Instr
	// Varies is set if the loop may also end earlier.
	Varies bool
	// ByBounds is set if it is an array's size that ends the loop.
	ByBounds bool
}

// CountTrips finds the iteration in which a loop must end, within most whole ones. It runs the loop on
// what is constant in it, as unrolling and folding would. With ranges, which may be nil, it also compares
// constants with the ranges of other values, as in i < min(n, 4). With byBounds, it takes the loop to
// end before it is sure to use an element out of range.
func CountTrips(loop *ir.Instr, most int, ranges func() *Ranges, byBounds bool) (TripCount, bool) {
	t := tripCounter{Iteration: newIteration(loop, Continues(loop))}
	t.ranges = ranges
	t.findTests()
	if byBounds {
		t.findIndexed()
	}
	if len(t.tests) == 0 || (ranges == nil && len(t.indexed) == 0 && !slices.ContainsFunc(t.tests, t.mayDecide)) {
		return TripCount{}, false
	}
	varies, params := len(Exits(loop)) > len(t.tests), t.firstParams()
	for full := 0; full <= most; full++ {
		t.enter(params)
		for _, test := range t.tests {
			cond := t.Value(test.Args[0])
			varies = varies || cond.Absent()
			if cond.Is(float64(1 - BreakingArm(test))) {
				return TripCount{Full: full, Exit: test, Varies: varies}, true
			}
		}
		if exit := t.exitByBounds(); exit != nil {
			return TripCount{Full: full, Exit: exit, Varies: varies, ByBounds: true}, true
		}
		if !slices.ContainsFunc(params, isKnown) {
			break
		}
		for i := range params {
			if isKnown(params[i]) {
				params[i] = t.next(i)
			}
		}
	}
	return TripCount{}, false
}

// CountTripsFromAnyStart counts a loop that takes as many steps from every start that it may have, as
// one does that strides through an array from a thread's index.
func CountTripsFromAnyStart(loop *ir.Instr, most int, ranges func() *Ranges) (TripCount, bool) {
	n, ok := Counted(loop)
	rises := ok && n.Leaves == ir.Ge && n.Counter.Step > 0
	if !rises || n.Counter.Start.Value == nil || !isNumber(n.Limit) || !n.Limit.Type().Scalar.In(ir.Ints) {
		return TripCount{}, false
	}
	start := ranges().Of(n.Counter.Start, 0)
	longest, endsFromLo := n.tripsFrom(start.Lo, most)
	shortest, endsFromHi := n.tripsFrom(start.Hi, most)
	count := TripCount{Full: longest, Exit: HeadExit(loop), Varies: len(Exits(loop)) > 1}
	return count, endsFromLo && endsFromHi && longest == shortest && longest > 0
}

type tripCounter struct {
	*Iteration
	// tests lists the exit tests that every iteration reaches, and indexed what has a dynamic index.
	tests, indexed []*ir.Instr
}

func (t *tripCounter) findTests() {
	for in := range t.loop.Blocks[0].All() {
		if len(in.Blocks) > 0 && t.continuesIn(in) {
			return
		}
		if in.Op == ir.If && BreakingArm(in) >= 0 {
			t.tests = append(t.tests, in)
		}
	}
}

func (t *tripCounter) findIndexed() {
	for in := range t.loop.Blocks[0].Walk() {
		if slices.ContainsFunc(in.Args, IsIndexed) {
			t.indexed = append(t.indexed, in)
		}
	}
}

func (t *tripCounter) continuesIn(owner *ir.Instr) bool {
	return slices.ContainsFunc(t.continues, func(jump *ir.Instr) bool { return Within(jump, owner) })
}

// mayDecide is false for an exit test that compares with the same unknown in every iteration.
func (t *tripCounter) mayDecide(test *ir.Instr) bool {
	cond, _ := WithoutNot(test.Args[0], true)
	if cond.Def() == nil || cond.Def().Op.Info().Form != ir.Compares {
		return true
	}
	varies := VariesIn(t.loop)
	return !slices.ContainsFunc(cond.Def().Args, func(o ir.Operand) bool { return !varies(o) && t.Value(o).Absent() })
}
