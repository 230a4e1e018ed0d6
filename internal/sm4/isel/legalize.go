package isel

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// The range of a texel offset that an instruction can hold.
const (
	leastOffset    = -8
	greatestOffset = 7
)

// LegalizeOperands gathers a fetch's coordinate and mip level in one vector, as ld reads them
// from one register, and refuses operands that have to be literals and are not.
//
//	before                                after
//	%1 = fetch f32x4 t0, %xy, %mip        %0 = vec i32x3 %xy, %mip
//	                                      %1 = fetch f32x4 t0, %0.xy, %0.z
func LegalizeOperands(c *pass.Context, f *ir.Func) {
	l := legalizer{c, viewsOf(c.Unit), map[addressKey]ir.Operand{}}
	for in := range f.Body.Walk() {
		if in.Op.IsNeutral() && in.Op.Info().Form == ir.Resource {
			l.checkOffset(in)
		}
		if in.Op == ir.Fetch {
			l.fetch(in)
		}
	}
}

type legalizer struct {
	*pass.Context
	views     views
	addresses map[addressKey]ir.Operand
}

type addressKey struct {
	block      *ir.Block
	texel, mip operandKey
}

// operandKey is equal for operands that read the same value or literal.
type operandKey struct {
	ir.Operand
	bits ir.Lanes
}

func keyOf(o ir.Operand) operandKey {
	if o.Const == nil {
		return operandKey{Operand: o}
	}
	var key operandKey
	for i := range o.Len() {
		key.bits[i] = o.Bits(i)
	}
	key.Swizzle = ir.Identity(o.Len())
	return key
}

// operandFor returns the first operand in a role, which is absent if the instruction has none.
func operandFor(in *ir.Instr, role ir.OperandRole) ir.Operand {
	if i := slices.Index(in.Op.Info().Operands, role); i >= 0 {
		return in.Arg(i)
	}
	return ir.Operand{}
}

func isImmediateOffset(o ir.Operand) bool {
	return o.Absent() || everyLane(o, func(x uint32) bool { return int32(x) >= leastOffset && int32(x) <= greatestOffset })
}

func isGather(op ir.Op) bool { return op == ir.Gather || op == ir.GatherCmp }

func (l legalizer) checkOffset(in *ir.Instr) {
	if !isImmediateOffset(operandFor(in, ir.OffsetRole)) && (!isGather(in.Op) || l.Unit.Target.Model() < 50) {
		l.Errorf(diag.BadTexelOffset, in.Pos, "offset texture instructions must take offset which can resolve to integer literal in the range %d to %d",
			leastOffset, greatestOffset)
	}
}

func (l legalizer) fetch(in *ir.Instr) {
	texel, mip := in.Args[1], in.Arg(2)
	if l.views.isMultisampled(in.Args[0].Path) {
		if l.Unit.Target.Model() < 41 && mip.Const == nil {
			l.Errorf(diag.BadTexelOffset, in.Pos, "MSAA Sample Index must be a literal")
		}
		return
	}
	if mip.Absent() || texel.Len() == ir.MaxLanes {
		return
	}
	if _, isOneSource := ir.Join(texel, mip); isOneSource {
		return
	}
	key := addressKey{in.Parent, keyOf(texel), keyOf(mip)}
	address, known := l.addresses[key]
	if !known {
		b := ir.Before(in)
		address = b.Vec(texel, castTo(b, cmp.Or(texel.Type().Scalar, mip.Type().Scalar, ir.I32), mip))
		l.addresses[key] = address
	}
	l.Did(in, "gather an address")
	in.Args[1], in.Args[2] = address.Pick(ir.Identity(texel.Len())), address.Lane(texel.Len())
}

// views finds the declaration of each resource and UAV.
type views map[viewKey]*ir.Instr

type viewKey struct {
	file ir.RegisterFile
	id   int
}

func viewKeyOf(p *ir.Path) viewKey {
	if p == nil || len(p.Index) == 0 {
		return viewKey{}
	}
	return viewKey{p.File, p.Index[0].Offset}
}

func viewsOf(u *ir.Unit) views {
	v := views{}
	if entry := u.Entry(); entry != nil {
		for in := entry.Body.First(); in != nil && in.Op.Is(ir.Declaration); in = in.Next() {
			if key := viewKeyOf(in.Arg(0).Path); key.file == ir.SM4Resource || key.file == ir.SM4UAV {
				v[key] = in
			}
		}
	}
	return v
}

func (v views) isMultisampled(p *ir.Path) bool {
	d := v[viewKeyOf(p)]
	return d != nil && (d.Attr().Dim == ir.Dim2DMS || d.Attr().Dim == ir.Dim2DMSArray)
}
