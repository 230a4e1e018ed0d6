package interp

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// backEnd knows the registers and ops of one bytecode format. It holds what all runs of a program share.
type backEnd interface {
	bind(*run) bank
	names() []string
}

// bank holds the registers that the threads of a run share.
type bank interface {
	newRegisters(*thread) registers
}

// registers are one thread's. Each has four lanes of 32 bits.
type registers interface {
	flatRunner
	load(in *ir.Instr, r register) ir.Lanes
	// writable returns where a register is stored, or nil if writes to it are lost.
	writable(in *ir.Instr, r register) *ir.Lanes
	resource(in *ir.Instr, r register) *resource
	sampler(in *ir.Instr, r register) sampler
	// evaluate runs a target op that is no control flow, and returns a value for each destination,
	// not yet saturated.
	evaluate(in *ir.Instr, sources []ir.Operand) [2]ir.Lanes
	// runFlat runs a unit at level registers: its entry point, or if isPatch, its patch constant phases.
	runFlat()
	outputs(stream int) []stageOutput
	clearOutputs()
}

func backEndOf(p *Program) backEnd {
	u := p.unit
	if u.Level == ir.Paths || u.Target.Stage == ir.Expression && u.Level == ir.Registers {
		return nil
	}
	for in := range p.instructions() {
		checkOperands(in, u.Level)
	}
	if u.Level == ir.Registers {
		p.code = parseFlat(u.Entry())
	}
	if u.Target.IsSM1() {
		return newSM1(p)
	}
	return newSM4(p)
}

// checkOperands checks what [ir.Verify] leaves to the validators of the formats, whose limits
// should not keep a program from running.
func checkOperands(in *ir.Instr, level ir.Level) {
	if in.Op.IsNeutral() {
		return
	}
	info := in.Op.Info()
	dsts := info.Dsts
	if level != ir.Registers && !in.Op.Is(ir.Declaration) {
		dsts -= info.Results()
	}
	if want := dsts + max(info.Args, 0); len(in.Args) < want || info.Args >= 0 && len(in.Args) > want || len(in.Results) > 2 {
		diag.Abortf(in.Pos, "%v has the wrong number of operands or results", in.Op)
	}
	for _, o := range in.Args[:dsts] {
		registerOf(in, o)
	}
}

// registerOf returns the path of an operand that has to be a register.
func registerOf(in *ir.Instr, o ir.Operand) *ir.Path {
	if o.Path == nil || o.Path.Var != nil {
		diag.Abortf(in.Pos, "%v needs a register where it has another operand", in.Op)
	}
	return o.Path
}

// declared returns the register that a declaration names first, if any.
func declared(in *ir.Instr) (r register, ok bool) {
	p := in.Arg(0).Path
	if p == nil || p.Var != nil {
		return r, false
	}
	r.file = p.File
	for i, x := range p.Index[:min(len(p.Index), len(r.index))] {
		r.index[i] = x.Offset
	}
	return r, true
}

// sources reads the operands of a computable target op.
func (t *thread) sources(in *ir.Instr, operands []ir.Operand, s ir.Scalar) []ir.Lanes {
	const mostSources = 4
	t.args = t.args[:0]
	for i := range operands[:min(len(operands), mostSources)] {
		t.args = append(t.args, t.readWide(in, &operands[i], s))
	}
	return t.args
}

// readWide is read, with the last lane of a short value or literal repeated.
func (t *thread) readWide(in *ir.Instr, o *ir.Operand, s ir.Scalar) ir.Lanes {
	value := t.read(in, o, s)
	for i := o.Len(); o.Path == nil && i > 0 && i < len(value); i++ {
		value[i] = value[i-1]
	}
	return value
}

// register is a path to a register with its indices computed.
type register struct {
	file  ir.RegisterFile
	index [3]int
}

func (t *thread) register(in *ir.Instr, p *ir.Path) register {
	r := register{file: p.File}
	if t.registers == nil || len(p.Index) > len(r.index) {
		diag.Abortf(in.Pos, "%v has a register that cannot be read", in.Op)
	}
	for i := range p.Index {
		r.index[i] = t.index(in, &p.Index[i])
	}
	return r
}

// readRegister reads without modifiers. A double takes two lanes.
func (t *thread) readRegister(in *ir.Instr, o *ir.Operand, s ir.Scalar) ir.Lanes {
	return joinDoubles(pick(t.registers.load(in, t.register(in, o.Path)), o.Swizzle), s)
}

// pick applies a register's swizzle. A short one repeats its last lane, and an empty one changes nothing.
func pick(all ir.Lanes, s ir.Swizzle) ir.Lanes {
	picked := all
	for i := 0; i < len(picked) && s.Len() > 0; i++ {
		picked[i] = all[s.At(min(i, s.Len()-1))]
	}
	return picked
}

// writeRegister stores the first lanes of value. A register without a mask takes one.
func (t *thread) writeRegister(in *ir.Instr, o *ir.Operand, value ir.Lanes, s ir.Scalar) {
	to := t.registers.writable(in, t.register(in, o.Path))
	value = splitDoubles(value, s)
	for i := 0; to != nil && i < max(o.Len(), 1); i++ {
		to[o.Swizzle.At(i)] = value[i]
	}
}

// writeMasked stores each lane of a result that a destination's mask has, as an instruction of bytecode does.
func (t *thread) writeMasked(in *ir.Instr, o *ir.Operand, result ir.Lanes, s ir.Scalar) {
	var value ir.Lanes
	for i := range max(o.Len(), 1) {
		value[i] = result[o.Swizzle.At(i)]
	}
	if t.Trace != nil {
		t.trace(in, numbers(s, value[:max(o.Len(), 1)]...))
	}
	t.writeRegister(in, o, value, ir.NoScalar)
}

// registerFile is a writable file that grows as it is used.
type registerFile []ir.Lanes

// at returns a register, or nil if no profile has so many.
func (f *registerFile) at(r *run, index int) *ir.Lanes {
	if index < 0 || index >= mostSlots {
		return nil
	}
	for len(*f) <= index {
		*f = append(*f, r.undefinedLanes(ir.NoScalar))
	}
	return &(*f)[index]
}

// load returns a register, which is undefined if it was never written.
func (f registerFile) load(r *run, index int) ir.Lanes {
	if index < 0 || index >= len(f) {
		return r.undefinedLanes(ir.NoScalar)
	}
	return f[index]
}
