package cblayout

import (
	"cmp"
	"fmt"
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

var scalarTypes = [...]struct {
	name string
	base sm4info.Base
}{
	ir.Bool: {"bool", sm4info.Bool}, ir.I32: {"int", sm4info.Int}, ir.U32: {"uint", sm4info.Uint},
	ir.F32: {"float", sm4info.Float}, ir.F64: {"double", sm4info.Double}, ir.Half: {"half", sm4info.Float},
	ir.Min16F: {"min16float", sm4info.Min16Float}, ir.Min10F: {"min10float", sm4info.Min10Float},
	ir.Min16I: {"min16int", sm4info.Min16Int}, ir.Min12I: {"min12int", sm4info.Min12Int},
	ir.Min16U: {"min16uint", sm4info.Min16Uint},
}

// Reflect describes a type that has numbers. Only shader model 5 records names.
// An alias, if there is one, takes the place of the type's own name.
func (r *Rules) Reflect(t *ir.Type, alias string, named bool) sm4info.Type {
	return r.reflect(t, alias, named, "")
}

// reflect takes the name of the enclosing struct, which qualifies that of an unnamed one.
func (r *Rules) reflect(t *ir.Type, alias string, named bool, scope string) sm4info.Type {
	var d sm4info.Type
	for ; t.Kind == ir.ArrayKind; t = t.Elem {
		d.Elements = uint16(min(max(int(d.Elements), 1)*t.Len, math.MaxUint16))
	}
	if named {
		d.Name = cmp.Or(alias, typeName(t, scope))
	}
	if t.Kind == ir.StructKind {
		d.Class, d.Rows, d.Columns = sm4info.Struct, 1, uint16(t.Components())
		for i, f := range t.Fields {
			if f.Type.Innermost().Kind != ir.ObjectKind { // even a struct that holds no numbers
				d.Members = append(d.Members, sm4info.Member{Name: f.Name, Offset: uint32(r.Of(t).Offsets[i]), Type: r.reflect(f.Type, f.TypeName, named, typeName(t, scope)+"::")})
			}
		}
		return d
	}
	rows, cols := t.Shape()
	d.Base, d.Rows, d.Columns = scalarTypes[t.Vector.Scalar].base, uint16(rows), uint16(cols)
	switch {
	case t.Kind == ir.VectorKind:
		d.Class = sm4info.Vector
	case t.Kind == ir.MatrixKind && t.RowMajor:
		d.Class = sm4info.RowMajor
	case t.Kind == ir.MatrixKind:
		d.Class = sm4info.ColumnMajor
	}
	return d
}

func typeName(t *ir.Type, scope string) string {
	switch {
	case t.Kind == ir.StructKind:
		return cmp.Or(t.Name, scope+"<unnamed>")
	case t.Kind == ir.ScalarKind && t.Vector.Scalar == ir.U32:
		return "dword"
	}
	return scalarTypes[t.Vector.Scalar].name + Dimensions(t)
}

// Dimensions returns what follows the scalar in the HLSL name of a vector or a matrix, such as "3x4".
func Dimensions(t *ir.Type) string {
	switch rows, cols := t.Shape(); t.Kind {
	case ir.MatrixKind:
		return fmt.Sprintf("%dx%d", rows, cols)
	case ir.VectorKind:
		return fmt.Sprint(cols)
	}
	return ""
}

// Default lays out a default value, given in initializer order, as words with their padding.
func (r *Rules) Default(t *ir.Type, components []uint64) []uint32 {
	words := make([]uint32, r.Of(t).Size/Word)
	r.fill(words, t, components)
	return words
}

func (r *Rules) fill(words []uint32, t *ir.Type, components []uint64) {
	s := r.Of(t)
	if t.Kind == ir.ArrayKind || t.Kind == ir.StructKind {
		for i := 0; i < max(t.Len, len(t.Fields)) && len(components) > 0; i++ {
			inner, _ := t.Step(i)
			if _, offset := s.Step(i); inner.HasNumbers() {
				r.fill(words[offset/Word:], inner, components)
			}
			components = components[min(inner.Components(), len(components)):]
		}
		return
	}
	rows, _ := t.Shape()
	for n, bits := range components[:min(t.Components(), len(components))] {
		vector, lane := 0, n
		if t.Kind == ir.MatrixKind { // fxc fills a default matrix column by column, however it is stored
			if vector, lane = n/rows, n%rows; t.RowMajor {
				vector, lane = lane, vector
			}
		}
		at := (vector*s.Stride + lane*scalarSize(t.Vector.Scalar)) / Word
		if words[at] = uint32(bits); t.Vector.Scalar == ir.F64 {
			words[at+1] = uint32(bits >> 32)
		}
	}
}

// Returns gives what each lane of a resource returns.
func Returns(t *ir.Type) [ir.MaxLanes]ir.SM4Return {
	all := func(r ir.SM4Return) [ir.MaxLanes]ir.SM4Return { return [...]ir.SM4Return{r, r, r, r} }
	if dim := t.Object.Kind.Dim(); dim == ir.DimRaw || dim == ir.DimStructured {
		return all(ir.ReturnsMixed)
	}
	if t.Elem == nil || !t.Elem.HasNumbers() {
		return all(ir.ReturnsFloat)
	}
	switch _, first := t.Elem.Slot(0); {
	case t.Object.Norm == ir.Unorm:
		return all(ir.ReturnsUnorm)
	case t.Object.Norm == ir.Snorm:
		return all(ir.ReturnsSnorm)
	case first.Vector.Scalar == ir.F64 && t.Elem.Components() == 1:
		return [...]ir.SM4Return{ir.ReturnsDouble, ir.ReturnsContinued, ir.ReturnsUnused, ir.ReturnsUnused}
	case first.Vector.Scalar == ir.F64:
		return [...]ir.SM4Return{ir.ReturnsDouble, ir.ReturnsContinued, ir.ReturnsDouble, ir.ReturnsContinued}
	case first.Vector.Scalar.In(ir.Signed):
		return all(ir.ReturnsSint)
	case first.Vector.Scalar.In(ir.Unsigned | ir.Bools):
		return all(ir.ReturnsUint)
	}
	return all(ir.ReturnsFloat)
}
