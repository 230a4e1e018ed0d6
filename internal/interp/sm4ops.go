package interp

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// sm4Scalars returns the types of an op's sources and result. The moves count as float.
func sm4Scalars(op ir.Op) (on, to ir.Scalar) {
	info := op.Info()
	on = cmp.Or(info.On, ir.F32)
	return on, cmp.Or(info.To, on)
}

// source reads an operand in all four lanes. A register without lanes holds one scalar.
func (x *sm4Registers) source(in *ir.Instr, o ir.Operand, s ir.Scalar) ir.Lanes {
	if o.Path != nil && o.Len() == 0 {
		o.Swizzle = ir.Pick(0)
	}
	return x.t.readWide(in, &o, s)
}

// execute runs an instruction at level registers that is no control flow.
func (x *sm4Registers) execute(in *ir.Instr) {
	dsts := in.Args[:in.Op.Info().Results()]
	results := x.evaluate(in, in.Args[len(dsts):])
	on, to := sm4Scalars(in.Op)
	traced := to
	if to == ir.F64 {
		traced = ir.U32
	}
	for i := range dsts {
		dst := &dsts[i]
		if dst.Path.File == ir.SM4Null {
			continue
		}
		result := saturate(in, results[i], to)
		if (on == ir.F64) != (to == ir.F64) { // lanes of different sizes pair up in order, not by position
			result = intoMask(splitDoubles(result, to), dst.Swizzle)
		} else {
			result = splitDoubles(result, to)
		}
		x.t.writeMasked(in, dst, result, traced)
	}
}

// intoMask moves the first lanes of a value to those of a mask.
func intoMask(value ir.Lanes, mask ir.Swizzle) ir.Lanes {
	result := value
	for i := range mask.Len() {
		result[mask.At(i)] = value[i]
	}
	return result
}

func everyLane(value ir.Lanes) ir.Lanes { return pick(value, ir.Pick(0)) }

func (x *sm4Registers) evaluate(in *ir.Instr, sources []ir.Operand) (results [2]ir.Lanes) {
	t, info := x.t, in.Op.Info()
	on, to := sm4Scalars(in.Op)
	switch {
	case in.Op.Is(ir.Derivative) && in.Op.Is(ir.PerLane):
		results[0] = t.derivative(in, info.Like, sources[0], x.source(in, sources[0], on))
	case in.Op.Computable():
		results[0] = t.compute(in.Op, on, to, ir.MaxLanes, x.arithmeticSources(in, sources, on))
	case in.Op.Is(ir.PerLane):
		results = x.twoResults(in.Op, x.arithmeticSources(in, sources, on))
	case info.Like == ir.EvalCentroid, info.Like == ir.EvalSample, info.Like == ir.EvalSnapped:
		var where ir.Lanes
		if len(sources) > 1 {
			where = x.source(in, sources[1], ir.I32)
		}
		results[0] = t.evaluateAt(info.Like, x.source(in, sources[0], ir.F32), where)
	case info.From == "":
		x.effect(in)
	default:
		results[0], results[1] = x.accessResource(in, sources), everyLane(ir.Lanes{mapped})
	}
	return results
}

func (x *sm4Registers) arithmeticSources(in *ir.Instr, sources []ir.Operand, on ir.Scalar) []ir.Lanes {
	var all [4]ir.Lanes
	for i, o := range sources {
		if i == 0 && in.Op == ir.SM4DMovC {
			all[i] = x.source(in, o, ir.I32)
		} else {
			all[i] = x.source(in, o, on)
		}
	}
	x.t.args = append(x.t.args[:0], all[:len(sources)]...)
	return x.t.args
}

// twoResults computes the arithmetic that has two destinations.
func (x *sm4Registers) twoResults(op ir.Op, args []ir.Lanes) [2]ir.Lanes {
	on, _ := sm4Scalars(op)
	do := func(op ir.Op, args ...ir.Lanes) ir.Lanes { return x.t.compute(op, on, on, ir.MaxLanes, args) }
	below := func(a, b ir.Lanes) ir.Lanes { return do(ir.Neg, do(ir.Lt, a, b)) }
	switch op {
	case ir.SM4UAddC:
		sum := do(ir.Add, args...)
		return [...]ir.Lanes{sum, below(sum, args[0])}
	case ir.SM4USubB:
		return [...]ir.Lanes{do(ir.Sub, args...), below(args[0], args[1])}
	case ir.SM4SwapC:
		return [...]ir.Lanes{do(ir.Select, args[0], args[2], args[1]), do(ir.Select, args...)}
	}
	pair := op.Info().Pair
	return [...]ir.Lanes{do(pair[0], args...), do(pair[1], args...)}
}

// effect runs an op without destinations.
func (x *sm4Registers) effect(in *ir.Instr) {
	t := x.t
	stream, _ := declared(in)
	switch in.Op {
	case ir.SM4Nop, ir.SM4DebugBreak, ir.SM4Message:
	case ir.SM4Discard:
		if x.holds(in) {
			t.discard()
		}
	case ir.SM4Sync:
		if in.Attr().GroupSync {
			t.barrier(in)
		}
	case ir.SM4Emit, ir.SM4EmitStream:
		t.emit(in, stream.index[0])
	case ir.SM4EmitThenCut, ir.SM4EmitThenCutStream:
		t.emit(in, stream.index[0])
		fallthrough
	case ir.SM4Cut, ir.SM4CutStream:
		t.cut(in, stream.index[0])
	case ir.SM4Abort:
		t.abort(in)
	default:
		if !in.Op.Is(ir.Declaration) {
			diag.Abortf(in.Pos, "%v cannot run at level %v", in.Op, x.unit.Level)
		}
	}
}

// accessResource runs an instruction as the neutral resource op that it is like.
func (x *sm4Registers) accessResource(in *ir.Instr, sources []ir.Operand) ir.Lanes {
	t, info := x.t, in.Op.Info()
	a := access{in: in, op: info.Like, scalar: info.On, coord: sources[0]}
	roles := info.Like.Info().Operands
	if i := slices.Index(roles, ir.OffsetRole); i >= 0 {
		for axis, n := range in.Attr().TexelOffset {
			a.args[i][axis] = uint64(uint32(n))
		}
	}
	var object ir.Operand
	for i, o := range sources {
		switch position := info.From[i] - '0'; roles[position] {
		case ir.ResourceRole, ir.PlaceRole:
			object = o
		case ir.SamplerRole:
			a.sampler, a.channel = x.sampler(in, t.register(in, registerOf(in, o))), o.Swizzle.At(0)
		default:
			a.args[position] = x.accessOperand(in, o, roles[position])
		}
	}
	a.resource, a.words = x.resource(in, t.register(in, registerOf(in, object))), object.Len()
	return pick(x.finishAccess(&a), object.Swizzle)
}

func (x *sm4Registers) accessOperand(in *ir.Instr, o ir.Operand, role ir.OperandRole) ir.Lanes {
	if role == ir.CoordRole || role == ir.GradientRole || role == ir.FloatRole {
		return x.source(in, o, ir.F32)
	}
	return x.source(in, o, ir.I32)
}

// finishAccess runs an access, with what its op does differently from the neutral one.
func (x *sm4Registers) finishAccess(a *access) ir.Lanes {
	t, infoType := x.t, a.in.Attr().InfoType
	if a.op == ir.Size || a.op == ir.SampleCount {
		if a.scalar = ir.F32; infoType == ir.InfoUint {
			a.scalar = ir.U32
		}
	}
	if a.in.Op == ir.SM4Ld || a.in.Op == ir.SM4LdS {
		a.args[2][0] = a.args[1][3]
	}
	value := t.access(a)
	switch {
	case a.op == ir.Lod:
		a.op = ir.LodUnclamped
		value[1] = t.access(a)[0]
	case a.op == ir.Size && infoType == ir.InfoRcpFloat:
		axes := a.resource.axes()
		inverse := t.compute(ir.Rcp, ir.F32, ir.F32, axes, []ir.Lanes{value})
		copy(value[:axes], inverse[:])
	case a.op == ir.BufferSize, a.op == ir.SampleCmp, a.op == ir.SampleCmpZero, a.in.Op.Is(ir.WritesMemory):
		return everyLane(value)
	}
	return value
}
