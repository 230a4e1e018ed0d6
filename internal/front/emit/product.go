package emit

import (
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Dot returns the inner product of two operands of any number type.
func (b *Builder) Dot(x, y ir.Operand) ir.Operand {
	if x.Len() > 1 && x.Type().Scalar.In(ir.Singles) {
		return b.Op(ir.Dot, x, y)
	}
	return b.sum(x.Len(), func(k int) (ir.Operand, ir.Operand) { return x.Lane(k), y.Lane(k) })
}

// sum adds up n products.
func (b *Builder) sum(n int, factors func(k int) (x, y ir.Operand)) ir.Operand {
	x, y := factors(0)
	total := b.Op(ir.Mul, x, y)
	for k := 1; k < n; k++ {
		x, y = factors(k)
		total = b.Op(ir.Mad, x, y, total)
	}
	if last := total.Def(); n > 1 && last != nil && last.Op == ir.Mad && total.Type().Scalar.In(ir.Singles) {
		last.Attrs = &ir.Attrs{Product: true}
	}
	return total
}

// Product multiplies matrices and vectors, whose inner sizes agree, into a value of type t. A vector
// is a row on the left and a column on the right. It works on the vectors as they are held.
func (b *Builder) Product(t *types.Type, x, y Value) Value {
	x, y = b.Plain(x), b.Plain(y)
	x.Type = types.Numeric(types.Matrix, t.Number, x.Type.Rows, x.Type.Cols)
	if y.Type.Kind != types.Matrix {
		y.Type, y.ByColumn = types.Numeric(types.Matrix, t.Number, y.Type.Cols, 1), true
	}
	var product Value
	if x.ByColumn && y.ByColumn || y.Type.Cols == 1 && x.Type.Rows > 1 {
		product = b.productByRow(y.Transposed(), x.Transposed()).Transposed()
	} else {
		product = b.productByRow(x, y)
	}
	if t.Kind != types.Matrix {
		product.ByColumn = false
	}
	product.Type = t
	return b.Settle(product)
}

func (b *Builder) productByRow(x, y Value) Value {
	rows, inner, cols := x.Type.Rows, x.Type.Cols, y.Type.Cols
	product := Value{Type: types.Numeric(types.Matrix, x.Type.Number, rows, cols)}
	for i := range rows {
		if !y.ByColumn {
			product.Vecs[i] = b.sum(inner, func(k int) (ir.Operand, ir.Operand) { return x.Lane(i, k).Splat(cols), y.Vecs[k] })
			continue
		}
		var dots [ir.MaxLanes]ir.Operand
		row := b.Row(x, i).Vecs[0]
		for j := range cols {
			dots[j] = b.Dot(row, y.Vecs[j])
		}
		product.Vecs[i] = b.Vec(dots[:cols]...)
	}
	return product
}
