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

// Oriented returns v held as columns or as rows.
func (b *Builder) Oriented(v Value, byColumn bool) Value {
	switch {
	case v.ByColumn == byColumn:
		return v
	case byColumn:
		return b.Oriented(v.Transposed(), false).Transposed()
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
	lanes, isConst := buffer[:0], allConst(parts)
	for _, p := range parts {
		if p = b.convertNumbers(p, t.Number); !isConst {
			p = b.Plain(p)
		}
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
	isConst, held := v.IsConst(), b.Scalar(t)
	if isConst {
		held = b.constScalar(t)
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

// Extract returns the row of a matrix, or the lane of a vector, that a scalar picks.
func (b *Builder) Extract(v, index Value) Value {
	if at := b.Index(index); at.IsConst() {
		if at.Offset < 0 || at.Offset >= rowsOrLanes(v.Type) {
			b.Errorf(indexOutOfBounds, "array index out of bounds")
			at.Offset = 0
		}
		return b.Row(v, at.Offset)
	}
	v = b.Plain(v)
	if v.Type.Kind == types.Matrix && !v.ByColumn {
		return b.extractRow(v, index)
	}
	t := types.Numeric(types.Scalar, v.Type.Number, 1, 1)
	if v.Type.Kind == types.Matrix {
		t = types.Numeric(types.Vector, v.Type.Number, 1, v.Type.Cols)
	}
	picks := b.picks(index, v.Vecs[0].Len())
	return b.Gather(t, func(i int) ir.Operand { return b.extractLane(v.Vecs[i], picks) })
}

func rowsOrLanes(t *types.Type) int {
	if t.Kind == types.Matrix {
		return t.Rows
	}
	return t.Cols
}

// picks returns n bools, of which only the one at index is true.
func (b *Builder) picks(index Value, n int) ir.Operand {
	if !index.Type.Scalar.In(ir.Ints) {
		index = b.Convert(index, types.ScalarOf(ir.I32))
	}
	at := b.Operand(index).Splat(n)
	return b.Op(ir.Eq, at, b.Cast(at.Type().Scalar, ir.Literal(ir.I32, 0, 1, 2, 3).Pick(ir.Identity(n))))
}

func (b *Builder) extractLane(o, picks ir.Operand) ir.Operand {
	if s := o.Type().Scalar; s.In(ir.Singles) && o.Len() > 2 {
		return b.Dot(o, b.Cast(s, picks))
	}
	lane := o.Lane(0)
	for i := 1; i < o.Len(); i++ {
		lane = b.Op(ir.Select, picks.Lane(i), o.Lane(i), lane)
	}
	return lane
}

func (b *Builder) extractRow(v, index Value) Value {
	picks, row := b.picks(index, v.Type.Rows), b.Row(v, 0)
	for i := 1; i < v.Type.Rows; i++ {
		row.Vecs[0] = b.Op(ir.Select, picks.Lane(i).Splat(v.Type.Cols), v.Vecs[i], row.Vecs[0])
	}
	return row
}

// Insert returns v with x as the row or lane that a scalar picks.
func (b *Builder) Insert(v, index, x Value) Value {
	v = b.Plain(v)
	picks, part := b.picks(index, rowsOrLanes(v.Type)), b.Operand(x)
	for i, o := range v.Vecs[:v.Count()] {
		if v.Type.Kind == types.Matrix && !v.ByColumn {
			v.Vecs[i] = b.Op(ir.Select, picks.Lane(i).Splat(o.Len()), part, o)
		} else {
			v.Vecs[i] = b.Op(ir.Select, picks, part.Lane(i).Splat(o.Len()), o)
		}
	}
	return v
}
