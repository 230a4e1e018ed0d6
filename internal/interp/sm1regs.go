package interp

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// sm1 is the interface of a Direct3D 9 program.
type sm1 struct {
	*Program
	table *sm1info.ConstantTable
	// dcls and defs are keyed by the register that they declare or define.
	dcls   map[register]*ir.Instr
	defs   map[register]ir.Lanes
	level9 *level9 // nil unless it is the half of a level-9 shader
	// semantics says what each lane of v# and o# is, where a dcl does.
	semantics map[register]*[ir.MaxLanes]semantic
}

// holdsFloats reports whether a neutral load or store converts what is in a file's registers.
func holdsFloats(f ir.RegisterFile) bool {
	switch f {
	case ir.SM1Address, ir.SM1IntConst, ir.SM1BoolConst, ir.SM1LoopCounter, ir.SM1Predicate:
		return false
	}
	return f >= ir.SM1Temp && f <= ir.SM1Predicate
}

func newSM1(p *Program) *sm1 {
	u := p.unit
	if u.Target.Stage == ir.Pixel && u.Target.Major < 2 {
		diag.Abortf(u.Pos, "running %v is not supported", u.Target)
	}
	s := &sm1{Program: p, dcls: map[register]*ir.Instr{}, defs: map[register]ir.Lanes{}, semantics: map[register]*[ir.MaxLanes]semantic{}}
	s.table = sm1info.TableOf(u)
	for in := range u.Entry().Body.All() {
		if r, ok := declared(in); ok && in.Op.Is(ir.Declaration) {
			s.declare(in, r)
		}
	}
	if u.Level9 {
		s.level9 = newLevel9(u)
	}
	return s
}

func (s *sm1) declare(in *ir.Instr, r register) {
	if in.Op != ir.SM1Dcl {
		literal := in.Args[1]
		if literal.Const == nil {
			diag.Abortf(in.Pos, "%v needs a literal", in.Op)
		}
		s.defs[r] = pick(literal.Const.Bits, literal.Swizzle)
		return
	}
	s.dcls[r] = in
	usage, names := in.Attr().Usage, ir.NoUsage.Names()
	if usage == ir.NoUsage || int(usage) >= len(names) {
		return
	}
	if s.semantics[r] == nil {
		s.semantics[r] = new([ir.MaxLanes]semantic)
	}
	for lane := range ir.MaxLanes {
		if o := in.Args[0]; o.Len() == 0 || o.Swizzle.Mask().Has(lane) {
			s.semantics[r][lane] = semantic{strings.ToUpper(names[usage]), in.Attr().UsageIndex}
		}
	}
}

// semanticOf names a lane of an input or output register. The name is empty if it has none.
func (s *sm1) semanticOf(r register, lane int) semantic {
	if lanes := s.semantics[r]; lanes != nil && r.file != ir.SM1Position && r.file != ir.SM1Face {
		return lanes[lane]
	}
	if r.file == ir.SM1Input && (s.unit.Target.Stage != ir.Pixel || s.unit.Target.Major >= 3) {
		return semantic{} // only a declaration names these
	}
	return semantic{sm1info.ImpliedSemantic(r.file), r.index[0]}
}

// sm1Bank holds the constant registers of a run.
type sm1Bank struct {
	*sm1
	run       *run
	constants map[register]ir.Lanes
	// keepsTypes leaves integers and bools in float registers as they are.
	keepsTypes bool
}

func (s *sm1) bind(r *run) bank {
	b := &sm1Bank{sm1: s, run: r, constants: map[register]ir.Lanes{}}
	if s.level9 != nil {
		s.level9.fill(b)
	} else if s.table != nil {
		for _, c := range s.table.Constants {
			if c.Set >= sm1info.BoolSet && c.Set <= sm1info.FloatSet {
				b.fill(c, c.Set)
			}
		}
	}
	maps.Copy(b.constants, r.computed)
	maps.Copy(b.constants, s.defs)
	return b
}

// fill sets the registers of one entry of the constant table, as an application would.
func (b *sm1Bank) fill(c sm1info.Constant, set sm1info.RegisterSet) {
	f := constantFiller{b, set, c.Register, c.Register + min(c.Count, mostSlots)}
	f.fillPart(b.run.uniform(c.Name), &c.Type)
}

// constantFiller has the registers of an entry that are still to be set.
type constantFiller struct {
	*sm1Bank
	set       sm1info.RegisterSet
	next, end int
}

func (f *constantFiller) fillPart(p part, t *sm1info.Type) {
	for i, size := 0, d3d9Numbers(t)/max(t.Elements, 1); i < max(t.Elements, 1) && f.next < f.end && size > 0; i++ {
		element, skip := p.element(i, size), 0
		for j := range t.Members {
			m := &t.Members[j]
			f.fillPart(element.field(m.Name, skip), &m.Type)
			skip += d3d9Numbers(&m.Type)
		}
		if t.Class < sm1info.Object {
			f.fillNumbers(element, t)
		}
	}
}

func d3d9Numbers(t *sm1info.Type) int {
	n := 0
	if t.Class < sm1info.Object {
		n = min(max(t.Rows, 0), ir.MaxLanes) * min(max(t.Columns, 0), ir.MaxLanes)
	}
	for i := range t.Members {
		n += d3d9Numbers(&t.Members[i].Type)
	}
	return min(n, mostSlots) * min(max(t.Elements, 1), mostSlots/4)
}

// d3d9Scalars has the base types that are no floats.
var d3d9Scalars = map[sm1info.Base]ir.Scalar{sm1info.Bool: ir.Bool, sm1info.Int: ir.I32}

func (f *constantFiller) fillNumbers(p part, t *sm1info.Type) {
	s := cmp.Or(d3d9Scalars[t.Base], ir.F32)
	layout := ir.MatrixOf(s, min(t.Rows, ir.MaxLanes), min(t.Columns, ir.MaxLanes), t.Class != sm1info.ColumnMatrix)
	for vector := range layout.Len {
		value := ir.Lanes{poison, poison, poison, poison} // an application may put anything in the other lanes
		for lane := range layout.Vector.Len() {
			x := p.component(layout.ComponentAt(vector, lane), s)
			if s != ir.F32 {
				x = ir.Decode(s, encode(s, x))
			}
			switch f.set {
			case sm1info.BoolSet:
				bits := ir.Encode(ir.Bool, x)
				f.put(ir.SM1BoolConst, ir.Lanes{bits, bits, bits, bits})
			case sm1info.IntSet:
				f.put(ir.SM1IntConst, ir.Lanes{ir.Encode(ir.I32, x), 0, 1}) // a count from zero, in steps of one
			default:
				if value[lane] = ir.Encode(ir.F32, x); f.keepsTypes {
					value[lane] = encode(s, x)
				}
			}
		}
		if f.set == sm1info.FloatSet {
			f.put(ir.SM1Const, value)
		}
	}
}

func (f *constantFiller) put(file ir.RegisterFile, value ir.Lanes) {
	if f.next < f.end {
		f.constants[numbered(file, f.next)] = value
		f.next++
	}
}

func numbered(file ir.RegisterFile, index int) register { return register{file, [3]int{index}} }

// name spells a register of one index, for a program without reflection.
func (r register) name() string { return r.file.Info().Name + strconv.Itoa(r.index[0]) }

func (b *sm1Bank) constant(r register) ir.Lanes {
	value, ok := b.constants[r]
	if ok {
		return value
	}
	if b.table != nil || b.level9 != nil {
		return b.run.undefinedLanes(ir.F32)
	}
	s := ir.F32
	switch r.file {
	case ir.SM1IntConst:
		s = ir.U32
	case ir.SM1BoolConst:
		s = ir.Bool
	}
	for lane := range value {
		value[lane] = encode(s, b.run.uniform(r.name()).component(lane, s))
	}
	b.constants[r] = value
	return value
}

// samplerNames returns the names of a sampler register's state and texture, and whether it is 1D.
func (b *sm1Bank) samplerNames(r register) (state, texture string, is1D bool) {
	if b.level9 != nil {
		return b.level9.samplerNames(r)
	}
	for i := 0; b.table != nil && i < len(b.table.Constants); i++ {
		c := &b.table.Constants[i]
		if element := r.index[0] - c.Register; c.Set == sm1info.SamplerSet && element >= 0 && element < c.Count {
			state, texture, separate := strings.Cut(c.Name, "+") // as fxc names the pair of a Sample call
			if state = plainName(state + "[" + strconv.Itoa(element) + "]"); !separate {
				texture = state
			}
			return state, plainName(texture), c.Type.Base == sm1info.Sampler1D || c.Type.Base == sm1info.Texture1D
		}
	}
	return r.name(), r.name(), false
}

// sm1Registers are one thread's.
type sm1Registers struct {
	*sm1Bank
	t       *thread
	temps   registerFile
	written map[register]*ir.Lanes // the outputs
	// address, counter and predicate are a0, aL and p0.
	address, counter, predicate ir.Lanes
}

func (b *sm1Bank) newRegisters(t *thread) registers {
	return &sm1Registers{
		sm1Bank: b, t: t, written: map[register]*ir.Lanes{},
		address: t.undefinedLanes(ir.I32), counter: t.undefinedLanes(ir.I32), predicate: t.undefinedLanes(ir.Bool),
	}
}

func (x *sm1Registers) load(in *ir.Instr, r register) (value ir.Lanes) {
	switch r.file {
	case ir.SM1Temp:
		return x.temps.load(x.run, r.index[0])
	case ir.SM1Const, ir.SM1IntConst, ir.SM1BoolConst:
		return x.constant(r)
	case ir.SM1LoopCounter:
		return x.counter
	case ir.SM1Input, ir.SM1Texture, ir.SM1Position, ir.SM1Face:
		for lane := range value {
			value[lane] = x.input(r, lane)
		}
		return value
	}
	return *x.writable(in, r)
}

func (x *sm1Registers) input(r register, lane int) uint64 {
	sem := x.semanticOf(r, lane)
	switch {
	case sem.name == "":
		return x.t.undefined(ir.F32)
	case x.level9 != nil:
		return x.level9.input(x.t, sem, lane)
	case r.file == ir.SM1Face:
		lane = 0
	}
	return x.t.input(sem, noVertex, lane, ir.F32)
}

func (x *sm1Registers) writable(in *ir.Instr, r register) *ir.Lanes {
	switch r.file {
	case ir.SM1Temp:
		return x.temps.at(x.run, r.index[0])
	case ir.SM1Address:
		return &x.address
	case ir.SM1Predicate:
		return &x.predicate
	}
	if r.file.Info().ReadOnly || r.file == ir.SM1LoopCounter {
		diag.Abortf(in.Pos, "%v cannot use %s like this", in.Op, r.name())
	}
	if x.written[r] == nil {
		x.written[r] = new(x.t.undefinedLanes(ir.F32))
	}
	return x.written[r]
}

func (x *sm1Registers) resource(in *ir.Instr, r register) *resource {
	dim := cmp.Or(in.Attr().Dim, ir.Dim2D)
	if dcl := x.dcls[r]; dcl != nil && in.Attr().Dim == ir.NoDim {
		dim = cmp.Or(dcl.Attr().Dim, dim)
	}
	_, name, is1D := x.samplerNames(r)
	if is1D {
		dim = ir.Dim1D
	}
	return x.run.resource(name, dim, func() shape { return shape{words: repeat(ir.F32, ir.MaxLanes)} })
}

func (x *sm1Registers) sampler(_ *ir.Instr, r register) sampler {
	name, _, _ := x.samplerNames(r)
	return x.run.sampler(name)
}

func (x *sm1Registers) outputs(int) (all []stageOutput) {
	for r, value := range x.written {
		lanes := ir.MaxLanes
		if r.file == ir.SM1OutDepth || r.file == ir.SM1OutFog || r.file == ir.SM1OutPointSize {
			lanes = 1
		}
		for lane, bits := range value[:lanes] {
			sem, at, n := x.semanticOf(r, lane), lane, Number{ir.F32, bits}
			if x.level9 != nil {
				sem, at = x.level9.output(x.t, sem, lane)
			}
			all = addOutputLane(all, sem, at, n)
		}
	}
	return all
}

// addOutputLane puts a number in a lane of the output with a semantic, unless that has no name.
func addOutputLane(all []stageOutput, sem semantic, lane int, n Number) []stageOutput {
	if sem.name == "" {
		return all
	}
	i := slices.IndexFunc(all, func(o stageOutput) bool { return o.semantic == sem })
	if i < 0 {
		i, all = len(all), append(all, stageOutput{sem, numbers(n.Scalar, poison, poison, poison, poison)})
	}
	all[i].values[lane] = n
	return all
}

func (x *sm1Registers) clearOutputs() { clear(x.written) }
