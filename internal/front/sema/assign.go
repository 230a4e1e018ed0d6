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
		return c.fail(diag.TypeMismatch, pos, "operator cannot be used with a bool lvalue")
	}
	// The conversion of the result decides what is refused or warned of.
	if isInvalid(c.convert(&Null{Typed{pos, t}}, to)) {
		return invalid(pos)
	}
	return &Update{Typed{pos, to}, op, target, c.operand(c.operand(value, t), to.With(t.Number)), postfix}
}

// assignable is place for a target that may be a constructor or have casts in it.
// Those may change the scalar only in an argument, or before shader model 4.
func (c *checker) assignable(e Expr, isArgument bool) Expr {
	if list, ok := e.(*Compose); ok {
		return c.joinedPlace(list)
	}
	bare, changes := withoutCasts(e)
	if bare = c.place(bare); isInvalid(bare) || bare.Type().Equal(e.Type()) && changes == 0 {
		return bare
	} else if (changes > 1 || changes > 0 && !isArgument) && !c.Target.IsSM1() {
		return c.fail(diag.UnsupportedType, e.Position(), "cannot use casts on l-values")
	}
	joined := &Compose{Typed: Typed{e.Position(), e.Type()}}
	for range e.Type().Components() / bare.Type().Components() {
		joined.Parts = append(joined.Parts, bare)
	}
	return joined
}

func (c *checker) joinedPlace(e *Compose) Expr {
	joined := &Compose{e.Typed, make([]Expr, len(e.Parts))}
	for i, part := range e.Parts {
		t := part.Type()
		areArrays := t.Kind == types.Array && e.T.Kind == types.Array && t.Innermost().IsNumeric() && t.Innermost().Number == e.T.Innermost().Number
		if joined.Parts[i] = c.assignable(part, true); isInvalid(joined.Parts[i]) {
			return invalid(e.Pos)
		} else if !areArrays && (!e.T.IsNumeric() || !t.IsNumeric()) {
			return c.fail(diag.UnsupportedType, e.Pos, "cannot use casts on l-values")
		}
	}
	return joined
}

// withoutCasts returns the components that a target's casts leave, and counts those that change the scalar.
// A cast of one component to several leaves that one.
func withoutCasts(e Expr) (bare Expr, changes int) {
	switch e := e.(type) {
	case *Swizzle:
		if bare, changes = withoutCasts(e.X); bare.Type().Components() < e.X.Type().Components() {
			return bare, changes
		} else if bare != e.X {
			return &Swizzle{Typed{e.Pos, e.T.With(bare.Type().Number)}, bare, e.Components}, changes
		}
	case *Convert:
		from := e.X.Type()
		if bare, changes = withoutCasts(e.X); from.Scalar != e.T.Scalar {
			changes++
		}
		if bare.Type().Components() < e.T.Components() {
			return bare, changes
		}
		components := make([]int, e.T.Components())
		for i := range components {
			if components[i] = i; e.T.Kind == types.Matrix && from.Kind == types.Matrix {
				components[i] = i/e.T.Cols*from.Cols + i%e.T.Cols
			}
		}
		t := e.T.With(bare.Type().Number)
		if t.Kind == types.Matrix && len(components) <= ir.MaxLanes {
			t = types.VectorOf(t.Scalar, len(components))
		}
		return &Swizzle{Typed{e.Pos, t}, bare, components}, changes
	}
	return e, 0
}

// place checks that an expression can be assigned to, and marks its variable as written.
func (c *checker) place(e Expr) Expr {
	v, writable := root(e)
	switch {
	case isInvalid(e):
	case !writable || v != nil && (v.Modifiers.Has(syntax.Const) || v.Type.IsPatch()):
		return c.fail(diag.NotAssignable, e.Position(), "l-value specifies const object")
	case v == nil:
	case v.Storage == ir.Uniform && !c.Options.Compatible:
		return c.fail(diag.NotAssignable, e.Position(), "global variables are implicitly constant, enable compatibility mode to allow modification")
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
				return nil, isWritableResource(e)
			}
		case *Texel:
			return nil, isWritableResource(x.X)
		default:
			return nil, false
		}
	}
}

func isWritableResource(e Expr) bool {
	v, _ := root(e)
	return e.Type().Object.Kind.IsUAV() && (v == nil || v.Storage == ir.Uniform || !v.Modifiers.Has(syntax.Const))
}
