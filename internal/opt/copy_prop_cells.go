package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// maxTrackedSlots keeps copy-prop's tables small. A larger variable stays in memory.
const maxTrackedSlots = 1 << 16

// cell is a slot of a private variable whose lanes copy-prop follows.
type cell struct {
	variable *ir.Var
	slot     int
	leaf     *ir.Type
	// lanes holds what each lane was last given. An object is a path in lane 0; absent is unknown.
	lanes [ir.MaxLanes]ir.Operand
	// keepsStores is set where a dynamic index may read the slot.
	keepsStores bool
	// scope is the block that holds every access, if the first one there overwrites the slot.
	// No value flows into or out of that block.
	scope      *ir.Block
	lastAccess int32
	isLoaded   bool
	mark       [ir.MaxLanes]int32
	// storedIn is the block of the last store, and lastStore its ID.
	storedIn        *ir.Block
	lastStore       int32
	storedElsewhere bool
}

// isSettledAt reports whether the lanes are right at a read without being carried through any flow.
func (c *cell) isSettledAt(read *ir.Instr) bool {
	switch {
	case c.storedElsewhere:
		return false
	case c.storedIn == nil, c.storedIn.Owner == nil:
		return true
	}
	return c.lastStore < read.ID && read.ID <= c.storedIn.Last().ID
}

// cellTable finds the cells of one function.
type cellTable struct {
	vars []trackedVar // by ID
	// inexact holds the instructions that had a dynamic index when the table was built.
	inexact map[*ir.Instr]bool
}

type trackedVar struct {
	cells []*cell // by slot
	// The ranges of slots that dynamic indices, calls or whole copies may read and write.
	read, written [][2]int
}

func covers(ranges [][2]int, slot int) bool {
	return slices.ContainsFunc(ranges, func(r [2]int) bool { return r[0] <= slot && slot < r[1] })
}

func newCellTable(f *ir.Func, numVars int) *cellTable {
	t := &cellTable{vars: make([]trackedVar, numVars), inexact: map[*ir.Instr]bool{}}
	tracksStatics := f.Role != ir.Helper && !f.Has(ir.Call)
	var all []*cell
	var spare []cell
	for in := range f.Body.Walk() {
		for i, a := range in.Args {
			if a.Path == nil || a.Path.Var == nil {
				continue
			}
			v := a.Path.Var
			if v.Storage != ir.Local && (v.Storage != ir.Static || !tracksStatics) || v.Type.Slots() > maxTrackedSlots {
				continue
			}
			tracked, writes := &t.vars[v.ID], writesVariable(in, i)
			slot, leaf, exact := analysis.ExactSlot(a.Path)
			if !exact || in.Op == ir.Call || in.Op == ir.Copy && leaf.IsValue() {
				tracked.escape([2]int{slot, slot + leaf.Slots()}, writes)
				t.inexact[in] = true
				continue
			}
			if tracked.cells == nil {
				tracked.cells = make([]*cell, v.Type.Slots())
			}
			c := tracked.cells[slot]
			if c == nil {
				if len(spare) == 0 {
					spare = make([]cell, min(len(all)+4, 128))
				}
				c, spare = &spare[0], spare[1:]
				c.variable, c.slot, c.leaf = v, slot, leaf
				if writes && a.Len() == leaf.Vector.Len() {
					c.scope = in.Parent
				}
				tracked.cells[slot], all = c, append(all, c)
			}
			if c.scope != nil && !contains(c.scope, in) {
				c.scope = nil
			}
			c.lastAccess, c.isLoaded = in.ID, c.isLoaded || !writes
			if writes {
				c.storedElsewhere = c.storedElsewhere || (c.storedIn != nil && c.storedIn != in.Parent)
				c.storedIn, c.lastStore = in.Parent, in.ID
			}
		}
	}
	for _, c := range all {
		t.start(c)
	}
	return t
}

func (v *trackedVar) escape(slots [2]int, writes bool) {
	ranges := &v.read
	if writes {
		ranges = &v.written
	}
	if !slices.Contains(*ranges, slots) {
		*ranges = append(*ranges, slots)
	}
}

// start gives a cell its initial value, or drops it if unknown writes may reach it.
func (t *cellTable) start(c *cell) {
	v, tracked := c.variable, &t.vars[c.variable.ID]
	if covers(tracked.written, c.slot) {
		tracked.cells[c.slot] = nil
		return
	}
	c.keepsStores = covers(tracked.read, c.slot)
	if !c.leaf.IsValue() {
		return
	}
	initial := ir.Undef(c.leaf.Vector)
	if v.Storage == ir.Static {
		initial = analysis.InitialValue(v, c.slot, c.leaf.Vector)
	}
	for lane := range initial.Len() {
		c.lanes[lane] = initial.Lane(lane)
	}
}

// at returns the cell that a path names or leads through, or nil.
func (t *cellTable) at(p *ir.Path) *cell {
	if p == nil || p.Var == nil || t.vars[p.Var.ID].cells == nil {
		return nil
	}
	if slot, _, ok := analysis.ExactSlot(p); ok {
		return t.vars[p.Var.ID].cells[slot]
	}
	return nil
}

// readBy returns the cell that an instruction reads through a path, or nil. The pass may have made
// an index constant since the table was built, and no flow carries the cell to such a read.
func (t *cellTable) readBy(in *ir.Instr, p *ir.Path) *cell {
	c := t.at(p)
	if c != nil && t.inexact[in] && !c.isSettledAt(in) {
		return nil
	}
	return c
}
