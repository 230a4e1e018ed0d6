package vectorize

import (
	"cmp"
	"slices"
)

// order keeps the packs of each block in an order that their dependences allow.
type order struct {
	edges  []edge // the first is unused, so that zero ends a list
	search int32  // marks the packs that the current search has visited
	// moved lists the packs whose times the merge in hand has changed.
	moved []placement
	times []int32
	// pending and draining belong to mergeWriters.
	pending  []*pack
	draining bool
}

type edge struct {
	to   *pack
	next int32
}

// edges is a linked list.
type edges struct{ first, last int32 }

type placement struct {
	p    *pack
	time int32
}

func (o *order) add(list *edges, to *pack) {
	if list.last != 0 && o.edges[list.last].to == to {
		return
	}
	o.edges = append(o.edges, edge{to: to})
	at := int32(len(o.edges) - 1)
	o.join(list, edges{at, at})
}

func (o *order) join(list *edges, more edges) {
	switch {
	case more.first == 0:
	case list.first == 0:
		*list = more
	default:
		o.edges[list.last].next, list.last = more.first, more.last
	}
}

// link records that late must run after early, which may be nil.
func (o *order) link(early, late *pack) {
	if early != nil {
		o.add(&early.after, late)
		o.add(&late.before, early)
	}
}

// bringTogether gives a and the later b one time. What b needs from between them moves up, and what
// needs a moves down, as in Pearce and Kelly's dynamic topological sort. It fails if b depends on a,
// or if more than most packs would move. Until the next call, undoOrder takes it back.
func (o *order) bringTogether(a, b *pack, most int) bool {
	o.moved = o.moved[:0]
	if !o.collect(b, a, most, func(p *pack) edges { return p.before }) {
		o.moved = o.moved[:0]
		return false
	}
	up := len(o.moved)
	if up == 1 {
		b.time = a.time
		return true
	}
	if !o.collect(a, b, most, func(p *pack) edges { return p.after }) {
		o.moved = o.moved[:0]
		return false
	}
	if len(o.moved) == up+1 {
		a.time = b.time
		return true
	}
	byTime := func(x, y placement) int { return cmp.Compare(x.time, y.time) }
	slices.SortFunc(o.moved[:up], byTime)
	slices.SortFunc(o.moved[up:], byTime)
	o.times = o.times[:0]
	for _, m := range o.moved {
		o.times = append(o.times, m.time)
	}
	slices.Sort(o.times)
	for i, m := range o.moved {
		m.p.time = o.times[i]
	}
	a.time = b.time
	return true
}

// collect appends from and all between from and goal that it leads to, and fails if it leads to goal.
func (o *order) collect(from, goal *pack, most int, next func(*pack) edges) bool {
	const mostEdges = 512
	o.search++
	low, high := min(from.time, goal.time), max(from.time, goal.time)
	first, steps := len(o.moved), 0
	o.moved = append(o.moved, placement{from, from.time})
	for i := first; i < len(o.moved); i++ {
		for e := next(o.moved[i].p).first; e != 0; e = o.edges[e].next {
			p := o.edges[e].to.find()
			if steps++; p == goal || steps > mostEdges {
				return false
			}
			if p.time > low && p.time < high && p.visited != o.search {
				p.visited = o.search
				o.moved = append(o.moved, placement{p, p.time})
			}
		}
		if len(o.moved)-first > most {
			return false
		}
	}
	return true
}

func (o *order) undoOrder() {
	for _, m := range o.moved {
		m.p.time = m.time
	}
}
