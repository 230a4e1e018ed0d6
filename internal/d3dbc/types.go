package d3dbc

import "github.com/hlslpipe/hlslpipe/ir"

// TypeOf describes a type without objects as a constant table does.
func TypeOf(t *ir.Type) ir.D3D9Type {
	d := ir.D3D9Type{Elements: t.Elements()}
	t = t.Innermost()
	if t.Kind == ir.StructKind {
		d.Class, d.Rows, d.Columns = ir.D3D9Struct, 1, t.Components()
		for _, f := range t.Fields {
			d.Members = append(d.Members, ir.D3D9Member{Name: f.Name, D3D9Type: TypeOf(f.Type)})
		}
		return d
	}
	d.Rows, d.Columns = t.Shape()
	switch {
	case t.Kind == ir.VectorKind:
		d.Class = ir.D3D9Vector
	case t.Kind == ir.MatrixKind && t.RowMajor:
		d.Class = ir.D3D9RowMatrix
	case t.Kind == ir.MatrixKind:
		d.Class = ir.D3D9ColumnMatrix
	}
	switch s := t.Vector.Scalar; {
	case s == ir.Bool:
		d.Base = ir.D3D9Bool
	case s.In(ir.Ints):
		d.Base = ir.D3D9Int
	default:
		d.Base = ir.D3D9Float
	}
	return d
}
