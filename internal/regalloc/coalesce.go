package regalloc

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// bundle is the copies of a parallel copy from one register to one register: a single move.
type bundle struct {
	constraint
	source source // of the first copy
}

func (b *bundle) dstGroup() *group { return b.dst[0].value.group }

// srcGroup is nil for a literal or a read-only register.
func (b *bundle) srcGroup() *group {
	if b.source.value == nil {
		return nil
	}
	return b.source.value.group
}

// sameRegister reports whether one move could read both sources.
func sameRegister(x, y source) bool {
	if x.value != nil && y.value != nil {
		return x.value.group == y.value.group
	}
	return x.value == y.value && x.path.Equal(y.path)
}

// nearby bounds how far back in a parallel copy the allocator looks for a partner to a copy.
const nearby = 8

// bundles appends the moves that a parallel copy needs as things stand.
func (s *parallelCopy) bundles(list []bundle) []bundle {
	first := len(list)
	for _, c := range s.copies {
		if c.done() {
			continue
		}
		recent := list[max(first, len(list)-nearby):]
		i := slices.IndexFunc(recent, func(b bundle) bool {
			return b.dstGroup() == c.dst.value.group && sameRegister(b.source, c.src)
		})
		if i < 0 {
			list = append(list, bundle{source: c.src})
			recent, i = list, len(list)-1
		}
		recent[i].add(c.src.end, c.dst)
	}
	return list
}

// affinity is a move between two values, which vanishes if they share cells.
type affinity struct {
	*bundle
	weight int
}

// affinities lists the moves between values, the costliest first.
func (a *Allocation) affinities() []affinity {
	var list []affinity
	for _, s := range a.parallelCopies {
		weight := a.armCost(s)<<16 + min(s.loopDepth, 255)<<8
		if passesOperands(s.in) { // leaving one of these often leaves a move at another jump too
			weight += 1 << 15
		}
		bundles := s.bundles(nil)
		for i := range bundles {
			if b := &bundles[i]; b.source.value != nil && b.srcGroup() != b.dstGroup() {
				list = append(list, affinity{b, weight + b.n})
			}
		}
	}
	slices.SortStableFunc(list, func(x, y affinity) int { return cmp.Compare(y.weight, x.weight) })
	return list
}

func (a *Allocation) coalesce(affinities []affinity) {
	for _, b := range affinities {
		if want, ok := b.sharedCells(); ok && b.dstGroup().output == nil {
			a.merge(b.dstGroup(), b.srcGroup(), want, nil)
		}
	}
}

// sharedCells gives the destination's cell for each of the source's, if none is copied to two.
func (b *bundle) sharedCells() (demand, bool) {
	want := noDemand()
	for i, src := range b.src[:b.n] {
		cell := src.value.cells[src.slot]
		if want[cell] != anyLane {
			return want, false
		}
		want[cell] = int8(b.dst[i].value.cells[b.dst[i].slot])
	}
	return want, true
}

// shareMoves makes one move of two that remain at a parallel copy, by putting their sources or their
// destinations in one register. It then constrains the lanes of each, so that it stays one move.
func (a *Allocation) shareMoves() {
	var bundles []bundle
	for _, s := range a.parallelCopies {
		bundles = s.bundles(bundles[:0])
		for i := range bundles {
			for j := max(0, i-nearby); j < i && bundles[i].n > 0; j++ {
				a.share(&bundles[j], &bundles[i])
			}
		}
	}
	if a.machine.Swizzles == nil {
		return
	}
	for _, s := range a.parallelCopies {
		for _, b := range s.bundles(nil) {
			if b.n > 1 && !b.source.isLiteral() {
				a.satisfy(&b.constraint)
			}
		}
	}
}

func (s source) isLiteral() bool { return s.value == nil && s.path == nil }

// share tries to move the copies of y into x.
func (a *Allocation) share(x, y *bundle) {
	if x.n == 0 || x.n+y.n > ir.MaxLanes {
		return
	}
	var g, h *group
	switch {
	case sameRegister(x.source, y.source):
		g, h = x.dstGroup(), y.dstGroup()
	case x.dstGroup() == y.dstGroup():
		g, h = x.srcGroup(), y.srcGroup()
	}
	if g == nil || h == nil || g.output != nil {
		return
	}
	both := x.constraint
	for i := range y.n {
		both.add(y.src[i], y.dst[i])
	}
	var encodable *constraint
	if a.machine.Swizzles != nil && !x.source.isLiteral() {
		encodable = new(both)
	}
	if a.merge(g, h, noDemand(), encodable) {
		x.constraint, y.n = both, 0
	}
}

// hoistMoves empties an arm that holds only moves, by doing them before its if. That is safe where
// their destinations are dead there, and saves an else, or makes the jump a conditional one.
//
//	before                            after
//	if r0.x                           mov r1.x, 0.0
//	  mul r1.x, v0.x, v0.y            if r0.x
//	else                                mul r1.x, v0.x, v0.y
//	  mov r1.x, 0.0                   endif
//	endif
func (a *Allocation) hoistMoves() {
	for _, s := range slices.Backward(a.parallelCopies) {
		if a.armCost(s) == 0 {
			continue
		}
		branch := s.in.Parent.Owner
		if a.instrs[branch.ID].parallel == nil && a.claimBefore(branch, s) {
			a.instrs[s.in.ID].parallel, a.instrs[branch.ID].parallel, s.in = nil, s, branch
		}
	}
}

// claimBefore reserves the destinations of a parallel copy's moves at a branch, if all are free there and
// they are few, as the other arm then pays for them too.
func (a *Allocation) claimBefore(branch *ir.Instr, s *parallelCopy) bool {
	const mostHoisted = 2
	bundles := s.bundles(nil)
	if len(bundles) == 0 || len(bundles) > mostHoisted {
		return false
	}
	position := a.instrs[branch.ID].start
	cellOf := func(e end) *spans { return &e.value.group.cells[e.value.cells[e.slot]] }
	for _, b := range bundles {
		if slices.ContainsFunc(b.dst[:b.n], func(e end) bool { return cellOf(e).covers(position) }) {
			return false
		}
	}
	for _, b := range bundles {
		for _, e := range b.dst[:b.n] {
			*cellOf(e) = cellOf(e).with(spans{{position, position + 1, e.value.node(e.slot)}})
		}
	}
	return true
}
