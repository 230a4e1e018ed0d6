package sema

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (c *checker) assign(x *syntax.Assign) Expr {
	target, value := c.expr(x.X), c.expr(x.Y)
	// The result of an assignment, or of ++x, is its target.
	var first Expr
	switch e := target.(type) {
	case *Assign:
		first, target = e, e.Target
	case *Update:
		if !e.Postfix {
			first, target = e, e.Target
		}
	}
	var result Expr
	if x.Op != pp.Assign {
		result = c.update(x.Op, target, value, false, x.Pos)
	} else if target = c.place(target); isInvalid(target) {
		return target
	} else {
		result = &Assign{Typed{x.Pos, target.Type()}, target, c.convert(value, target.Type())}
	}
	if first != nil {
		return &Sequence{Typed{x.Pos, result.Type()}, first, result}
	}
	return result
}

func (c *checker) update(op syntax.Operator, target, value Expr, postfix bool, pos diag.Pos) Expr {
	target = c.place(target)
	to, t := target.Type(), c.operandType(op, target, value, pos)
	if t == nil {
		return invalid(pos)
	} else if to.Scalar == ir.Bool {
		return c.fail(typeMismatch, pos, "operator cannot be used with a bool lvalue")
	}
	// The conversion of the result decides what is refused or warned of.
	if isInvalid(c.convert(&Null{Typed{pos, t}}, to)) {
		return invalid(pos)
	}
	return &Update{Typed{pos, to}, op, target, c.operand(c.operand(value, t), to.With(t.Number)), postfix}
}

// place checks that an expression can be assigned to, and marks its variable as written.
func (c *checker) place(e Expr) Expr {
	if cast, ok := e.(*Convert); ok {
		from := cast.X.Type()
		if from.Scalar != cast.T.Scalar || from.Kind != types.Vector || from.Cols < cast.T.Components() || cast.T.Kind == types.Matrix {
			if isInvalid(c.place(cast.X)) {
				return invalid(cast.Pos)
			}
			return c.fail(castPlace, cast.Pos, "cannot use casts on l-values")
		}
		e = &Swizzle{cast.Typed, cast.X, []int{0, 1, 2, 3}[:cast.T.Cols]}
	}
	v, writable := root(e)
	switch {
	case isInvalid(e):
	case !writable || v != nil && (v.Modifiers.Has(syntax.Const) || v.Type.IsPatch()):
		return c.fail(notAssignable, e.Position(), "l-value specifies const object")
	case v == nil:
	case v.Storage == Uniform && !c.Options.Compatible:
		return c.fail(notAssignable, e.Position(), "global variables are implicitly constant, enable compatibility mode to allow modification")
	default:
		v.Written = true
	}
	return e
}

// root returns the variable that a place is part of, or nil for a resource's memory.
func root(e Expr) (v *Var, writable bool) {
	for {
		switch x := e.(type) {
		case *VarRef:
			return x.Var, true
		case *Field:
			e = x.X
		case *Upcast:
			e = x.X
		case *Swizzle:
			for i, component := range x.Components {
				if slices.Contains(x.Components[:i], component) {
					return nil, false
				}
			}
			e = x.X
		case *Index:
			if e = x.X; e.Type().Kind == types.Object {
				return nil, e.Type().Object.Kind.IsUAV()
			}
		case *Texel:
			return nil, x.X.Type().Object.Kind.IsUAV()
		default:
			return nil, false
		}
	}
}
