package bind

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/sm4/signature"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// level9Layout lays out the Direct3D 9 half of a level-9 shader. The runtime copies vectors of constant
// buffers to c registers, pairs textures with samplers, and links the stages by their signatures' registers.
// The SM4 back end has pinned the uniforms to their buffers and slots, and this fills the runtime's tables.
type level9Layout struct {
	*pathLowerer
	// container is the owner's record, for its signatures.
	container *sm4info.Info
	// packed gives each varying its lanes, which a row of a signature does not if several share it.
	packed *signature.Set
	tables *sm4info.Level9
	rules  *cblayout.Rules
	// registers maps each vector that is read to its c register.
	registers map[bufferVector]int
}

type bufferVector struct{ buffer, vector int }

const (
	laneBytes   = cblayout.Word
	vectorBytes = cblayout.Register
)

// level9Tables returns the tables of a level-9 half. They are nil for another unit, and until the half is pinned.
func level9Tables(u *ir.Unit) *sm4info.Level9 {
	if info := sm1info.Of(u); info != nil && u.Level9 {
		return info.Level9
	}
	return nil
}

// pinnedSlot returns the slot that a register clause gives in a set.
func pinnedSlot(pins []ir.Reservation, set string) (slot int, found bool) {
	for _, pin := range pins {
		if pin.Set == set && pin.Index != nil {
			return *pin.Index, true
		}
	}
	return 0, false
}

// bufferSlot returns the slot of the constant buffer in which a uniform is pinned.
func bufferSlot(v *ir.Var) (slot int, found bool) {
	if v.Buffer == nil || v.PackOffset == nil {
		return 0, false
	}
	return pinnedSlot(v.Buffer.Registers, "b")
}

// zeroUnbound reads zero from what the SM4 half of a level-9 shader does not bind. That half has
// integers, so it may have proved that a value cannot matter where this one could not.
func zeroUnbound(c *pass.Context, f *ir.Func) {
	if level9Tables(c.Unit) == nil {
		return
	}
	for in := range f.Body.Walk() {
		isUnbound := func(o ir.Operand) bool {
			if o.Path == nil || o.Path.Var == nil || o.Path.Var.Storage != ir.Uniform {
				return false
			}
			if in.Op == ir.Load {
				return o.Path.Var.Buffer == nil
			}
			return o.Path.Var.Registers == nil
		}
		if (in.Op == ir.Load || IsSample(in.Op)) && slices.ContainsFunc(in.Args, isUnbound) {
			in.Replace(ir.Number(in.Type(), 0))
		}
	}
	f.Renumber()
}

func layOutLevel9(l *pathLowerer) *level9Layout {
	u := l.c.Unit
	x := &level9Layout{pathLowerer: l, tables: ownRecord(u).Level9, rules: cblayout.ConstantBuffer(), registers: map[bufferVector]int{}}
	if x.tables == nil || u.Owner == nil || u.Owner.Level == ir.Paths || sm4info.Of(u.Owner) == nil {
		l.c.Errorf(diag.NoCode, u.Pos, "the Direct3D 9 half of a level-9 shader must follow its lowered SM4 half").Help("use hlsl-lower-sm4")
		return x
	}
	x.container = sm4info.Of(u.Owner)
	x.packed = signature.Build(&diag.Log{}, u, l.c.NumVars)
	if x.packed == nil {
		l.c.Errorf(diag.NoCode, u.Pos, "the two halves of a level-9 shader must declare the same inputs and outputs")
	}
	if slices.ContainsFunc(x.container.Inputs, func(e sm4info.Element) bool { return e.SystemValue == sm4info.SystemInstanceID }) {
		l.c.Errorf(diag.InstanceID, u.EntryPos(), "level 9 has no SV_InstanceID")
	}
	for _, v := range u.Vars {
		isRead := v.Storage == ir.Uniform && (*x.of(v) != (demand{}) || len(v.ClipPlanes) > 0)
		if _, bound := bufferSlot(v); isRead && !bound {
			l.c.Errorf(diag.NoInstruction, v.Pos, "level 9 reads uniforms only from constant buffers, and %s is in none that is bound", v.Name)
		}
	}
	if l.c.Failed() {
		return x
	}
	x.mapVectors()
	x.mapClipPlanes()
	x.mapSamplers()
	return x
}

// locate returns a path's buffer and byte offset, with dynamic steps taken as zero. If strides is not nil,
// it gets the vectors that each step into an array or a matrix moves by.
func (x *level9Layout) locate(p *ir.Path, strides []int) (buffer, offset int) {
	buffer, _ = bufferSlot(p.Var)
	shape, offset := x.rules.For(p.Var).Of(p.Var.Type), *p.Var.PackOffset*laneBytes
	for i, step := range p.Index {
		if strides != nil && shape.Elem != nil {
			strides[i] = shape.Stride / vectorBytes
		}
		inner, at := shape.Step(step.Offset)
		shape, offset = inner, offset+at
	}
	return buffer, offset
}

func (x *level9Layout) floats(p *ir.Path, strides []int) (register, lane int) {
	buffer, offset := x.locate(p, strides)
	return x.registers[bufferVector{buffer, offset / vectorBytes}], offset % vectorBytes / laneBytes
}

func (x *level9Layout) scalar(set sm1info.RegisterSet, place ir.Operand) int {
	table := &x.tables.Loops
	if set == sm1info.BoolSet {
		table = &x.tables.Bools
	}
	buffer, offset := x.locate(place.Path, nil)
	row := sm4info.Level9Loop{Buffer: uint16(buffer), Vector: uint16(offset / vectorBytes), Lane: uint16(offset%vectorBytes/laneBytes + place.Swizzle.At(0))}
	for _, known := range *table {
		if row.Target = known.Target; row == known {
			return int(row.Target)
		}
	}
	if row.Target = uint16(len(*table)); len(*table) == x.limits.Registers(fileOf(set)) {
		x.c.Errorf(diag.TooManyConstants, place.Path.Var.Pos, "%v has %d %s registers, which leaves none for %s",
			x.c.Unit.Target, len(*table), letterOf(set), place.Path.Var.Name)
	}
	*table = append(*table, row)
	return int(row.Target)
}

// bufferUse is what a shader reads of a constant buffer.
type bufferUse struct {
	vectors regalloc.Ranges
	// lanes holds the lanes that are read of each vector. It is nil once an index is dynamic.
	lanes map[int]ir.Mask
	// end follows the last vector that is read, also for control flow.
	end int
}

func (x *level9Layout) findUses() map[int]*bufferUse {
	uses := map[int]*bufferUse{}
	note := func(place ir.Operand) (use *bufferUse, offset int) {
		buffer, offset := x.locate(place.Path, nil)
		v := place.Path.Var
		steps, _ := v.Type.Slot(extent(place.Path) - 1)
		_, last := x.locate(v.Path(steps...), nil)
		if uses[buffer] == nil {
			uses[buffer] = &bufferUse{lanes: map[int]ir.Mask{}}
		}
		uses[buffer].end = max(uses[buffer].end, last/vectorBytes+1)
		return uses[buffer], offset
	}
	for _, use := range x.scalars {
		note(use.place)
	}
	for _, load := range x.floatLoads {
		place := load.Args[0]
		if place.Path.Var.Storage != ir.Uniform {
			continue
		}
		use, offset := note(place)
		if !place.Path.IsConst() {
			use.lanes = nil
		} else if use.lanes != nil {
			slot, _ := place.Path.Slot()
			use.vectors.Add(regalloc.RangeOf(offset/vectorBytes, 1))
			use.lanes[offset/vectorBytes] |= cmp.Or(place.Path.Var.UsedLanes(slot), place.Swizzle.Mask()) << (offset % vectorBytes / laneBytes)
		}
	}
	return uses
}

// mapVectors gives out the c registers in fxc's order: to each buffer that is indexed, from its
// start, then to the tables of literals, the position's offset, and the other vectors that are read.
func (x *level9Layout) mapVectors() {
	uses, conversions := x.findUses(), x.conversions()
	buffers := slices.Sorted(maps.Keys(uses))
	take := func(count int) int {
		first := x.constants.Take(count)
		if first+count > x.limits.FloatConsts && !x.c.Failed() {
			TooManyConstants(x.c, x.limits, x.c.Unit.EntryPos(), first+count, "the uniforms that it reads")
		}
		return first
	}
	mapRun := func(buffer int, run regalloc.Range) {
		first := take(run.End - run.First)
		for vector := run.First; vector < run.End && !x.c.Failed(); vector++ {
			at := bufferVector{buffer, vector}
			from := conversions[at]
			if read := uses[buffer].lanes[vector]; read != 0 { // fxc converts from the first lane that is read
				clear(from[:read.Swizzle().At(0)])
			}
			x.registers[at] = first + vector - run.First
			x.addMapping(at, from)
		}
	}
	for _, buffer := range buffers {
		if uses[buffer].lanes == nil {
			mapRun(buffer, regalloc.RangeOf(0, uses[buffer].end))
		}
	}
	x.placeTables()
	if x.limits.Stage == ir.Vertex {
		x.tables.Runtime = []sm4info.Level9Runtime{{Target: uint16(take(1))}}
	}
	for _, buffer := range buffers {
		for i := 0; uses[buffer].lanes != nil && i < len(uses[buffer].vectors); i++ {
			mapRun(buffer, uses[buffer].vectors[i])
		}
	}
}

func (x *level9Layout) mapClipPlanes() {
	const firstPlane = 0x1000
	var planes []sm4info.Level9Constants
	for _, v := range x.c.Unit.Vars {
		for _, plane := range v.ClipPlanes {
			if v.Storage != ir.Uniform || plane.Slot < 0 || plane.Slot >= v.Type.Slots() {
				x.c.Errorf(diag.NoCode, v.Pos, "clip plane %d is no slot of a uniform", plane.Number)
				return
			}
			steps, _ := v.Type.Slot(plane.Slot)
			buffer, offset := x.locate(v.Path(steps...), nil)
			planes = append(planes, sm4info.Level9Constants{Buffer: uint16(buffer), First: uint16(offset / vectorBytes), Count: 1, Target: uint16(firstPlane + plane.Number)})
		}
	}
	slices.SortFunc(planes, func(a, b sm4info.Level9Constants) int { return int(a.Target) - int(b.Target) })
	x.tables.Constants = append(x.tables.Constants, planes...)
}

func (x *level9Layout) addMapping(at bufferVector, from [ir.MaxLanes]sm4info.Level9Conversion) {
	if n := len(x.tables.Constants); n > 0 {
		if last := &x.tables.Constants[n-1]; int(last.Buffer) == at.buffer && int(last.First+last.Count) == at.vector && last.From == from {
			last.Count++
			return
		}
	}
	x.tables.Constants = append(x.tables.Constants, sm4info.Level9Constants{
		Buffer: uint16(at.buffer), First: uint16(at.vector), Count: 1, Target: uint16(x.registers[at]), From: from,
	})
}

// conversions returns the type of every lane of the bound buffers that is not a float.
func (x *level9Layout) conversions() map[bufferVector][ir.MaxLanes]sm4info.Level9Conversion {
	const mostVectors = 4096
	found := map[bufferVector][ir.MaxLanes]sm4info.Level9Conversion{}
	for _, v := range x.c.Unit.Vars {
		buffer, bound := bufferSlot(v)
		for slot := 0; bound && slot < min(v.Type.Slots(), mostVectors*ir.MaxLanes); slot++ {
			_, leaf := v.Type.Slot(slot)
			from := conversionOf(leaf.Vector.Scalar)
			if from == sm4info.FromFloat {
				continue
			}
			_, offset := x.rules.For(v).Slot(v.Type, slot)
			first := *v.PackOffset + offset/laneBytes
			for word := first; word < first+leaf.Vector.Len(); word++ {
				at := bufferVector{buffer, word / ir.MaxLanes}
				row := found[at]
				row[word&(ir.MaxLanes-1)] = from
				found[at] = row
			}
		}
	}
	return found
}

func conversionOf(s ir.Scalar) sm4info.Level9Conversion {
	switch s.Full() {
	case ir.Bool:
		return sm4info.FromBool
	case ir.I32:
		return sm4info.FromInt
	case ir.U32:
		return sm4info.FromUint
	}
	return sm4info.FromFloat
}

// mapSamplers gives each pair of a texture and a sampler a register.
func (x *level9Layout) mapSamplers() {
	for _, s := range x.samplers {
		texture := cmp.Or(s.texture, s.variable) // a combined sampler became both
		samplerSlot, samplerBound := pinnedSlot(s.variable.Registers, "s")
		textureSlot, textureBound := pinnedSlot(texture.Registers, "t")
		if !samplerBound || !textureBound {
			x.c.Errorf(diag.NoCode, texture.Pos, "%s or %s is not bound in the SM4 half", texture.Name, s.variable.Name)
		}
		for _, b := range s.bindings {
			element := b.textureSlot
			if s.texture == nil {
				element = b.slot
			}
			if b.offset = len(x.tables.Samplers); b.offset == x.limits.Samplers {
				x.c.Errorf(diag.TooManySamplers, b.pos, "%v has %d samplers, and each pair of a texture and a sampler takes one", x.c.Unit.Target, b.offset)
			}
			x.tables.Samplers = append(x.tables.Samplers,
				sm4info.Level9Sampler{Texture: uint8(textureSlot + element), Sampler: uint8(samplerSlot + b.slot), Target: uint8(b.offset)})
		}
	}
}
