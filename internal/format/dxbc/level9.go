package dxbc

import (
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

const level9Header = 36

// encodeLevel9 writes an Aon9 chunk: five mapping tables, and then a Direct3D 9 program.
func encodeLevel9(m *sm4info.Level9, half *ir.Unit) ([]byte, error) {
	program, err := d3dbc.Write(half)
	if err != nil {
		return nil, err
	}
	var o output
	o.reserve(1, level9Header)
	here := func(count int) uint32 { return pair(uint16(count), uint16(o.size())) }

	// The samplers come first, though the header lists them fourth.
	samplers := here(len(m.Samplers))
	for _, s := range m.Samplers {
		o.data = append(o.data, s.Texture, s.Sampler, s.Target, 0)
	}
	constants := here(len(m.Constants))
	for _, c := range m.Constants {
		o.halves(c.Buffer, c.First, c.Count, c.Target)
		o.data = append(o.data, byte(c.From[0]), byte(c.From[1]), byte(c.From[2]), byte(c.From[3]))
	}
	lanes := func(list []sm4info.Level9Loop) uint32 {
		entry := here(len(list))
		for _, l := range list {
			o.halves(l.Buffer, l.Vector, l.Lane, l.Target)
		}
		return entry
	}
	bools, loops := lanes(m.Bools), lanes(m.Loops)
	runtime := here(len(m.Runtime))
	for _, r := range m.Runtime {
		o.halves(r.Kind, r.Target)
	}
	size := uint32(len(program))
	o.set(0, o.size()+size, pair(0x200, reflectedStages[half.Target.Stage]), size, o.size(), constants, loops, bools, samplers, runtime)
	return append(o.data, program...), nil
}

func level9Table[T any](in *input, header *fields, size uint32, read func(*fields) T) []T {
	count, at := header.u16(), header.u16()
	return table(in, uint32(at), uint32(count), size, read)
}

func decodeLevel9(in *input) (*sm4info.Level9, *ir.Unit) {
	h := in.record(8, level9Header-8)
	size, at := h.u32(), h.u32()
	m := &sm4info.Level9{}
	m.Constants = level9Table(in, h, 12, func(f *fields) sm4info.Level9Constants {
		c := sm4info.Level9Constants{Buffer: f.u16(), First: f.u16(), Count: f.u16(), Target: f.u16()}
		for i := range c.From {
			c.From[i] = sm4info.Level9Conversion(f.u8())
		}
		return c
	})
	lane := func(f *fields) sm4info.Level9Loop {
		return sm4info.Level9Loop{Buffer: f.u16(), Vector: f.u16(), Lane: f.u16(), Target: f.u16()}
	}
	m.Loops, m.Bools = level9Table(in, h, 8, lane), level9Table(in, h, 8, lane)
	m.Samplers = level9Table(in, h, 4, func(f *fields) sm4info.Level9Sampler {
		return sm4info.Level9Sampler{Texture: f.u8(), Sampler: f.u8(), Target: f.u8()}
	})
	m.Runtime = level9Table(in, h, 4, func(f *fields) sm4info.Level9Runtime { return sm4info.Level9Runtime{Kind: f.u16(), Target: f.u16()} })
	half, err := d3dbc.Read(in.span(at, size, 1))
	if err != nil {
		if in.err == nil {
			in.err = err
		}
		return nil, nil
	}
	half.Level9 = true
	return m, half
}
