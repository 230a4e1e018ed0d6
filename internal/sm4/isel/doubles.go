package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

const doublesInRegister = 2

// SplitDoubles splits each vector of three or four doubles in two, as a register holds two.
//
//	before                        after
//	%3 = add f64x3 %1, %2         %3 = add f64x2 %1, %2
//	                              %4 = add f64 %1z, %2z
func SplitDoubles(c *pass.Context, f *ir.Func) {
	s := splitter{Context: c, f: f, halves: map[*ir.Value][2]ir.Operand{}}
	for in := range f.Body.Walk() {
		if slices.ContainsFunc(in.Args, s.needsSplit) || slices.ContainsFunc(in.Results, func(v *ir.Value) bool { return isWide(v.Type) }) {
			c.Did(in, "split doubles")
			s.split(in)
		}
	}
}

type splitter struct {
	*pass.Context
	f *ir.Func
	// halves stand for each wide value.
	halves map[*ir.Value][2]ir.Operand
}

func isWide(t ir.Vector) bool { return t.Scalar == ir.F64 && t.Len() > doublesInRegister }

func (s *splitter) needsSplit(o ir.Operand) bool {
	return isWide(o.Type()) || o.Value != nil && isWide(o.Value.Type)
}

// half lists the lanes in one half of a vector of n.
func half(i, n int) ir.Swizzle {
	return (ir.FirstLanes(n) & (ir.FirstLanes(doublesInRegister) << (i * doublesInRegister))).Swizzle()
}

// narrow returns an operand of at most two doubles without its wide value.
func (s *splitter) narrow(b *ir.Builder, o ir.Operand) ir.Operand {
	halves, isSplit := s.halves[o.Value]
	if !isSplit {
		return o
	}
	var lanes []ir.Operand
	for i := range o.Len() {
		lanes = append(lanes, halves[o.Swizzle.At(i)/doublesInRegister].Lane(o.Swizzle.At(i)%doublesInRegister))
	}
	narrow := b.Vec(lanes...)
	narrow.Mod = o.Mod
	return narrow
}

func (s *splitter) split(in *ir.Instr) {
	b := ir.Before(in)
	switch {
	case in.Op == ir.Vec:
		s.splitVec(b, in)
	case in.Op.Is(ir.PerLane) && len(in.Results) == 1 && in.Type().Len() > doublesInRegister:
		s.splitArithmetic(b, in)
	case len(in.Blocks) > 0 || in.Op.Is(ir.Terminator):
		s.splitFlow(b, in)
	default:
		for i, a := range in.Args {
			in.Args[i] = s.narrow(b, a)
		}
	}
}

func (s *splitter) splitVec(b *ir.Builder, in *ir.Instr) {
	var lanes []ir.Operand
	for _, a := range in.Args {
		for i := range a.Len() {
			lanes = append(lanes, s.narrow(b, a.Lane(i)))
		}
	}
	if !isWide(in.Type()) {
		in.Replace(b.Vec(lanes...))
		return
	}
	s.halves[in.Results[0]] = [...]ir.Operand{b.Vec(lanes[:doublesInRegister]...), b.Vec(lanes[doublesInRegister:]...)}
	in.Remove()
}

func (s *splitter) splitArithmetic(b *ir.Builder, in *ir.Instr) {
	var halves [2]ir.Operand
	for i := range halves {
		lanes, args := half(i, in.Type().Len()), slices.Clone(in.Args)
		for j, a := range args {
			args[j] = s.narrow(b, a.Pick(lanes))
		}
		halves[i] = b.Emit(in.Op, in.Type().Scalar.X(lanes.Len()), args...)
		halves[i].Def().Saturate = in.Saturate
	}
	if !isWide(in.Type()) {
		in.Replace(b.Vec(halves[:]...))
		return
	}
	s.halves[in.Results[0]] = halves
	in.Remove()
}

func (s *splitter) splitFlow(b *ir.Builder, in *ir.Instr) {
	var args []ir.Operand
	for _, a := range in.Args {
		if isWide(a.Type()) {
			args = append(args, s.narrow(b, a.Pick(half(0, a.Len()))), s.narrow(b, a.Pick(half(1, a.Len()))))
		} else {
			args = append(args, s.narrow(b, a))
		}
	}
	in.Args, in.Results = args, s.splitValues(in, in.Results)
	for _, block := range in.Blocks {
		block.Params = s.splitValues(in, block.Params)
	}
}

func (s *splitter) splitValues(def *ir.Instr, values []*ir.Value) []*ir.Value {
	var list []*ir.Value
	for _, v := range values {
		if !isWide(v.Type) {
			list = append(list, v)
			continue
		}
		low, high := s.f.NewValue(ir.F64.X(doublesInRegister), def), s.f.NewValue(ir.F64.X(v.Type.Len()-doublesInRegister), def)
		s.halves[v], list = [...]ir.Operand{low.Use(), high.Use()}, append(list, low, high)
	}
	return list
}
