package fxlc

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

type lowerer struct {
	*pass.Context
	*program
	// floatsOnly is set for fxlc_2, where integers are whole floats and bools are 0 and 1.
	floatsOnly bool
	values     []vector
	// first holds the first register of each uniform and output.
	first []int
	// tables holds the registers of the constant arrays that are indexed.
	tables map[*ir.Var]int
	logOf2 vector // nil until it is needed
}

// lowerExpression takes a unit without control flow down to registers.
//
//	before                          after
//	%a = load f32 @time             fxlc.neg r0.x, c0.x
//	%b = sub f32 1.0, %a            fxlc.add oc0.x, l0.x, r0.x
//	store @value, %b
func lowerExpression(c *pass.Context, u *ir.Unit) {
	f := u.Entry()
	if u.Target.Stage != ir.Expression || f == nil {
		c.Errorf(diag.NoCode, u.Pos, "lower-expression takes the entry function of an fxlc unit, and this unit is for %v", u.Target)
		return
	}
	c.Did(nil, "lowered an expression")
	l := lowerer{
		Context: c, program: newProgram(), floatsOnly: u.Target.IsSM1(), values: make([]vector, f.NumValues()),
		first: make([]int, c.NumVars), tables: map[*ir.Var]int{},
	}
	table := l.layOut(f)
	for in := range f.Body.All() {
		if l.pos = in.Pos; !l.instruction(in) {
			c.Errorf(diag.NoInstruction, in.Pos, "cannot map expression to %v instruction set", u.Target).Help("an effect's expressions cannot %v", in.Op)
			return
		}
	}
	l.removeUnread()
	l.writeOutputsDirectly()
	l.reuseTemps()
	u.Level, u.Vars, u.Buffers, u.Container = ir.Registers, nil, nil, &sm1info.Info{Table: table}
	u.Funcs = []*ir.Func{l.function(l.floatsOnly)}
}

// layOut gives each uniform that is read its registers, up to the last that may be read.
func (l *lowerer) layOut(f *ir.Func) *sm1info.ConstantTable {
	const noPreshaderFlag = 0x100
	counts := make([]int, l.NumVars)
	for in := range f.Body.All() {
		if p := in.Arg(0).Path; in.Op == ir.Load && p.IsConst() {
			slot, _ := p.Slot()
			counts[p.Var.ID] = max(counts[p.Var.ID], min(slot+1, p.Var.Type.Slots()))
		} else if in.Op == ir.Load {
			counts[p.Var.ID] = p.Var.Type.Slots()
		}
	}
	table, next := &sm1info.ConstantTable{Creator: "hlslpipe", Flags: noPreshaderFlag}, 0
	for _, v := range l.Unit.Vars {
		if n := counts[v.ID]; v.Storage == ir.Output {
			_, l.first[v.ID] = ir.SplitSemantic(v.Semantic)
		} else if v.Storage == ir.Uniform && n > 0 && !v.Type.HasObjects() {
			table.Constants = append(table.Constants, sm1info.Constant{Name: v.Name, Set: sm1info.FloatSet, Register: next, Count: n, Type: d3dbc.TypeOf(v.Type)})
			l.first[v.ID], next = next, next+n
		}
	}
	slices.SortStableFunc(table.Constants, func(a, b sm1info.Constant) int { return strings.Compare(a.Name, b.Name) })
	return table
}

// instruction reports whether the target can do what in does.
func (l *lowerer) instruction(in *ir.Instr) bool {
	var result vector
	switch in.Op {
	case ir.Return:
		return true
	case ir.Store:
		return l.store(in.Args[0], l.operand(in.Args[1]))
	case ir.Load:
		result = l.load(in.Args[0])
	default:
		if len(in.Results) != 1 || !in.Op.Is(ir.Pure) || in.Op.Info().Form == ir.Resource {
			return false
		}
		args := make([]vector, len(in.Args))
		for i, o := range in.Args {
			args[i] = l.operand(o)
		}
		result = l.compute(in, args)
	}
	l.values[in.Results[0].ID] = result
	return result != nil
}

func (l *lowerer) operand(o ir.Operand) vector {
	v := make(vector, o.Len())
	for i := range v {
		if o.Value != nil {
			v[i] = l.values[o.Value.ID][o.Swizzle.At(i)]
		} else {
			v[i] = l.literal(o.Const.Scalar, o.Bits(i))
		}
	}
	return v
}

func (l *lowerer) literal(s ir.Scalar, bits uint64) lane {
	if l.floatsOnly {
		bits = ir.Encode(ir.F64, ir.Decode(s, bits))
	}
	return lane{bits: bits}
}

// number returns n lanes of a constant.
func (l *lowerer) number(s ir.Scalar, x float64, n int) vector {
	return slices.Repeat(vector{l.literal(s, ir.Encode(s, x))}, n)
}

func (l *lowerer) load(place ir.Operand) (v vector) {
	p := place.Path
	slot, inRange := p.Slot()
	register := lane{file: ir.FXLCInput, register: l.first[p.Var.ID] + slot, index: l.index(p)}
	switch {
	case !inRange || p.Var.Type.HasObjects() || place.Type().Scalar == ir.F64:
		return nil
	case p.Var.Storage == ir.Constant:
		register.file, register.register = ir.FXLCLiteral, l.table(p.Var)+slot
	case p.Var.Storage != ir.Uniform:
		return nil
	}
	for i := range place.Len() {
		register.lane, register.isWhole = place.Swizzle.At(i), !place.Type().Scalar.In(ir.Floats)
		v = append(v, register)
	}
	if place.Type().Scalar == ir.Bool && !l.floatsOnly { // an application may set any bits
		return l.emit(ir.FXLCINe, v, l.number(ir.U32, 0, len(v)))
	}
	return v
}

// index returns the lane that holds the registers which a path's dynamic steps add, or nil.
func (l *lowerer) index(p *ir.Path) *lane {
	add, multiply := ir.FXLCIAdd, ir.FXLCIMul
	if l.floatsOnly {
		add, multiply = ir.FXLCAdd, ir.FXLCMul
	}
	var sum vector
	t := p.Var.Type
	for _, step := range p.Index {
		if t, _ = t.Step(step.Offset); step.IsConst() {
			continue
		}
		term := l.operand(step.Dynamic)
		if t.Slots() != 1 {
			term = l.emit(multiply, term, l.number(ir.I32, float64(t.Slots()), 1))
		}
		if sum != nil {
			term = l.emit(add, sum, term)
		}
		sum = term
	}
	if sum == nil {
		return nil
	}
	if sum[0].index != nil || sum[0].file == 0 { // runtimes differ over an index that is itself indexed
		sum = l.emit(ir.FXLCMov, sum)
	}
	return &sum[0]
}

// table puts a constant array among the literals.
func (l *lowerer) table(v *ir.Var) int {
	first, ok := l.tables[v]
	if ok {
		return first
	}
	l.tables[v] = len(l.literals)
	for slot := range v.Type.Slots() {
		var register ir.Lanes
		_, leaf := v.Type.Slot(slot)
		for i := range leaf.Vector.Len() {
			register[i] = l.literal(leaf.Vector.Scalar, v.InitBits(slot, i)).bits
		}
		l.literals = append(l.literals, register)
	}
	return l.tables[v]
}

func (l *lowerer) store(place ir.Operand, value vector) bool {
	slot, inRange := place.Path.Slot()
	if place.Path.Var.Storage != ir.Output || !place.Path.IsConst() || !inRange {
		return false
	}
	dst := make(vector, len(value))
	for i := range dst {
		dst[i] = lane{file: ir.FXLCOutput, register: l.first[place.Path.Var.ID] + slot, lane: place.Swizzle.At(i)}
	}
	l.emitTo(dst, ir.FXLCMov, value)
	return true
}
