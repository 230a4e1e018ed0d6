package dxbc

import "github.com/hlslpipe/hlslpipe/ir/sm4info"

// The sizes of the records of an IFCE chunk.
const (
	classesHeader = 36
	classTypeSize = 12
	instanceSize  = 16
	slotSize      = 16
)

func slotCount(c *sm4info.Classes) (n uint32) {
	for _, s := range c.Slots {
		n += s.Count
	}
	return n
}

func encodeClasses(c *sm4info.Classes) []byte {
	var o output
	o.reserve(1, classesHeader)
	slots, types, instances := o.reserve(len(c.Slots), slotSize), o.reserve(len(c.Types), classTypeSize), o.reserve(len(c.Instances), instanceSize)
	// fxc ends the header with two words that no reader uses.
	o.set(0, uint32(len(c.Instances)), uint32(len(c.Types)), uint32(len(c.Slots)), slotCount(c), instances, types, slots,
		le.Uint32([]byte("OSGN")), pair(32, 16))
	for i, s := range c.Slots {
		ids := o.size()
		o.halves(s.Types...)
		o.set(slots+uint32(i)*slotSize, s.Count, uint32(len(s.Types)), ids, o.align())
		o.words(s.Tables...)
	}
	for i, x := range c.Instances {
		o.set(instances+uint32(i)*instanceSize, o.text(x.Name), pair(x.Type, x.Elements),
			pair(uint16(x.Buffer), uint16(x.Offset)), pair(uint16(x.Texture), uint16(x.Sampler)))
		o.align()
	}
	for i, t := range c.Types {
		o.set(types+uint32(i)*classTypeSize, o.text(t.Name), pair(t.ID, t.Stride), pair(t.Textures, t.Samplers))
		o.align()
	}
	return o.data
}

func decodeClasses(in *input) *sm4info.Classes {
	h := in.record(0, classesHeader)
	instanceCount, typeCount, slotCount, _ := h.u32(), h.u32(), h.u32(), h.u32()
	return &sm4info.Classes{
		Instances: table(in, h.u32(), instanceCount, instanceSize, func(f *fields) sm4info.ClassInstance {
			return sm4info.ClassInstance{Name: in.text(f.u32()), Type: f.u16(), Elements: f.u16(),
				Buffer: int16(f.u16()), Offset: int16(f.u16()), Texture: int16(f.u16()), Sampler: int16(f.u16())}
		}),
		Types: table(in, h.u32(), typeCount, classTypeSize, func(f *fields) sm4info.ClassType {
			return sm4info.ClassType{Name: in.text(f.u32()), ID: f.u16(), Stride: f.u16(), Textures: f.u16(), Samplers: f.u16()}
		}),
		Slots: table(in, h.u32(), slotCount, slotSize, func(f *fields) sm4info.InterfaceSlot {
			span, n := f.u32(), f.u32()
			return sm4info.InterfaceSlot{Count: span, Types: table(in, f.u32(), n, 2, (*fields).u16), Tables: table(in, f.u32(), n, 4, (*fields).u32)}
		}),
	}
}
