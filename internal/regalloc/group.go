package regalloc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// group is a set of values that will share a register. Each of its cells will be one lane.
// Its lanes always satisfy its constraints, given the lanes of all other groups.
type group struct {
	cells       [ir.MaxLanes]spans
	lanes       permutation // by cell
	members     []*value
	first       [1]*value // backs members until the group grows
	constraints []*constraint
	// apart lists values that must be in another register.
	apart []*value
	class ir.Scalar
	// output is the register that the group is pinned to, or else register is the temporary it got.
	output   *ir.Path
	register int
}

type permutation [ir.MaxLanes]uint8

func identity() permutation { return permutation{0, 1, 2, 3} }

var permutations = [...]permutation{
	{0, 1, 2, 3}, {0, 1, 3, 2}, {0, 2, 1, 3}, {0, 2, 3, 1}, {0, 3, 1, 2}, {0, 3, 2, 1},
	{1, 2, 3, 0}, {1, 2, 0, 3}, {1, 3, 0, 2}, {1, 3, 2, 0}, {1, 0, 2, 3}, {1, 0, 3, 2},
	{2, 3, 0, 1}, {2, 3, 1, 0}, {2, 0, 1, 3}, {2, 0, 3, 1}, {2, 1, 0, 3}, {2, 1, 3, 0},
	{3, 0, 1, 2}, {3, 0, 2, 1}, {3, 1, 0, 2}, {3, 1, 2, 0}, {3, 2, 0, 1}, {3, 2, 1, 0},
}

// then returns the permutation that applies p and then q.
func (p permutation) then(q permutation) permutation {
	return permutation{q[p[0]], q[p[1]], q[p[2]], q[p[3]]}
}

func (p permutation) inverse() permutation {
	var q permutation
	for i, j := range p {
		q[j] = uint8(i)
	}
	return q
}

// end is a slot of a value, or without a value a fixed lane.
type end struct {
	value *value
	slot  int
}

func (e end) lane() int {
	if e.value == nil {
		return e.slot
	}
	return e.value.lane(e.slot)
}

// constraint says that one swizzle must bring each source to the position of its destination.
type constraint struct {
	n        int
	src, dst [ir.MaxLanes]end
	kind     constraintKind
}

type constraintKind uint8

const (
	swizzled   constraintKind = iota // by any swizzle that the machine has
	unswizzled                       // by none
	paired                           // no swizzle is involved: each two sources are xy or zw
)

func (t *constraint) add(src, dst end) {
	t.src[t.n], t.dst[t.n] = src, dst
	t.n++
}

func (t *constraint) holds(m *Machine) bool {
	want := noDemand()
	for i := range t.n {
		lane := t.src[i].lane()
		if t.kind == paired && (lane%2 != i%2 || lane/2 != t.src[i&^1].lane()/2) {
			return false
		}
		want[t.dst[i].lane()] = int8(lane)
	}
	switch t.kind {
	case swizzled:
		_, ok := m.encode(want)
		return ok
	case unswizzled:
		return want.metBy(ir.Identity(ir.MaxLanes))
	}
	return true
}

// groups returns the groups of the destinations and of the sources, each of which may be nil.
func (t *constraint) groups() (dst, src *group) {
	if v := t.dst[0].value; v != nil {
		dst = v.group
	}
	if v := t.src[0].value; v != nil && v.group != dst {
		src = v.group
	}
	return dst, src
}

func (t *constraint) attach() {
	dst, src := t.groups()
	for _, g := range [...]*group{dst, src} {
		if g != nil {
			g.constraints = append(g.constraints, t)
		}
	}
}

// mostConstraintsMoved bounds the work of changing a group's lanes: one with more constraints keeps its own.
const mostConstraintsMoved = 64

// movedFrom reports whether g may have its present lanes in place of those it had.
func (g *group) movedFrom(old permutation, m *Machine) bool {
	if g.lanes == old {
		return true
	}
	if g.output != nil || len(g.constraints) > mostConstraintsMoved {
		return false
	}
	return !slices.ContainsFunc(g.constraints, func(t *constraint) bool { return !t.holds(m) })
}

// satisfy attaches a constraint if it holds, or can be made to by moving the lanes of either side.
func (a *Allocation) satisfy(t *constraint) bool {
	dst, src := t.groups()
	holds := func() bool { return t.holds(a.machine) }
	if holds() || a.moveLanes(dst, holds) || a.moveLanes(src, holds) {
		t.attach()
		return true
	}
	return false
}

// moveLanes gives g, which may be nil, the first lanes that keep its constraints and pass a test.
func (a *Allocation) moveLanes(g *group, test func() bool) bool {
	if g == nil {
		return false
	}
	old := g.lanes
	for _, g.lanes = range permutations {
		if test() && g.movedFrom(old, a.machine) {
			return true
		}
	}
	g.lanes = old
	return false
}

// overlay finds out, on demand, which of two sets of cells can share a lane.
type overlay struct {
	a, b           *[ir.MaxLanes]spans
	known, clashes uint16
}

func (o *overlay) clash(cellA, cellB uint8) bool {
	bit := uint16(1) << (cellA*ir.MaxLanes + cellB)
	if o.known&bit == 0 {
		o.known |= bit
		if o.a[cellA].clashes(o.b[cellB]) {
			o.clashes |= bit
		}
	}
	return o.clashes&bit != 0
}

// fits reports whether each cell of b can lie on the cell of a that p gives it.
func (o *overlay) fits(p permutation) bool {
	for cellB, cellA := range p {
		if o.clash(cellA, uint8(cellB)) {
			return false
		}
	}
	return true
}

// shared counts the cells that p lays on cells in use, less those that it lays on a copy of themselves.
func (o *overlay) shared(p permutation) int {
	n := 0
	for cellB, cellA := range p {
		switch a, b := o.a[cellA], o.b[cellB]; {
		case len(a) == 0 || len(b) == 0:
		case a[0].tag == b[0].tag:
			n--
		default:
			n++
		}
	}
	return n
}

func (g *group) mayJoin(h *group) bool {
	if g.output != nil || h.output != nil {
		return h.output == nil
	}
	if len(g.apart) > len(h.apart) {
		g, h = h, g
	}
	return g.class == h.class && !slices.ContainsFunc(g.apart, func(v *value) bool { return v.group == h })
}

// merge joins h to g, with each cell of h on the cell of g that want gives it. The other cells
// go where g is empty if they can, which leaves room for later merges. An extra constraint, if there
// is one, must hold afterwards.
func (a *Allocation) merge(g, h *group, want demand, extra *constraint) bool {
	if g == h || !g.mayJoin(h) {
		return false
	}
	type choice struct {
		cells  permutation
		shared int
	}
	choices := make([]choice, 0, len(permutations))
	both := overlay{a: &g.cells, b: &h.cells}
	for _, p := range permutations {
		if want.metBy(ir.Pick(int(p[0]), int(p[1]), int(p[2]), int(p[3]))) && both.fits(p) {
			choices = append(choices, choice{p, both.shared(p)})
		}
	}
	slices.SortStableFunc(choices, func(x, y choice) int { return x.shared - y.shared })
	for _, c := range choices {
		if a.alignLanes(g, h, c.cells, extra) {
			if g.output == nil && len(h.members) > len(g.members) {
				h.absorb(g, c.cells.inverse())
			} else {
				g.absorb(h, c.cells)
			}
			if extra != nil {
				extra.attach()
			}
			return true
		}
	}
	return false
}

// alignLanes looks for lanes at which h lies on g as cells says, and all constraints hold.
func (a *Allocation) alignLanes(g, h *group, cells permutation, extra *constraint) bool {
	oldG, oldH := g.lanes, h.lanes
	try := func(lanes permutation) bool {
		g.lanes, h.lanes = lanes, cells.then(lanes)
		return (extra == nil || extra.holds(a.machine)) && g.movedFrom(oldG, a.machine) && h.movedFrom(oldH, a.machine)
	}
	if try(oldG) || try(cells.inverse().then(oldH)) || slices.ContainsFunc(permutations[:], try) {
		return true
	}
	g.lanes, h.lanes = oldG, oldH
	return false
}

func (g *group) absorb(h *group, cells permutation) {
	for cell, s := range h.cells {
		into := &g.cells[cells[cell]]
		if len(s) > len(*into) {
			s, *into = *into, s
		}
		*into = into.with(s)
	}
	for _, v := range h.members {
		v.group, v.cells = g, v.cells.then(cells)
	}
	g.members = append(g.members, h.members...)
	g.constraints = append(g.constraints, h.constraints...)
	g.apart = append(g.apart, h.apart...)
	*h = group{}
}
