package cblayout

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Member is a uniform in its constant buffer.
type Member struct {
	*ir.Var
	Offset int
	// Pinned is set if the source chose the offset.
	Pinned bool
}

// StoredType is the member's type within one buffer: each of an array of ConstantBuffer<T> holds one T.
func (m Member) StoredType() *ir.Type {
	if m.Wrapper != ir.NoBuffer {
		return m.Type.Innermost()
	}
	return m.Type
}

// IsOnlyObjects reports whether a uniform holds objects and no numbers.
func IsOnlyObjects(v *ir.Var) bool { return v.Type.HasObjects() && !v.Type.HasNumbers() }

// IsReserved reports whether a uniform has a register clause that makes fxc place it before the other globals.
func IsReserved(v *ir.Var) bool {
	return slices.ContainsFunc(v.Registers, func(r ir.Reservation) bool { return r.Set != "i" && r.Set != "b" })
}

// LayOut sets the offsets of a buffer's members as fxc does, and returns the buffer's size. In $Globals,
// the members that are not reserved go after all that are, and after objects with any clause.
func (r *Rules) LayOut(members []Member) (size int) {
	cursor := Cursor{Rules: r}
	var later []*Member
	for i := range members {
		m := &members[i]
		m.Offset, m.Pinned = PinOf(m.Var)
		if i > 0 && m.PackOffset != nil && !members[i-1].Type.HasNumbers() {
			m.Offset = RoundUp(m.Offset, Register) // as in fxc, starting a register after objects outranks packoffset
		}
		switch {
		case m.Pinned:
			shape := r.For(m.Var).Of(m.Type)
			cursor.End, cursor.lastBits = max(cursor.End, m.Offset+shape.Size), shape.lastBits
		case m.Buffer != nil, !m.Type.HasNumbers() && len(m.Registers) > 0, IsReserved(m.Var):
			m.Offset = cursor.Place(m.StoredType())
		default:
			later = append(later, m)
		}
	}
	for _, m := range later {
		m.Offset = cursor.Place(m.StoredType())
	}
	return RoundUp(cursor.End, Register)
}

// PinOf returns the offset that packoffset gives a uniform's numbers, or else register(c#), which counts only in $Globals.
func PinOf(v *ir.Var) (offset int, isPinned bool) {
	if !v.Type.HasNumbers() {
		return 0, false
	}
	if v.PackOffset != nil {
		return *v.PackOffset * Word, true
	}
	isGlobal := v.Buffer == nil && !v.EntryParam && v.Wrapper == ir.NoBuffer
	for _, r := range v.Registers {
		if isGlobal && r.Set == "c" && r.Index != nil {
			offset, isPinned = *r.Index*Register, true
		}
	}
	return offset, isPinned
}

// Slot returns the shape of a type's slot, and its offset.
func (r *Rules) Slot(t *ir.Type, slot int) (shape *Shape, offset int) {
	steps, _ := t.Slot(slot)
	shape = r.Of(t)
	for _, step := range steps {
		inner, at := shape.Step(step)
		shape, offset = inner, offset+at
	}
	return shape, offset
}
