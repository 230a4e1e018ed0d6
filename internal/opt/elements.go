package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// mostElements bounds the slots that are followed in one function.
const mostElements = 1024

// elementTable numbers the slots of a function's private arrays.
type elementTable struct {
	c *pass.Context
	// ranges bounds dynamic indices. If it is nil, one may pick any element.
	ranges *analysis.Ranges
	// first holds the number of each tracked variable's first slot.
	first map[*ir.Var]int
	slots int
}

// newElementTable picks the private variables that only this function sees, and only through loads and stores of vectors.
func newElementTable(c *pass.Context, f *ir.Func) *elementTable {
	e := &elementTable{c: c, first: map[*ir.Var]int{}}
	var stored []*ir.Var
	isOpaque := scratch.Table[bool](c.Scratch, c.NumVars)
	for in := range f.Body.Walk() {
		for _, o := range in.Args {
			if o.Path == nil {
				continue
			}
			v := o.Path.Var
			isOwn := v.Storage == ir.Local || (v.Storage == ir.Static && len(c.Unit.Funcs) == 1)
			if !isOwn || v.Type.HasObjects() || (in.Op != ir.Load && in.Op != ir.Store) || !analysis.InRange(o.Path) {
				isOpaque[v.ID] = true
			} else if in.Op == ir.Store {
				stored = append(stored, v)
			}
		}
	}
	for _, v := range stored {
		if _, isTracked := e.first[v]; !isTracked && !isOpaque[v.ID] && e.slots+v.Type.Slots() <= mostElements {
			e.first[v] = e.slots
			e.slots += v.Type.Slots()
		}
	}
	return e
}

// eachSlot visits the tracked slots that a load or a store may mean.
func (e *elementTable) eachSlot(in *ir.Instr, visit func(slot int)) {
	p := in.Args[0].Path
	first, isTracked := e.first[p.Var]
	if !isTracked {
		return
	}
	var descend func(t *ir.Type, slot int, steps []ir.Index)
	descend = func(t *ir.Type, slot int, steps []ir.Index) {
		if len(steps) == 0 {
			in.Parent.Func.Meter.Spend(1, in.Pos)
			visit(slot)
			return
		}
		from, to := e.elementsOf(t, steps[0])
		for i := from; i <= to; i++ {
			inner, offset := t.Step(i)
			descend(inner, slot+offset, steps[1:])
		}
	}
	descend(p.Var.Type, first, p.Index)
}

// elementsOf returns the first and the last element that an index may pick. One that is sure to miss
// the array may still land anywhere in it.
func (e *elementTable) elementsOf(t *ir.Type, x ir.Index) (from, to int) {
	if x.IsConst() {
		return x.Offset, x.Offset
	}
	if e.ranges == nil {
		return 0, t.Len - 1
	}
	index, last := e.ranges.Of(x.Dynamic, 0), float64(t.Len-1)
	if !index.Whole || index.MayBeNaN() || index.Hi < 0 || index.Lo > last {
		return 0, t.Len - 1
	}
	return int(max(index.Lo, 0)), int(min(index.Hi, last))
}
