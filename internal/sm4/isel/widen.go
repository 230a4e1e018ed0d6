package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// widenSources lets an instruction write a lane several times, where its only reader is a copy
// that repeats the lane. The copy then needs no mov.
//
//	before                          after
//	%1 = sm4.dp3 f32 %n, %l         %1 = sm4.dp3 f32x3 %n, %l
//	store o0.xyz, %1.xxx            store o0.xyz, %1
func (s *selector) widenSources(in *ir.Instr) {
	for i := range in.Args {
		switch {
		case in.Op == ir.Vec:
			s.widen(in.Args[i:])
		case in.Op == ir.Store, in.Op == ir.Loop, in.Op.Is(ir.Terminator):
			s.widen(in.Args[i : i+1])
		}
	}
}

// widen gives the value that the first of the parts reads a lane for each that they all read of it.
func (s *selector) widen(parts []ir.Operand) {
	value, def := parts[0].Value, parts[0].Def()
	if def == nil || !s.canWiden(def) {
		return
	}
	var lanes ir.Swizzle
	otherReaders := 0
	for _, r := range def.Results {
		otherReaders += s.uses.Of(r)
	}
	for _, o := range parts {
		if o.Value == value {
			otherReaders--
			for i := range o.Len() {
				lanes = lanes.Append(o.Swizzle.At(i))
			}
		}
	}
	if lanes.Mask().Len() == lanes.Len() || otherReaders > 0 || !s.Allow(def, "write a lane twice") {
		return
	}
	for j, a := range def.Args {
		if def.Op.Is(ir.PerLane) || def.Op == ir.Load || FollowsResult(def, j) {
			def.Args[j] = a.Pick(lanes)
		}
	}
	for _, r := range def.Results {
		r.Type.Lanes = uint8(lanes.Len())
	}
	next := 0
	for i, o := range parts {
		if o.Value == value {
			parts[i].Swizzle = (ir.FirstLanes(o.Len()) << next).Swizzle()
			next += o.Len()
		}
	}
}

// narrowResults are the instructions that fxc never lets write a lane twice.
var narrowResults = [...]ir.Op{
	ir.SM4CheckAccessMapped, ir.SM4SampleC, ir.SM4SampleCLZ, ir.SM4Lod, ir.SM4SamplePos, ir.SM4BufInfo,
}

func (s *selector) canWiden(def *ir.Instr) bool {
	info := def.Op.Info()
	if slices.Contains(narrowResults[:], def.Op) || GivesStatus(def.Op) || ReadsWholeTexel(def.Op, s.model) {
		return false
	}
	if def.Op.IsNeutral() || info.On == ir.F64 || info.To == ir.F64 {
		return def.Op == ir.Load
	}
	return !def.Op.Is(ir.HasEffect) && (info.Dsts == 1 || def.Op.Is(ir.PerLane))
}

// FollowsResult reports whether operand i of an instruction that is not per lane has a lane for each
// of the result's. That is so for a resource that it reads, and for an input that it evaluates.
func FollowsResult(in *ir.Instr, i int) bool {
	from := in.Op.Info().From
	return from != "" && from[i] == '0' && !in.Op.Is(ir.WritesMemory)
}
