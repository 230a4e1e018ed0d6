package emit

import (
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Vec is [ir.Builder.Vec] for a builder that may only fold.
func (b *Builder) Vec(parts ...ir.Operand) ir.Operand {
	if b.Builder != nil {
		return b.Builder.Vec(parts...)
	}
	whole := parts[0]
	for _, p := range parts[1:] {
		whole, _ = ir.Join(whole, p) // without instructions there are only literals
	}
	return whole
}

// Gather returns the value of type t whose components, row by row, are the given lanes.
func (b *Builder) Gather(t *types.Type, lane func(i int) ir.Operand) Value {
	v := Value{Type: t}
	var lanes [ir.MaxLanes]ir.Operand
	for row := range t.Rows {
		for col := range t.Cols {
			lanes[col] = lane(row*t.Cols + col)
		}
		v.Vecs[row] = b.Vec(lanes[:t.Cols]...)
	}
	return v
}

// oriented returns v held as columns or as rows.
func (b *Builder) oriented(v Value, byColumn bool) Value {
	switch {
	case v.ByColumn == byColumn:
		return v
	case byColumn:
		return b.oriented(v.Transposed(), false).Transposed()
	}
	return b.Gather(v.Type, v.Component)
}

// Row returns row i of a matrix, or lane i of a vector.
func (b *Builder) Row(v Value, i int) Value {
	if v.Type.Kind != types.Matrix {
		return v.At(0, i)
	}
	t := types.Numeric(types.Vector, v.Type.Number, 1, v.Type.Cols)
	if !v.ByColumn {
		return Of(t, v.Vecs[i])
	}
	return b.Gather(t, func(col int) ir.Operand { return v.Lane(i, col) })
}

// Pick returns the swizzle of type t that has the given components of v, which count row by row.
func (b *Builder) Pick(v Value, t *types.Type, components ...int) Value {
	return b.Gather(t, func(i int) ir.Operand { return v.Component(components[i]) })
}

// Compose returns the value of type t that has the components of all parts, converted.
func (b *Builder) Compose(t *types.Type, parts ...Value) Value {
	var buffer [ir.MaxLanes * ir.MaxLanes]ir.Operand
	lanes := buffer[:0]
	for _, p := range parts {
		p = b.Plain(b.convertNumbers(p, t.Number))
		for i := range p.Type.Components() {
			lanes = append(lanes, p.Component(i))
		}
	}
	return b.Gather(t, func(i int) ir.Operand { return lanes[i] })
}

// Convert converts v to any numeric type that it can be cast to.
func (b *Builder) Convert(v Value, t *types.Type) Value {
	from := v.Type
	switch {
	case from == t:
		return v
	case from.Components() == 1:
		return filled(t, b.convertNumbers(v, t.Number).Vecs[0])
	case from.Kind == t.Kind && from.Rows >= t.Rows && from.Cols >= t.Cols:
		v = truncated(v, t.With(from.Number))
	default:
		v = b.Gather(t.With(from.Number), v.Component)
	}
	v = b.convertNumbers(v, t.Number)
	v.Type = t
	return v
}

func truncated(v Value, t *types.Type) Value {
	cut, lanes := Value{Type: t, ByColumn: v.ByColumn}, t.Cols
	if v.ByColumn {
		lanes = t.Rows
	}
	for i := range cut.Count() {
		cut.Vecs[i] = v.Vecs[i].Pick(ir.Identity(lanes))
	}
	return cut
}

func (b *Builder) convertNumbers(v Value, to types.Number) Value {
	from := v.Type
	if from.Number == to {
		return v
	}
	t := from.With(to)
	held := b.Scalar(t)
	if from.Scalar.In(ir.Ints) && to.Scalar.In(ir.Ints) && v.isWide() {
		held = ir.F64
	}
	// Though fxc folds in doubles, it rounds to a float on the way to an integer: (int)(0.29 * 100) is 29.
	if from.Scalar.In(ir.Singles) && v.isWide() && (to.Scalar.In(ir.Ints) || (to.Scalar == ir.F64 && !b.ExactDoubles)) {
		v = b.heldAs(ir.F32, v)
	}
	for i, o := range v.Vecs[:v.Count()] {
		if from.Scalar.In(ir.Floats) && to.Scalar.In(ir.Ints) && held.In(ir.Floats) {
			o = b.Op(ir.Trunc, b.Cast(held, o))
		}
		v.Vecs[i] = wrapped(t, b.Cast(held, o))
	}
	v.Type = t
	return v
}
