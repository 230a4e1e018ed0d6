// Package emit turns operations on HLSL's scalars, vectors and matrices into IR. It folds those
// whose operands are literals, so that it also serves to evaluate constant expressions.
package emit

import (
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Value is a numeric rvalue. The zero value stands for none.
//
// Its operands have the scalar that [Builder.Scalar] gives, except that on shader models 1 to 3 a constant
// integer that a float would round is an f64. [Builder.Plain] takes that exception away.
type Value struct {
	Type *types.Type
	// ByColumn says that Vecs holds a matrix's columns and not its rows. It is independent of the
	// type's storage order, so that neither a load nor a transposition has to gather lanes.
	ByColumn bool
	// Vecs holds a scalar or a vector in its first entry.
	Vecs [ir.MaxLanes]ir.Operand
}

// Of returns the scalar or vector of type t that an operand holds.
func Of(t *types.Type, o ir.Operand) Value { return Value{Type: t, Vecs: [ir.MaxLanes]ir.Operand{o}} }

// Count returns the number of entries of Vecs in use.
func (v Value) Count() int {
	if v.ByColumn {
		return v.Type.Cols
	}
	return v.Type.Rows
}

// Lane returns the operand for the component at a row and a column.
func (v Value) Lane(row, col int) ir.Operand {
	if v.ByColumn {
		return v.Vecs[col].Lane(row)
	}
	return v.Vecs[row].Lane(col)
}

// Component returns the operand for component i, counting row by row.
func (v Value) Component(i int) ir.Operand { return v.Lane(i/v.Type.Cols, i%v.Type.Cols) }

// At returns the scalar at a row and a column.
func (v Value) At(row, col int) Value {
	return Of(types.Numeric(types.Scalar, v.Type.Number, 1, 1), v.Lane(row, col))
}

// Transposed exchanges a matrix's rows and columns. It returns other values as they are.
func (v Value) Transposed() Value {
	if t := v.Type; t.Kind == types.Matrix {
		v.Type, v.ByColumn = types.Numeric(types.Matrix, t.Number, t.Cols, t.Rows), !v.ByColumn
	}
	return v
}

// IsConst reports whether every component is a defined literal.
func (v Value) IsConst() bool { return v.Type != nil && AreConst(v.Vecs[:v.Count()]...) }

// isWide reports whether v has more digits than its type has at run time.
func (v Value) isWide() bool { return v.Type.Scalar != ir.F64 && v.Vecs[0].Type().Scalar == ir.F64 }

// Float returns component i of a constant as a number.
func (v Value) Float(i int) float64 { return v.Component(i).Float(0) }

// AreConst reports whether every lane of the operands is a defined literal.
func AreConst(operands ...ir.Operand) bool {
	for _, o := range operands {
		if o.Const == nil || o.Const.Undef&o.Swizzle.Mask() != 0 {
			return false
		}
	}
	return true
}
