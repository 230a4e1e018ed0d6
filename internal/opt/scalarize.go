package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// scalarize splits arithmetic, and what flows through branches and loops, into single lanes, so that
// other passes can treat each lane alone. The group tells vectorize what belonged together.
// Loads of read-only variables widen to their whole slot, so that all its lanes have one source.
//
//	before                          after
//	%2 = mul f32x2 %0, %1.yx        %2 = mul[group(1)] f32 %0.x, %1.y
//	                                %3 = mul[group(1)] f32 %0.y, %1.x
//	                                %4 = vec f32x2 %2, %3
func scalarize(c *pass.Context, f *ir.Func) {
	group := int32(0)
	for in := range f.Body.Walk() {
		group = max(group, in.Group)
	}
	for in := range f.Body.Walk() {
		switch {
		case in.Op.Is(ir.PerLane) && len(in.Results) == 1 && in.Type().Lanes > 1 && widthsAgree(in):
			if c.Allow(in, "split into lanes") {
				group++
				splitLanes(in, group)
			}
		case in.Op == ir.Load:
			widenLoad(c, in)
		case len(in.Blocks) > 0:
			splitCarried(c, in)
		}
	}
}

func widthsAgree(in *ir.Instr) bool {
	for _, a := range in.Args {
		if a.Len() != in.Type().Len() {
			return false
		}
	}
	return true
}

func splitLanes(in *ir.Instr, group int32) {
	b, t := ir.Before(in), in.Type()
	b.Group = group
	var lanes, args [ir.MaxLanes]ir.Operand
	for lane := range t.Len() {
		for i, a := range in.Args {
			if args[i] = sourceLane(a, lane); !isPlain(args[i]) {
				args[i] = a.Lane(lane)
			}
		}
		lanes[lane] = b.Emit(in.Op, t.Scalar.X(1), args[:len(in.Args)]...)
		def := lanes[lane].Def()
		def.Attrs, def.Saturate = in.Attrs, in.Saturate
	}
	b.Group = 0
	in.Replace(b.Vec(lanes[:t.Len()]...))
}

func widenLoad(c *pass.Context, load *ir.Instr) {
	place := load.Args[0]
	if place.Path.Var == nil || len(load.Results) > 1 || analysis.MemoryOf(load, place.Path) != analysis.ReadOnly {
		return
	}
	if place.Swizzle != ir.Identity(place.Path.Type().Vector.Len()) && c.Allow(load, "widened a load") {
		load.Replace(ir.Before(load).Load(place.Path).Pick(place.Swizzle))
	}
}

func splitCarried(c *pass.Context, owner *ir.Instr) {
	body := owner.Blocks[0]
	if !hasVectors(owner.Results) && !hasVectors(body.Params) || !c.Allow(owner, "split carried values into lanes") {
		return
	}
	for jump := range analysis.Jumps(owner) {
		jump.Args = eachLane(jump.Args)
	}
	owner.Results = splitValues(owner.Results, ir.After(owner))
	if owner.Op == ir.Loop {
		owner.Args = eachLane(owner.Args)
		body.Params = splitValues(body.Params, ir.Before(body.First()))
	}
}

func hasVectors(values []*ir.Value) bool {
	for _, v := range values {
		if v.Type.Lanes > 1 {
			return true
		}
	}
	return false
}

func eachLane(operands []ir.Operand) (lanes []ir.Operand) {
	for _, o := range operands {
		for i := range o.Len() {
			lanes = append(lanes, o.Lane(i))
		}
	}
	return lanes
}

// splitValues returns a new value for each lane, and joins them at b for the uses of the old ones.
func splitValues(values []*ir.Value, b *ir.Builder) (lanes []*ir.Value) {
	for _, v := range values {
		first := len(lanes)
		for range v.Type.Len() {
			lanes = append(lanes, b.Block.Func.NewValue(v.Type.Scalar.X(1), v.Def))
		}
		v.ReplaceUses(b.Vec(usesOf(lanes[first:])...))
	}
	return lanes
}
