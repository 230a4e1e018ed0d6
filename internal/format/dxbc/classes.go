package dxbc

import (
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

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
	var o wire.Writer
	o.Reserve(1, classesHeader)
	slots, types, instances := o.Reserve(len(c.Slots), slotSize), o.Reserve(len(c.Types), classTypeSize), o.Reserve(len(c.Instances), instanceSize)
	// fxc ends the header with two words that no reader uses.
	o.Set(0, uint32(len(c.Instances)), uint32(len(c.Types)), uint32(len(c.Slots)), slotCount(c), instances, types, slots,
		le.Uint32([]byte("OSGN")), pair(32, 16))
	for i, s := range c.Slots {
		ids := o.Bytes(wire.Encode(s.Types)...)
		o.Set(slots+uint32(i)*slotSize, s.Count, uint32(len(s.Types)), ids, o.Align())
		o.Words(s.Tables...)
	}
	for i, x := range c.Instances {
		o.Set(instances+uint32(i)*instanceSize, o.Text(x.Name), pair(x.Type, x.Elements),
			pair(uint16(x.Buffer), uint16(x.Offset)), pair(uint16(x.Texture), uint16(x.Sampler)))
		o.Align()
	}
	for i, t := range c.Types {
		o.Set(types+uint32(i)*classTypeSize, o.Text(t.Name), pair(t.ID, t.Stride), pair(t.Textures, t.Samplers))
		o.Align()
	}
	return o.Data
}

func decodeClasses(in *wire.Reader) *sm4info.Classes {
	h := in.Record(0, classesHeader)
	instanceCount, typeCount, slotCount, _ := h.Word(), h.Word(), h.Word(), h.Word()
	return &sm4info.Classes{
		Instances: wire.Table(in, h.Word(), instanceCount, instanceSize, func(f *wire.Fields) sm4info.ClassInstance {
			return sm4info.ClassInstance{Name: in.Text(f.Word()), Type: f.Half(), Elements: f.Half(),
				Buffer: int16(f.Half()), Offset: int16(f.Half()), Texture: int16(f.Half()), Sampler: int16(f.Half())}
		}),
		Types: wire.Table(in, h.Word(), typeCount, classTypeSize, func(f *wire.Fields) sm4info.ClassType {
			return sm4info.ClassType{Name: in.Text(f.Word()), ID: f.Half(), Stride: f.Half(), Textures: f.Half(), Samplers: f.Half()}
		}),
		Slots: wire.Table(in, h.Word(), slotCount, slotSize, func(f *wire.Fields) sm4info.InterfaceSlot {
			span, n := f.Word(), f.Word()
			return sm4info.InterfaceSlot{Count: span, Types: wire.Table(in, f.Word(), n, 2, (*wire.Fields).Half), Tables: wire.Table(in, f.Word(), n, 4, (*wire.Fields).Word)}
		}),
	}
}
