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
	if x.Op != pp.Assign {
		return c.update(x.Op, target, value, false, x.Pos)
	}
	if target = c.assignable(target, false); isInvalid(target) {
		return target
	}
	return &Assign{Typed{x.Pos, target.Type()}, target, c.convert(value, target.Type())}
}

// step checks ++ or --. fxc does not count that as a method's change to its object.
func (c *checker) step(op syntax.Operator, target Expr, x *syntax.Unary) Expr {
	if this := c.fn.This; this != nil {
		defer func(was bool) { this.isAssigned = was }(this.isAssigned)
	}
	one := number(types.Number{Scalar: ir.I32, Literal: true}, 1, x.Pos)
	return c.update(op, target, one, x.Postfix, x.Pos)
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
	if list, ok := e.(*Compose); ok && !isPrefixCast(list) {
		return c.joinedPlace(list)
	}
	if storesToConstUAV(e) {
		return c.fail(diag.NotAssignable, e.Position(), "l-value specifies const object")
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
		if joined.Parts[i] = c.assignable(part, true); isInvalid(joined.Parts[i]) {
			return invalid(e.Pos)
		} else if !e.T.IsNumeric() || !part.Type().IsNumeric() {
			return c.fail(diag.UnsupportedType, e.Pos, "cannot use casts on l-values")
		}
	}
	return joined
}

// isPrefixCast reports whether e is a cast to or from an array or a struct that only names the first
// components of its operand, and converts none.
func isPrefixCast(e *Compose) bool {
	if len(e.Parts) != 1 {
		return false
	}
	from, to := e.Parts[0].Type(), e.T
	if (from.IsNumeric() && to.IsNumeric()) || to.HasObjects() || from.Components() < to.Components() {
		return false
	}
	return slices.Equal(firstScalars(from, to.Components()), firstScalars(to, to.Components()))
}

func firstScalars(t *types.Type, count int) []ir.Scalar {
	var scalars []ir.Scalar
	for leaf := range t.Leaves {
		if len(scalars) >= count {
			break
		}
		for range min(leaf.Components(), count-len(scalars)) {
			scalars = append(scalars, leaf.Scalar)
		}
	}
	return scalars
}

// indexWithoutCasts returns the lane or row that e picks of a cast, as one of what is cast, or else e.
func indexWithoutCasts(e *Index) Expr {
	whole := e.X.Type()
	bare, _ := withoutCasts(e.X)
	if bare == e.X || bare.Type().Components() != whole.Components() {
		return e
	}
	part := Typed{e.Pos, e.T.With(bare.Type().Number)}
	if bare.Type().Kind == whole.Kind {
		return &Index{part, bare, e.Index, e.ByFloat}
	}
	// A small matrix has become a vector.
	size := e.T.Components()
	row, isKnown := literalIndex(e, whole.Components()/size)
	if !isKnown {
		return e
	}
	components := make([]int, size)
	for i := range components {
		components[i] = row*size + i
	}
	return &Swizzle{part, bare, components}
}

// literalIndex returns an index that is a constant below count.
func literalIndex(e *Index, count int) (index int, ok bool) {
	n, ok := e.Index.(*Const)
	if !ok || n.Values[0] < 0 || n.Values[0] >= float64(count) {
		return 0, false
	}
	return int(n.Values[0]), true
}

// withoutCasts returns the components that a target's casts leave, and counts those that change the scalar.
// A cast of one component to several leaves that one.
func withoutCasts(e Expr) (bare Expr, changes int) {
	switch e := e.(type) {
	case *Index:
		if e.X.Type().IsNumeric() {
			return indexWithoutCasts(e), 0
		}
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
	case !writable || (v != nil && v.Modifiers.Has(syntax.Const)):
		return c.fail(diag.NotAssignable, e.Position(), "l-value specifies const object")
	case v == nil:
	case v.Storage == ir.Uniform && !c.Options.Compatible:
		return c.fail(diag.NotAssignable, e.Position(), "global variables are implicitly constant, enable compatibility mode to allow modification")
	default:
		v.Written, v.isAssigned = true, true
	}
	return e
}

// root returns the variable that a place is part of, or nil for a resource's memory.
func root(e Expr) (v *Var, writable bool) {
	isDynamic := false // only an array that is really there can be indexed at run time
	for {
		switch x := e.(type) {
		case *Assign:
			if _, isJoined := x.Target.(*Compose); isJoined {
				return nil, !isDynamic
			}
			e = x.Target
		case *Update:
			return nil, !x.Postfix
		case *Compose:
			if isDynamic || !isPrefixCast(x) {
				return nil, false
			}
			e = x.Parts[0]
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
			if _, isKnown := literalIndex(x, e.Type().Len); !isKnown && !e.Type().IsNumeric() {
				isDynamic = true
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

// storesToConstUAV reports whether a target is an element of a UAV that is declared const. Atomics may still change it.
func storesToConstUAV(e Expr) bool {
	var resource Expr
	switch e := e.(type) {
	case *Texel:
		resource = e.X
	case *Index:
		resource = e.X
	case *Field:
		return storesToConstUAV(e.X)
	case *Swizzle:
		return storesToConstUAV(e.X)
	default:
		return false
	}
	if resource.Type().Kind != types.Object {
		return storesToConstUAV(resource)
	}
	v, _ := root(resource)
	return v != nil && v.Modifiers.Has(syntax.Const)
}
