package interp

import (
	"cmp"
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// read returns the lanes that an operand picks. s is the type that its modifiers and a register's bits have.
func (t *thread) read(in *ir.Instr, o *ir.Operand, s ir.Scalar) ir.Lanes {
	var all, picked ir.Lanes
	switch {
	case o.Value != nil:
		all = t.values[o.Value.ID]
	case o.Const != nil:
		all = o.Const.Bits
		for lane := 0; o.Const.Undef>>lane != 0; lane++ {
			if o.Const.Undef.Has(lane) {
				all[lane] = canonical(o.Const.Scalar, t.undefined(o.Const.Scalar))
			}
		}
	case o.Path == nil:
		return picked
	case o.Path.Var != nil:
		at := t.locate(in, o.Path)
		all = t.load(&at).lanes
	default:
		return modify(t.readRegister(in, o, s), o.Mod, s)
	}
	for i := range o.Len() {
		picked[i] = all[o.Swizzle.At(i)]
	}
	return modify(picked, o.Mod, s)
}

func modify(value ir.Lanes, mod ir.Modifier, s ir.Scalar) ir.Lanes {
	if mod != 0 {
		for i, bits := range value {
			value[i] = mod.Apply(s, bits)
		}
	}
	return value
}

// canonical gives a true lane all its bits, as a bool in memory need not have them.
func canonical(s ir.Scalar, bits uint64) uint64 {
	if s == ir.Bool && bits != 0 {
		return ir.True
	}
	return bits
}

// arg reads an operand of a neutral op.
func (t *thread) arg(in *ir.Instr, i int) ir.Lanes {
	if i >= len(in.Args) {
		return ir.Lanes{}
	}
	o := &in.Args[i]
	if o.Mod == 0 {
		return t.read(in, o, ir.NoScalar)
	}
	return t.read(in, o, cmp.Or(o.Type().Scalar, operandScalar(in)))
}

// operandScalar returns the type that an op computes on, which a register operand does not say.
func operandScalar(in *ir.Instr) ir.Scalar {
	form := in.Op.Info().Form
	if form == ir.Compares || form == ir.Converts {
		for _, o := range in.Args {
			if s := o.Type().Scalar; s != ir.NoScalar {
				return s
			}
		}
	} else if form != ir.Resource && len(in.Results) > 0 {
		return in.Type().Scalar
	}
	return ir.F32
}

// runBlock runs to the terminator that leaves b, which may be in a block within it.
func (t *thread) runBlock(b *ir.Block) (exit *ir.Instr) {
	for in := b.First(); in != nil; in = in.Next() {
		t.step(in)
		switch in.Op {
		case ir.Yield, ir.Break, ir.Continue, ir.Return:
			return in
		case ir.If:
			exit = t.runIf(in)
		case ir.Switch:
			exit = t.runSwitch(in)
		case ir.Loop:
			exit = t.runLoop(in)
		case ir.Call:
			t.call(in)
		default:
			t.execute(in)
		}
		if exit != nil {
			return exit
		}
		if t.Trace != nil && len(in.Results) > 0 {
			var values []Number
			for _, v := range in.Results {
				values = append(values, numbers(v.Type.Scalar, t.values[v.ID][:v.Type.Len()]...)...)
			}
			t.trace(in, values)
		}
	}
	diag.Abortf(b.Func.Pos, "a block of @%s has no terminator", b.Func.Name)
	return nil
}

func (t *thread) trace(in *ir.Instr, values []Number) {
	if t.id == 0 {
		t.Trace(in, values)
	}
}

// operands reads all operands of in before any is assigned, as loop parameters may swap.
func (t *thread) operands(in *ir.Instr, into []ir.Lanes) []ir.Lanes {
	for i := range in.Args {
		into = append(into, t.arg(in, i))
	}
	return into
}

// pass assigns the operands of from to values.
func (t *thread) pass(from *ir.Instr, to []*ir.Value) {
	var buffer [4]ir.Lanes
	for i, value := range t.operands(from, buffer[:0]) {
		t.values[to[i].ID] = value
	}
}

// finish ends an if, switch or loop whose block was left by exit, and returns exit if it goes further out.
func (t *thread) finish(in, exit *ir.Instr, own ir.Op) *ir.Instr {
	if exit.Op != own {
		return exit
	}
	t.pass(exit, in.Results)
	return nil
}

func (t *thread) runIf(in *ir.Instr) *ir.Instr {
	arm := in.Blocks[1]
	if cond := &in.Args[0]; t.read(in, cond, cond.Type().Scalar)[0] != 0 {
		arm = in.Blocks[0]
	}
	return t.finish(in, t.runBlock(arm), ir.Yield)
}

func (t *thread) runSwitch(in *ir.Instr) *ir.Instr {
	selector := uint32(t.arg(in, 0)[0])
	chosen := slices.IndexFunc(in.Blocks, func(b *ir.Block) bool { return slices.Contains(b.Cases, selector) })
	if chosen < 0 {
		chosen = slices.IndexFunc(in.Blocks, func(b *ir.Block) bool { return b.IsDefault })
	}
	return t.finish(in, t.runBlock(in.Blocks[chosen]), ir.Break)
}

func (t *thread) runLoop(in *ir.Instr) *ir.Instr {
	body := in.Blocks[0]
	t.enter(in)
	defer t.leave()
	t.pass(in, body.Params)
	for trips := 1; ; trips++ {
		exit := t.runBlock(body)
		if exit.Op != ir.Continue {
			if trips > target.MaxLoopCount && t.runsOnD3D9() && !t.endsAtKnownLength(in, exit, trips) {
				t.result.beyondD3D9 = true
			}
			return t.finish(in, exit, ir.Break)
		}
		t.pass(exit, body.Params)
		t.iterate()
		if trips == in.Attr().MaxTrips {
			for _, v := range in.Results {
				t.values[v.ID] = ir.Lanes{}
			}
			return nil
		}
	}
}

func (t *thread) call(in *ir.Instr) {
	f, caller, callerMarks := in.Callee, t.values, t.marks
	callee := make([]ir.Lanes, f.NumValues())
	for i, p := range f.Params {
		if p.Value != nil {
			callee[p.Value.ID] = t.arg(in, i)
			continue
		}
		t.refs[p.Var] = t.locate(in, in.Args[i].Path)
	}
	for _, v := range f.Locals {
		t.private[v.ID] = nil
	}
	t.values, t.marks = callee, t.marksOf(f)
	t.enter(in)
	results := t.operands(t.runBlock(f.Body), nil)
	t.leave()
	t.values, t.marks = caller, callerMarks
	for i, v := range in.Results {
		t.values[v.ID] = results[i]
	}
}

// execute runs an instruction that is no control flow.
func (t *thread) execute(in *ir.Instr) {
	var result ir.Lanes
	switch info := in.Op.Info(); {
	case info.Flags&ir.Declaration != 0:
	case in.Op == ir.Load:
		result = t.loadAs(in, &in.Args[0], in.Type().Scalar)
	case in.Op == ir.Store:
		value, s := t.arg(in, 1), in.Args[1].Type().Scalar
		if holdsFloats(in.Args[0].Path.File) && s != ir.NoScalar {
			value, s = ir.Convert.Eval(s, ir.F32, ir.MaxLanes, []ir.Lanes{value}), ir.F32
		}
		if t.noise != nil && t.blendsToSelect() && in.Parent.Owner != nil && in.Args[0].Path.Var != nil && s.In(ir.Singles) {
			t.noise.disturbBlend(value, t.arg(in, 0), &value) // the branch may become a select
		}
		t.write(in, &in.Args[0], value, s)
	case in.Op == ir.Copy:
		t.copy(in)
	case in.Op == ir.Vec:
		n := 0
		for i := range in.Args {
			part := t.read(in, &in.Args[i], in.Type().Scalar)
			n += copy(result[n:], part[:in.Args[i].Len()])
		}
	case in.Op == ir.MissingReturn:
		t.undefine(in, "a function ended without returning a value")
	case in.Op == ir.Refuse:
		t.undefine(in, "the profile lacks this code")
	case in.Op == ir.Discard:
		if cond := t.arg(in, 0); slices.Max(cond[:in.Args[0].Len()]) != 0 {
			t.discard()
		}
	case info.Form == ir.Resource:
		result = t.resourceOp(in)
	case !in.Op.IsNeutral():
		t.targetOp(in)
		return
	case info.Flags&ir.Derivative != 0:
		result = t.derivative(in, in.Op, in.Args[0], t.arg(in, 0))
	default:
		t.args = t.operands(in, t.args[:0])
		result = t.compute(in.Op, operandScalar(in), in.Type().Scalar, in.Args[0].Len(), t.args)
		if in.Op == ir.Pow && t.noise != nil {
			t.noise.disturbPower(in, t.args[0], &result)
		} else if in.Op == ir.Round && t.noise != nil && t.runsOnD3D9() && t.noise.IntN(2) == 0 {
			for lane, x := range floats(t.args[0]) { // Direct3D 9 takes halves upwards
				result[lane] = ir.Encode(ir.F32, math.Floor(x+0.5))
			}
		} else if in.Op == ir.Select && t.noise != nil && t.blendsToSelect() && in.Type().Scalar.In(ir.Singles) {
			t.noise.disturbBlend(t.args[1], t.args[2], &result)
		}
	}
	if t.noise != nil && (in.Op == ir.Load || in.Op == ir.Select) && in.Type().Scalar.In(ir.Singles) {
		t.noise.disturbChoice(&result)
	}
	for _, v := range in.Results {
		t.values[v.ID], result = result, ir.Lanes{mapped}
	}
}

func (t *thread) loadAs(in *ir.Instr, o *ir.Operand, s ir.Scalar) ir.Lanes {
	value := t.read(in, o, s)
	if holdsFloats(o.Path.File) {
		return ir.Convert.Eval(ir.F32, s, ir.MaxLanes, []ir.Lanes{value})
	}
	for lane, bits := range value {
		value[lane] = canonical(s, bits)
	}
	return value
}

// mapped is the status of an access to a tiled resource, all of whose tiles are there.
const mapped = ir.True

// targetOp runs a back end's instruction in SSA.
func (t *thread) targetOp(in *ir.Instr) {
	if t.registers == nil {
		diag.Abortf(in.Pos, "%v cannot run at level %v", in.Op, t.unit.Level)
	}
	results := t.registers.evaluate(in, in.Args)
	for i, v := range in.Results {
		t.values[v.ID] = saturate(in, results[i], v.Type.Scalar)
	}
}

func saturate(in *ir.Instr, value ir.Lanes, s ir.Scalar) ir.Lanes {
	if !in.Saturate {
		return value
	}
	if s != ir.F64 {
		s = ir.F32
	}
	return ir.Sat.Eval(s, s, ir.MaxLanes, []ir.Lanes{value})
}
