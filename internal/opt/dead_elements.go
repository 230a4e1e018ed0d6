package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// deadElements narrows each store to a private array to the lanes that a later load may read, by a
// liveness analysis of every lane of every element. A dynamic index stands for the elements in its range.
//
//	before                          after
//	store $t[0], %a                 store $t[0], %a
//	store $t[1], %b                 store $t[1], %c
//	store $t[1], %c                 %i = and u32 %n, 1
//	store $t[2], %d                 %0 = load f32 $t[%i]
//	%i = and u32 %n, 1
//	%0 = load f32 $t[%i]
func deadElements(c *pass.Context, f *ir.Func) {
	e := elementLiveness{elementTable: newElementTable(c, f), heads: map[*ir.Instr]laneSet{}, ends: map[*ir.Instr]laneSet{}}
	if len(e.first) == 0 {
		return
	}
	e.ranges, e.read = analysis.NewRanges(c.Scratch, c.Unit, f), analysis.ReadLanes(c.Scratch, f)
	e.block(f.Body)
}

// laneSet holds some lanes of each slot of the tracked variables.
type laneSet []ir.Mask

type elementLiveness struct {
	*elementTable
	read []ir.Mask
	// heads holds what is live at the top of a loop, and ends what is live after an if, switch or loop.
	heads, ends map[*ir.Instr]laneSet
}

// block goes through b backwards, and returns what is live at its start.
func (e *elementLiveness) block(b *ir.Block) laneSet {
	live := make(laneSet, e.slots)
	switch last := b.Last(); last.Op {
	case ir.Continue:
		copy(live, e.heads[last.Destination()])
	case ir.Break, ir.Yield:
		copy(live, e.ends[last.Destination()])
	}
	for in, previous := b.Last().Prev(), (*ir.Instr)(nil); in != nil; in = previous {
		previous = in.Prev()
		switch {
		case len(in.Blocks) > 0:
			live = e.flow(in, live)
		case in.Op == ir.Load:
			e.load(in, live)
		case in.Op == ir.Store:
			e.store(in, live)
		}
	}
	return live
}

// flow takes all that a loop reads, and all that is live after it, to be live at its top. So one pass is enough.
func (e *elementLiveness) flow(owner *ir.Instr, after laneSet) laneSet {
	e.ends[owner] = after
	if owner.Op == ir.Loop {
		head := slices.Clone(after)
		for in := range analysis.Inside(owner) {
			if in.Op == ir.Load {
				e.load(in, head)
			}
		}
		e.heads[owner] = head
	}
	before := make(laneSet, e.slots)
	for _, b := range owner.Blocks {
		for slot, lanes := range e.block(b) {
			before[slot] |= lanes
		}
	}
	return before
}

func (e *elementLiveness) load(in *ir.Instr, live laneSet) {
	lanes := in.Args[0].Swizzle.Then(e.read[in.Results[0].ID].Swizzle()).Mask()
	e.eachSlot(in, func(slot int) { live[slot] |= lanes })
}

func (e *elementLiveness) store(in *ir.Instr, live laneSet) {
	place := in.Args[0]
	if _, isTracked := e.first[place.Path.Var]; !isTracked {
		return
	}
	var needed ir.Mask
	e.eachSlot(in, func(slot int) {
		needed |= live[slot]
		if place.Path.IsConst() {
			live[slot] &^= place.Swizzle.Mask()
		}
	})
	narrowStore(e.c, in, needed)
}
