package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// EqualElements replaces a load at a dynamic index by the value that all elements of a private array hold.
//
//	before                          after
//	store $t[0], %a                 store $t[0], %a
//	store $t[1], %a                 store $t[1], %a
//	%0 = load f32 $t[%i]            store @out, %a
//	store @out, %0
func EqualElements(c *pass.Context, f *ir.Func) {
	if len(f.Locals) == 0 && !hasStatics(c.Unit) {
		return
	}
	if e := newElementValues(c, f); e.slots > 0 {
		e.visit = e.load
		e.block(f.Body)
	}
}

func newElementValues(c *pass.Context, f *ir.Func) *elementValues {
	e := &elementValues{elementTable: newElementTable(c, f)}
	e.held = make([][ir.MaxLanes]ir.Operand, e.slots)
	return e
}

// elementValues follows what the elements of private arrays hold.
type elementValues struct {
	*elementTable
	// visit is called for each load at a dynamic index.
	visit func(load *ir.Instr)
	// held has the value of each lane of each slot. Absent is unknown.
	held [][ir.MaxLanes]ir.Operand
}

func (e *elementValues) block(b *ir.Block) {
	for in := range b.All() {
		switch {
		case len(in.Blocks) > 0:
			e.flow(in)
		case in.Op == ir.Store && in.Args[0].Path.IsConst():
			e.remember(in)
		case in.Op == ir.Store:
			e.forget(in)
		case in.Op == ir.Load && len(in.Results) == 1 && !in.Args[0].Path.IsConst():
			e.visit(in)
		}
	}
}

// flow keeps no knowledge of what owner writes, neither in its blocks nor after it.
func (e *elementValues) flow(owner *ir.Instr) {
	var stores []*ir.Instr
	for in := range analysis.Inside(owner) {
		if in.Op == ir.Store {
			stores = append(stores, in)
		}
	}
	e.forget(stores...)
	for _, b := range owner.Blocks {
		e.block(b)
		e.forget(stores...)
	}
}

func (e *elementValues) remember(store *ir.Instr) {
	place := store.Args[0]
	e.eachSlot(store, func(slot int) {
		for i := range place.Len() {
			e.held[slot][place.Swizzle.At(i)] = analysis.Source(store.Args[1], i)
		}
	})
}

func (e *elementValues) forget(stores ...*ir.Instr) {
	for _, store := range stores {
		e.eachSlot(store, func(slot int) { clear(e.held[slot][:]) })
	}
}

func (e *elementValues) load(in *ir.Instr) {
	place := in.Args[0]
	if _, isTracked := e.first[place.Path.Var]; !isTracked || isPrecise(place.Path) {
		return
	}
	common, agree := make([]ir.Operand, place.Len()), true
	e.eachSlot(in, func(slot int) {
		for i := range common {
			lane := e.held[slot][place.Swizzle.At(i)]
			agree = agree && !lane.Absent() && (common[i].Absent() || common[i].Equal(lane))
			common[i] = lane
		}
	})
	if agree && !common[0].Absent() && e.c.Allow(in, "read an array that is the same throughout") {
		in.Replace(ir.Before(in).Vec(common...))
	}
}
