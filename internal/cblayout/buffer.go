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

// LayOut sets the offsets of a buffer's members as fxc does, and returns the buffer's size. In $Globals,
// the members without a register(c) clause go after all that have one, and after objects with any clause.
func (r *Rules) LayOut(members []Member) (size int) {
	cursor := Cursor{Rules: r}
	var later []*Member
	for i := range members {
		m := &members[i]
		m.pin(i > 0 && IsOnlyObjects(members[i-1].Var))
		switch {
		case m.Pinned:
			shape := r.Of(m.Type)
			cursor.End, cursor.lastBits = max(cursor.End, m.Offset+shape.Size), shape.lastBits
		case m.Buffer != nil, IsOnlyObjects(m.Var) && len(m.Registers) > 0,
			slices.ContainsFunc(m.Registers, func(r ir.Reservation) bool { return r.Set == "c" }):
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

// pin applies packoffset, or else register(c#), which counts only in $Globals.
func (m *Member) pin(followsObjects bool) {
	isGlobal := m.Buffer == nil && !m.EntryParam && m.Wrapper == ir.NoBuffer
	for _, r := range m.Registers {
		if isGlobal && r.Set == "c" && r.Index != nil {
			m.Offset, m.Pinned = *r.Index*Register, true
		}
	}
	if m.PackOffset != nil && !IsOnlyObjects(m.Var) {
		m.Offset, m.Pinned = *m.PackOffset*Word, true
		if followsObjects { // as in fxc, starting a register after them outranks packoffset
			m.Offset = RoundUp(m.Offset, Register)
		}
	}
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
