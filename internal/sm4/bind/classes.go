package bind

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// InterfaceSet is the register set to which a used interface is pinned, with its first slot.
const InterfaceSet = "f"

const noPlace = -1

// linkage is the interfaces that the application links objects to.
type linkage struct {
	// interfaces are in declaration order, and used in that of their slots.
	interfaces, used []*ir.Var
	// views gives, by link, a variable for each class that fits it.
	views map[int][]*ir.Var
	// classes are those that fit any used interface, and instances the uniforms of these.
	classes   []*ir.Type
	instances []*ir.Var
	// slots gives the first slot of each used interface.
	slots map[*ir.Var]int
	// patchOnly is set where only a hull shader's patch constant function calls through them.
	patchOnly bool
}

// collectLinks gives the interfaces their slots in the order of first use, and counts every
// object that could be linked as used.
func (b *binder) collectLinks() {
	l := &b.linkage
	l.views = map[int][]*ir.Var{}
	for _, v := range b.Unit.Vars {
		if v.Interface != "" {
			l.interfaces = append(l.interfaces, v)
		} else if v.Link != 0 {
			l.views[v.Link] = append(l.views[v.Link], v)
		}
	}
	if len(l.interfaces) == 0 {
		return
	}
	for _, f := range b.Unit.Funcs {
		for in := range f.Body.Walk() {
			if p := in.Arg(0).Path; p != nil && p.Var != nil && p.Var.Interface != "" && !slices.Contains(l.used, p.Var) {
				l.use(p.Var)
			}
		}
	}
	for _, v := range l.interfaces {
		if len(v.Used) > 0 && !slices.Contains(l.used, v) {
			l.use(v)
		}
	}
	for _, v := range b.Unit.Vars {
		inTextureBuffer := v.Buffer != nil && v.Buffer.Kind == ir.TBuffer
		if v.Storage == ir.Uniform && v.Link == 0 && !inTextureBuffer && v.Type.Slots() > 0 && l.classOf(v.Type) >= 0 {
			v.Used = []ir.SlotUse{{Count: v.Type.Slots(), Lanes: 1}}
			l.instances = append(l.instances, v)
		}
	}
}

func (l *linkage) use(v *ir.Var) {
	l.used = append(l.used, v)
	for _, view := range l.views[v.Link] {
		if l.classOf(view.Type) < 0 {
			l.classes = append(l.classes, view.Type.Innermost())
		}
	}
}

// classOf returns the number of the class that t is, or is an array of, or else -1.
func (l *linkage) classOf(t *ir.Type) int {
	t = t.Innermost()
	return slices.IndexFunc(l.classes, func(c *ir.Type) bool { return t.Kind == ir.StructKind && c.Name == t.Name })
}

// reflectClasses adds to the reflection what it says of classes and interfaces.
func (b *binder) reflectClasses() {
	r, l := sm4info.Of(b.Unit).Reflection, &b.linkage
	for i := range r.Buffers {
		for j := range r.Buffers[i].Variables {
			b.addAncestors(&r.Buffers[i].Variables[j].Type)
		}
	}
	if len(l.used) == 0 {
		return
	}
	classes, tables := &sm4info.Classes{}, uint32(0)
	for _, t := range l.classes {
		classes.Types = append(classes.Types, sm4info.ClassType{
			Name: t.Name, Stride: uint16(cblayout.RoundUp(b.packed.Of(t).Size, cblayout.Register) / cblayout.Register),
			Textures: uint16(countObjects(t, textureSet.holds)), Samplers: uint16(countObjects(t, samplerSet.holds)),
		})
	}
	for _, v := range b.instancesByBuffer() {
		classes.Instances = append(classes.Instances, b.reflectInstance(v))
	}
	l.slots = map[*ir.Var]int{}
	for _, v := range l.used {
		slot := sm4info.InterfaceSlot{Count: uint32(v.Type.Elements())}
		for _, view := range l.views[v.Link] {
			slot.Types, slot.Tables = append(slot.Types, uint16(l.classOf(view.Type))), append(slot.Tables, tables)
			tables++
		}
		classes.Slots, l.slots[v] = append(classes.Slots, slot), int(r.InterfaceSlots)
		if r.InterfaceSlots += slot.Count; r.InterfaceSlots > target.SM4InterfaceSlots {
			b.Errorf(diag.BadReservation, v.Pos, "with '%s' the shader needs %d interface slots, but %v has %d",
				v.Name, r.InterfaceSlots, b.Unit.Target, target.SM4InterfaceSlots)
		}
	}
	sm4info.Of(b.Unit).Classes = classes
	r.Buffers = slices.Insert(r.Buffers, b.buffersBeforeInterfaces(), l.reflectInterfaces())
}

// buffersBeforeInterfaces counts those that reflection lists first: $Globals and $Params, and all of a
// hull shader's control point function if that calls through no interface.
func (b *binder) buffersBeforeInterfaces() (n int) {
	for _, f := range b.buffers {
		isImplicit := f.Name == "$Globals" || f.Name == "$Params"
		isSameFunction := f.patchOnly == b.linkage.patchOnly
		if !f.claim.isExtra() && ((isImplicit && isSameFunction) || (b.linkage.patchOnly && !f.patchOnly)) {
			n++
		}
	}
	return n
}

// instancesByBuffer orders the instances as their buffers list them. Those without numbers come first.
func (b *binder) instancesByBuffer() (list []*ir.Var) {
	for _, f := range b.buffers {
		for _, m := range f.members {
			if slices.Contains(b.linkage.instances, m.Var) {
				list = append(list, m.Var)
			}
		}
	}
	inBuffer := func(v *ir.Var) bool { return slices.Contains(list, v) }
	return append(slices.DeleteFunc(slices.Clone(b.linkage.instances), inBuffer), list...)
}

func interfaceType(name string) sm4info.Type {
	return sm4info.Type{Name: name, Class: sm4info.InterfaceClass, Rows: 1}
}

// addAncestors names the base and the interfaces of each class in t, as shader model 5 does.
func (b *binder) addAncestors(t *sm4info.Type) {
	if b.model < 50 || t.Class != sm4info.Struct {
		return
	}
	for i := range t.Members {
		b.addAncestors(&t.Members[i].Type)
	}
	if len(t.Members) > 0 && t.Members[0].Name == ir.BaseField {
		t.Parent = &t.Members[0].Type
	}
	if i := slices.IndexFunc(b.Unit.Classes, func(c ir.Class) bool { return c.Name == t.Name }); i >= 0 {
		for _, implemented := range b.Unit.Classes[i].Implements {
			t.Interfaces = append(t.Interfaces, interfaceType(implemented.Name))
		}
	}
}

func (l *linkage) reflectInterfaces() sm4info.Buffer {
	d := sm4info.Buffer{Name: "$ThisPointer", Kind: sm4info.LayoutInterfaces}
	for _, v := range l.interfaces {
		pointee := interfaceType(v.Interface)
		x := sm4info.Variable{Name: v.Name, Offset: math.MaxUint32, InterfacePointer: true, InterfaceParameter: v.EntryParam, Type: sm4info.Type{
			Name: v.Interface, Class: sm4info.InterfacePointer, Base: sm4info.Interface, Rows: 1, Columns: ir.MaxLanes,
			Elements: uint16(v.Type.Len), SubType: &pointee,
		}}
		if slot, isUsed := l.slots[v]; isUsed {
			x.Offset, x.Size, x.Used = uint32(slot), uint32(v.Type.Elements()), true
		}
		d.Variables, d.Size = append(d.Variables, x), max(d.Size, x.Offset+x.Size)
	}
	d.Size = (d.Size + cblayout.Register - 1) &^ (cblayout.Register - 1) // as in fxc, an unused interface wraps it to zero
	return d
}

func (b *binder) reflectInstance(v *ir.Var) sm4info.ClassInstance {
	d := sm4info.ClassInstance{
		Name: v.Name, Type: uint16(b.linkage.classOf(v.Type)), Elements: uint16(v.Type.Elements()),
		Buffer: noPlace, Offset: noPlace, Texture: noPlace, Sampler: noPlace,
	}
	if v.EntryParam {
		d.Name = "$" + d.Name
	}
	for _, f := range b.buffers {
		if i := slices.IndexFunc(f.members, func(m member) bool { return m.Var == v }); i >= 0 {
			d.Buffer, d.Offset = int16(f.claim.slot), int16(f.members[i].Offset/cblayout.Register)
		}
	}
	if r := b.objectRange(v, textureSet); r != nil {
		d.Texture = int16(r.First)
	}
	if r := b.objectRange(v, samplerSet); r != nil {
		d.Sampler = int16(r.First)
	}
	return d
}

// pinLinks gives each used interface, and each view of it, its first slot.
func (b *binder) pinLinks() {
	for _, v := range b.linkage.used {
		slot := b.linkage.slots[v]
		v.Registers = []ir.Reservation{{Set: InterfaceSet, Index: &slot}}
		for _, view := range b.linkage.views[v.Link] {
			view.Registers = v.Registers
		}
	}
}

// ObjectOffset counts the textures, or the samplers, that come before the one that constant steps lead to in t.
func ObjectOffset(t *ir.Type, steps []ir.Index) int {
	leaf, n := (&ir.Path{Var: &ir.Var{Type: t}, Index: steps}).Type(), 0
	set, _ := setOf(leaf.Object.Kind)
	for _, x := range steps {
		n += objectsBefore(t, x.Offset, set.holds)
		t, _ = t.Step(x.Offset)
	}
	return n
}
