package irgen

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
)

// target is place for what is assigned to. That may be a constructor, a cast or an assignment, or a part of one.
func (f *function) target(e sema.Expr) *place {
	if !readsCopy(e) {
		return f.place(e)
	}
	f.enter(e.Position())
	defer f.exit()
	t := e.Type()
	switch e := e.(type) {
	case *sema.Assign:
		p, _ := f.assign(e)
		return p
	case *sema.Update:
		p, _ := f.update(e)
		return p
	case *sema.Compose:
		return f.composedTarget(e)
	case *sema.Swizzle:
		return f.swizzledTarget(f.target(e.X), t, e.Components)
	case *sema.Field:
		whole := f.target(e.X)
		if whole.kind == stored {
			return storedAt(whole.t.FieldAt(whole.path, e.Index), t)
		}
		return f.section(whole, t, whole.t.Fields[e.Index].First)
	case *sema.Upcast:
		whole := f.target(e.X)
		if whole.kind == stored {
			return storedAt(f.upcast(whole.path, whole.t, t), t)
		}
		return f.section(whole, t, 0)
	case *sema.Index:
		index := f.number(e.Index)
		whole := f.target(e.X)
		f.b.Pos = e.Pos
		step := f.b.Index(index)
		first := step.Offset * t.Components()
		isInside := step.IsConst() && first >= 0 && first < whole.t.Components()
		switch {
		case whole.kind == joined && isInside:
			return f.section(whole, t, first)
		case whole.kind == texel && !whole.t.IsNumeric():
			return f.section(whole, t, 0)
		}
		return f.element(whole, t, index)
	}
	return f.place(e)
}

// readsCopy reports whether the place of e would be in a copy, so that a store there would be lost.
func readsCopy(e sema.Expr) bool {
	switch e := e.(type) {
	case *sema.Assign, *sema.Update, *sema.Compose:
		return true
	case *sema.Texel:
		return !e.T.IsNumeric()
	case *sema.Swizzle:
		return readsCopy(e.X)
	case *sema.Field:
		return readsCopy(e.X)
	case *sema.Upcast:
		return readsCopy(e.X)
	case *sema.Index:
		return e.X.Type().Kind != types.Object && readsCopy(e.X)
	}
	return false
}

func (f *function) composedTarget(e *sema.Compose) *place {
	if !e.T.IsNumeric() || !e.Parts[0].Type().IsNumeric() {
		return f.section(f.target(e.Parts[0]), e.T, 0)
	}
	p := &place{kind: joined, t: e.T}
	for _, part := range e.Parts {
		p.members = append(p.members, f.target(part))
	}
	return p
}

func (f *function) swizzledTarget(whole *place, t *types.Type, components []int) *place {
	if whole.kind != joined {
		return whole.pick(t, components)
	}
	p := &place{kind: joined, t: t}
	for _, c := range components {
		p.members = f.appendNumbers(p.members, whole, c, c+1)
	}
	return p
}

// section returns the components of a place from first on, as a t.
func (f *function) section(whole *place, t *types.Type, first int) *place {
	if whole.kind != texel || whole.t.IsNumeric() {
		return &place{kind: joined, t: t, members: f.appendNumbers(nil, whole, first, first+t.Components())}
	}
	if t.Components() < whole.t.Components() {
		f.refusePartialTexel()
	}
	same := *whole
	same.t = t
	return &same
}

func (f *function) refusePartialTexel() {
	f.Errorf(diag.PartialTexel, f.b.Pos, "typed UAV stores must write all declared components").Help("load the texel, change it and store it whole")
}

// appendNumbers appends the numeric places that hold the components of p from first to before end.
// That range may reach beyond p on either side.
func (f *function) appendNumbers(list []*place, p *place, first, end int) []*place {
	t := p.t
	first, end = max(first, 0), min(end, t.Components())
	f.prog.Meter.Step(f.b.Pos)
	switch {
	case first >= end:
	case p.kind == joined:
		for _, member := range p.members {
			list = f.appendNumbers(list, member, first, end)
			first, end = first-member.t.Components(), end-member.t.Components()
		}
	case t.Kind == types.Struct:
		for i, member := range t.Fields {
			list = f.appendNumbers(list, storedAt(t.FieldAt(p.path, i), member.Type), first-member.First, end-member.First)
		}
	case t.Kind == types.Array:
		size := t.Elem.Components()
		for i := first / size; i*size < end; i++ {
			list = f.appendNumbers(list, storedAt(p.path.At(i), t.Elem), first-i*size, end-i*size)
		}
	case end-first == t.Components():
		list = append(list, p)
	default:
		for c := first; c < end; c++ {
			list = append(list, p.pick(types.ScalarOf(t.Scalar), []int{c}))
		}
	}
	return list
}

// storeMembers assigns an array or a struct to the numbers that a cast names.
func (f *function) storeMembers(p *place, v value) {
	source := &components{function: f}
	source.add(v, new(v.Type.Components()))
	for _, member := range p.members {
		if f.isTooLarge() {
			return
		}
		f.store(member, value{Value: source.number(member.t)})
	}
}
