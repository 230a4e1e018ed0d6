package sm1

import (
	"github.com/hlslpipe/hlslpipe/ir"
)

// compileFlags returns the D3DXSHADER flags that a constant table records.
func compileFlags(o ir.Options) uint32 {
	flags := uint32(0x100) // no preshader
	for _, f := range [...]struct {
		set bool
		bit uint32
	}{
		{o.Debug, 0x1}, {o.SkipValidation, 0x2}, {o.Optimize == ir.Od, 0x4}, {o.RowMajor, 0x8}, {o.ColumnMajor, 0x10},
		{o.PartialPrecision, 0x20}, {o.AvoidFlow, 0x200}, {o.PreferFlow, 0x400}, {o.Compatible, 0x1000}, {o.IEEEStrict, 0x2000},
	} {
		if f.set {
			flags |= f.bit
		}
	}
	return flags
}

// tableName is a uniform's name in the constant table.
func tableName(v *ir.Var) string {
	if v.EntryParam {
		return "$" + v.Name
	}
	return v.Name
}

// describeSampler gives a sampler the dimension that it was declared with, or else that of its use.
// A pair is described as its texture.
func describeSampler(s *sampler) (name string, d ir.D3D9Type) {
	v, first := s.variable, ir.D3D9Sampler
	d = ir.D3D9Type{Class: ir.D3D9Object, Rows: 1, Columns: 1, Elements: v.Type.Elements()}
	name = tableName(v)
	if s.texture != nil {
		v, first = s.texture, ir.D3D9Texture
		name += "+" + tableName(v)
		d.Elements *= v.Type.Elements()
		if texel := v.Type.Innermost().Elem; texel != nil {
			d.Columns = texel.Components()
		}
	}
	dim := v.Type.Innermost().Object.Kind.Dim()
	if dim == ir.NoDim && len(s.bindings) > 0 {
		dim = max(s.bindings[0].dim, ir.Dim2D)
	}
	d.Base = first + [...]ir.D3D9Base{ir.Dim1D: 1, ir.Dim2D: 2, ir.Dim3D: 3, ir.DimCube: 4}[dim]
	return name, d
}

// setDefault records a uniform's default value as the registers of the entry's set would hold it.
func setDefault(entry *ir.D3D9Constant, v *ir.Var) {
	if v.Init == nil {
		return
	}
	perComponent := 1
	switch entry.Set {
	case ir.FloatSet:
		entry.Default = make([]float32, ir.MaxLanes*v.Type.Slots())
	case ir.IntSet:
		perComponent = ir.MaxLanes
		fallthrough
	default:
		entry.DefaultInts = make([]int32, perComponent*v.Type.Components())
	}
	for slot := range v.Type.Slots() {
		_, leaf := v.Type.Slot(slot)
		for lane := range leaf.Vector.Len() {
			x := ir.Decode(leaf.Vector.Scalar, v.InitBits(slot, lane))
			switch at := perComponent * v.Type.ComponentAt(slot, lane); entry.Set {
			case ir.FloatSet:
				entry.Default[ir.MaxLanes*slot+lane] = float32(x)
			case ir.IntSet: // the count, start and step of a loop
				entry.DefaultInts[at], entry.DefaultInts[at+2] = int32(ir.Encode(ir.I32, x)), 1
			default:
				entry.DefaultInts[at] = int32(ir.Encode(ir.Bool, x))
			}
		}
	}
}
