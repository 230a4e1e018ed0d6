package interp

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (x *sm1Registers) runFlat() { x.t.runStatements(x.code.main.body) }

// holds tests a condition: nothing, a bool, or two floats.
func (x *sm1Registers) holds(in *ir.Instr) bool {
	condition := in.Args
	if in.Op == ir.SM1Call || in.Op == ir.SM1CallNZ {
		condition = in.Args[1:]
	}
	switch len(condition) {
	case 0:
		return true
	case 1:
		return x.t.read(in, &condition[0], ir.Bool)[0] != 0
	}
	return x.compare(in, condition)[0] != 0
}

func (x *sm1Registers) compare(in *ir.Instr, sources []ir.Operand) ir.Lanes {
	op := in.Attr().Compare.Op()
	if op == ir.NoOp {
		diag.Abortf(in.Pos, "%v has no comparison", in.Op)
	}
	return x.t.compute(op, ir.F32, ir.Bool, ir.MaxLanes, x.t.sources(in, sources, ir.F32))
}

func (x *sm1Registers) runNested(s *statement) ir.Op {
	control, outer := x.t.read(s.Instr, &s.Args[len(s.Args)-1], ir.I32), x.counter
	x.t.enter(s.Instr)
	exit := ir.NoOp
	for trip := int32(0); trip < min(int32(control[0]), target.MaxLoopCount) && exit == ir.NoOp; trip++ {
		if s.Op == ir.SM1Loop {
			n := uint64(uint32(int32(control[1]) + trip*int32(control[2])))
			x.counter = ir.Lanes{n, n, n, n}
		}
		x.t.step(s.Instr)
		exit = x.t.runStatements(s.body)
		x.t.iterate()
	}
	x.t.leave()
	x.counter = outer
	return exit
}

func (x *sm1Registers) callee(in *ir.Instr) ir.Operand { return in.Args[0] }

func (x *sm1Registers) execute(in *ir.Instr) {
	dsts := in.Op.Info().Dsts
	result := x.evaluate(in, in.Args[dsts:])[0]
	if dsts == 0 {
		return
	}
	to, s := in.Args[0], ir.F32
	switch to.Path.File {
	case ir.SM1Predicate:
		s = ir.Bool
	case ir.SM1Address:
		if s = ir.I32; in.Op != ir.SM1MovA { // vs_1_1 rounds down
			for lane, f := range floats(result) {
				result[lane] = ir.Encode(ir.I32, math.Floor(f))
			}
		}
	}
	mask := to.Swizzle.Mask()
	if to.Len() == 0 {
		mask = ir.FirstLanes(ir.MaxLanes)
	}
	if mask &= x.enabledLanes(in); mask != 0 {
		to.Swizzle = mask.Swizzle()
		x.t.writeMasked(in, &to, saturate(in, result, ir.F32), s)
	}
}

// enabledLanes returns the lanes that an instruction's predicate lets it write.
func (x *sm1Registers) enabledLanes(in *ir.Instr) (enabled ir.Mask) {
	attrs := in.Attr()
	for lane, from := range attrs.Predicate {
		if from == 0 || (x.predicate[from.Swizzle().At(0)] != 0) != attrs.PredicateNot {
			enabled |= 1 << lane
		}
	}
	return enabled
}

func (x *sm1Registers) evaluate(in *ir.Instr, sources []ir.Operand) (results [2]ir.Lanes) {
	t, info := x.t, in.Op.Info()
	if len(sources) == 0 {
		diag.Abortf(in.Pos, "%v has no source", in.Op)
	}
	switch op := in.Op; {
	case op == ir.SM1TexKill:
		value := floats(t.read(in, &sources[0], ir.F32))
		isNegative := func(f float64) bool { return f <= -0x1p-126 } // a denormal counts as zero
		if slices.ContainsFunc(value[:max(sources[0].Len(), 1)], isNegative) && x.enabledLanes(in) != 0 {
			t.discard()
		}
	case op == ir.SM1SetP:
		results[0] = x.compare(in, sources)
	case op == ir.SM1TexLd, op == ir.SM1TexLdL, op == ir.SM1TexLdD:
		results[0] = x.sample(in, sources)
	case op >= ir.SM1M4x4 && op <= ir.SM1M3x2:
		results[0] = x.transform(in, sources)
	case op == ir.SM1ExpP && t.unit.Target.Major < 2:
		f := floats(t.read(in, &sources[0], ir.F32))[0]
		results[0] = floatLanes(float4{math.Exp2(math.Floor(f)), f - math.Floor(f), math.Exp2(f), 1})
	case op.Is(ir.Derivative) && info.Like != ir.NoOp:
		results[0] = t.derivative(in, info.Like, sources[0], t.readWide(in, &sources[0], ir.F32))
	case op.Computable():
		if info.Args < 0 { // the rest are scratch registers and fixed constants
			sources = sources[:1]
		}
		results[0] = t.compute(op, ir.F32, ir.F32, ir.MaxLanes, t.sources(in, sources, ir.F32))
	default:
		diag.Abortf(in.Pos, "running %v is not supported", in.Op)
	}
	return results
}

// transform multiplies by a matrix in consecutive registers.
func (x *sm1Registers) transform(in *ir.Instr, sources []ir.Operand) (result ir.Lanes) {
	dot, rows := ir.SM1Dp3, [...]int{4, 3, 4, 3, 2}[in.Op-ir.SM1M4x4]
	if in.Op <= ir.SM1M4x3 {
		dot = ir.SM1Dp4
	}
	row := x.t.register(in, registerOf(in, sources[1]))
	for i := range rows {
		args := []ir.Lanes{x.t.readWide(in, &sources[0], ir.F32), x.load(in, row)}
		result[i] = x.t.compute(dot, ir.F32, ir.F32, ir.MaxLanes, args)[0]
		row.index[0]++
	}
	return result
}

func (x *sm1Registers) sample(in *ir.Instr, sources []ir.Operand) (result ir.Lanes) {
	if len(sources) < 2 {
		diag.Abortf(in.Pos, "%v has no sampler", in.Op)
	}
	t := x.t
	r, coord := t.register(in, registerOf(in, sources[1])), t.readWide(in, &sources[0], ir.F32)
	a := access{in: in, op: ir.Sample, resource: x.resource(in, r), sampler: x.sampler(in, r), coord: sources[0]}
	a.args[2] = coord
	switch {
	case in.Op == ir.SM1TexLdD:
		a.op, a.args[3], a.args[4] = ir.SampleGrad, t.readWide(in, &sources[2], ir.F32), t.readWide(in, &sources[3], ir.F32)
	case in.Op == ir.SM1TexLdL:
		a.op, a.args[3][0] = ir.SampleLevel, coord[3]
	case in.Attr().Bias:
		a.op, a.args[3][0] = ir.SampleBias, coord[3]
	case in.Attr().Project:
		a.op = ir.SampleProj
	}
	return pick(t.access(&a), sources[1].Swizzle)
}
