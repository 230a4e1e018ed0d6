package irgen

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

const (
	// An array of more components than this is filled or converted by a loop.
	maxUnrolledComponents = 512
	// maxListedComponents bounds the casts and initializers that go component by component.
	maxListedComponents = 1 << 18
	// maxInstrs bounds what they and copies may grow a function to.
	maxInstrs = 1 << 18
)

// isTooLarge reports, as an error, that the function has outgrown its limit.
func (f *function) isTooLarge() bool {
	if f.fn().NumInstrs() <= maxInstrs {
		return false
	}
	f.Errorf(diag.NoCode, f.source.Pos, "'%s' grows past the limit of %d instructions", f.source.Name, maxInstrs)
	return true
}

// copy copies a t. The two sides may differ in storage order and in how they hold integers.
func (f *function) copy(dst, src *ir.Path, t *types.Type) {
	to, from := dst.Type(), src.Type()
	switch {
	case to.Slots() == 0 || from.Slots() == 0 || f.isTooLarge():
	case to.SameLayout(from):
		f.b.Copy(dst, src)
	case t.IsNumeric():
		f.b.Store(dst, f.b.Load(src, t))
	case t.Kind == types.Struct:
		for i, member := range t.Fields {
			f.copy(t.FieldAt(dst, i), t.FieldAt(src, i), member.Type)
		}
	case to.Kind == ir.ArrayKind:
		f.eachElement(t, func(i ir.Index) { f.copy(dst.With(i), src.With(i), t.Elem) })
	}
}

// eachElement generates body for each index of an array type.
func (f *function) eachElement(t *types.Type, body func(ir.Index)) {
	if t.Components() <= maxUnrolledComponents || t.HasObjects() || t.Len == 1 {
		for i := 0; i < t.Len && !f.isTooLarge(); i++ {
			body(ir.Index{Offset: i})
		}
		return
	}
	counter := ir.I32.X(1)
	loop := f.b.Loop(ir.Number(counter, 0))
	loop.Attrs = &ir.Attrs{UnrollLimit: t.Len}
	f.fill(loop.Blocks[0], ir.Continue, func() {
		i := f.b.Block.Params[0].Use()
		f.branch(f.b.Op(ir.Ge, i, ir.Number(counter, float64(t.Len))), func() { f.b.Do(ir.Break) }, nil)
		body(ir.IndexOf(i))
		f.b.Do(ir.Continue, f.b.Op(ir.Add, i, ir.Number(counter, 1)))
	})
}

// snapshot returns a path that keeps what v holds now.
func (f *function) snapshot(v value) *ir.Path {
	p := f.temporary(v.Type)
	f.store(storedAt(p, v.Type), v)
	return p
}

// initialize evaluates e into a variable that holds nothing yet.
func (f *function) initialize(dst *ir.Path, e sema.Expr) {
	pos := f.b.Pos
	if list, ok := e.(*sema.Compose); ok && !e.Type().IsNumeric() {
		f.composeInto(dst, list)
		return
	}
	v := f.value(e)
	f.b.Pos = pos
	f.store(storedAt(dst, e.Type()), v)
}

func (f *function) compose(e *sema.Compose) value {
	if !e.T.IsNumeric() {
		f.b.Pos = e.Pos
		p := f.temporary(e.T)
		f.composeInto(p, e)
		return at(p, e.T)
	}
	source := f.componentsOf(e)
	if source.isSole {
		return value{Value: f.b.Convert(source.queue[0].Value, e.T)}
	}
	return value{Value: source.number(e.T)}
}

func (f *function) composeInto(dst *ir.Path, e *sema.Compose) {
	if len(e.Parts) == 1 && alike(e.Parts[0].Type(), e.T) {
		f.store(storedAt(dst, e.T), f.value(e.Parts[0]))
		return
	}
	f.componentsOf(e).fill(dst, e.T)
}

// alike reports whether two types have the same shape, so that one is copied to the other part by part.
func alike(a, b *types.Type) bool {
	if a.Kind == types.Array && b.Kind == types.Array {
		return a.Len == b.Len && alike(a.Elem, b.Elem)
	}
	return a.Equal(b) || a.Kind == types.Object && b.Kind == types.Object
}

// components hands out those of a list of values, in initializer order.
type components struct {
	*function
	// queue holds numeric values and objects. taken counts the components that are gone of the first.
	queue []value
	taken int
	// isSole marks one number that fills everything.
	isSole bool
}

func (f *function) componentsOf(e *sema.Compose) *components {
	c, wanted := &components{function: f}, e.T.Components()
	for _, part := range e.Parts {
		v := f.value(part)
		f.b.Pos = e.Pos
		if min(wanted, v.Type.Components()) > maxListedComponents {
			f.Errorf(diag.NoCode, e.Pos, "a cast or an initializer takes at most %d components from one value", maxListedComponents)
			return &components{function: f, queue: []value{{Value: f.b.Number(types.ScalarOf(ir.F32), 0)}}, isSole: true}
		}
		c.add(v, &wanted)
	}
	c.isSole = len(c.queue) == 1 && c.queue[0].Type.IsNumeric() && c.queue[0].Type.Components() == 1
	return c
}

// add reads the numbers in v at once, as a later part may change them.
func (c *components) add(v value, wanted *int) {
	switch t := v.Type; {
	case *wanted <= 0 || t.Components() == 0:
	case t.Kind == types.Struct:
		for i, member := range t.Fields {
			c.add(c.load(storedAt(t.FieldAt(v.path, i), member.Type)), wanted)
		}
	case t.Kind == types.Array || t.IsPatch():
		for i := 0; i < t.Len && *wanted > 0; i++ {
			c.add(c.load(storedAt(v.path.At(i), t.Elem)), wanted)
		}
	default:
		c.queue = append(c.queue, v)
		*wanted -= t.Components()
	}
}

func (c *components) advance(n int) {
	if c.taken += n; c.taken == c.queue[0].Type.Components() {
		c.queue, c.taken = c.queue[1:], 0
	}
}

// number takes the components of a numeric type.
func (c *components) number(t *types.Type) emit.Value {
	var list []emit.Value
	for wanted := t.Components(); wanted > 0; {
		v := c.queue[0].Value
		n := min(wanted, v.Type.Components()-c.taken)
		if n < v.Type.Components() {
			n = min(n, v.Type.Cols-c.taken%v.Type.Cols)
			run := [ir.MaxLanes]int{c.taken, c.taken + 1, c.taken + 2, c.taken + 3}
			v = c.b.Pick(v, types.Numeric(types.Vector, v.Type.Number, 1, n), run[:n]...)
		}
		list = append(list, c.b.Convert(v, v.Type.With(t.Number)))
		c.advance(n)
		wanted -= n
	}
	return c.b.Compose(t, list...)
}

func (c *components) fill(dst *ir.Path, t *types.Type) {
	switch {
	case t.Components() == 0 || c.isTooLarge():
	case t.Kind == types.Struct:
		for i, member := range t.Fields {
			c.fill(t.FieldAt(dst, i), member.Type)
		}
	case t.Elem != nil && t.Kind != types.Object && c.isSole:
		c.eachElement(t, func(i ir.Index) { c.fill(dst.With(i), t.Elem) })
	case t.Elem != nil && t.Kind != types.Object:
		for i := range t.Len {
			c.fill(dst.At(i), t.Elem)
		}
	case !t.IsNumeric():
		if !c.isSole {
			c.store(storedAt(dst, t), c.queue[0])
			c.advance(1)
		}
	case c.isSole:
		c.b.Store(dst, c.b.Convert(c.queue[0].Value, t))
	default:
		c.b.Store(dst, c.number(t))
	}
}
