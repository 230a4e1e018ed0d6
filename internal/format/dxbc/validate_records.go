package dxbc

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// isNamed reports whether a value of an enumeration has a meaning. The text of IR also takes plain numbers for one.
func isNamed[T interface {
	~uint8
	ir.Enum
}](x T) bool {
	return int(x) < len(x.Names())
}

// records checks what the container holds beside the code.
func (v *validator) records() {
	info := sm4info.Of(v.unit)
	v.signatures()
	if info.Reflection != nil {
		v.reflection(info.Reflection)
	}
	if info.Classes != nil {
		v.classes(info.Classes)
	}
	if v.unit.Half != nil {
		v.level9Tables(sm1info.Of(v.unit.Half).Level9)
	}
}

// Other compilers number a pixel shader's outputs, from SV_Target to SV_InnerCoverage.
const firstOutputValue, lastOutputValue = 64, 70

func (v *validator) signatures() {
	type place struct {
		stream   uint32
		register int32
	}
	for kind := range patchSignature + 1 {
		elements, taken := *kind.of(sm4info.Of(v.unit)), map[place]ir.Mask{}
		if len(elements) > 0 && !slices.Contains(signaturesOf(v.target.Stage), kind) {
			v.fail("%v has no patch constants", v.target)
		}
		for _, e := range elements {
			at := place{e.Stream, e.Register}
			v.checkName(e.Semantic)
			switch {
			case code(componentTypes[:], e.Type.Full()) == 0 || e.Type != e.Type.Full() && code(precisions[:], e.Type) == 0:
				v.fail("%s%d cannot have type %v in a signature", e.Semantic, e.Index, e.Type)
			case e.Mask == 0 || e.Mask > allLanes || e.Register < -1 || e.Register >= target.SM4Varyings ||
				e.Stream >= ir.MaxStreams:
				v.fail("%s%d needs a mask, a register below %d and a stream below %d",
					e.Semantic, e.Index, target.SM4Varyings, ir.MaxStreams)
			case !isNamed(e.SystemValue) && (e.SystemValue < firstOutputValue || e.SystemValue > lastOutputValue):
				v.fail("%s%d has the unknown system value %d", e.Semantic, e.Index, e.SystemValue)
			case e.Register >= 0 && taken[at]&e.Mask != 0:
				v.fail("%s%d overlaps another element in register %d", e.Semantic, e.Index, e.Register)
			}
			taken[at] |= e.Mask
		}
	}
}

func (v *validator) checkName(name string) {
	if name == "" || strings.ContainsRune(name, 0) {
		v.fail("the name %q is empty, or has a zero byte", name)
	}
}

func (v *validator) reflection(r *sm4info.Reflection) {
	for i := range r.Bindings {
		v.binding(&r.Bindings[i])
	}
	for _, b := range r.Buffers {
		v.checkName(b.Name)
		if !isNamed(b.Kind) {
			v.fail("buffer %q has the unknown kind %d", b.Name, b.Kind)
		}
		for i := range b.Variables {
			x := &b.Variables[i]
			v.checkName(x.Name)
			if b.Kind != sm4info.LayoutInterfaces && x.Offset != noSlot && uint64(x.Offset)+uint64(x.Size) > uint64(b.Size) {
				v.fail("%q lies past the end of buffer %q", x.Name, b.Name)
			}
			v.reflectedType(x.Name, &x.Type)
		}
	}
}

func (v *validator) binding(b *sm4info.Binding) {
	v.checkName(b.Name)
	switch {
	case !slices.Contains(reflectedDims[:], b.Dim) || b.Lanes > ir.MaxLanes:
		v.fail("binding %q has a dim or a width that reflection lacks; raw and structured buffers are dim(buffer)", b.Name)
	case !isNamed(b.Kind) || !isNamed(b.Returns):
		v.fail("binding %q has an unknown kind or return type", b.Name)
	case v.target.HasRanges():
	case b.Space != 0 || b.ID != 0:
		v.fail("binding %q has a space or an id, which need shader model 5.1", b.Name)
	case b.Slot >= v.slots(b.Kind.File()):
		v.fail("binding %q is in slot %d, but %v has %d of its kind", b.Name, b.Slot, v.target, v.slots(b.Kind.File()))
	}
}

func (v *validator) reflectedType(name string, t *sm4info.Type) {
	switch {
	case t == nil:
		return
	case !isNamed(t.Class) || !isNamed(t.Base):
		v.fail("the type of %q has an unknown class or base", name)
	case t.Class <= sm4info.ColumnMajor && max(t.Rows, t.Columns) > ir.MaxLanes:
		v.fail("the type of %q has more than %d rows or columns", name, ir.MaxLanes)
	}
	for i := range t.Members {
		v.reflectedType(t.Members[i].Name, &t.Members[i].Type)
	}
	for i := range t.Interfaces {
		v.reflectedType(name, &t.Interfaces[i])
	}
	v.reflectedType(name, t.SubType)
	v.reflectedType(name, t.Parent)
}

func (v *validator) classes(c *sm4info.Classes) {
	isUnknown := func(class uint16) bool { return int(class) >= len(c.Types) }
	var slots uint64
	for i, s := range c.Slots {
		slots += uint64(s.Count)
		if slices.ContainsFunc(s.Types, isUnknown) {
			v.fail("interface slot %d names a class beyond the %d that there are", i, len(c.Types))
		}
	}
	if slots > target.SM4InterfaceSlots {
		v.fail("there are %d interface slots; the limit is %d", slots, target.SM4InterfaceSlots)
	}
	for _, x := range c.Instances {
		if isUnknown(x.Type) {
			v.fail("instance %q names a class beyond the %d that there are", x.Name, len(c.Types))
		}
	}
}

func (v *validator) level9Tables(m *sm4info.Level9) {
	for _, c := range m.Constants {
		isUnknown := func(from sm4info.Level9Conversion) bool { return !isNamed(from) }
		if c.Buffer >= target.SM4Buffers || int(c.First)+int(c.Count) > target.SM4BufferRows || slices.ContainsFunc(c.From[:], isUnknown) {
			v.fail("the level-9 constants for c%d have a buffer, a vector or a type that does not exist", c.Target)
		}
	}
	for _, l := range slices.Concat(m.Loops, m.Bools) {
		if l.Buffer >= target.SM4Buffers || l.Vector >= target.SM4BufferRows || l.Lane >= ir.MaxLanes {
			v.fail("the level-9 loop or bool %d has a buffer, a vector or a lane that does not exist", l.Target)
		}
	}
	for _, s := range m.Samplers {
		if s.Texture >= target.SM4Resources || max(s.Sampler, s.Target) >= target.SM4Samplers {
			v.fail("the level-9 sampler %d has a slot that does not exist", s.Target)
		}
	}
}
