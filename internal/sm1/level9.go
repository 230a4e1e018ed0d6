package sm1

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// level9Layout lays out the Direct3D 9 half of a level-9 shader after its SM4 half. The runtime
// copies vectors of constant buffers to c registers, pairs textures with samplers, and links the
// stages by their signatures' registers. The tables that tell it how go into the SM4 unit.
type level9Layout struct {
	*pathLowerer
	container *sm4info.Info
	tables    *sm4info.Level9
	members   map[*ir.Var]bufferMember
	// registers maps each vector that is read to its c register.
	registers map[bufferVector]int
}

// bufferMember is a uniform's place in a constant buffer.
type bufferMember struct {
	buffer   int
	variable *sm4info.Variable
}

type bufferVector struct{ buffer, vector int }

const (
	laneBytes   = 4
	vectorBytes = ir.MaxLanes * laneBytes
)

func layOutLevel9(l *pathLowerer) *level9Layout {
	x := &level9Layout{pathLowerer: l, tables: &sm4info.Level9{}, members: map[*ir.Var]bufferMember{}, registers: map[bufferVector]int{}}
	if x.container = sm4Half(l.c); x.container == nil || x.container.Reflection == nil {
		l.c.Errorf(diag.NoCode, l.c.Unit.Pos, "the Direct3D 9 half of a level-9 shader must follow its lowered SM4 half").Help("use hlsl-lower-sm4")
		return x
	}
	x.container.Level9 = x.tables
	if slices.ContainsFunc(x.container.Inputs, func(e sm4info.Element) bool { return e.SystemValue == sm4info.SystemInstanceID }) {
		l.c.Errorf(diag.InstanceID, errorPos(l.c.Unit), "level 9 has no SV_InstanceID")
	}
	if x.findMembers(); l.c.Failed() {
		return x
	}
	x.mapVectors()
	x.mapClipPlanes()
	x.mapSamplers()
	return x
}

// sm4Half returns the record of the unit that the Direct3D 9 half of a level-9 shader follows, or nil.
func sm4Half(c *pass.Context) *sm4info.Info {
	if !c.Unit.Level9 {
		return nil
	}
	if at := slices.Index(c.Module.Units, c.Unit); at > 0 {
		return sm4info.Of(c.Module.Units[at-1])
	}
	return nil
}

func (x *level9Layout) binding(name string, kind sm4info.BindingKind) (slot int, found bool) {
	for _, b := range x.container.Reflection.Bindings {
		if b.Kind == kind && isNamed(b, name) {
			return int(b.Slot), true
		}
	}
	return 0, false
}

// bufferSlot returns the binding of a buffer of the reflection. Those that share a name pair up in order.
func (x *level9Layout) bufferSlot(n int) (slot int, found bool) {
	buffers, earlier := x.container.Reflection.Buffers, 0
	for _, b := range buffers[:n] {
		if b.Name == buffers[n].Name {
			earlier++
		}
	}
	for _, b := range x.container.Reflection.Bindings {
		if b.Kind == sm4info.BindCBuffer && b.Name == buffers[n].Name {
			if earlier--; earlier < 0 {
				return int(b.Slot), true
			}
		}
	}
	return 0, false
}

// findMembers finds every uniform that is read in the SM4 half's reflection.
func (x *level9Layout) findMembers() {
	type key struct{ buffer, name string }
	index := map[key]bufferMember{}
	for n, b := range x.container.Reflection.Buffers {
		if slot, bound := x.bufferSlot(n); bound {
			for i := range b.Variables {
				index[key{b.Name, b.Variables[i].Name}] = bufferMember{slot, &b.Variables[i]}
			}
		}
	}
	for _, v := range x.c.Unit.Vars {
		if v.Storage != ir.Uniform || *x.of(v) == (demand{}) && len(v.ClipPlanes) == 0 {
			continue
		}
		member, found := index[key{bufferOf(v), v.Name}]
		if x.members[v] = member; !found || !sameMembers(v.Type, &member.variable.Type) {
			x.c.Errorf(diag.NoInstruction, v.Pos, "level 9 reads uniforms only from constant buffers, and %s is in none that is bound", v.Name)
		}
	}
}

func sameMembers(t *ir.Type, laid *sm4info.Type) bool {
	t = t.Innermost()
	return slices.EqualFunc(t.Fields, laid.Members, func(f ir.Field, m sm4info.Member) bool { return sameMembers(f.Type, &m.Type) })
}

// vectorsOf returns how many vectors of a constant buffer a type spans.
func vectorsOf(t *ir.Type, laid *sm4info.Type) int {
	switch t.Kind {
	case ir.ArrayKind, ir.MatrixKind:
		return t.Len * vectorsOf(t.Elem, laid)
	case ir.StructKind:
		if last := len(t.Fields) - 1; last >= 0 {
			return int(laid.Members[last].Offset)/vectorBytes + vectorsOf(t.Fields[last].Type, &laid.Members[last].Type)
		}
	}
	return 1
}

// locate returns a path's byte offset, with dynamic steps taken as zero.
func (x *level9Layout) locate(p *ir.Path, strides []int) (buffer, offset int) {
	member := x.members[p.Var]
	t, laid := p.Var.Type, &member.variable.Type
	offset = int(member.variable.Offset)
	for i, step := range p.Index {
		if t.Kind == ir.StructKind {
			offset += int(laid.Members[step.Offset].Offset)
			t, laid = t.Fields[step.Offset].Type, &laid.Members[step.Offset].Type
			continue
		}
		stride := vectorsOf(t.Elem, laid)
		offset += step.Offset * stride * vectorBytes
		if t = t.Elem; strides != nil {
			strides[i] = stride
		}
	}
	return member.buffer, offset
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
			tooManyConstants(x.c, x.limits, errorPos(x.c.Unit), first+count, "the uniforms that it reads")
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
	found := map[bufferVector][ir.MaxLanes]sm4info.Level9Conversion{}
	for n, b := range x.container.Reflection.Buffers {
		if slot, bound := x.bufferSlot(n); bound {
			for i := range b.Variables {
				addConversions(found, slot, int(b.Variables[i].Offset), &b.Variables[i].Type)
			}
		}
	}
	return found
}

// addConversions adds the lanes of a type at a byte offset, and returns the offset at which they end.
func addConversions(found map[bufferVector][ir.MaxLanes]sm4info.Level9Conversion, buffer, offset int, t *sm4info.Type) (end int) {
	const bufferBytes = 4096 * vectorBytes
	from := sm4info.FromFloat
	switch t.Base {
	case sm4info.Bool:
		from = sm4info.FromBool
	case sm4info.Int, sm4info.Min12Int, sm4info.Min16Int:
		from = sm4info.FromInt
	case sm4info.Uint, sm4info.Min16Uint:
		from = sm4info.FromUint
	}
	vectors, lanes := int(t.Rows), int(t.Columns)
	if t.Class == sm4info.ColumnMajor {
		vectors, lanes = lanes, vectors
	}
	for element := 0; element < max(int(t.Elements), 1) && offset < bufferBytes; element++ {
		end = offset
		for i := range t.Members {
			end = max(end, addConversions(found, buffer, offset+int(t.Members[i].Offset), &t.Members[i].Type))
		}
		for vector := 0; t.Class != sm4info.Struct && vector < vectors; vector++ {
			at := bufferVector{buffer, offset/vectorBytes + vector}
			row, first := found[at], offset%vectorBytes/laneBytes
			for lane := first; from != sm4info.FromFloat && lane < min(first+lanes, ir.MaxLanes); lane++ {
				row[lane] = from
				found[at] = row
			}
			end = offset + vector*vectorBytes + lanes*laneBytes
		}
		offset = (end + vectorBytes - 1) / vectorBytes * vectorBytes
	}
	return end
}

// mapSamplers gives each pair of a texture and a sampler a register.
func (x *level9Layout) mapSamplers() {
	for _, s := range x.samplers {
		texture := cmp.Or(s.texture, s.variable) // a combined sampler became both
		samplerSlot, samplerBound := x.binding(s.variable.Name, sm4info.BindSampler)
		textureSlot, textureBound := x.binding(texture.Name, sm4info.BindTexture)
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
