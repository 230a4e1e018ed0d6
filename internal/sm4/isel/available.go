package isel

import (
	"github.com/hlslpipe/hlslpipe/ir"
)

// isAvailable reports whether a profile can do what a neutral instruction does.
func isAvailable(t ir.Target, in *ir.Instr) bool {
	if !in.Op.IsNeutral() {
		return true
	}
	attrs := in.Attr()
	switch {
	case in.Op.Is(ir.Derivative), in.Op == ir.Discard, isEval(in.Op):
		if t.Stage != ir.Pixel {
			return false
		}
	case in.Op == ir.Lit:
		return false
	case in.Op == ir.Emit, in.Op == ir.Cut:
		return t.Stage == ir.Geometry
	case in.Op == ir.Barrier:
		return t.Stage == ir.Compute || t.Model() >= 50 && !attrs.SharedFence && !attrs.GroupSync && !attrs.GroupFence
	}
	return t.Model() >= firstModel(in)
}

func isEval(op ir.Op) bool {
	return op == ir.EvalCentroid || op == ir.EvalSample || op == ir.EvalSnapped
}

func isAtomic(op ir.Op) bool { return op >= ir.AtomicAdd && op <= ir.AtomicCmpExchange }

func firstModel(in *ir.Instr) int {
	switch in.Op {
	case ir.Gather:
		if in.Attr().Channel != 0 {
			return 50
		}
		return 41
	case ir.Lod, ir.LodUnclamped, ir.SampleCount, ir.SamplePos:
		return 41
	case ir.GatherCmp, ir.DdxCoarse, ir.DdyCoarse, ir.DdxFine, ir.DdyFine, ir.Msad, ir.BufferSize, ir.CounterInc, ir.CounterDec, ir.AccessMapped:
		return 50
	}
	if isAtomic(in.Op) || isEval(in.Op) || hasStatus(in) || len(in.Results) > 0 && in.Type().Scalar == ir.F64 {
		return 50
	}
	return 40
}
