package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm1/bind"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// sample selects a texture instruction. Each writes a whole register.
func (s *selector) sample(in *ir.Instr) ir.Operand {
	attrs := &ir.Attrs{Dim: in.Attr().Dim, SM1Attrs: ir.SM1Attrs{Partial: s.attrs != nil}}
	s.attrs = nil // coordinates keep their precision
	op, coord := ir.SM1TexLd, s.number(in.Args[2])
	isInputX := coord.Len() == 1 && operand.InFile(coord, ir.SM1Input) && operand.IsPlain(coord)
	if isInputX && in.Op != ir.SampleGrad && s.inputsRead[portOf(coord)].Has(1) {
		coord.Swizzle = ir.Identity(2) // y should not matter, but where it does this is fxc's
	}
	var gradients []ir.Operand
	switch in.Op {
	case ir.SampleProj:
		attrs.Project = true
	case ir.SampleBias:
		attrs.Bias, coord = true, s.withW(coord, s.number(in.Args[3]))
	case ir.SampleLevel:
		op, coord = ir.SM1TexLdL, s.withW(coord, s.number(in.Args[3]))
	case ir.SampleGrad:
		op, gradients = ir.SM1TexLdD, []ir.Operand{s.address(s.number(in.Args[3])), s.address(s.number(in.Args[4]))}
	case ir.SampleCmp, ir.SampleCmpZero: // the runtime finds the reference in z
		if !s.c.Unit.Level9 || attrs.Dim != ir.Dim2D {
			op = ir.NoOp
		} else {
			coord = s.vec(coord, s.number(in.Args[3]))
		}
	}
	extras := in.Args[min(in.Op.Info().Required, len(in.Args)):]
	if !s.limits.HasOp(op) || !operand.InFile(in.Args[1], ir.SM1Sampler) ||
		slices.ContainsFunc(extras, func(o ir.Operand) bool { return !o.Absent() && !o.Is(0) }) {
		bind.Unsupported(s.c, in)
		return ir.Operand{}
	}
	result := s.emit(op, ir.MaxLanes, append([]ir.Operand{s.address(coord), in.Args[1]}, gradients...)...)
	result.Def().Attrs = attrs
	return result.Pick(ir.Identity(in.Type().Len()))
}

// withW returns four lanes that start with a coordinate and end with w.
func (s *selector) withW(coord, w ir.Operand) ir.Operand {
	n := coord.Len()
	if s.limits.Major == 3 && n < 3 {
		return operand.Padded(s.vec(coord, w))
	}
	if sameSource(coord, w) && operand.IsPlain(coord) && w.Swizzle == ir.Pick(3) {
		coord.Swizzle = ir.Identity(ir.MaxLanes)
		return coord
	}
	return s.vec(coord, w.Splat(max(ir.MaxLanes-n, 1)))
}

// address returns a coordinate or gradient in a form that a texture instruction can read.
func (s *selector) address(o ir.Operand) ir.Operand {
	if o.Len() == 1 { // a 1D texture is a 2D one, whose y does not matter
		if o = o.Splat(2); operand.InFile(o, ir.SM1Texture) && o.Swizzle.At(0) == 0 {
			o.Swizzle = ir.Identity(2)
		}
	}
	switch {
	case s.canAddress(o) && o.Mod == 0 && (s.limits.Major == 3 || operand.IsPlain(o)):
		return o
	case o.Value != nil && o.Mod == 0 && o.Swizzle.Mask().Len() == o.Len() && s.limits.DependentReads == 0:
		return o // the allocator may find the value lanes that need no copy
	}
	return s.move(o)
}

// CopyCoordinates moves into a temporary what a texture instruction cannot read as it is. select
// has done so, but later passes may have read through its moves.
//
//	before                          after
//	%1 = sm1.texld (0.5, 0.5), s0   %0 = sm1.mov f32x2 (0.5, 0.5)
//	%2 = sm1.texld (0.5, 0.5), s1   %1 = sm1.texld %0, s0
//	                                %2 = sm1.texld %0, s1
func CopyCoordinates(c *pass.Context, f *ir.Func) {
	s := selector{limits: &c.Profile}
	var last, lastKill *ir.Instr
	for in := range f.Body.Walk() {
		if !isRead(in) {
			continue
		}
		o := in.Args[0]
		if in.Op == ir.SM1TexKill { // a repeat would count as a dependent read
			if lastKill != nil && lastKill.Parent == in.Parent && lastKill.Args[0].Equal(o) {
				c.Did(in, "repeated-texkill")
				in.Remove()
				continue
			}
			lastKill = in
		}
		if s.canAddress(o) && (in.Op != ir.SM1TexKill || o.Const == nil && !operand.InFile(o, ir.SM1Const)) {
			continue
		}
		c.Did(in, "copy-coordinate")
		if s.b = ir.Before(in); last == nil || last.Parent != in.Parent || !last.Args[0].Equal(o) {
			last = s.move(o).Def()
		}
		in.Args[0] = last.Result()
	}
}
