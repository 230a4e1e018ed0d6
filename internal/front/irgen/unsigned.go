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
	switch scalar := e.Type().Scalar; {
	case !f.Target.IsSM1() || f.prog.Effect != nil:
	case scalar == ir.Bool:
		f.noteTested(e)
	case scalar == ir.U32 && f.goesNegative(e):
		f.b.Refusef(diag.NegativeUint, "in %v a uint must be known not to be negative; use int", f.Target)
	}
}

// noteTested spares the uniforms that a condition reads, as it may guard what follows: if (n >= 1) use(n - 1).
func (f *function) noteTested(e sema.Expr) {
	switch e := e.(type) {
	case *sema.Convert:
		f.noteTested(e.X)
	case *sema.Unary:
		f.noteTested(e.X)
	case *sema.Binary:
		if e.X.Type().Scalar != ir.Bool { // else they have been noted
			f.noteTested(e.X)
			f.noteTested(e.Y)
		}
	default:
		if v := f.uniformOf(e); v != nil {
			f.tested[v] = true
		}
	}
}

// goesNegative reports whether e is sure to be negative for some values of the uniforms.
func (f *function) goesNegative(e sema.Expr) bool {
	switch e := e.(type) {
	case *sema.Convert:
		return e.X.Type().Scalar.In(ir.Signed|ir.Floats) && f.uniformOf(e.X) != nil
	case *sema.Unary:
		return e.Op == pp.Sub && f.uniformOf(e.X) != nil
	case *sema.Binary:
		x, y := f.uniformOf(e.X), f.uniformOf(e.Y)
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

// uniformOf returns the uniform that e only reads, if no condition has tested it, or nil.
func (f *function) uniformOf(e sema.Expr) *sema.Var {
	switch e := e.(type) {
	case *sema.VarRef:
		if e.Var.Storage == ir.Uniform && !e.Var.Written && !f.tested[e.Var] {
			return e.Var
		}
	case *sema.Field:
		return f.uniformOf(e.X)
	case *sema.Swizzle:
		return f.uniformOf(e.X)
	case *sema.Index:
		return f.uniformOf(e.X)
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
