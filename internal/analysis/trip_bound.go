package analysis

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// BoundTrips returns a number of iterations within which a loop must end, or zero if it finds none.
// The loop's only continue is its last instruction. Unlike [CountTrips], this needs no constants:
// for (x = saturate(u); x < 100; x += 1 + frac(v)) ends within 100 iterations.
//
// It runs the loop on the ranges of its parameters, until some exit must be taken. It gives up once
// a stretch of patience iterations has brought no comparison closer to deciding an exit, or when all
// are further than most from that. A loop that is still nearing its end after long gets most.
func BoundTrips(loop *ir.Instr, ranges *Ranges, patience, most int) int {
	const mostSteps = 1 << 18
	if loop.Blocks[0].Last().Op != ir.Continue {
		return 1
	}
	w := rangeWalk{Ranges: &Ranges{outer: ranges, loop: loop, blends: ranges.blends}}
	w.followed = slices.DeleteFunc(ExitDependencies(loop), func(v *ir.Value) bool { return v.Def != loop })
	for in := range loop.Blocks[0].All() {
		if in.Op == ir.If {
			w.branches = append(w.branches, in)
		}
	}
	w.advance(loop)
	var earlierGaps []float64
	for trip := 0; ; trip++ {
		switch at := slices.IndexFunc(w.branches, w.mustLeave); {
		case at < 0:
		case w.branches[at] == HeadExit(loop) && !loop.Attr().TestsLast: // running out of iterations stands for this exit
			return max(trip, 1)
		default:
			return trip + 1
		}
		if trip%patience == 0 {
			if !approaches(earlierGaps, w.gaps, float64(most)) {
				return 0
			}
			if w.steps > mostSteps {
				return most
			}
			earlierGaps = slices.Clone(w.gaps)
		}
		w.advance(loop.Blocks[0].Last())
	}
}

// approaches reports whether some gap is still open, within reach, and smaller than it was earlier.
func approaches(earlier, gaps []float64, reach float64) bool {
	for i, gap := range gaps {
		if gap >= 0 && gap < reach && (earlier == nil || gap < earlier[i]) {
			return true
		}
	}
	return false
}

// rangeWalk holds the ranges of one iteration of a loop.
type rangeWalk struct {
	*Ranges
	// branches lists the ifs of the loop's own block, and followed the parameters that its exits depend on.
	branches []*ir.Instr
	followed []*ir.Value
	// gaps holds, for each comparison of an exit, how far it is from being sure to leave.
	gaps []float64
	// steps counts the ranges computed so far.
	steps int
}

// advance starts an iteration with the parameters that the loop itself, or its continue, passes.
func (w *rangeWalk) advance(sender *ir.Instr) {
	var next []Range
	for _, p := range w.followed {
		for lane := range p.Type.Len() {
			next = append(next, w.Of(PassedBy(sender, p.Use()), lane))
		}
	}
	w.steps += len(w.lanes)
	clear(w.first)
	w.lanes, w.gaps = append(w.lanes[:0], Range{}), w.gaps[:0]
	w.setRough(w.loop.Blocks[0].Params...)
	for _, p := range w.followed {
		copy(w.lanesOf(p), next)
		next = next[p.Type.Len():]
	}
}

// mustLeave reports whether every way through an if ends in a break. Like must, it visits the same
// comparisons whatever they give, so that the gaps of two iterations line up.
func (w *rangeWalk) mustLeave(branch *ir.Instr) bool {
	var leaves [2]bool
	for i, arm := range branch.Blocks {
		leaves[i] = arm.Last().Op == ir.Break
		for in := range arm.All() {
			if in.Op == ir.If && w.mustLeave(in) {
				leaves[i] = true
			}
		}
	}
	sure := leaves[0] && leaves[1]
	for i, arm := range branch.Blocks {
		if arm.Last().Op == ir.Break && w.must(branch.Args[0], i == 0, 0) {
			sure = true
		}
	}
	return sure
}

// must reports whether a condition is sure to be as wanted in this iteration.
func (w *rangeWalk) must(cond ir.Operand, wanted bool, depth int) bool {
	const deepestSplit = 8 // below it, a condition is judged by its range alone
	cond, wanted = WithoutNot(cond, wanted)
	op := ir.NoOp
	if isLaneWise(cond) {
		op = cond.Def().Op
	}
	switch {
	case (op == ir.And || op == ir.Or) && depth < deepestSplit:
		a, b := w.must(LaneArg(cond, 0), wanted, depth+1), w.must(LaneArg(cond, 1), wanted, depth+1)
		if (op == ir.And) == wanted {
			return a && b
		}
		return a || b
	case op.Info().Form == ir.Compares:
		if !wanted {
			op = Negated(op)
		}
		w.gaps = append(w.gaps, gapOf(op, w.Of(LaneArg(cond, 0), 0), w.Of(LaneArg(cond, 1), 0)))
	}
	r := w.Of(cond, 0)
	return r.Lo == r.Hi && (r.Lo != 0) == wanted
}

// gapOf returns how far two ranges are from making a comparison hold for certain.
func gapOf(op ir.Op, a, b Range) float64 {
	switch op {
	case ir.Gt, ir.Ge:
		return b.Hi - a.Lo
	case ir.Lt, ir.Le:
		return a.Hi - b.Lo
	case ir.Eq:
		return max(b.Hi-a.Lo, a.Hi-b.Lo)
	}
	return math.Inf(1)
}
