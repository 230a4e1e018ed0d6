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
	case !f.lacksUnsigned():
	case scalar == ir.Bool:
		f.noteTested(e)
	case scalar == ir.U32 && f.goesNegative(e):
		f.b.Refusef(diag.NegativeUint, "in %v a uint must be known not to be negative; use int", f.Target)
	}
}

func (f *function) lacksUnsigned() bool { return f.Target.IsSM1() && f.prog.Effect == nil }

// checkSelector refuses a switch on a signed uniform, as fxc takes every selector for a uint.
func (f *function) checkSelector(e sema.Expr) {
	e = unconverted(e)
	if f.lacksUnsigned() && !f.Options.Relaxed && e.Type().Scalar.In(ir.Signed|ir.Floats) && f.uniformOf(e) != nil {
		f.b.Refusef(diag.NegativeUint, "in %v the selector of a switch must be known not to be negative; use if, or --relaxed", f.Target)
	}
}

// checkCounter refuses a loop up to a uniform within one that counts a uint up to a uniform, if the inner
// test is unsigned or the outer limit is an int. fxc loses the bounds of the counters there.
func (f *function) checkCounter(s *sema.Loop) {
	if !f.lacksUnsigned() || f.Options.Relaxed || f.loop == nil {
		return
	}
	outer, inner := testAgainstUniform(f.loop), testAgainstUniform(s)
	if outer == nil || inner == nil || unconverted(outer.X).Type().Scalar != ir.U32 {
		return
	}
	if inner.X.Type().Scalar == ir.U32 || unconverted(outer.Y).Type().Scalar == ir.I32 {
		f.b.Refusef(diag.NegativeUint, "in %v a loop around another cannot count with a uint; use int, or --relaxed", f.Target)
	}
}

// testAgainstUniform returns the test of a loop that counts up to a uniform, or nil for any other loop.
func testAgainstUniform(s *sema.Loop) *sema.Binary {
	test, ok := s.Cond.(*sema.Binary)
	if !ok || test.Op != pp.Less || s.Hint == ir.HintUnroll {
		return nil
	}
	counter, ok := unconverted(test.X).(*sema.VarRef)
	if !ok || !counter.Var.Written || uniformIn(test.Y) == nil {
		return nil
	}
	return test
}

func unconverted(e sema.Expr) sema.Expr {
	if converted, ok := e.(*sema.Convert); ok {
		return unconverted(converted.X)
	}
	return e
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
	if v := uniformIn(e); !f.tested[v] {
		return v
	}
	return nil
}

// uniformIn returns the uniform that e only reads, or nil.
func uniformIn(e sema.Expr) *sema.Var {
	switch e := e.(type) {
	case *sema.VarRef:
		if e.Var.Storage == ir.Uniform && !e.Var.Written {
			return e.Var
		}
	case *sema.Field:
		return uniformIn(e.X)
	case *sema.Swizzle:
		return uniformIn(e.X)
	case *sema.Index:
		return uniformIn(e.X)
	}
	return nil
}

func isPositiveLiteral(e sema.Expr) bool {
	literal, ok := unconverted(e).(*sema.Const)
	return ok && slices.Min(literal.Values) >= 1
}
