package irgen

import (
	"fmt"

	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (f *function) number(e sema.Expr) emit.Value { return f.value(e).Value }

func (f *function) value(e sema.Expr) value {
	f.enter(e.Position())
	defer f.exit()
	f.checkDouble(e)
	switch e := e.(type) {
	case *sema.VarRef, *sema.Field, *sema.Index, *sema.Swizzle, *sema.Texel, *sema.Upcast:
		p := f.place(e)
		f.b.Pos = e.Position()
		return f.load(p)
	case *sema.Compose:
		return f.compose(e)
	case *sema.Conditional:
		return f.conditional(e)
	case *sema.Sequence:
		f.value(e.X)
		return f.value(e.Y)
	case *sema.Assign:
		_, v := f.assign(e)
		return v
	case *sema.Call:
		return f.call(e)
	case *sema.Builtin:
		return f.builtin(e)
	case *sema.String:
		return at(f.temporary(e.T), e.T)
	case *sema.Null:
		return at(f.nothing(), e.T)
	}
	return value{Value: f.arithmetic(e)}
}

// nothing returns a path without slots, copying from which does nothing.
func (f *function) nothing() *ir.Path {
	return f.fn().NewLocal("null", ir.StructOf("", nil), f.b.Pos).Path()
}

func (f *function) arithmetic(e sema.Expr) emit.Value {
	switch e := e.(type) {
	case *sema.Const:
		return f.b.Constant(e.T, e.Values)
	case *sema.Convert:
		x := f.number(e.X)
		f.b.Pos = e.Pos
		f.checkUnsigned(e)
		return f.b.Convert(x, e.T)
	case *sema.Unary:
		x := f.number(e.X)
		f.b.Pos = e.Pos
		f.checkUnsigned(e)
		return f.b.Unary(e.Op, x)
	case *sema.Binary:
		x, y := f.number(e.X), f.number(e.Y)
		f.b.Pos = e.Pos
		f.checkUnsigned(e)
		return f.b.Binary(e.Op, x, y)
	case *sema.Update:
		_, v := f.update(e)
		return v
	}
	panic(fmt.Sprintf("irgen: no rule for %T", e))
}

func (f *function) conditional(e *sema.Conditional) value {
	cond := f.number(e.Cond)
	if e.T.IsNumeric() {
		x, y := f.number(e.Then), f.number(e.Else)
		f.b.Pos = e.Pos
		return value{Value: f.b.Select(cond, x, y)}
	}
	if e.T.Kind == types.Void {
		f.value(e.Then)
		return f.value(e.Else)
	}
	result := f.snapshot(f.value(e.Then))
	otherwise := f.value(e.Else)
	f.b.Pos = e.Pos
	f.branch(cond.Vecs[0], nil, func() { f.copy(result, otherwise.path, e.T) })
	return at(result, e.T)
}

func (f *function) assign(e *sema.Assign) (*place, value) {
	target := f.target(e.Target)
	v := f.value(e.Value)
	f.b.Pos = e.Pos
	f.store(target, v)
	return target, v
}

// update reads its target last, as fxc does.
func (f *function) update(e *sema.Update) (*place, emit.Value) {
	target := f.target(e.Target)
	operand := f.number(e.Value)
	f.b.Pos = e.Pos
	old := f.load(target).Value
	updated := f.b.Convert(f.b.Binary(e.Op, f.b.Convert(old, e.Value.Type()), operand), target.t)
	f.store(target, value{Value: updated})
	if e.Postfix {
		return target, old
	}
	return target, updated
}

// convert is for the arguments of out and inout parameters, whose conversions the tree leaves implicit.
func (f *function) convert(v value, t *types.Type) value {
	switch {
	case v.Type.IsNumeric() && t.IsNumeric():
		return value{Value: f.b.Convert(v.Value, t)}
	case alike(v.Type, t):
		return at(v.path, t)
	case t.Record != nil && v.Type.Extends(t):
		return at(f.upcast(v.path, v.Type, t), t)
	}
	source, wanted := &components{function: f}, t.Components()
	source.add(v, &wanted)
	if t.IsNumeric() {
		return value{Value: source.number(t)}
	}
	p := f.temporary(t)
	source.fill(p, t)
	return at(p, t)
}
