package analysis

import "github.com/hlslpipe/hlslpipe/ir"

// Part returns what lane i of a vec or a mov reads.
func Part(in *ir.Instr, i int) ir.Operand {
	parts := in.Args
	for ; i >= parts[0].Len(); parts = parts[1:] {
		i -= parts[0].Len()
	}
	return parts[0].Lane(i).Resolved()
}

// Source follows lane i of o through vec instructions to where it comes from.
func Source(o ir.Operand, i int) ir.Operand {
	o = o.Lane(i).Resolved()
	for o.Mod == 0 && o.Def() != nil && o.Def().Op == ir.Vec {
		o = Part(o.Def(), o.Swizzle.At(0))
	}
	return o
}

// Sources is [Source] for each lane of o.
func Sources(o ir.Operand) (lanes [ir.MaxLanes]ir.Operand) {
	for i := range o.Len() {
		lanes[i] = Source(o, i)
	}
	return lanes
}

// Origin follows one lane back through moves as well as vecs.
func Origin(lane ir.Operand) ir.Operand {
	lane = lane.Resolved()
	for def := lane.Def(); def != nil && (def.Op == ir.Vec || def.Op == ir.Mov) && lane.Mod == 0; def = lane.Def() {
		lane = Part(def, lane.Swizzle.At(0))
	}
	return lane
}

// LaneArg returns the [Origin] of the lane of operand i from which the lane o is computed.
func LaneArg(o ir.Operand, i int) ir.Operand { return Origin(o.Def().Args[i].Pick(o.Swizzle)) }

// isLaneWise reports whether the lane o is computed from the same lane of each operand.
func isLaneWise(o ir.Operand) bool {
	def := o.Def()
	return def != nil && o.Mod == 0 && def.Op.IsNeutral() && def.Op.Is(ir.PerLane) && !def.Saturate &&
		len(def.Results) == 1 && def.Args[0].Len() == def.Type().Len()
}
