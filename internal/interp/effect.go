package interp

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/states"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/fxinfo"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// loadEffectParts finds what the rest of an effect says about a unit.
func (p *Program) loadEffectParts(m *ir.Module) {
	u := p.unit
	if u.Preshader != nil {
		p.preshader = diag.Must(Load(m, u.Preshader))
	}
	p.valueScalar = ir.F32
	if u.Target.Stage != ir.Expression || u.Target.IsSM1() {
		return
	}
	if m == nil || fxinfo.Of(m.Units[0]) == nil { // away from its effect, nothing says which state it is for
		p.valueScalar = ir.NoScalar
		return
	}
	table := states.For(m.Units[0].Target)
	for s := range fxinfo.Of(m.Units[0]).States {
		if number := table.Find(s.Name); s.Expression == u.Name && s.Parameter != "" {
			p.valueScalar = ir.U32
		} else if s.Expression == u.Name && number >= 0 {
			p.valueScalar = table[number].Scalar
		}
	}
}

// outputFiles pairs the outputs of an expression with the registers of a shader that they fill.
var outputFiles = [...]struct {
	semantic     string
	own, shaders ir.RegisterFile
	scalar       ir.Scalar
}{
	{fxinfo.ExpressionOutput, ir.FXLCOutput, ir.SM1Const, ir.F32},
	{"OB", ir.FXLCBoolOutput, ir.SM1BoolConst, ir.Bool},
	{"OI", ir.FXLCIntOutput, ir.SM1IntConst, ir.I32},
}

// runPreshader computes the shader's registers that depend on uniforms alone.
func (r *run) runPreshader() {
	inner := &run{Program: r.preshader, Options: Options{MaxSteps: r.MaxSteps, noise: r.noise}, seeds: r.seeds}
	inner.start()
	r.computed = map[register]ir.Lanes{}
	for _, o := range inner.result.Outputs {
		name, index := ir.SplitSemantic(o.Name)
		for _, file := range outputFiles {
			if file.semantic != name {
				continue
			}
			value := r.undefinedLanes(file.scalar)
			if file.scalar == ir.I32 {
				value = ir.Lanes{0, 0, 1} // a count from zero, in steps of one
			}
			for lane, n := range o.Values {
				if !n.IsUndefined() {
					value[lane] = ir.Encode(file.scalar, n.Float())
				}
			}
			if file.scalar == ir.Bool { // each lane of an ob register is a b register
				for lane, bits := range value[:len(o.Values)] {
					r.computed[numbered(file.shaders, ir.MaxLanes*index+lane)] = ir.Lanes{bits, bits, bits, bits}
				}
			} else {
				r.computed[numbered(file.shaders, index)] = value
			}
		}
	}
	r.result.Undefined = cmp.Or(r.result.Undefined, inner.result.Undefined)
}

// computedCell returns the value of a uniform that the preshader fills.
func (r *run) computedCell(v *ir.Var) (c cell) {
	if len(v.Registers) == 0 || v.Registers[0].Index == nil || !v.Type.IsValue() {
		diag.Abortf(v.Pos, "a computed uniform is one vector with a register")
	}
	for lane, bits := range r.computed[numbered(ir.SM1Const, *v.Registers[0].Index)] {
		c.lanes[lane] = ir.Encode(v.Type.Vector.Scalar, ir.Decode(ir.F32, bits))
	}
	return c
}

// expression runs fxlc code. Where the runtimes compute in doubles, it uses floats, as shaders do.
type expression struct {
	*run
	registers map[register]ir.Lanes
}

func (r *run) runExpression() {
	x := expression{r, map[register]ir.Lanes{}}
	inputs := &sm1Bank{run: r, constants: map[register]ir.Lanes{}, keepsTypes: !r.unit.Target.IsSM1()}
	for _, c := range sm1info.ConstantsOf(r.unit) {
		inputs.fill(c, sm1info.FloatSet)
	}
	for at, value := range inputs.constants {
		x.registers[numbered(ir.FXLCInput, at.index[0])] = value
	}
	for in := range r.unit.Entry().Body.All() {
		r.begin(in, r.marksOf(r.unit.Entry()))
		x.execute(in)
	}
	written := slices.SortedFunc(maps.Keys(x.registers), func(a, b register) int { return cmp.Compare(a.index[0], b.index[0]) })
	for _, file := range outputFiles {
		for _, at := range written {
			if value := x.registers[at]; at.file == file.own {
				values := numbers(r.valueScalar, value[:]...)
				for len(values) > 1 && values[len(values)-1].IsUndefined() {
					values = values[:len(values)-1]
				}
				r.result.Outputs = append(r.result.Outputs, Output{Name: file.semantic + strconv.Itoa(at.index[0]), Values: values})
			}
		}
	}
}

func (x *expression) execute(in *ir.Instr) {
	info := in.Op.Info()
	if in.Op < ir.FirstFXLCOp || len(in.Args) < 2 || info.Args >= 0 && len(in.Args) != 1+info.Args {
		diag.Abortf(in.Pos, "%v cannot have %d operands in an expression", in.Op, len(in.Args))
	}
	dst, sources := in.Args[0], make([]ir.Lanes, len(in.Args)-1)
	for i, o := range in.Args[1:] {
		sources[i] = x.read(in, o)
	}
	var result ir.Lanes
	switch lanes := dst.Len(); in.Op {
	case ir.FXLCDef:
		dst.Swizzle, result = ir.Identity(ir.MaxLanes), sources[0]
	case ir.FXLCDotLanes:
		halves, n := make([]ir.Lanes, 2), min(len(sources)/2, ir.MaxLanes)
		for i := range n {
			halves[0][i], halves[1][i] = sources[i][0], sources[n+i][0]
		}
		result = x.compute(ir.Dot, ir.F32, ir.F32, n, halves)
	case ir.FXLCDot:
		result = x.compute(ir.Dot, ir.F32, ir.F32, in.Args[1].Len(), sources)
	default:
		result = x.compute(in.Op, ir.F32, ir.F32, lanes, sources)
	}
	at := x.address(in, dst)
	value, ok := x.registers[at]
	if !ok {
		value = ir.Lanes{poison, poison, poison, poison}
	}
	for i := range dst.Len() {
		value[dst.Swizzle.At(i)] = result[i]
	}
	if x.registers[at] = value; x.Trace != nil && in.Op != ir.FXLCDef {
		x.Trace(in, numbers(cmp.Or(info.To, info.On, ir.F32), result[:dst.Len()]...))
	}
}

// read repeats an operand's last lane.
func (x *expression) read(in *ir.Instr, o ir.Operand) (value ir.Lanes) {
	if o.Len() == 0 {
		diag.Abortf(in.Pos, "an operand of %v has no lanes", in.Op)
	}
	for i := range value {
		if lane := min(i, o.Len()-1); o.Const == nil {
			value[i] = x.load(in, o)[o.Swizzle.At(lane)]
		} else if value[i] = o.Bits(lane); o.Const.Scalar == ir.F64 {
			value[i] = ir.Encode(ir.F32, o.Float(lane))
		}
	}
	return value
}

func (x *expression) load(in *ir.Instr, o ir.Operand) ir.Lanes {
	at := x.address(in, o)
	value, ok := x.registers[at]
	if !ok && at.file != ir.FXLCLiteral { // literal registers of zeros need no def
		return x.undefinedLanes(ir.F32)
	}
	return value
}

func (x *expression) address(in *ir.Instr, o ir.Operand) register {
	if o.Path == nil || len(o.Path.Index) != 1 {
		diag.Abortf(in.Pos, "an operand of %v is no register", in.Op)
	}
	step := o.Path.Index[0]
	if step.IsConst() {
		return numbered(o.Path.File, step.Offset)
	}
	bits := x.load(in, step.Dynamic)[step.Dynamic.Swizzle.At(0)]
	if x.unit.Target.IsSM1() {
		bits = ir.Encode(ir.I32, math.Round(ir.Decode(ir.F32, bits)))
	}
	at := numbered(o.Path.File, step.Offset+int(int32(bits)))
	if o.Path.File == ir.FXLCInput && x.inputAt(at.index[0]) != x.inputAt(step.Offset) {
		x.undefine(in, "an index of an expression is out of bounds")
	}
	return at
}

// inputAt returns which entry of the constant table has a register, or -1.
func (x *expression) inputAt(register int) int {
	return slices.IndexFunc(sm1info.ConstantsOf(x.unit), func(c sm1info.Constant) bool {
		return register >= c.Register && register < c.Register+c.Count
	})
}
