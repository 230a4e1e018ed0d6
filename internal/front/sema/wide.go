package sema

import (
	"math"

	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// wideOps maps the operators that foldWide computes to the ops that give their meaning.
var wideOps = [...]ir.Op{
	pp.Add: ir.Add, pp.Sub: ir.Sub, pp.Mul: ir.Mul, pp.Div: ir.Div,
	pp.Equal: ir.Eq, pp.NotEqual: ir.Ne, pp.Less: ir.Lt, pp.LessEq: ir.Le, pp.Greater: ir.Gt, pp.GreaterEq: ir.Ge,
}

// foldWide computes arithmetic on scalar float constants in double precision, as fxc does: the
// result is rounded only where the shader comes to use it.
func foldWide(e *Binary) Expr {
	if t := e.X.Type(); t.Kind != types.Scalar || t.Scalar != ir.F32 || t.Literal || int(e.Op) >= len(wideOps) || wideOps[e.Op] == ir.NoOp {
		return e
	}
	x, knownX := wideValue(e.X)
	y, knownY := wideValue(e.Y)
	if !knownX || !knownY {
		return e
	}
	value, op := 0.0, wideOps[e.Op].Info()
	if op.Test == nil {
		value = op.F64(x, y, 0)
	} else if op.Test(x, y) {
		value = 1
	}
	if math.IsNaN(value) || math.IsInf(value, 0) { // left for the warnings about them
		return e
	}
	return number(e.T.Number, value, e.Pos)
}

// wideValue returns a scalar constant with all the digits that it was written or computed with.
func wideValue(e Expr) (float64, bool) {
	if e.Type().Kind != types.Scalar {
		return 0, false
	}
	switch e := e.(type) {
	case *Const:
		return e.Values[0], true
	case *VarRef:
		if e.Var.IsConstant() {
			return e.Var.Value[0], true
		}
	case *Convert:
		if e.T.Scalar == ir.F32 {
			return wideValue(e.X)
		}
	case *Unary:
		if e.Op == pp.Sub && e.T.Scalar.In(ir.Floats|ir.Signed) {
			x, ok := wideValue(e.X)
			return -x, ok && (x != 0 || e.T.Scalar.In(ir.Floats))
		}
	}
	return 0, false
}
