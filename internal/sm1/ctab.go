package sm1

import (
	"github.com/hlslpipe/hlslpipe/ir"
)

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
