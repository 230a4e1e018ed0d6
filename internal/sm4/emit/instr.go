package emit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/sm4/isel"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (e *emitter) move(m regalloc.Move) {
	if m.Dst.Len() == 1 {
		m.Src = m.Src.Lane(m.Dst.Swizzle.At(0))
	}
	e.b.Do(ir.SM4Mov, encodable(m.Dst, m.Scalar), encodable(m.Src, m.Scalar))
}

func (e *emitter) instruction(in *ir.Instr) {
	if in.Op == ir.Store {
		e.b.Do(ir.SM4Mov, e.source(in.Args[0]), e.positional(in, 1, in.Args[0].Swizzle))
		return
	}
	var buffer [8]ir.Operand
	args := buffer[:0]
	var mask, lanes ir.Swizzle // of the first result in use
	for _, r := range in.Results {
		dst, written := e.Dest(r)
		if dst.Absent() {
			dst = ir.Register(ir.SM4Null).Whole()
		} else if mask == 0 {
			mask, lanes = dst.Swizzle, written
		}
		args = append(args, encodable(dst, r.Type.Scalar))
	}
	for i := range in.Args {
		args = append(args, e.operand(in, i, mask, lanes))
	}
	op := in.Op
	if op.IsNeutral() { // a load, or a copy between precisions
		op = ir.SM4Mov
	}
	out := e.b.Do(op, args...)
	out.Attrs, out.Saturate = in.Attrs, in.Saturate
	out.Precise = e.model >= 50 && (in.Precise || (e.allPrecise && len(in.Results) > 0))
}

// operand encodes source i of an instruction that writes lanes of its result to a mask.
func (e *emitter) operand(in *ir.Instr, i int, mask, lanes ir.Swizzle) ir.Operand {
	o, info := in.Args[i], in.Op.Info()
	isCondition := in.Op == ir.SM4DMovC && i == 0
	switch {
	case info.On == ir.F64 && o.Path != nil && !isCondition: // four words, for two doubles
		first, last := 2*lanes.At(0), 2*lanes.At(lanes.Len()-1)
		return e.source(o.Pick(ir.Pick(first, first+1, last, last+1)))
	case info.On == ir.F64 && !isCondition:
		return encodable(e.Operand(in, i), ir.F64)
	case info.On == ir.F64 || info.To == ir.F64:
		return e.source(padded(o.Pick(lanes)))
	case isel.IsScalarOperand(in, i, e.model):
		return e.positional(in, i, mask.Then(ir.Pick(0)))
	case in.Op.Is(ir.PerLane) || in.Op == ir.Load:
		return e.positional(in, i, mask)
	case isel.FollowsResult(in, i) && (in.Op == ir.SM4Lod || in.Op == ir.SM4SampleInfo) && o.Swizzle.Mask().Len() == 1:
		return e.source(o.Lane(0))
	case isel.FollowsResult(in, i) && readsTexelWithStatus(in.Op) && o.Swizzle == ir.Identity(o.Len()):
		return e.source(o.Path.Lanes(ir.Identity(ir.MaxLanes)))
	case isel.FollowsResult(in, i):
		return e.source(spread(o.Pick(lanes), mask))
	case o.Len() <= 1 || in.Op.Is(ir.WritesMemory) && i == 0:
		return e.source(o)
	}
	return e.source(padded(o))
}

// readsTexelWithStatus reports whether fxc gives the resource of an instruction with a status no swizzle.
func readsTexelWithStatus(op ir.Op) bool {
	return isel.GivesStatus(op) && !slices.Contains([]ir.Op{ir.SampleCmp, ir.SampleCmpZero, ir.LoadRaw, ir.LoadStruct}, op.Meaning())
}

// positional returns a source whose lanes line up with a write mask. For one lane it is a scalar.
func (e *emitter) positional(in *ir.Instr, i int, mask ir.Swizzle) ir.Operand {
	original := in.Args[i]
	o := e.Operand(in, i)
	if original.Path != nil {
		o.Path = original.Path.MapIndices(e.source)
	}
	if mask.Len() == 1 && (len(in.Results) < 2 || o.Swizzle.Mask().Len() == 1) {
		o = o.Lane(mask.At(0))
	}
	return encodable(o, original.Type().Scalar)
}

// padded repeats the first lane up to four.
func padded(o ir.Operand) ir.Operand { return spread(o, ir.Identity(o.Len())) }

// spread moves the lanes of o to positions, and fills the others with its first.
func spread(o ir.Operand, positions ir.Swizzle) ir.Operand {
	var from [ir.MaxLanes]int
	for i := range positions.Len() {
		from[positions.At(i)] = i
	}
	return o.Pick(ir.Pick(from[:]...))
}

// source returns an operand with registers in place of its values, and the same lanes.
func (e *emitter) source(o ir.Operand) ir.Operand {
	if o.Path != nil {
		o.Path = o.Path.MapIndices(e.source)
		return encodable(o, ir.NoScalar)
	}
	return encodable(e.Source(o), o.Type().Scalar)
}

// encodable gives a temporary the precision of its scalar, and a literal defined lanes of a full type.
func encodable(o ir.Operand, s ir.Scalar) ir.Operand {
	switch precision := cblayout.Precision(s); {
	case o.Const != nil:
		return definedLiteral(o)
	case o.Path.File == ir.SM4Temp && precision != ir.NoScalar:
		noted := *o.Path
		noted.Notes.Precision = precision
		o.Path = &noted
	case slices.Contains(scalarRegisters[:], o.Path.File):
		o.Swizzle = 0
	}
	return o
}

// scalarRegisters have one lane, and are encoded without a swizzle.
var scalarRegisters = [...]ir.RegisterFile{
	ir.SM4PrimitiveID, ir.SM4OutputPointID, ir.SM4Depth, ir.SM4DepthGE, ir.SM4DepthLE,
	ir.SM4OutputCoverage, ir.SM4StencilRef,
}

func definedLiteral(o ir.Operand) ir.Operand {
	s := o.Const.Scalar.Full()
	if s == ir.Bool {
		s = ir.I32
	}
	var bits ir.Lanes
	for i := range o.Len() {
		if !o.IsUndef(i) {
			bits[i] = o.Bits(i)
		}
	}
	return ir.Literal(s, bits[:o.Len()]...)
}
