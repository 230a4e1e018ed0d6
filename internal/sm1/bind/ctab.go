package bind

import (
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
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
func describeSampler(s *sampler) (name string, d sm1info.Type) {
	v, first := s.variable, sm1info.Sampler
	d = sm1info.Type{Class: sm1info.Object, Rows: 1, Columns: 1, Elements: v.Type.Elements()}
	name = tableName(v)
	if s.texture != nil {
		v, first = s.texture, sm1info.Texture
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
	d.Base = first + [...]sm1info.Base{ir.Dim1D: 1, ir.Dim2D: 2, ir.Dim3D: 3, ir.DimCube: 4}[dim]
	return name, d
}

// setDefault records a uniform's default value as the registers of the entry's set would hold it.
func setDefault(entry *sm1info.Constant, v *ir.Var) {
	if v.Init == nil {
		return
	}
	perComponent := 1
	switch entry.Set {
	case sm1info.FloatSet:
		entry.Default = make([]float32, ir.MaxLanes*v.Type.Slots())
	case sm1info.IntSet:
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
			case sm1info.FloatSet:
				entry.Default[ir.MaxLanes*slot+lane] = float32(x)
			case sm1info.IntSet: // the count, start and step of a loop
				entry.DefaultInts[at], entry.DefaultInts[at+2] = int32(ir.Encode(ir.I32, x)), 1
			default:
				entry.DefaultInts[at] = int32(ir.Encode(ir.Bool, x))
			}
		}
	}
}
