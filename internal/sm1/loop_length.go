package sm1

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// farthestEnd is what three nested loops count to, and about where a float stops counting by ones.
// A limit beyond it is no known end.
const farthestEnd = target.MaxLoopCount * target.MaxLoopCount * target.MaxLoopCount

// knownLength returns a number of iterations within which a loop is known to end, or zero.
//
// It follows the loop iteration by iteration on the ranges of its parameters, until some exit must be
// taken. It gives up once 255 iterations have brought no comparison closer to deciding an exit. A loop
// that is still nearing its end when that has taken too long gets all the iterations that there are.
func knownLength(loop *ir.Instr, ranges *analysis.Ranges) int {
	const mostSteps = 1 << 18
	if loop.Blocks[0].Last().Op != ir.Continue {
		return 1
	}
	w := loopWalk{loop: loop, ranges: ranges, params: laneRanges{}, known: laneRanges{}}
	for in := range loop.Blocks[0].All() {
		if in.Op == ir.If {
			w.branches = append(w.branches, in)
		}
	}
	var earlierGaps []float64
	for trip := 0; ; trip++ {
		w.gaps = w.gaps[:0]
		switch exit := w.sureExit(); {
		case exit == nil:
		case exit == headExit(loop) && !loop.Attr().TestsLast: // running out of iterations stands for this exit
			return max(trip, 1)
		default:
			return trip + 1
		}
		if trip%target.MaxLoopCount == 0 {
			if !approaches(earlierGaps, w.gaps) {
				return 0
			}
			if w.steps > mostSteps {
				return farthestEnd
			}
			earlierGaps = slices.Clone(w.gaps)
		}
		w.advance()
	}
}

// approaches reports whether some gap is still open, within reach, and smaller than it was earlier.
func approaches(earlier, gaps []float64) bool {
	for i, gap := range gaps {
		if gap >= 0 && gap < farthestEnd && (earlier == nil || gap < earlier[i]) {
			return true
		}
	}
	return false
}

type laneRanges map[ir.Operand]analysis.Range

// loopWalk holds the ranges of one iteration, for the lanes that a loop's exits depend on.
type loopWalk struct {
	loop     *ir.Instr
	branches []*ir.Instr
	ranges   *analysis.Ranges
	// followed lists the lanes of parameters that have been asked for, and params holds their ranges.
	followed      []ir.Operand
	params, known laneRanges
	// gaps holds, for each comparison of an exit, how far it is from being sure to leave.
	gaps []float64
	// steps counts the ranges computed so far.
	steps int
}

// sureExit returns the first if of the loop's own block that is sure to leave in this iteration, or nil.
func (w *loopWalk) sureExit() *ir.Instr {
	for _, branch := range w.branches {
		if w.mustLeave(branch) {
			return branch
		}
	}
	return nil
}

// mustLeave reports whether every way through an if ends in a break. Like the methods that it calls,
// it visits the same comparisons whatever they give, so that the gaps of two iterations line up.
func (w *loopWalk) mustLeave(branch *ir.Instr) bool {
	var leaves, mayLeave [2]bool
	for i, arm := range branch.Blocks {
		leaves[i] = arm.Last().Op == ir.Break
		mayLeave[i] = leaves[i]
		for in := range arm.All() {
			if in.Op == ir.If && w.mustLeave(in) {
				leaves[i] = true
			}
		}
	}
	sure := leaves[0] && leaves[1]
	for i := range branch.Blocks {
		if mayLeave[i] && w.must(branch.Args[0].Resolved(), i == 0, 0) {
			sure = true
		}
	}
	return sure
}

// must reports whether a condition is sure to be as wanted in this iteration.
func (w *loopWalk) must(cond ir.Operand, wanted bool, depth int) bool {
	const deepestSplit = 8 // below it, a condition is judged by its range alone
	cond, wanted = withoutNot(cond, wanted)
	switch op := laneDef(cond); {
	case (op == ir.And || op == ir.Or) && depth < deepestSplit:
		a, b := w.must(analysis.LaneArg(cond, 0), wanted, depth+1), w.must(analysis.LaneArg(cond, 1), wanted, depth+1)
		if (op == ir.And) == wanted {
			return a && b
		}
		return a || b
	case op.Info().Form == ir.Compares:
		if !wanted {
			op = analysis.Negated(op)
		}
		w.gaps = append(w.gaps, gapOf(op, w.of(analysis.LaneArg(cond, 0)), w.of(analysis.LaneArg(cond, 1))))
	}
	r := w.of(cond)
	return r.Lo == r.Hi && (r.Lo != 0) == wanted
}

// gapOf returns how far two ranges are from making a comparison hold for certain.
func gapOf(op ir.Op, a, b analysis.Range) float64 {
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

// advance goes on to the next iteration.
func (w *loopWalk) advance() {
	var next []analysis.Range
	for i := 0; i < len(w.followed); i++ { // the list grows until it holds all that it depends on
		next = append(next, w.of(passedTo(w.followed[i], w.loop.Blocks[0].Last())))
	}
	for i, param := range w.followed {
		w.params[param] = next[i]
	}
	clear(w.known)
}

// passedTo returns the lane that a loop or its continue passes to a lane of a parameter.
func passedTo(param ir.Operand, sender *ir.Instr) ir.Operand {
	at := slices.Index(param.Def().Blocks[0].Params, param.Value)
	return analysis.Origin(sender.Args[at].Resolved().Pick(param.Swizzle))
}

// of returns the range of one lane in this iteration.
func (w *loopWalk) of(lane ir.Operand) analysis.Range {
	lane = analysis.Origin(lane)
	r, seen := w.known[lane]
	if !seen {
		r = w.compute(lane)
		w.known[lane] = r
		w.steps++
	}
	return r
}

func (w *loopWalk) compute(lane ir.Operand) analysis.Range {
	def, scalar := lane.Def(), lane.Type().Scalar
	switch {
	case def == w.loop:
		if _, isFollowed := w.params[lane]; !isFollowed {
			w.followed = append(w.followed, lane)
			w.params[lane] = w.of(passedTo(lane, w.loop))
		}
		return w.params[lane]
	case !analysis.DefinedIn(lane, w.loop):
	case def.Op == ir.If:
		return w.yielded(lane)
	case def.Op == ir.Mad:
		product := analysis.Apply(ir.Mul, scalar, scalar, w.of(analysis.LaneArg(lane, 0)), w.of(analysis.LaneArg(lane, 1)))
		return analysis.Apply(ir.Add, scalar, scalar, product, w.of(analysis.LaneArg(lane, 2)))
	case def.Op.IsNeutral() && def.Op.Is(ir.PerLane) && def.Op.Computable() && len(def.Results) == 1:
		args := make([]analysis.Range, len(def.Args))
		for i := range args {
			args[i] = w.of(analysis.LaneArg(lane, i))
		}
		return analysis.Apply(def.Op, def.Args[0].Type().Scalar, scalar, args...)
	}
	return w.ranges.Of(lane, 0)
}

// yielded returns the range of a lane of an if's result, whichever arm runs.
func (w *loopWalk) yielded(lane ir.Operand) analysis.Range {
	at := slices.Index(lane.Def().Results, lane.Value)
	var arms []analysis.Range
	for yield := range analysis.Jumps(lane.Def()) {
		arms = append(arms, w.of(yield.Args[at].Pick(lane.Swizzle)))
	}
	if len(arms) == 0 {
		return w.ranges.Of(lane, 0)
	}
	return arms[0].Union(arms[len(arms)-1])
}
