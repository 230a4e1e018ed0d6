package regalloc

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Schedule reorders each block so that fewer lanes are live at once. It tries a few list
// schedules, and keeps the block as it is unless one of them is better.
//
//	before                            after
//	%1 = sample f32x4 t0, s0, v0.xy   %1 = sample f32x4 t0, s0, v0.xy
//	%2 = sample f32x4 t1, s0, v0.xy   %2 = sample f32x4 t1, s0, v0.xy
//	%3 = sample f32x4 t2, s0, v0.xy   %4 = add f32x4 %1, %2
//	%4 = add f32x4 %1, %2             %3 = sample f32x4 t2, s0, v0.xy
//	%5 = add f32x4 %4, %3             %5 = add f32x4 %4, %3
func Schedule(c *pass.Context, f *ir.Func) {
	newScheduler(c, f).block(f.Body)
}

// cost is what an order of a block needs, in lanes: at its worst point, and summed over all.
type cost struct{ peak, total int }

func (x cost) compare(y cost) int { return cmp.Or(x.peak-y.peak, x.total-y.total) }

// block schedules a block and those in it, and returns the most lanes that its own values take.
func (s *scheduler) block(b *ir.Block) int {
	var order []*task
	for in := range b.All() {
		t := &s.tasks[in.ID]
		for _, inner := range in.Blocks {
			t.inner = max(t.inner, s.block(inner))
		}
		order = append(order, t)
	}
	before := measure(order)
	if len(order) <= 2 {
		return before.peak
	}
	s.link(order)
	best, least := order, before
	for _, candidate := range [...][]*task{order, sink(order, false), sink(order, true)} {
		candidate = hoist(candidate)
		if cost := measure(candidate); cost.compare(least) < 0 {
			best, least = candidate, cost
		}
	}
	// In a loop, shorter lives also let a parameter share its lanes with its next value.
	better := least.peak < before.peak || len(b.Params) > 0 && least != before
	if !better || !s.Allow(best[0].in, "reorder a block") {
		return before.peak
	}
	for _, t := range best {
		b.Insert(t.in, nil)
	}
	return least.peak
}

func measure(order []*task) cost {
	clearLive(order)
	var c cost
	live := 0
	for _, t := range slices.Backward(order) {
		live += t.placeBefore(nil) + t.passFetches()
		c.peak, c.total = max(c.peak, live+t.inner), c.total+live
	}
	return c
}

func clearLive(order []*task) {
	for _, t := range order {
		for _, r := range t.reads {
			r.live = 0
		}
	}
}

// growthBefore is how many more lanes are live before a task than after it.
func (t *task) growthBefore() int {
	n := 0
	for _, r := range t.reads {
		n += (r.lanes &^ r.live).Len() * r.width
	}
	return n - t.written
}

// placeBefore makes what a task reads live, and tells woken of the others that read the same.
func (t *task) placeBefore(woken func(*task)) int {
	growth := t.growthBefore()
	for _, r := range t.reads {
		if r.lanes&^r.live == 0 {
			continue
		}
		if r.live |= r.lanes; woken != nil {
			for _, other := range r.readers {
				woken(other)
			}
		}
	}
	return growth
}

// sink schedules backwards. It places a task as soon as that makes no more lanes live. Otherwise
// it takes the last one left, or when depthFirst the one that became ready last.
func sink(order []*task, depthFirst bool) []*task {
	clearLive(order)
	var ready, eager []*task
	wake := func(t *task) {
		if !t.placed && t.waiting == 0 && t.growthBefore() <= 0 {
			eager = append(eager, t)
		}
	}
	for _, t := range order {
		if t.placed, t.waiting = false, len(t.after); t.waiting == 0 || !depthFirst {
			ready = append(ready, t)
		}
	}
	placed := make([]*task, 0, len(order))
	for len(placed) < len(order) {
		t := popUnplaced(&eager, &ready)
		t.placed, placed = true, append(placed, t)
		t.placeBefore(wake)
		for _, earlier := range t.before {
			if earlier.waiting--; earlier.waiting == 0 && depthFirst {
				ready = append(ready, earlier)
			}
			wake(earlier)
		}
	}
	slices.Reverse(placed)
	return placed
}

// popUnplaced takes a task from the first stack that has one.
func popUnplaced(stacks ...*[]*task) *task {
	for _, stack := range stacks {
		for len(*stack) > 0 {
			t := (*stack)[len(*stack)-1]
			if *stack = (*stack)[:len(*stack)-1]; !t.placed {
				return t
			}
		}
	}
	return nil
}

// growthAfter is how many more lanes are live after a task than before it.
func (t *task) growthAfter() int {
	n := t.written
	for _, r := range t.reads {
		for lane, left := range r.left {
			if left == 1 && r.lanes.Has(lane) {
				n -= r.width
			}
		}
	}
	return n
}

// hoist schedules forwards in the given order, but places a task early where it is the last to
// read something, and makes no more lanes live.
func hoist(order []*task) []*task {
	var eager []*task
	wake := func(t *task) {
		if t.placed || t.waiting > 0 {
			return
		}
		if growth := t.growthAfter(); growth <= 0 && growth < t.written {
			eager = append(eager, t)
		}
	}
	for _, t := range order {
		t.placed, t.waiting = false, len(t.before)
		t.countReads(1, nil)
	}
	rest := slices.Clone(order)
	slices.Reverse(rest)
	placed := make([]*task, 0, len(order))
	for len(placed) < len(order) {
		t := popUnplaced(&eager, &rest)
		t.placed, placed = true, append(placed, t)
		t.countReads(-1, wake)
		for _, later := range t.after {
			later.waiting--
			wake(later)
		}
	}
	return placed
}

// countReads adds to the readers left of each lane that t reads, and tells woken of a last one.
func (t *task) countReads(delta int32, woken func(*task)) {
	for _, r := range t.reads {
		last := false
		for lane := range r.left {
			if r.lanes.Has(lane) {
				r.left[lane] += delta
				last = last || r.left[lane] == 1
			}
		}
		if last && woken != nil {
			for _, other := range r.readers {
				woken(other)
			}
		}
	}
}
