package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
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
	s := scalarizer{lastLanes: scratch.Table[*ir.Instr](c.Scratch, f.NumValues())}
	for in := range f.Body.Walk() {
		s.group = max(s.group, in.Group)
	}
	for in := range f.Body.Walk() {
		splits := in.Op.Is(ir.PerLane) && len(in.Results) == 1 && in.Type().Lanes > 1 && widthsAgree(in) && c.Allow(in, "split into lanes")
		s.rejoinOperands(in, splits)
		switch {
		case splits:
			s.split(in)
		case in.Op == ir.Load:
			widenLoad(c, in)
		case len(in.Blocks) > 0:
			splitCarried(c, in)
		}
	}
}

type scalarizer struct {
	group int32
	// lastLanes holds, for a value that was split and that no vec stands for yet, the last of its instructions.
	lastLanes []*ir.Instr
}

// lanesOf returns the lanes of such a value.
func (s *scalarizer) lanesOf(v *ir.Value) (lanes [ir.MaxLanes]ir.Operand, ok bool) {
	if v == nil || int(v.ID) >= len(s.lastLanes) || s.lastLanes[v.ID] == nil {
		return lanes, false
	}
	for i, in := v.Type.Len()-1, s.lastLanes[v.ID]; i >= 0; i, in = i-1, in.Prev() {
		lanes[i] = in.Result()
	}
	return lanes, true
}

// rejoinOperands makes a vec for each split value that in needs whole. Most never get one.
func (s *scalarizer) rejoinOperands(in *ir.Instr, splits bool) {
	if splits && allPlain(in.Args) {
		return
	}
	for o := range in.Reads() {
		if lanes, ok := s.lanesOf(o.Value); ok {
			b := ir.After(s.lastLanes[o.Value.ID])
			b.Group, s.lastLanes[o.Value.ID] = 0, nil
			o.Value.ReplaceUses(b.Vec(lanes[:o.Value.Type.Len()]...))
		}
	}
	in.Resolve()
}

func (s *scalarizer) split(in *ir.Instr) {
	var args [ir.MaxLanes][ir.MaxLanes]ir.Operand // by lane
	for i, a := range in.Args {
		lanes, wasSplit := s.lanesOf(a.Value)
		for lane := range a.Len() {
			if wasSplit {
				args[lane][i] = lanes[a.Swizzle.At(lane)]
			} else if args[lane][i] = analysis.Source(a, lane); !analysis.IsPlain(args[lane][i]) {
				args[lane][i] = a.Lane(lane)
			}
		}
	}
	s.group++
	b, t := ir.Before(in), in.Type()
	b.Group = s.group
	attrs := in.Attrs
	if in.Op == ir.Pow { // whether it is multiplied out depends on this, however many lanes stay live
		attrs = &ir.Attrs{Width: t.Len()}
	}
	for lane := range t.Len() {
		def := b.Emit(in.Op, t.Scalar.X(1), args[lane][:len(in.Args)]...).Def()
		def.Attrs, def.Saturate = attrs, in.Saturate
	}
	s.lastLanes[in.Results[0].ID] = in.Prev()
	in.Remove()
}

func widthsAgree(in *ir.Instr) bool {
	return !slices.ContainsFunc(in.Args, func(a ir.Operand) bool { return a.Len() != in.Type().Len() })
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
		jump.Args = edit.LanesOf(jump.Args...)
	}
	owner.Results = splitValues(owner.Results, ir.After(owner))
	if owner.Op == ir.Loop {
		owner.Args = edit.LanesOf(owner.Args...)
		body.Params = splitValues(body.Params, ir.Before(body.First()))
	}
}

func hasVectors(values []*ir.Value) bool {
	return slices.ContainsFunc(values, func(v *ir.Value) bool { return v.Type.Lanes > 1 })
}

// splitValues returns a new value for each lane, and joins them at b for the uses of the old ones.
func splitValues(values []*ir.Value, b *ir.Builder) (lanes []*ir.Value) {
	for _, v := range values {
		first := len(lanes)
		for range v.Type.Len() {
			lanes = append(lanes, b.Block.Func.NewValue(v.Type.Scalar.X(1), v.Def))
		}
		v.ReplaceUses(b.Vec(edit.UsesOf(lanes[first:])...))
	}
	return lanes
}
