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
	} else if target = c.assignable(target, false); isInvalid(target) {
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
	target = c.assignable(target, false)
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

// assignable is place for a target that may be a constructor or a cast. Only the cast of an argument may convert.
func (c *checker) assignable(e Expr, isArgument bool) Expr {
	switch e := e.(type) {
	case *Convert:
		_, isChain := e.X.(*Convert)
		inner, from := c.assignable(e.X, isArgument), e.X.Type()
		switch _, isJoined := inner.(*Compose); {
		case isInvalid(inner):
			return inner
		case from.Scalar != e.T.Scalar && !isArgument || isChain && !c.Target.IsSM1() && from.Scalar != e.T.Scalar ||
			from.Components() < e.T.Components() || isJoined && from.Components() > e.T.Components():
			return c.fail(castPlace, e.Pos, "cannot use casts on l-values")
		case from.Components() > e.T.Components():
			inner = truncated(inner, e.T.With(from.Number))
		}
		return &Compose{e.Typed, []Expr{inner}}
	case *Compose:
		joined := &Compose{e.Typed, make([]Expr, len(e.Parts))}
		for i, part := range e.Parts {
			if joined.Parts[i] = c.assignable(part, true); isInvalid(joined.Parts[i]) {
				return invalid(e.Pos)
			} else if !e.T.IsNumeric() || !part.Type().IsNumeric() {
				return c.fail(castPlace, e.Pos, "cannot use casts on l-values")
			}
		}
		return joined
	}
	return c.place(e)
}

// truncated picks the components that a conversion to a smaller type keeps.
func truncated(e Expr, t *types.Type) Expr {
	components := make([]int, t.Components())
	for i := range components {
		if components[i] = i; t.Kind == types.Matrix && e.Type().Kind == types.Matrix {
			components[i] = i/t.Cols*e.Type().Cols + i%t.Cols
		}
	}
	return &Swizzle{Typed{e.Position(), t}, e, components}
}

// place checks that an expression can be assigned to, and marks its variable as written.
func (c *checker) place(e Expr) Expr {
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
