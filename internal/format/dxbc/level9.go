package dxbc

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

const level9Header = 36

// encodeLevel9 writes an Aon9 chunk: five mapping tables, and then a Direct3D 9 program.
func encodeLevel9(half *ir.Unit) []byte {
	m, program := sm1info.Of(half).Level9, diag.Must(d3dbc.Write(half))
	var o wire.Writer
	o.Reserve(1, level9Header)
	here := func(count int) uint32 { return pair(uint16(count), uint16(o.Len())) }

	// The samplers come first, though the header lists them fourth.
	samplers := here(len(m.Samplers))
	for _, s := range m.Samplers {
		o.Bytes(s.Texture, s.Sampler, s.Target, 0)
	}
	// The other records of sm4info have the fields of the chunk's rows, in order.
	table := func(count int, rows any) uint32 {
		entry := here(count)
		o.Bytes(wire.Encode(rows)...)
		return entry
	}
	constants := table(len(m.Constants), m.Constants)
	bools := table(len(m.Bools), m.Bools)
	loops := table(len(m.Loops), m.Loops)
	runtime := table(len(m.Runtime), m.Runtime)
	size := uint32(len(program))
	o.Set(0, o.Len()+size, pair(0x200, reflectedStages[half.Target.Stage]), size, o.Len(), constants, loops, bools, samplers, runtime)
	return append(o.Data, program...)
}

// level9Table reads the table that the next entry of the header points to.
func level9Table[T any](header *wire.Reader, rowSize uint32) []T {
	entry := header.Word()
	return wire.Table(header, entry>>16, entry&0xffff, rowSize, func(row *wire.Fields) T {
		return wire.Decode[T](header.Over(*row))
	})
}

func decodeLevel9(in *wire.Reader) *ir.Unit {
	h := in.At(8)
	size, at := h.Word(), h.Word()
	m := &sm4info.Level9{
		Constants: level9Table[sm4info.Level9Constants](h, 12),
		Loops:     level9Table[sm4info.Level9Loop](h, 8),
		Bools:     level9Table[sm4info.Level9Loop](h, 8),
		Samplers:  level9Table[sm4info.Level9Sampler](h, 4),
		Runtime:   level9Table[sm4info.Level9Runtime](h, 4),
	}
	half := diag.Must(d3dbc.Read(in.At(at).Take(uint64(size))))
	if half.Container == nil {
		half.Container = &sm1info.Info{}
	}
	half.Level9, sm1info.Of(half).Level9 = true, m
	return half
}
