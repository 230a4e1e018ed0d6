package interp

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// sm4 is the interface of a program for shader model 4 or later.
type sm4 struct {
	*Program
	reflection                *sm4info.Reflection
	inputs, outputs, perPatch map[signatureKey]*[ir.MaxLanes]port
	// declarations holds those of t#, u#, g# and x#, by their first index.
	declarations map[register]*ir.Instr
	immediates   []ir.Lanes
}

type signatureKey struct{ stream, register int }

// port is what a lane of an input or output register carries. Its name is empty if nothing.
type port struct {
	semantic
	lane   int
	scalar ir.Scalar
}

func newSM4(p *Program) *sm4 {
	info := sm4info.Of(p.unit)
	if info == nil {
		info = &sm4info.Info{}
	}
	s := &sm4{Program: p, reflection: info.Reflection, declarations: map[register]*ir.Instr{}}
	if s.reflection == nil {
		s.reflection = &sm4info.Reflection{}
	}
	s.inputs, s.outputs, s.perPatch = s.ports(info.Inputs, ir.Input), s.ports(info.Outputs, ir.Output), s.ports(info.PatchConstants, ir.Output)
	for _, f := range p.unit.Funcs {
		for in := range f.Body.All() {
			if in.Op.Is(ir.Declaration) {
				s.declare(in)
			}
		}
	}
	return s
}

func (s *sm4) ports(signature []sm4info.Element, storage ir.Storage) map[signatureKey]*[ir.MaxLanes]port {
	ports := map[signatureKey]*[ir.MaxLanes]port{}
	for _, e := range signature {
		key, lanes := signatureKey{int(e.Stream), int(e.Register)}, (e.Mask & ir.FirstLanes(ir.MaxLanes)).Swizzle()
		if ports[key] == nil {
			ports[key] = new([ir.MaxLanes]port)
		}
		for i := range lanes.Len() {
			ports[key][lanes.At(i)] = port{s.semantic(e.Semantic, int(e.Index), storage), i, e.Type.Full()}
		}
	}
	return ports
}

func (s *sm4) declare(in *ir.Instr) {
	switch in.Op {
	case ir.SM4DclImmediateConstantBuffer:
		for i, row := range in.Args {
			literalAt(in, i)
			s.immediates = append(s.immediates, splitDoubles(pick(row.Const.Bits, row.Swizzle), row.Const.Scalar))
		}
	case ir.SM4DclThreadGroup:
		s.stage.Threads = [3]int{literalAt(in, 0), literalAt(in, 1), literalAt(in, 2)}
	case ir.SM4DclMaxOut:
		s.stage.MaxVertexCount = literalAt(in, 0)
	case ir.SM4DclGSInstances:
		s.stage.Instances = literalAt(in, 0)
	case ir.SM4DclOutputControlPointCount:
		s.stage.OutputPoints = literalAt(in, 0)
	}
	if r, ok := declared(in); ok {
		r = numbered(r.file, r.index[0])
		// Each hull phase has its own x#, of which the longest stands for all.
		if old := s.declarations[r]; old == nil || in.Op == ir.SM4DclIndexableTemp && indexableLength(in) > indexableLength(old) {
			s.declarations[r] = in
		}
	}
}

func indexableLength(dcl *ir.Instr) int {
	r, _ := declared(dcl)
	return r.index[1]
}

// sm4Bank holds the buffers and objects of a run.
type sm4Bank struct {
	*sm4
	run      *run
	images   map[register][]ir.Lanes
	objects  map[register]*resource
	samplers map[register]sampler
	// instances holds the objects that interfaces are linked to, by slot.
	instances map[int]*instance
}

func (s *sm4) bind(r *run) bank { return s.bindBank(r) }

func (s *sm4) bindBank(r *run) *sm4Bank {
	return &sm4Bank{s, r, map[register][]ir.Lanes{}, map[register]*resource{}, map[register]sampler{}, map[int]*instance{}}
}

// slotOf returns the number at which the application binds a register.
func (s *sm4) slotOf(r register) int {
	if s.unit.Target.HasRanges() {
		return r.index[1]
	}
	return r.index[0]
}

// element returns which of a binding's registers r is.
func (s *sm4) element(r register, binding *sm4info.Binding) int {
	return s.slotOf(r) - int(binding.Slot)
}

// constant reads a constant buffer. One without reflection holds floats, as an array named after its register.
func (b *sm4Bank) constant(r register) (value ir.Lanes) {
	row := &r.index[1]
	if b.unit.Target.HasRanges() {
		row = &r.index[2]
	}
	n := *row
	*row = 0
	image, ok := b.images[r]
	if !ok {
		if _, binding := b.binding(r); binding != nil {
			if layout := b.layout(binding, sm4info.LayoutCBuffer); layout != nil {
				image = b.run.bufferImage(layout, b.element(r, binding))
			}
		}
		b.images[r] = image
	}
	if image != nil || n < 0 || len(b.reflection.Bindings) > 0 {
		return registerFile(image).load(b.run, n)
	}
	name, _ := b.binding(r)
	for lane := range value {
		value[lane] = ir.Encode(ir.F32, b.run.uniform(name).element(n, ir.MaxLanes).component(lane, ir.F32))
	}
	return value
}

// sm4Registers are one thread's.
type sm4Registers struct {
	*sm4Bank
	t           *thread
	temps, outs registerFile
	indexable   map[int]*registerFile
	special     map[ir.RegisterFile]*ir.Lanes // outputs with a file of their own
}

func (b *sm4Bank) newRegisters(t *thread) registers {
	return &sm4Registers{sm4Bank: b, t: t, indexable: map[int]*registerFile{}, special: map[ir.RegisterFile]*ir.Lanes{}}
}

// specialPort describes a system value that has a register file of its own.
func specialPort(s *target.System) port {
	p := port{semantic: semantic{name: nameOf(s.Value)}, scalar: ir.U32}
	if ir.F32.In(s.Type.Scalars) {
		p.scalar = ir.F32
	}
	return p
}

func (x *sm4Registers) load(in *ir.Instr, r register) (value ir.Lanes) {
	t, stage := x.t, x.unit.Target.Stage
	switch r.file {
	case ir.SM4Temp:
		return x.temps.load(x.run, r.index[0])
	case ir.SM4IndexableTemp:
		return x.indexableTemp(r.index[0]).load(x.run, r.index[1])
	case ir.SM4ConstantBuffer:
		if slot, _, ok := linkedSlot(r); ok {
			return registerFile(x.linked(in, slot).numbers).load(x.run, r.index[1])
		}
		return x.constant(r)
	case ir.SM4ImmediateBuffer:
		return registerFile(x.immediates).load(x.run, r.index[0])
	case ir.SM4Input, ir.SM4InputPoint:
		if r.file == ir.SM4InputPoint || stage == ir.Geometry || stage == ir.Hull {
			return x.loadPorts(x.inputs, r.index[1], r.index[0], t.input)
		}
		return x.loadPorts(x.inputs, r.index[0], noVertex, t.input)
	case ir.SM4OutputPoint:
		return x.loadPorts(x.sm4.outputs, r.index[1], r.index[0], t.controlPoint)
	case ir.SM4Output, ir.SM4PatchConstant:
		if r.file == ir.SM4PatchConstant && stage == ir.Domain {
			return x.loadPorts(x.perPatch, r.index[0], noVertex, t.input)
		}
		return x.outs.load(x.run, r.index[0])
	case ir.SM4ForkInstanceID, ir.SM4JoinInstanceID:
		return everyLane(ir.Lanes{uint64(t.instance)})
	case ir.SM4This:
		return this(r.index[0])
	case ir.SM4Interface:
		return everyLane(ir.Lanes{uint64(x.linkedClass(r.index[0] + r.index[1]))})
	case ir.SM4CycleCounter:
		return t.undefinedLanes(ir.U32)
	}
	if !r.file.Info().ReadOnly {
		if stored := x.writable(in, r); stored != nil {
			return *stored
		}
	}
	system := target.SystemIn(r.file)
	if system == nil {
		diag.Abortf(in.Pos, "%v cannot read %s", in.Op, r.file.Info().Name)
	}
	p := specialPort(system)
	for lane := range value {
		value[lane] = t.input(p.semantic, noVertex, lane, p.scalar)
	}
	return value
}

func (x *sm4Registers) loadPorts(signature map[signatureKey]*[ir.MaxLanes]port, index, vertex int,
	read func(sem semantic, vertex, lane int, s ir.Scalar) uint64,
) ir.Lanes {
	value, ports := x.t.undefinedLanes(ir.NoScalar), signature[signatureKey{register: index}]
	for lane := 0; ports != nil && lane < len(ports); lane++ {
		if p := &ports[lane]; p.name != "" {
			value[lane] = read(p.semantic, vertex, p.lane, p.scalar)
		}
	}
	return value
}

func (x *sm4Registers) indexableTemp(n int) *registerFile {
	if x.indexable[n] == nil {
		x.indexable[n] = new(registerFile)
	}
	return x.indexable[n]
}

func (x *sm4Registers) writable(in *ir.Instr, r register) (stored *ir.Lanes) {
	switch r.file {
	case ir.SM4Null:
		return nil
	case ir.SM4Temp:
		stored = x.temps.at(x.run, r.index[0])
	case ir.SM4Output:
		stored = x.outs.at(x.run, r.index[0])
	case ir.SM4IndexableTemp:
		if dcl := x.declarations[numbered(r.file, r.index[0])]; dcl == nil || r.index[1] < indexableLength(dcl) {
			stored = x.indexableTemp(r.index[0]).at(x.run, r.index[1])
		}
	case ir.SM4Depth, ir.SM4DepthGE, ir.SM4DepthLE, ir.SM4OutputCoverage, ir.SM4StencilRef:
		if x.special[r.file] == nil {
			x.special[r.file] = new(x.t.undefinedLanes(ir.NoScalar))
		}
		stored = x.special[r.file]
	default:
		diag.Abortf(in.Pos, "%v cannot use %s like this", in.Op, r.file.Info().Name)
	}
	if stored == nil {
		x.t.undefine(in, "the store is out of range")
	}
	return stored
}

func (x *sm4Registers) resource(in *ir.Instr, r register) *resource {
	if r.file == ir.SM4Rasterizer {
		return nil
	}
	if o := x.linkedObject(in, r); o != nil {
		return x.run.resourceOf(o, ir.NoDim)
	}
	if x.objects[r] == nil {
		name, binding := x.binding(r)
		if binding != nil {
			x.objects[r] = x.reflectedResource(name, binding, x.element(r, binding))
		} else if r.file == ir.SM4Shared {
			x.objects[r] = x.declaredResource(":"+r.name(), r, in)
		} else {
			x.objects[r] = x.declaredResource(name, r, in)
		}
	}
	return x.objects[r]
}

func (x *sm4Registers) sampler(in *ir.Instr, r register) sampler {
	if o := x.linkedObject(in, r); o != nil {
		return x.run.sampler(o.name)
	}
	state, ok := x.samplers[r]
	if !ok {
		name, _ := x.binding(r)
		state = x.run.sampler(name)
		x.samplers[r] = state
	}
	return state
}

func (x *sm4Registers) outputs(stream int) (all []stageOutput) {
	signature := x.sm4.outputs
	if x.t.isPatch {
		signature = x.perPatch
	}
	for index, value := range x.outs {
		ports := signature[signatureKey{stream, index}]
		for lane := 0; ports != nil && lane < len(ports); lane++ {
			all = addOutputLane(all, ports[lane].semantic, ports[lane].lane, Number{ports[lane].scalar, value[lane]})
		}
	}
	for file, value := range x.special {
		p := specialPort(target.SystemIn(file))
		all = addOutputLane(all, p.semantic, 0, Number{p.scalar, value[0]})
	}
	return all
}

func (x *sm4Registers) clearOutputs() { x.outs = x.outs[:0] }

// passThrough is the control point phase of a hull shader that has none.
func (x *sm4Registers) passThrough() {
	for key := range x.inputs {
		if stored := x.outs.at(x.run, key.register); stored != nil {
			*stored = x.loadPorts(x.inputs, key.register, x.t.id, x.t.input)
		}
	}
}
