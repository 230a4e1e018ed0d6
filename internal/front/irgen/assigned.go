package irgen

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// watchAssignments starts to record which lanes of an out parameter are assigned anywhere.
func (f *function) watchAssignments(param *ir.Var) {
	if param.Type.Kind == ir.ArrayKind || param.Type.Slots() > maxUnrolledComponents {
		return
	}
	if f.assigned == nil {
		f.assigned = map[*ir.Var][]ir.Mask{}
	}
	f.assigned[param] = make([]ir.Mask, param.Type.Slots())
}

// noteAssigned records lanes of each slot at p. Like fxc, it does not tell the elements of an array apart.
func (f *function) noteAssigned(p *ir.Path, lanes ir.Mask) {
	slots := f.assigned[p.Var]
	if slots == nil {
		return
	}
	t, first := p.Var.Type, 0
	for _, step := range p.Index {
		if t.Kind == ir.ArrayKind || t.Kind == ir.ObjectKind {
			break
		}
		inner, offset := t.Step(step.Offset)
		t, first = inner, first+offset
	}
	for i := range t.Slots() {
		slots[first+i] |= lanes
	}
}

// checkAssigned refuses an out parameter with a lane that no statement assigns.
func (f *function) checkAssigned() {
	for _, param := range f.fn().Params {
		for slot, lanes := range f.assigned[param.Var] {
			if steps, leaf := param.Var.Type.Slot(slot); leaf.IsValue() && ir.FirstLanes(leaf.Vector.Len())&^lanes != 0 && !crossesArray(param.Var.Type, steps) {
				f.Errorf(diag.OutputNotSet, param.Var.Pos, "'%s': output parameter '%s' not completely initialized", f.source.Name, param.Var.Name)
				break
			}
		}
	}
}

func crossesArray(t *ir.Type, steps []int) bool {
	for _, step := range steps {
		if t.Kind == ir.ArrayKind {
			return true
		}
		t, _ = t.Step(step)
	}
	return false
}
