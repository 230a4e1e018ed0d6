package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// checkHalfSet warns of a lane that only one arm of a branch sets, and that then reaches a store
// whichever arm ran. It follows no further condition, as inlining and unrolling leave undefined
// lanes under flags of their own. fxc has no such warning for Direct3D 9 or for loops.
//
//	%x = if %c -> f32 { ...; yield %1 } else { yield f32(undef) }
//	%y = add f32 %x, 1.0
//	store @out, %y                      ; warning X4000
func (d *diagnoser) checkHalfSet() {
	if d.Profile.IsSM1() || !d.fn.Has(ir.If) {
		return
	}
	lanes := halfSetLanes{}
	for in := range d.fn.Body.All() {
		switch {
		case in.Op == ir.If && d.isSureToBranch(in):
			lanes.addUnset(in)
		case len(in.Blocks) > 0:
			if analysis.AnyInside(in, func(x *ir.Instr) bool { return x.Op == ir.Return }) {
				clear(lanes)
			}
		case len(lanes) == 0:
		case analysis.IsSharedStore(in), in.Op == ir.Store && in.Args[0].Path.Var.Storage == ir.Output:
			if slices.ContainsFunc(in.Args, lanes.hasAny) {
				d.Warnf(diag.Uninitialized, in.Pos, "use of a potentially uninitialized variable").Help("set it on every path")
				return
			}
		case len(in.Results) == 1:
			lanes.follow(in)
		}
	}
}

// isSureToBranch reports whether both arms of an if may run on, and fxc would not flatten it.
func (d *diagnoser) isSureToBranch(br *ir.Instr) bool {
	if !analysis.YieldsBothWays(br) || d.ranges.Of(br.Args[0], 0).IsConst() {
		return false
	}
	isTangled := func(in *ir.Instr) bool { return in.Op == ir.Return || in.Op.Is(ir.Derivative) }
	if analysis.AnyInside(br, isTangled) {
		return false
	}
	return br.Attr().Hint == ir.HintBranch || (!d.Unit.Options.AvoidFlow && analysis.AnyInside(br, analysis.AccessesResource))
}

// halfSetLanes holds the lanes that are undefined on some path, or are computed from such a lane.
type halfSetLanes map[*ir.Value]ir.Mask

func (h halfSetLanes) has(o ir.Operand, i int) bool {
	return o.Value != nil && h[o.Value]&(1<<o.Swizzle.At(i)) != 0
}

func (h halfSetLanes) hasAny(o ir.Operand) bool {
	return o.Value != nil && h[o.Value]&o.Swizzle.Mask() != 0
}

func (h halfSetLanes) addUnset(br *ir.Instr) {
	for i, v := range br.Results {
		yes, no := br.Blocks[0].Last().Args[i], br.Blocks[1].Last().Args[i]
		for lane := range v.Type.Len() {
			if analysis.Source(yes, lane).IsUndef(0) != analysis.Source(no, lane).IsUndef(0) {
				h[v] |= 1 << lane
			}
		}
	}
}

func (h halfSetLanes) follow(in *ir.Instr) {
	if in.Op == ir.Select || in.Op == ir.And || in.Op == ir.Or { // a flattened branch may discard the lane
		return
	}
	for lane := range in.Type().Len() {
		reads := h.hasAny
		if in.Op.Is(ir.PerLane) {
			reads = func(o ir.Operand) bool { return h.has(o, lane) }
		}
		args := in.Args
		if in.Op == ir.Vec {
			args = []ir.Operand{analysis.Part(in, lane)}
		}
		if slices.ContainsFunc(args, reads) {
			h[in.Results[0]] |= 1 << lane
		}
	}
}
