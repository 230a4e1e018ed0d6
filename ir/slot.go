package ir

import "sort"

// Slots counts the stored vectors and objects in t. Slots are numbered in storage order, and
// are the unit in which memory is loaded, stored and recorded as used.
func (t *Type) Slots() int { return t.slots }

// Components counts the scalars and objects in t. They are numbered in initializer order,
// which goes through a matrix by rows however it is stored.
func (t *Type) Components() int { return t.components }

// Step returns the type one step into t, and the slot at which it starts. The step is a field's
// number, an element, a stored vector, or an element of a structured buffer, whose slots count
// anew from zero.
func (t *Type) Step(i int) (inner *Type, firstSlot int) {
	switch t.Kind {
	case StructKind:
		return t.Fields[i].Type, t.firstSlots[i]
	case ObjectKind:
		return t.Elem, 0
	}
	return t.Elem, i * t.Elem.slots
}

// Slot returns the steps to slot n of t, and the scalar, vector or object there.
func (t *Type) Slot(n int) (steps []int, leaf *Type) {
	for !t.IsValue() && t.Kind != ObjectKind {
		var i, first int
		if t.Kind == StructKind {
			i = sort.SearchInts(t.firstSlots, n+1) - 1
		} else {
			i = n / t.Elem.slots
		}
		t, first = t.Step(i)
		steps, n = append(steps, i), n-first
	}
	return steps, t
}

// Component returns where component n of t is stored. [Type.Slot] turns the slot into steps.
func (t *Type) Component(n int) (slot, lane int) {
	for {
		i, first := 0, 0
		switch t.Kind {
		case MatrixKind:
			_, cols := t.Shape()
			if t.RowMajor {
				return slot + n/cols, n % cols
			}
			return slot + n%cols, n / cols
		case ArrayKind:
			i, n = n/t.Elem.components, n%t.Elem.components
		case StructKind:
			for ; n >= t.Fields[i].Type.components; i++ {
				n -= t.Fields[i].Type.components
			}
		default:
			return slot, n
		}
		t, first = t.Step(i)
		slot += first
	}
}

// ComponentAt is the inverse of [Type.Component].
func (t *Type) ComponentAt(slot, lane int) int {
	n := 0
	for {
		switch t.Kind {
		case MatrixKind:
			_, cols := t.Shape()
			if t.RowMajor {
				return n + slot*cols + lane
			}
			return n + lane*cols + slot
		case ArrayKind:
			n += slot / t.Elem.slots * t.Elem.components
			t, slot = t.Elem, slot%t.Elem.slots
		case StructKind:
			i := sort.SearchInts(t.firstSlots, slot+1) - 1
			for _, f := range t.Fields[:i] {
				n += f.Type.components
			}
			t, slot = t.Fields[i].Type, slot-t.firstSlots[i]
		default:
			return n + lane
		}
	}
}
