package isel

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// sampling is how a sample or gather is encoded. The tiled form also gives a status.
type sampling struct {
	plain, tiled ir.Op
	// extras counts the operands between the coordinate and the offset.
	extras int
	// clamps is set where the tiled form ends in a level clamp.
	clamps bool
}

var samplings = [...]sampling{
	ir.Sample:        {ir.SM4Sample, ir.SM4SampleClS, 0, true},
	ir.SampleBias:    {ir.SM4SampleB, ir.SM4SampleBClS, 1, true},
	ir.SampleLevel:   {ir.SM4SampleL, ir.SM4SampleLS, 1, false},
	ir.SampleGrad:    {ir.SM4SampleD, ir.SM4SampleDClS, 2, true},
	ir.SampleCmp:     {ir.SM4SampleC, ir.SM4SampleCClS, 1, true},
	ir.SampleCmpZero: {ir.SM4SampleCLZ, ir.SM4SampleCLZS, 1, false},
	ir.Gather:        {ir.SM4Gather4, ir.SM4Gather4S, 0, false},
	ir.GatherCmp:     {ir.SM4Gather4C, ir.SM4Gather4CS, 1, false},
}

// programmable are the gathers that read their offset from a register.
var programmable = [...]sampling{
	ir.Gather:    {ir.SM4Gather4PO, ir.SM4Gather4POS, 0, false},
	ir.GatherCmp: {ir.SM4Gather4POC, ir.SM4Gather4POCS, 1, false},
}

// atomics are by op and then signedness: without a result, and with one.
var atomics = [...][2]row{
	ir.AtomicAdd:         {anyInt(ir.SM4AtomicIAdd), anyInt(ir.SM4ImmAtomicIAdd)},
	ir.AtomicAnd:         {anyInt(ir.SM4AtomicAnd), anyInt(ir.SM4ImmAtomicAnd)},
	ir.AtomicOr:          {anyInt(ir.SM4AtomicOr), anyInt(ir.SM4ImmAtomicOr)},
	ir.AtomicXor:         {anyInt(ir.SM4AtomicXor), anyInt(ir.SM4ImmAtomicXor)},
	ir.AtomicMin:         {{signed: ir.SM4AtomicIMin, unsigned: ir.SM4AtomicUMin}, {signed: ir.SM4ImmAtomicIMin, unsigned: ir.SM4ImmAtomicUMin}},
	ir.AtomicMax:         {{signed: ir.SM4AtomicIMax, unsigned: ir.SM4AtomicUMax}, {signed: ir.SM4ImmAtomicIMax, unsigned: ir.SM4ImmAtomicUMax}},
	ir.AtomicExchange:    {anyInt(ir.SM4ImmAtomicExch), anyInt(ir.SM4ImmAtomicExch)},
	ir.AtomicCmpExchange: {anyInt(ir.SM4AtomicCmpStore), anyInt(ir.SM4ImmAtomicCmpExch)},
}

// access selects one resource op.
type access struct {
	*selector
	in    *ir.Instr
	attrs ir.Attrs
}

// arg returns an operand as it is. One lane is encoded as a scalar.
func (a *access) arg(i int) ir.Operand { return a.source(a.in.Arg(i), noModifiers) }

// vector returns an operand that has to be encoded with four lanes.
func (a *access) vector(i int) ir.Operand {
	o := a.arg(i)
	if o.Len() == 1 {
		return o.Splat(ir.MaxLanes)
	}
	return o
}

// view returns the resource with a lane for each of the result's, from the first on.
func (a *access) view(first int) ir.Operand {
	p := a.in.Arg(0).Path
	if p == nil {
		p = ir.Register(ir.SM4Rasterizer)
	}
	return p.Lanes((ir.FirstLanes(a.in.Type().Len()) << first).Swizzle())
}

// describedView is view for an instruction that, in shader model 5.0, repeats the declaration.
func (a *access) describedView() ir.Operand {
	view := a.view(0)
	d := a.final.views[viewKeyOf(view.Path)]
	if a.model == 50 && !view.Path.IsConst() { // of a linked object
		a.attrs.Dim, a.attrs.Returns = a.in.Attr().Dim, a.in.Attr().Returns
		return view
	}
	if d == nil || a.model != 50 {
		return view
	}
	mixed := [...]ir.SM4Return{ir.ReturnsMixed, ir.ReturnsMixed, ir.ReturnsMixed, ir.ReturnsMixed}
	switch stride := d.Arg(1); {
	case d.Attr().Dim != ir.NoDim:
		a.attrs.Dim, a.attrs.Returns = d.Attr().Dim, d.Attr().Returns
	case stride.Const != nil:
		a.attrs.Dim, a.attrs.Returns, a.attrs.Stride = ir.DimStructured, mixed, uint16(stride.Bits(0))
	default:
		a.attrs.Dim, a.attrs.Returns = ir.DimRaw, mixed
	}
	return view
}

// written returns the memory that a store writes, with the mask for its value.
func (a *access) written(lanes int) ir.Operand { return a.in.Args[0].Path.Lanes(ir.Identity(lanes)) }

func (a *access) hasStatus() bool { return len(a.in.Results) > 1 && a.uses.Of(a.in.Results[1]) > 0 }

// pick chooses between an instruction and its tiled form.
func (a *access) pick(plain, tiled ir.Op) ir.Op {
	if a.hasStatus() {
		return tiled
	}
	return plain
}

func (a *access) answersInInts() {
	if !a.in.Type().Scalar.In(ir.Floats) {
		a.attrs.InfoType = ir.InfoUint
	}
}

func (a *access) become(op ir.Op, args ...ir.Operand) {
	in := a.in
	a.rewrite(in, op, args...)
	results := op.Info().Dsts
	if op.Is(ir.WritesMemory) {
		results--
	}
	for len(in.Results) < results {
		in.Parent.Func.AddResult(in, ir.U32.X(1))
	}
	if in.Results, in.Attrs = in.Results[:results], nil; a.attrs != (ir.Attrs{}) {
		in.Attrs = &a.attrs
	}
}

func (s *selector) resource(in *ir.Instr) {
	a := &access{selector: s, in: in}
	if offset := operandFor(in, ir.OffsetRole); isImmediateOffset(offset) {
		for i := range min(offset.Len(), len(a.attrs.TexelOffset)) {
			a.attrs.TexelOffset[i] = int8(offset.Bits(i))
		}
	}
	switch op := in.Op; {
	case int(op) < len(samplings) && samplings[op].plain != ir.NoOp:
		a.sample()
	case isAtomic(op):
		a.atomic()
	case op == ir.Fetch:
		a.fetch()
	default:
		a.other()
	}
}

func (a *access) sample() {
	in, form := a.in, samplings[a.in.Op]
	args := []ir.Operand{a.vector(2)}
	if !isImmediateOffset(in.Arg(3+form.extras)) && isGather(in.Op) {
		form, args = programmable[in.Op], append(args, a.vector(3+form.extras))
	}
	view, sampler := a.describedView(), in.Args[1]
	if isGather(in.Op) {
		sampler.Swizzle = ir.Pick(in.Attr().Channel)
	} else if in.Op == ir.SampleCmp || in.Op == ir.SampleCmpZero {
		view = view.Splat(view.Len())
	}
	args = append(args, view, sampler)
	for i := range form.extras {
		if in.Op == ir.SampleGrad {
			args = append(args, a.vector(3+i))
		} else {
			args = append(args, a.arg(3+i))
		}
	}
	clamp := a.arg(4 + form.extras)
	switch {
	case !clamp.Absent() && !clamp.Is(0):
		a.become(form.tiled, append(args, clamp)...)
	case form.clamps && a.hasStatus():
		a.become(form.tiled, append(args, ir.Number(ir.F32.X(1), 0))...)
	default:
		a.become(a.pick(form.plain, form.tiled), args...)
	}
}

func (a *access) fetch() {
	in, view := a.in, a.describedView()
	switch texel, mip := in.Args[1], in.Arg(2); {
	case view.Path.File == ir.SM4UAV:
		a.become(a.pick(ir.SM4LdUAVTyped, ir.SM4LdUAVTypedS), a.vector(1), view)
	case a.final.views.isMultisampled(view.Path):
		a.become(a.pick(ir.SM4LdMS, ir.SM4LdMSS), a.vector(1), view, a.arg(2))
	case mip.Absent() || texel.Len() == ir.MaxLanes:
		a.become(a.pick(ir.SM4Ld, ir.SM4LdS), a.vector(1), view)
	default:
		address, _ := ir.Join(texel, mip) // LegalizeOperands saw to it
		n := texel.Len()
		a.become(a.pick(ir.SM4Ld, ir.SM4LdS), a.source(address.Pick(ir.Pick(0, min(1, n), min(2, n), n)), noModifiers), view)
	}
}

func (a *access) atomic() {
	in, variant := a.in, 0
	if len(in.Results) > 0 && a.uses.Of(in.Results[0]) > 0 {
		variant = 1
	}
	args := []ir.Operand{in.Args[0].Path.Whole()}
	for i := 1; i < len(in.Args); i++ {
		args = append(args, a.arg(i))
	}
	signedness := ir.U32
	if in.Args[2].Type().Scalar.In(ir.Signed) {
		signedness = ir.I32
	}
	a.become(atomics[in.Op][variant].on(signedness), args...)
}

func (a *access) other() {
	switch in := a.in; in.Op {
	case ir.Lod, ir.LodUnclamped:
		a.become(ir.SM4Lod, a.vector(2), a.view(int(in.Op-ir.Lod)), in.Args[1])
	case ir.Write:
		a.become(ir.SM4StoreUAVTyped, a.written(ir.MaxLanes), a.vector(1), a.vector(2))
	case ir.LoadRaw:
		a.become(a.pick(ir.SM4LdRaw, ir.SM4LdRawS), a.arg(1), a.describedView())
	case ir.LoadStruct:
		a.become(a.pick(ir.SM4LdStructured, ir.SM4LdStructuredS), a.arg(1), a.arg(2), a.describedView())
	case ir.StoreRaw:
		a.become(ir.SM4StoreRaw, a.written(in.Args[2].Len()), a.arg(1), a.arg(2))
	case ir.StoreStruct:
		a.become(ir.SM4StoreStructured, a.written(in.Args[3].Len()), a.arg(1), a.arg(2), a.arg(3))
	case ir.Size:
		a.answersInInts()
		a.become(ir.SM4ResInfo, a.arg(1), a.describedView())
	case ir.BufferSize:
		a.become(ir.SM4BufInfo, a.describedView())
	case ir.SampleCount:
		a.answersInInts()
		a.become(ir.SM4SampleInfo, a.view(0))
	case ir.SamplePos:
		a.become(ir.SM4SamplePos, a.view(0), a.arg(1))
	case ir.CounterInc:
		a.become(ir.SM4ImmAtomicAlloc, in.Args[0])
	case ir.CounterDec:
		a.become(ir.SM4ImmAtomicConsume, in.Args[0])
	case ir.EvalCentroid:
		a.become(ir.SM4EvalCentroid, a.arg(0))
	case ir.EvalSample:
		a.become(ir.SM4EvalSampleIndex, a.arg(0), a.arg(1))
	case ir.EvalSnapped:
		a.become(ir.SM4EvalSnapped, a.arg(0), a.vector(1))
	default:
		a.Errorf(diag.NoInstruction, in.Pos, "cannot map expression to %v instruction set", a.Unit.Target)
	}
}
