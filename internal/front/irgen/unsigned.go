package irgen

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/ir"
)

// checkUnsigned refuses a uint that some values of the uniforms take below zero. Shader models 1 to 3
// hold it in a float, which does not wrap. An effect is spared, as a preshader may compute it.
func (f *function) checkUnsigned(e sema.Expr) {
	if f.Target.IsSM1() && f.prog.Effect == nil && e.Type().Scalar == ir.U32 && goesNegative(e) {
		f.b.Refusef(diag.NegativeUint, "in %v a uint must be known not to be negative; use int", f.Target)
	}
}

// goesNegative reports whether e is sure to be negative for some values of the uniforms.
func goesNegative(e sema.Expr) bool {
	switch e := e.(type) {
	case *sema.Convert:
		return e.X.Type().Scalar.In(ir.Signed|ir.Floats) && uniformOf(e.X) != nil
	case *sema.Unary:
		return e.Op == pp.Sub && uniformOf(e.X) != nil
	case *sema.Binary:
		x, y := uniformOf(e.X), uniformOf(e.Y)
		switch {
		case e.Op != pp.Sub:
		case x != nil && y != nil:
			return x != y
		case x != nil:
			return isPositiveLiteral(e.Y)
		case y != nil:
			return isPositiveLiteral(e.X)
		}
	}
	return false
}

// uniformOf returns the uniform that e only reads, or nil.
func uniformOf(e sema.Expr) *sema.Var {
	switch e := e.(type) {
	case *sema.VarRef:
		if e.Var.Storage == ir.Uniform && !e.Var.Written {
			return e.Var
		}
	case *sema.Field:
		return uniformOf(e.X)
	case *sema.Swizzle:
		return uniformOf(e.X)
	case *sema.Index:
		return uniformOf(e.X)
	}
	return nil
}

func isPositiveLiteral(e sema.Expr) bool {
	if converted, ok := e.(*sema.Convert); ok {
		e = converted.X
	}
	literal, ok := e.(*sema.Const)
	return ok && slices.Min(literal.Values) >= 1
}
