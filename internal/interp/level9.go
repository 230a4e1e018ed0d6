package interp

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// level9 does the runtime's part for the Direct3D 9 half of a level-9 shader: it feeds it from the
// interface of the SM4 half.
type level9 struct {
	host *sm4
	*sm4info.Level9
	// inputs and outputs hold the SM4 register for each TEXCOORD index.
	inputs, outputs []int
}

func newLevel9(u *ir.Unit) *level9 {
	host, own := u.Owner, sm1info.Of(u)
	if host == nil || sm4info.Of(host) == nil || host.Entry() == nil || own == nil || own.Level9 == nil {
		diag.Abortf(u.Pos, "the Direct3D 9 half of a level-9 shader runs only after the lowered SM4 half")
	}
	l := &level9{host: newSM4(&Program{unit: host}), Level9: own.Level9}
	l.inputs, l.outputs = texCoordRegisters(sm4info.Of(host).Inputs), texCoordRegisters(sm4info.Of(host).Outputs)
	return l
}

// texCoordRegisters lists the registers of a signature but for the position, which has its own.
func texCoordRegisters(signature []sm4info.Element) (registers []int) {
	for _, e := range signature {
		if e.SystemValue != sm4info.SystemPosition && e.Register >= 0 {
			registers = append(registers, int(e.Register))
		}
	}
	slices.Sort(registers)
	return slices.Compact(registers)
}

func (l *level9) fill(b *sm1Bank) {
	host := l.host.bindBank(b.run)
	for _, c := range l.Constants {
		for i := range int(c.Count) {
			value := host.constant(register{ir.SM4ConstantBuffer, [3]int{int(c.Buffer), int(c.First) + i}})
			for lane, from := range c.From {
				s := [...]ir.Scalar{ir.F32, ir.Bool, ir.I32, ir.U32}[from%4]
				value[lane] = ir.Encode(ir.F32, ir.Decode(s, value[lane]))
			}
			b.constants[numbered(ir.SM1Const, int(c.Target)+i)] = value
		}
	}
	laneOf := func(row sm4info.Level9Loop) uint64 {
		return host.constant(register{ir.SM4ConstantBuffer, [3]int{int(row.Buffer), int(row.Vector)}})[row.Lane%ir.MaxLanes]
	}
	for _, loop := range l.Loops {
		b.constants[numbered(ir.SM1IntConst, int(loop.Target))] = ir.Lanes{laneOf(loop), 0, 1}
	}
	for _, flag := range l.Bools {
		bits := canonical(ir.Bool, laneOf(flag))
		b.constants[numbered(ir.SM1BoolConst, int(flag.Target))] = ir.Lanes{bits, bits, bits, bits}
	}
	for _, c := range l.Runtime { // no half-pixel offset
		b.constants[numbered(ir.SM1Const, int(c.Target))] = ir.Lanes{}
	}
}

func (l *level9) samplerNames(r register) (state, texture string, is1D bool) {
	for _, s := range l.Samplers {
		if int(s.Target) == r.index[0] {
			state, _ = l.host.binding(numbered(ir.SM4Sampler, int(s.Sampler)))
			texture, binding := l.host.binding(numbered(ir.SM4Resource, int(s.Texture)))
			return state, texture, binding != nil && binding.Dim == ir.Dim1D
		}
	}
	return r.name(), r.name(), false
}

// signatureLane finds the lane of the SM4 signature that a lane of a TEXCOORD stands for. A vector that
// fills the last lanes, such as yzw, is stored in reverse: wzy. A signature does not show the vectors of a
// struct or a matrix, so the source, if there is one, says how many lanes those are.
func (l *level9) signatureLane(source *Program, storage ir.Storage, sem semantic, lane int) port {
	lanes, registers := l.host.inputs, l.inputs
	if storage == ir.Output {
		lanes, registers = l.host.outputs, l.outputs
	}
	if sem.index < 0 || sem.index >= len(registers) {
		return port{}
	}
	ports := lanes[signatureKey{register: registers[sem.index]}]
	if ports == nil {
		return port{}
	}
	reversed := 0
	if source != nil && source.reversedLanes != nil {
		reversed = source.reversedLanes[stageRegister{storage, registers[sem.index]}]
	} else if ports[3].name != "" {
		reversed = (ports[3].lane + 1) % ir.MaxLanes
	}
	if first := ir.MaxLanes - reversed; lane >= first {
		lane = first + 3 - lane
	}
	return ports[lane]
}

func (l *level9) input(t *thread, sem semantic, lane int) uint64 {
	p := l.signatureLane(t.source, ir.Input, sem, lane)
	if p.name == "" {
		return t.undefined(ir.F32)
	}
	return ir.Encode(ir.F32, ir.Decode(p.scalar, t.input(p.semantic, noVertex, p.lane, p.scalar)))
}

func (l *level9) output(t *thread, sem semantic, lane int) (semantic, int) {
	switch sem.name {
	case "TEXCOORD":
		p := l.signatureLane(t.source, ir.Output, sem, lane)
		return p.semantic, p.lane
	case "POSITION":
		return semantic{nameOf(target.Position), 0}, lane
	}
	return l.host.semantic(sem.name, sem.index, ir.Output), lane
}
