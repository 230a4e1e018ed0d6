package regalloc

import (
	"cmp"
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// register is a temporary, with what its lanes hold.
type register struct {
	path  *ir.Path
	lanes [ir.MaxLanes]spans
	class ir.Scalar
}

// request is a group that wants a register.
type request struct {
	*group
	start, length int32
	width         int // cells in use
	// chosen and chosenLanes are its place in the best packing so far.
	chosen      int
	chosenLanes permutation
}

const unassigned = -1

// packingOrders are tried in turn, since first fit does best with each on some shaders.
var packingOrders = [...]func(x, y request) int{
	func(x, y request) int { return cmp.Compare(x.start, y.start) },
	func(x, y request) int { return cmp.Or(y.width-x.width, cmp.Compare(y.length, x.length)) },
	func(x, y request) int { return cmp.Compare(y.length, x.length) },
}

// assign packs the groups into as few registers as it can.
func (a *Allocation) assign() {
	const mostRepacked = 1 << 16 // groups times registers
	requests := a.requests()
	fewest := a.fewestRegisters(requests)
	var best []*register
	for attempt, order := range packingOrders {
		slices.SortStableFunc(requests, order)
		a.pack(requests)
		if attempt == 0 || len(a.registers) < len(best) {
			best = a.registers
			for i := range requests {
				r := &requests[i]
				r.chosen, r.chosenLanes = r.register, r.lanes
			}
		}
		if len(best) <= fewest || len(requests)*len(best) > mostRepacked {
			break
		}
	}
	a.registers = best
	for _, r := range requests {
		r.register, r.lanes = r.chosen, r.chosenLanes
	}
}

// fewestRegisters counts those that the most lanes in use at once fill.
func (a *Allocation) fewestRegisters(requests []request) int {
	changes := make([]int32, a.instrs[a.fn.Body.Last().ID].end+1)
	for _, r := range requests {
		for _, cell := range r.cells {
			for _, s := range cell {
				changes[s.from]++
				changes[s.to]--
			}
		}
	}
	var live, most int32
	for _, change := range changes {
		live += change
		most = max(most, live)
	}
	return int(most+ir.MaxLanes-1) / ir.MaxLanes
}

func (a *Allocation) requests() []request {
	list := make([]request, 0, len(a.values))
	for _, v := range a.values {
		if v.group.members[0] != v || v.group.output != nil {
			continue
		}
		r := request{group: v.group, start: math.MaxInt32}
		for _, cell := range r.cells {
			if len(cell) > 0 {
				r.start, r.width = min(r.start, cell[0].from), r.width+1
			}
			for _, s := range cell {
				r.length += s.to - s.from
			}
		}
		if r.width > 0 {
			list = append(list, r)
		}
	}
	return list
}

// pack gives each group the first register that it fits in.
func (a *Allocation) pack(requests []request) {
	a.registers = nil
	for _, r := range requests {
		r.register = unassigned
	}
	n := 0
	for _, r := range requests {
		n = a.firstFit(r.group, n)
		if n == len(a.registers) {
			a.addRegister(r.class)
		}
		r.register = n
		for cell, lane := range r.lanes {
			into := &a.registers[n].lanes[lane]
			*into = into.with(r.cells[cell])
		}
	}
}

// firstFit returns a register that g fits in, or else the number of a new one. Where there are very
// many, it tries a bounded number of them from the one that was taken last.
func (a *Allocation) firstFit(g *group, last int) int {
	const mostTried = 128
	if len(a.registers) <= mostTried {
		last = 0
	}
	for i := range min(len(a.registers), mostTried) {
		if n := (last + i) % len(a.registers); a.fit(g, n) {
			return n
		}
	}
	return len(a.registers)
}

func (a *Allocation) addRegister(class ir.Scalar) {
	a.registers = append(a.registers, &register{path: ir.Register(a.machine.Temps, len(a.registers)), class: class})
}

// fit looks for lanes of register n that g can have, and gives them to it.
func (a *Allocation) fit(g *group, n int) bool {
	r := a.registers[n]
	both := overlay{a: &r.lanes, b: &g.cells}
	if r.class != g.class || slices.ContainsFunc(g.apart, func(v *value) bool { return v.group.inTemp(n) }) {
		return false
	}
	return both.fits(g.lanes) || a.moveLanes(g, func() bool { return both.fits(g.lanes) })
}

func (g *group) inTemp(n int) bool { return g.output == nil && g.register == n }
