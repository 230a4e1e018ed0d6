package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// maxMovedNesting is how deep flow may come to nest because a pass has put it into a branch.
const maxMovedNesting = target.SM4Nesting / 2

// workload sums up an instruction with all that it holds, for the passes that move work into branches.
type workload struct {
	// cycles estimates the arithmetic, and reads counts the accesses to resources.
	cycles, reads int
	// height is how deep its blocks nest, and reach how many enclosing ones its jumps leave.
	height, reach int
	hasGradient   bool
	// isAnchored is set by an effect, or by a read of memory that can change.
	isAnchored bool
}

// isMovable is [analysis.IsMovable], also for an if, switch or loop.
func (w workload) isMovable() bool { return !w.isAnchored && w.reach == 0 }

// workloads remembers the workload of each if, switch and loop as it was when first asked for.
type workloads map[*ir.Instr]workload

func (known workloads) of(in *ir.Instr) workload {
	if len(in.Blocks) == 0 {
		return workloadOf(in)
	}
	w, seen := known[in]
	if seen {
		return w
	}
	for _, b := range in.Blocks {
		for x := range b.All() {
			inner := known.of(x)
			w.cycles, w.reads = w.cycles+inner.cycles, w.reads+inner.reads
			w.height, w.reach = max(w.height, inner.height+1), max(w.reach, inner.reach-1)
			w.hasGradient, w.isAnchored = w.hasGradient || inner.hasGradient, w.isAnchored || inner.isAnchored
		}
	}
	if in.Op == ir.Loop {
		w.cycles += leastVaryingWork // any loop is worth skipping
	}
	w.isAnchored = w.isAnchored || in.Attr().Hint == ir.HintDispatch
	known[in] = w
	return w
}

func workloadOf(in *ir.Instr) (w workload) {
	switch {
	case in.Op.Is(ir.Terminator): // a return leaves all
		for x, to := in, in.Destination(); x != to; x = x.Parent.Owner {
			w.reach++
		}
	case !analysis.IsMovable(in):
		w.isAnchored = true
	case analysis.AccessesResource(in):
		w.reads = 1
	default:
		w.cycles = cyclesOf(in)
	}
	w.hasGradient = in.Op.Is(ir.Derivative)
	return w
}

// cyclesOf estimates the arithmetic of an instruction on a GPU that runs one lane at a time. Comparisons and
// selects do not count: a chain of them picks one of many, so that a branch would seldom skip it.
func cyclesOf(in *ir.Instr) int {
	const transcendental = 4
	if len(in.Results) == 0 || isFree(in) || in.Op == ir.Sat || in.Op == ir.Select || in.Type().Scalar == ir.Bool {
		return 0
	}
	each := 1
	switch in.Op {
	case ir.Dot:
		return in.Args[0].Len()
	case ir.Rcp, ir.Rsq, ir.Sqrt, ir.Exp2, ir.Log2, ir.Sin, ir.Cos, ir.Div, ir.Rem:
		each = transcendental
	case ir.Pow:
		each = 2 * transcendental
	}
	return each * in.Type().Len()
}
