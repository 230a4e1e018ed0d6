package dxbc

import (
	"cmp"
	"math"

	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// reflectionLayout has the sizes of the records of an RDEF chunk, in the order of its header.
type reflectionLayout struct {
	revision                                            uint32 // zero below shader model 5
	header, buffer, binding, variable, typeSize, member uint32
}

func reflectionLayoutOf(t ir.Target) reflectionLayout {
	switch {
	case t.HasRanges():
		return reflectionLayout{0x25441313, 60, 24, 40, 40, 36, 12}
	case t.Major >= 5:
		return reflectionLayout{le.Uint32([]byte("RD11")), 60, 24, 32, 40, 36, 12}
	}
	return reflectionLayout{0, 28, 24, 32, 24, 16, 12}
}

var (
	reflectedStages = [...]uint16{ir.Vertex: 0xfffe, ir.Pixel: 0xffff, ir.Geometry: 0x4753, ir.Hull: 0x4853, ir.Domain: 0x4453, ir.Compute: 0x4353}
	reflectedDims   = [...]ir.Dim{ir.NoDim, ir.DimBuffer, ir.Dim1D, ir.Dim1DArray, ir.Dim2D, ir.Dim2DArray,
		ir.Dim2DMS, ir.Dim2DMSArray, ir.Dim3D, ir.DimCube, ir.DimCubeArray}
)

const (
	noSlot       = math.MaxUint32
	maxTypeDepth = 128
)

func bindingFlags(b *bitfields, x *sm4info.Binding) {
	extra := max(x.Lanes, 1) - 1
	b.flags(0, &x.UserPacked, &x.Comparison)
	field(b, 2, 2, &extra)
	b.flags(4, &x.Unused)
	if b.reading && (extra > 0 || x.Returns != 0 && x.Returns != ir.ReturnsMixed) {
		x.Lanes = extra + 1
	}
}

func variableFlags(v *sm4info.Variable) []*bool {
	return []*bool{&v.UserPacked, &v.Used, &v.InterfacePointer, &v.InterfaceParameter}
}

// reflectionWriter lays a chunk out as fxc does: each table, then what its rows point to, with
// equal strings, types and default values stored once.
type reflectionWriter struct {
	wire.Writer
	reflectionLayout
}

func encodeReflection(r *sm4info.Reflection, t ir.Target) []byte {
	w := reflectionWriter{reflectionLayout: reflectionLayoutOf(t)}
	w.Reserve(1, w.header)
	bindings := w.Reserve(len(r.Bindings), w.binding)
	for i, b := range r.Bindings {
		var flags bitfields
		bindingFlags(&flags, &b)
		w.row(bindings, i, w.binding, w.Text(b.Name), uint32(b.Kind), uint32(b.Returns), code(reflectedDims[:], b.Dim),
			uint32(b.Samples), b.Slot, b.Count, flags.word, b.Space, b.ID)
	}
	var buffers uint32
	if len(r.Buffers) > 0 {
		buffers = w.Reserve(len(r.Buffers), w.buffer)
	}
	for i, b := range r.Buffers {
		w.row(buffers, i, w.buffer, w.Text(b.Name), uint32(len(b.Variables)), w.variables(b.Variables), b.Size, packFlags(&b.UserPacked), uint32(b.Kind))
	}
	w.row(0, 0, w.header, uint32(len(r.Buffers)), buffers, uint32(len(r.Bindings)), bindings,
		pair(uint16(t.Major)<<8|uint16(t.Minor), reflectedStages[t.Stage]), r.Flags, w.Text(r.Creator),
		w.revision, w.header, w.buffer, w.binding, w.variable, w.typeSize, w.member, r.InterfaceSlots)
	w.Align()
	return w.Data
}

// row fills a row of a table with as many of the words as this layout has.
func (w *reflectionWriter) row(table uint32, i int, size uint32, words ...uint32) {
	w.Set(table+uint32(i)*size, words[:size/4]...)
}

func (w *reflectionWriter) variables(variables []sm4info.Variable) uint32 {
	table := w.Reserve(len(variables), w.variable)
	for i := range variables {
		v := &variables[i]
		name, t, value := w.Text(v.Name), w.typeOffset(&v.Type), uint32(0)
		if len(v.Default) > 0 {
			value = w.Share(wire.Encode(v.Default), 0)
		}
		textures, samplers := orNoSlots(v.Textures), orNoSlots(v.Samplers)
		w.row(table, i, w.variable, name, v.Offset, v.Size, packFlags(variableFlags(v)...), t, value,
			textures.First, textures.Count, samplers.First, samplers.Count)
	}
	return table
}

func orNoSlots(r *sm4info.Range) sm4info.Range {
	return *cmp.Or(r, &sm4info.Range{First: noSlot})
}

func (w *reflectionWriter) typeOffset(t *sm4info.Type) uint32 {
	if t == nil {
		return 0
	}
	var name, sub, parent, interfaces, members uint32
	if w.revision != 0 {
		if t.Name != "" {
			name = w.Text(t.Name)
		}
		sub, parent = w.typeOffset(t.SubType), w.typeOffset(t.Parent)
		var list []uint32
		for i := range t.Interfaces {
			list = append(list, w.typeOffset(&t.Interfaces[i]))
		}
		if len(list) > 0 {
			interfaces = w.Share(wire.Encode(list), 0)
		}
	}
	var rows []uint32
	for i := range t.Members {
		m := &t.Members[i]
		rows = append(rows, w.Text(m.Name), w.typeOffset(&m.Type), m.Offset)
	}
	if len(rows) > 0 || t.Class == sm4info.InterfaceClass || t.Class == sm4info.Struct {
		members = w.Share(wire.Encode(rows), 0)
	}
	record := []uint32{
		pair(uint16(t.Class), uint16(t.Base)), pair(t.Rows, t.Columns), pair(t.Elements, uint16(len(t.Members))),
		members, sub, parent, uint32(len(t.Interfaces)), interfaces, name,
	}
	return w.Share(wire.Encode(record)[:w.typeSize], t.Copy)
}

type reflectionReader struct {
	*wire.Reader
	reflectionLayout
	// copies counts the offsets at which each type record was seen, and copyAt numbers them.
	copies map[string]int
	copyAt map[uint32]int
}

func decodeReflection(in *wire.Reader, t ir.Target) *sm4info.Reflection {
	r := reflectionReader{in, reflectionLayoutOf(t), map[string]int{}, map[uint32]int{}}
	h := in.Record(0, r.header)
	bufferCount, buffers, bindingCount, bindings, _ := h.Word(), h.Word(), h.Word(), h.Word(), h.Word()
	result := &sm4info.Reflection{Flags: h.Word(), Creator: in.Text(h.Word())}
	if r.revision != 0 {
		result.InterfaceSlots = in.Record(r.header-4, 4).Word()
	}
	result.Bindings = wire.Table(in, bindings, bindingCount, r.binding, r.readBinding)
	result.Buffers = wire.Table(in, buffers, bufferCount, r.buffer, r.readBuffer)
	return result
}

func (r reflectionReader) readBinding(f *wire.Fields) sm4info.Binding {
	b := sm4info.Binding{Name: r.Text(f.Word()), Kind: sm4info.BindingKind(f.Word()), Returns: ir.SM4Return(f.Word()),
		Dim: meaning(reflectedDims[:], f.Word()), Samples: int32(f.Word()), Slot: f.Word(), Count: f.Word()}
	bindingFlags(&bitfields{f.Word(), true}, &b)
	b.Space, b.ID = f.Word(), f.Word()
	return b
}

func (r reflectionReader) readBuffer(f *wire.Fields) sm4info.Buffer {
	name, count, at := r.Text(f.Word()), f.Word(), f.Word()
	return sm4info.Buffer{Name: name, Size: f.Word(), UserPacked: f.Word()&1 != 0, Kind: sm4info.BufferKind(f.Word()),
		Variables: wire.Table(r.Reader, at, count, r.variable, r.readVariable)}
}

func (r reflectionReader) readVariable(f *wire.Fields) sm4info.Variable {
	v := sm4info.Variable{Name: r.Text(f.Word()), Offset: f.Word(), Size: f.Word()}
	unpackFlags(f.Word(), variableFlags(&v)...)
	v.Type = r.readType(f.Word(), 0)
	if at := f.Word(); at != 0 {
		v.Default = wire.Table(r.Reader, at, v.Size/4, 4, (*wire.Fields).Word)
	}
	for _, slots := range [...]**sm4info.Range{&v.Textures, &v.Samplers} {
		if x := (sm4info.Range{First: f.Word(), Count: f.Word()}); r.revision != 0 && x != orNoSlots(nil) {
			*slots = &x
		}
	}
	return v
}

func (r reflectionReader) readType(at uint32, depth int) sm4info.Type {
	if depth > maxTypeDepth {
		r.Fail("the type at offset %d contains itself, or is nested too deep", at)
	}
	f := r.Record(at, r.typeSize)
	if _, seen := r.copyAt[at]; !seen {
		r.copyAt[at] = r.copies[string(*f)]
		r.copies[string(*f)]++
	}
	t := sm4info.Type{Copy: r.copyAt[at], Class: sm4info.Class(f.Half()), Base: sm4info.Base(f.Half()), Rows: f.Half(), Columns: f.Half(), Elements: f.Half()}
	count, members := f.Half(), f.Word()
	t.Members = wire.Table(r.Reader, members, uint32(count), r.member, func(f *wire.Fields) sm4info.Member {
		return sm4info.Member{Name: r.Text(f.Word()), Type: r.readType(f.Word(), depth+1), Offset: f.Word()}
	})
	for _, related := range [...]**sm4info.Type{&t.SubType, &t.Parent} {
		if at := f.Word(); at != 0 {
			*related = new(r.readType(at, depth+1))
		}
	}
	interfaceCount, interfaces := f.Word(), f.Word()
	t.Interfaces = wire.Table(r.Reader, interfaces, interfaceCount, 4, func(f *wire.Fields) sm4info.Type { return r.readType(f.Word(), depth+1) })
	if name := f.Word(); name != 0 {
		t.Name = r.Text(name)
	}
	return t
}
