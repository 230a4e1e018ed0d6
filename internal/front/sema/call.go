package sema

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
)

func (c *checker) call(x *syntax.Call) Expr {
	if x.Receiver != nil {
		return c.methodCall(x)
	}
	name := x.Func
	if t, _ := c.namedType(name); t != nil {
		return c.construct(c.ordered(t, &syntax.TypeSpec{}), x.Args, x.Pos)
	}
	if sym := c.lookup(name); sym != nil && sym.funcs == nil && sym.owner == nil {
		return c.fail(diag.WrongSortOfName, name.Pos, "'%s': identifier represents a variable, not a function", spell(name))
	}
	args := c.exprs(x.Args)
	if isInvalid(args...) {
		return invalid(x.Pos)
	}
	candidates := c.visibleFuncs(name)
	f, isAmbiguous := c.bestOverload(candidates, args)
	if f == nil && (len(name.Qualifiers) == 0 || len(name.Qualifiers) == 1 && name.Qualifiers[0] == "") {
		if builtin := intrinsic.Lookup(name.Text); builtin != nil {
			return c.builtinCall(builtin, name.Text, args, x.Pos)
		}
	}
	if len(candidates) == 0 && findStateCall(name.Text) >= 0 {
		return c.fail(diag.SyntaxError, name.Pos, "this FX API is not available in this part your program (%s)", name.Text)
	} else if len(candidates) == 0 {
		return c.undeclared(name)
	} else if !c.resolved(f, isAmbiguous, candidates, x, args) {
		return invalid(x.Pos)
	}
	var receiver Expr
	if f.This != nil {
		receiver = c.this(f.This.Type, x.Pos)
	}
	return c.userCall(f, receiver, args, x.Pos)
}

// visibleFuncs lists the overloads of a name in the nearest scope that has any.
func (c *checker) visibleFuncs(name *syntax.Name) []*Func {
	if len(name.Qualifiers) > 0 {
		return c.qualifier(name.Qualifiers).funcs(name.Text)
	}
	for s := c.scope; s != nil; s = s.parent {
		if list := s.funcs(name.Text); list != nil {
			return list
		}
	}
	return nil
}

func (s *scope) funcs(name string) []*Func {
	if sym := s.member(name); sym != nil {
		return sym.funcs
	}
	return nil
}

// resolved reports why a call has no one overload.
func (c *checker) resolved(f *Func, isAmbiguous bool, candidates []*Func, x *syntax.Call, args []Expr) bool {
	switch name := spell(x.Func); {
	case c.isStopped():
	case isAmbiguous:
		c.log.Errorf(diag.AmbiguousCall, x.Pos, "'%s': ambiguous function call", name)
	case f != nil:
		return true
	case len(candidates) == 1 && takes(candidates[0], len(args)):
		c.userCall(candidates[0], nil, args, x.Pos) // says which argument is wrong
	default:
		c.log.Errorf(diag.NoOverload, x.Pos, "'%s': no matching %d parameter function", name, len(args))
	}
	return false
}

func (c *checker) methodCall(x *syntax.Call) Expr {
	receiver, args := c.expr(x.Receiver), c.exprs(x.Args)
	t, name := receiver.Type(), x.Func
	if isInvalid(receiver) || isInvalid(args...) {
		return invalid(x.Pos)
	}
	var candidates []*Func
	switch {
	case t.Kind == types.Object || t.Kind == types.Stream:
		if builtin := intrinsic.Method(t, name.Text); builtin != nil {
			return c.builtinCall(builtin, name.Text, append([]Expr{receiver}, args...), x.Pos)
		} else if t.Kind == types.Object && t.Elem == nil && !t.Object.Kind.IsUAV() && t.Object.Kind.Dim() == 0 {
			return c.fail(diag.NoMethods, name.Pos, "%v object does not have methods", t)
		}
	case t.Record == nil:
		return c.fail(diag.NoMethods, name.Pos, "%v object does not have methods", t)
	case len(name.Qualifiers) == 0:
		candidates = c.records[t.Record].funcs(name.Text)
	case c.memberOf(t, name) != nil:
		candidates = c.visibleFuncs(name)
	}
	if len(candidates) == 0 {
		return c.fail(diag.NoSuchMethod, name.Pos, "%v does not have method '%s'", t, spell(name))
	}
	f, isAmbiguous := c.bestOverload(candidates, args)
	if !c.resolved(f, isAmbiguous, candidates, x, args) {
		return invalid(x.Pos)
	} else if f.This == nil {
		return c.fail(diag.StaticOnObject, name.Pos, "'%s': static methods cannot be called on objects", name.Text)
	}
	return c.userCall(f, receiver, args, x.Pos)
}

func (c *checker) userCall(f *Func, receiver Expr, args []Expr, pos diag.Pos) Expr {
	for i, p := range f.Params {
		if p.Type.HasStreams() && !p.Modifiers.Has(syntax.Out) {
			c.late().Errorf(diag.BadGeometry, p.Pos, "'%s': stream parameter '%s' must be an inout parameter", f.Name, p.Name)
		}
		switch {
		case i >= len(args):
			args = append(args, p.Init)
		case p.Modifiers.Has(syntax.Out):
			args[i] = c.output(f.Name, args[i], p.Type, p.Modifiers.Has(syntax.In))
		case !isOpen(p.Type) || !fitsOpenArray(args[i].Type(), p.Type):
			args[i] = c.convert(args[i], p.Type)
		}
	}
	if receiver != nil {
		if v, _ := root(receiver); v != nil {
			f.This.receivers = append(f.This.receivers, receiverUse{v, c.fn, pos})
		}
		if receiver = c.convert(receiver, f.This.Type); isInvalid(receiver) {
			return receiver
		}
	}
	c.fn.calls = append(c.fn.calls, callSite{f, pos})
	return &Call{Typed{pos, f.Result}, f, receiver, args}
}

// output checks the argument of an out or inout parameter.
func (c *checker) output(callee string, arg Expr, param *types.Type, isInput bool) Expr {
	if t := arg.Type(); !returnsTo(param, t) || isInput && !types.Converts(t, param) {
		return c.fail(diag.CannotConvert, arg.Position(), "'%s': cannot convert output parameter from '%v' to '%v'", callee, param, t)
	}
	if param.Kind == types.Stream {
		return arg
	} else if losesPrecision(param.Number, arg.Type().Scalar) {
		c.log.Warnf(diag.PrecisionLoss, arg.Position(), "'%s': conversion from larger type to smaller, possible loss of data", callee)
	}
	if cast, isCast := arg.(*Compose); isCast && !param.IsNumeric() && !isPrefixCast(cast) {
		return c.fail(diag.UnsupportedType, arg.Position(), "cannot use casts on l-values")
	}
	return c.assignable(arg, true)
}

func (c *checker) builtinCall(f *intrinsic.Func, name string, args []Expr, pos diag.Pos) Expr {
	argTypes := make([]*types.Type, len(args))
	for i, arg := range args {
		argTypes[i] = arg.Type()
	}
	sig, m := f.Resolve(intrinsic.Call{Target: c.Target, Options: c.Options, Pos: pos, Args: argTypes})
	if m != nil {
		c.log.Add(m)
	}
	if sig == nil {
		return invalid(pos)
	}
	for i, p := range sig.Params {
		switch p.Mode {
		case intrinsic.In:
			args[i] = c.convert(args[i], p.Type)
		case intrinsic.Out:
			args[i] = c.output(name, args[i], p.Type, false)
		case intrinsic.Place:
			args[i] = c.place(args[i])
		}
	}
	return c.folded(&Builtin{Typed{pos, sig.Result}, sig, args})
}
