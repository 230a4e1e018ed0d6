package isel

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/ir"
)

// IsScalarOperand reports whether operand i of an instruction that works lane by lane has one lane for
// all of the result's: a shift's count before shader model 5, and the status of a tiled resource.
func IsScalarOperand(in *ir.Instr, i, model int) bool {
	switch in.Op {
	case ir.SM4IShl, ir.SM4IShr, ir.SM4UShr:
		return i == 1 && model < 50
	}
	return in.Op == ir.SM4CheckAccessMapped
}

// needsSplit reports whether an instruction has more lanes than it can compute at once.
func needsSplit(in *ir.Instr, model int) bool {
	last := len(in.Args) - 1
	return IsScalarOperand(in, last, model) && lanesWith(in, 0).Len() < in.Type().Len()
}

// lanesWith lists the lanes that one instruction can compute together with a given one.
func lanesWith(in *ir.Instr, lane int) (lanes ir.Swizzle) {
	if in.Op == ir.SM4CheckAccessMapped {
		return ir.Pick(lane)
	}
	count := in.Args[1]
	for i := range count.Len() {
		if count.Lane(i).Equal(count.Lane(lane)) {
			lanes = lanes.Append(i)
		}
	}
	return lanes
}

// splitLanes makes an instruction for each value of a scalar operand.
//
//	before                                   after
//	%1 = sm4.ishl u32x3 %0, u32(1, 2, 1)     %1 = sm4.ishl u32x2 %0.xz, u32(1, 1)
//	                                         %2 = sm4.ishl u32 %0.y, 2u
//	                                         %3 = vec u32x3 %1.x, %2, %1.y
func splitLanes(in *ir.Instr) {
	b, parts := ir.Before(in), make([]ir.Operand, in.Type().Len())
	for lane := range parts {
		if !parts[lane].Absent() {
			continue
		}
		lanes, args := lanesWith(in, lane), slices.Clone(in.Args)
		for i, a := range args {
			args[i] = a.Pick(lanes)
		}
		part := b.Emit(in.Op, in.Type().Scalar.X(lanes.Len()), args...)
		part.Def().Precise = in.Precise
		for i := range lanes.Len() {
			parts[lanes.At(i)] = part.Lane(i)
		}
	}
	in.Replace(b.Vec(parts...))
}

// ReadsWholeTexel reports whether fxc gives an instruction no mask, and its resource no swizzle.
// It does so in shader model 4.0.
func ReadsWholeTexel(op ir.Op, model int) bool {
	switch op {
	case ir.SM4Sample, ir.SM4SampleL, ir.SM4SampleB, ir.SM4SampleD, ir.SM4Ld, ir.SM4LdMS, ir.SM4ResInfo:
		return model == 40
	}
	return false
}

// GivesStatus reports whether an instruction's second result is the status of a tiled resource.
func GivesStatus(op ir.Op) bool { return op >= ir.SM4Gather4S && op <= ir.SM4SampleCClS }

// viewIn returns the operand that is an instruction's resource.
func viewIn(in *ir.Instr) *ir.Operand {
	return &in.Args[strings.IndexByte(in.Op.Info().From, '0')]
}

func needsWholeTexel(in *ir.Instr, model int) bool {
	return ReadsWholeTexel(in.Op, model) && viewIn(in).Swizzle != ir.Identity(ir.MaxLanes)
}

// readWholeTexel moves a resource's swizzle to the readers of the result.
//
//	before                               after
//	%1 = sm4.sample f32 %0, t0.y, s0     %1 = sm4.sample f32x4 %0, t0.xyzw, s0
//	store o0.x, %1                       store o0.x, %1.y
func readWholeTexel(in *ir.Instr) {
	old, view := in.Results[0], viewIn(in)
	in.Results[0] = in.Parent.Func.NewValue(old.Type.Scalar.X(ir.MaxLanes), in)
	old.ReplaceUses(in.Result().Pick(view.Swizzle))
	view.Swizzle = ir.Identity(ir.MaxLanes)
}

// WritesSeveralLanes reports whether fxc never gives an instruction a mask of one lane.
func WritesSeveralLanes(op ir.Op) bool { return op == ir.SM4SamplePos || op == ir.SM4EvalSnapped }

// addLane lets an instruction of one lane compute it twice.
func addLane(in *ir.Instr) {
	old, view := in.Results[0], viewIn(in)
	in.Results[0] = in.Parent.Func.NewValue(old.Type.Scalar.X(2), in)
	old.ReplaceUses(in.Result().Lane(0))
	*view = view.Lane(0).Splat(2)
}
