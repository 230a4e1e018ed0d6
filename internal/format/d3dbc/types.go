package d3dbc

import (
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// TypeOf describes a type without objects as a constant table does.
func TypeOf(t *ir.Type) sm1info.Type {
	d := sm1info.Type{Elements: t.Elements()}
	t = t.Innermost()
	if t.Kind == ir.StructKind {
		d.Class, d.Rows, d.Columns = sm1info.Struct, 1, t.Components()
		for _, f := range t.Fields {
			d.Members = append(d.Members, sm1info.Member{Name: f.Name, Type: TypeOf(f.Type)})
		}
		return d
	}
	d.Rows, d.Columns = t.Shape()
	switch {
	case t.Kind == ir.VectorKind:
		d.Class = sm1info.Vector
	case t.Kind == ir.MatrixKind && t.RowMajor:
		d.Class = sm1info.RowMatrix
	case t.Kind == ir.MatrixKind:
		d.Class = sm1info.ColumnMatrix
	}
	d.Base = BaseOf(t.Vector.Scalar)
	return d
}

// BaseOf returns what Direct3D 9 calls a scalar.
func BaseOf(s ir.Scalar) sm1info.Base {
	switch {
	case s == ir.Bool:
		return sm1info.Bool
	case s.In(ir.Ints):
		return sm1info.Int
	}
	return sm1info.Float
}
