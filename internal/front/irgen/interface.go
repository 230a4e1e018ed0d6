package irgen

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// A variable of an interface type holds two numbers: that of a referent, and an element of it.
// A method of an interface is a switch over the referents, which folds away once it is inlined.

// referent is something that an interface can refer to: a uniform interface, to which the
// application links objects, a static object, or the copies of the other objects of a class that the shader converts.
type referent struct {
	// t is the interface of a uniform, or else the class.
	t *types.Type
	// v is the uniform, the static, or an array with a copy for each conversion in the source.
	v      *ir.Var
	copies int
	number int
	// views are the object linked to a uniform, seen as each class that it may have.
	views []*ir.Var
}

// dispatcher is the function for a method of an interface. Its body waits until all referents are known.
type dispatcher struct {
	*function
	key instanceKey
	// result holds one that is returned by value.
	result *ir.Path
}

func isInterface(t *types.Type) bool { return t.Innermost().Kind == types.Interface }

// hasLinkage reports whether the profile has dynamic linkage.
func (u *unit) hasLinkage() bool { return u.Target.Model() == 50 }

func (u *unit) addReferent(t *types.Type, v *ir.Var) *referent {
	r := &referent{t: t, v: v, number: len(u.referents) + 1}
	u.referents = append(u.referents, r)
	return r
}

func (u *unit) declareInterface(v *sema.Var) {
	if !u.hasLinkage() {
		return
	}
	t := ir.TypeOf(ir.U32.X(1))
	if v.Type.Kind == types.Array {
		t = ir.ArrayOf(t, v.Type.Len)
	}
	r := u.addReferent(v.Type.Innermost(), u.declare(v, ir.Uniform, t))
	r.v.Interface, r.v.Link, r.v.EntryParam = r.t.Name, r.number, v.Storage == ir.Param
	u.links[v] = r
}

// declareClasses records which interfaces each class names, for reflection.
func (u *unit) declareClasses() {
	for _, c := range u.prog.Classes {
		class := ir.Class{Name: c.Type.Name}
		for _, i := range c.Type.Interfaces {
			class.Implements = append(class.Implements, ir.Class{Name: i.Name})
		}
		if len(class.Implements) > 0 && u.Target.Major >= 5 {
			u.Classes = append(u.Classes, class)
		}
	}
}

// linked returns the uniform interface that e names or indexes, or nil.
func linked(e sema.Expr) *sema.Var {
	if index, ok := e.(*sema.Index); ok {
		e = index.X
	}
	if ref, ok := e.(*sema.VarRef); ok && ref.Var.Storage == ir.Uniform && isInterface(ref.T) {
		return ref.Var
	}
	return nil
}

// linkedPlace is the place of an expression that is [linked].
func (f *function) linkedPlace(e sema.Expr) *place {
	p := f.temporary(e.Type())
	f.b.Pos = e.Position()
	if index, ok := e.(*sema.Index); ok {
		f.refer(p, f.linkOf(linked(e)), f.b.Cast(ir.U32, f.b.Integer(f.number(index.Index))))
	} else {
		f.referToAll(p, linked(e))
	}
	return storedAt(p, e.Type())
}

func (f *function) linkOf(v *sema.Var) *referent {
	if r := f.links[v]; r != nil {
		return r
	}
	f.Errorf(diag.AbstractInterface, f.b.Pos, "abstract interfaces not supported on %v, interface references must resolve to specific instances", f.Target)
	return &referent{}
}

func unsigned(n int) ir.Operand { return ir.Number(ir.U32.X(1), float64(n)) }

func (f *function) refer(p *ir.Path, r *referent, element ir.Operand) {
	f.b.Builder.Store(p, f.b.Vec(unsigned(r.number), element))
}

func (f *function) referToAll(p *ir.Path, v *sema.Var) {
	if v.Type.Kind != types.Array {
		f.refer(p, f.linkOf(v), unsigned(0))
		return
	}
	for i := range v.Type.Len {
		f.refer(p.At(i), f.linkOf(v), unsigned(i))
	}
}

// upcast views the object at p as a base or an interface.
func (f *function) upcast(p *ir.Path, from, to *types.Type) *ir.Path {
	if to.Kind != types.Interface || from.Kind == types.Interface {
		for ; from.Kind == types.Struct && from.Record != to.Record; from = from.Base {
			p = p.At(0)
		}
		return p
	}
	handle := f.temporary(to)
	if p.Var.Storage == ir.Static && len(p.Index) == 0 {
		if f.referred[p.Var] == nil {
			f.referred[p.Var] = f.addReferent(from, p.Var)
		}
		f.refer(handle, f.referred[p.Var], unsigned(0))
		return handle
	}
	if isWritable(p) && f.changesItself(from) {
		f.Errorf(diag.NoCode, f.b.Pos, "an object of class '%s' can change itself, so an interface can only refer to a whole variable of it", from.Name)
	}
	r := f.converted[from.Record]
	if r == nil {
		r = f.addReferent(from, f.declare(&sema.Var{Name: from.Name, Pos: f.b.Pos}, ir.Static, nil))
		f.converted[from.Record] = r
	}
	r.copies++
	r.v.Type = ir.ArrayOf(f.privateType(from), r.copies)
	f.copy(r.v.Path(r.copies-1), p, from)
	f.refer(handle, r, unsigned(r.copies-1))
	return handle
}

// changesItself reports whether a method of an interface can change an object of a class.
func (u *unit) changesItself(class *types.Type) bool {
	return slices.ContainsFunc(u.prog.Classes, func(c *sema.Class) bool {
		return c.Type.Kind == types.Interface && slices.ContainsFunc(c.Methods, func(m *sema.Func) bool {
			return slices.ContainsFunc(m.Overriders, func(o sema.Overrider) bool {
				return o.Class.Record == class.Record && o.Func.This != nil && o.Func.This.Written
			})
		})
	})
}

// needsAddress reports whether a local may change while an interface refers to it, so that a copy would not do.
func (u *unit) needsAddress(v *sema.Var) bool {
	if v.Storage != ir.Local || v.Type.Kind != types.Struct {
		return false
	}
	for t := v.Type; t != nil; t = t.Base {
		if len(t.Interfaces) > 0 {
			return v.Written || u.changesItself(v.Type)
		}
	}
	return false
}

// deferDispatch generates what a method of an interface may call, as that can add referents.
func (f *function) deferDispatch(key instanceKey) {
	if len(key.source.Overriders) == 0 {
		f.Errorf(diag.NoClasses, key.source.Pos, "no classes implement '%s'", key.source.Name)
	}
	for _, o := range key.source.Overriders {
		f.helper(instanceKey{source: o.Func, streams: key.streams})
	}
	f.dispatchers = append(f.dispatchers, dispatcher{function: f, key: key})
}

func (d dispatcher) finish() {
	handle := d.b.Builder.Load(d.vars[d.source.This])
	if d.key.link != nil {
		d.dispatch(d.key.link, handle.Lane(1))
		return
	}
	var candidates []*referent
	for _, r := range d.referents {
		if r.t.Extends(d.source.This.Type) {
			candidates = append(candidates, r)
		}
	}
	d.choose(handle.Lane(0), len(candidates), func(i int) int { return candidates[i].number }, func(i int) {
		switch r := candidates[i]; {
		case r.t.Kind == types.Interface:
			d.dispatch(r, handle.Lane(1))
		case r.copies == 0:
			d.forward(r.v.Path(), r.t)
		default:
			d.forward(r.v.Path().With(ir.IndexOf(handle.Lane(1))), r.t)
		}
	})
}

// choose adds a switch of n cases, the last of which is its default.
func (d dispatcher) choose(selector ir.Operand, n int, label func(i int) int, arm func(i int)) (in *ir.Instr) {
	if n > 0 {
		in = d.b.Do(ir.Switch, selector)
	}
	for i := range n {
		block := d.fn().AddBlock(in)
		if block.IsDefault = i == n-1; !block.IsDefault {
			block.Cases = []uint32{uint32(label(i))}
		}
		d.fill(block, ir.Break, func() { arm(i) })
	}
	return in
}

// dispatch calls the method of the class that is linked to an element of a uniform.
func (d dispatcher) dispatch(r *referent, element ir.Operand) {
	var steps []ir.Index
	if r.v.Type.Kind == ir.ArrayKind {
		steps = append(steps, ir.IndexOf(element))
	}
	classes := d.classesOf(r.t)
	for _, class := range classes[len(r.views):] {
		t := class.IR()
		if steps != nil {
			t = ir.ArrayOf(t, r.v.Type.Len)
		}
		view := d.declare(&sema.Var{Name: r.v.Name + "." + class.Name, Pos: r.v.Pos}, ir.Uniform, t)
		view.Link, r.views = r.number, append(r.views, view)
	}
	in := d.choose(d.b.Builder.Load(r.v.Path().With(steps...)), len(classes), func(i int) int { return i }, func(i int) {
		d.forward(r.views[i].Path().With(steps...), classes[i])
	})
	if in != nil {
		in.Attrs = &ir.Attrs{Hint: ir.HintDispatch}
	}
}

// classesOf lists the classes that implement an interface, in fxc's order: the last declared first.
func (u *unit) classesOf(t *types.Type) (classes []*types.Type) {
	for _, c := range slices.Backward(u.prog.Classes) {
		if c.Type.Kind == types.Struct && c.Type.Extends(t) {
			classes = append(classes, c.Type)
		}
	}
	return classes
}

// forward calls a class's method on an object, with the dispatcher's own arguments.
func (d dispatcher) forward(object *ir.Path, class *types.Type) {
	i := slices.IndexFunc(d.source.Overriders, func(o sema.Overrider) bool { return o.Class.Record == class.Record })
	if i < 0 {
		return
	}
	method := d.source.Overriders[i].Func
	var args []ir.Operand
	if method.This != nil {
		if object = d.upcast(object, class, method.This.Type); !isWritable(object) {
			object = d.snapshot(at(object, method.This.Type))
		}
		args = append(args, object.Whole())
	}
	for _, p := range d.fn().Params[1:] {
		if p.Var != nil {
			args = append(args, p.Var.Path().Whole())
		} else {
			args = append(args, p.Value.Use())
		}
	}
	if call := d.b.Call(d.helper(instanceKey{source: method, streams: d.key.streams}), args...); len(call.Results) > 0 {
		d.b.Builder.Store(d.result, call.Result())
	}
}

// dropUncalled removes the methods that no dispatcher came to call.
func (u *unit) dropUncalled() {
	if len(u.dispatchers) == 0 {
		return
	}
	called := map[*ir.Func]bool{}
	for _, f := range slices.Backward(u.Funcs) { // callers come after their callees
		for in := range f.Body.Walk() {
			if in.Op == ir.Call && (f.Role != ir.Helper || called[f]) {
				called[in.Callee] = true
			}
		}
	}
	u.Funcs = slices.DeleteFunc(u.Funcs, func(f *ir.Func) bool { return f.Role == ir.Helper && !called[f] })
}

// finishDispatchers gives the methods of interfaces their bodies.
func (u *unit) finishDispatchers() {
	for _, d := range u.dispatchers {
		if len(d.fn().Results) > 0 {
			d.result = d.temporary(d.source.Result)
		}
		if d.finish(); d.result != nil {
			d.b.Do(ir.Return, d.b.Builder.Load(d.result))
		} else {
			d.b.Do(ir.Return)
		}
	}
}
