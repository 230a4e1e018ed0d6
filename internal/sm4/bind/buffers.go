package bind

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// buffer is a cbuffer, a tbuffer or a ConstantBuffer<T>.
type buffer struct {
	*ir.Buffer
	members []member
	// wrapped is the variable of a ConstantBuffer<T> or TextureBuffer<T>.
	wrapped *ir.Var
	size    int
	claim   *claim
	// patchOnly is set where it is bound for a hull shader's patch constant function alone.
	patchOnly bool
}

type member = cblayout.Member

func hasNumbers(m member) bool { return m.Type.HasNumbers() }

// affectsLayout reports whether a uniform has a turn among the members of its buffer. An array or a
// struct of objects takes no room, but makes the next member start a register.
func affectsLayout(v *ir.Var) bool {
	return v.Type.Kind != ir.ObjectKind
}

// collectBuffers lays out the buffers that are in use, and claims their slots.
func (b *binder) collectBuffers() {
	for _, f := range b.patchBuffersLast(b.groupUniforms()) {
		set, count := bufferSet, 1
		if f.Kind == ir.TBuffer {
			set = textureSet
		}
		if f.wrapped != nil {
			count = f.wrapped.Type.Elements()
		}
		f.claim = newClaim(f.Name, f.Pos, set, count, f.Registers)
		if first := slices.IndexFunc(f.members, hasNumbers); set == textureSet && first >= 0 {
			f.claim.order = f.members[first].ID
		}
		b.claims = append(b.claims, f.claim)
		if slices.ContainsFunc(f.members, func(m member) bool { return usesNumbers(m.Var) }) {
			f.claim.parts = []*part{{name: f.Name, claim: f.claim, buffer: f, count: count}}
			b.layOut(f)
			f.members = slices.DeleteFunc(f.members, func(m member) bool { return cblayout.IsOnlyObjects(m.Var) })
			b.buffers = append(b.buffers, f)
		}
	}
}

// groupUniforms lists the buffers in declaration order, after $Globals and $Params.
func (b *binder) groupUniforms() []*buffer {
	implicit := func(name string) *buffer {
		return &buffer{Buffer: &ir.Buffer{Name: name, Kind: ir.CBuffer, Pos: b.Unit.Pos}}
	}
	globals, params := implicit("$Globals"), implicit("$Params")
	list := []*buffer{globals, params}
	declared := map[*ir.Buffer]*buffer{}
	declare := func(d *ir.Buffer) *buffer {
		if declared[d] == nil {
			declared[d] = &buffer{Buffer: d}
			list = append(list, declared[d])
		}
		return declared[d]
	}
	for _, v := range b.Unit.Vars {
		f := globals
		switch {
		case v.Storage != ir.Uniform || v.Link != 0 || !affectsLayout(v):
			continue
		case v.Wrapper != ir.NoBuffer:
			f = declare(&ir.Buffer{Name: v.Name, Kind: v.Wrapper, Pos: v.Pos, Registers: v.Registers})
			f.wrapped = v
		case v.Buffer != nil:
			f = declare(v.Buffer)
		case v.EntryParam:
			f = params
		}
		f.members = append(f.members, member{Var: v})
	}
	for _, d := range b.Unit.Buffers { // an empty buffer still reserves its register
		declare(d)
	}
	globals.members = moveLast(globals.members, isUnreserved)
	return list
}

// isUnreserved orders $Globals as fxc does: the variables that have a register clause come first.
func isUnreserved(m member) bool { return !cblayout.IsReserved(m.Var) }

// chooseRules follows fxc, in which different precisions share a register inside a pinned struct, and
// in shader model 5.1 anywhere in a buffer that has a pinned member.
func (b *binder) chooseRules(f *buffer) *cblayout.Rules {
	isPinned := func(m member) bool {
		_, isPinned := cblayout.PinOf(m.Var)
		return isPinned
	}
	allMix := b.model > 50 && slices.ContainsFunc(f.members, isPinned)
	for _, m := range f.members {
		// A method reads all instances of its class in one way.
		matters := m.Type.Innermost().Kind == ir.StructKind && b.packed.HasMinimumPrecision(m.Type) && b.linkage.classOf(m.Type) < 0
		m.MixesPrecisions = matters && (allMix || isPinned(m))
	}
	if allMix {
		return b.packed.Mixed()
	}
	return b.packed
}

// layOut places a buffer's members, and refuses the places that fxc refuses.
func (b *binder) layOut(f *buffer) {
	f.size = b.chooseRules(f).LayOut(f.members)
	for _, m := range f.members {
		if m.Pinned && !b.packed.FitsAt(m.Type, m.Offset) {
			b.Errorf(diag.BadRegister, m.Pos, "register or offset bind c%d.%c not valid", m.Offset/cblayout.Register, "xyzw"[m.Offset/cblayout.Word%4])
		}
	}
	if n := f.size / cblayout.Register; n > target.SM4BufferRows && f.Kind == ir.CBuffer {
		b.Errorf(diag.BufferTooLarge, f.Pos, "the size of constant buffer %s is %d 16-byte entries, which exceeds maximum allowed size of %d entries",
			f.Name, n, target.SM4BufferRows)
		return
	}
	b.checkOverlaps(f)
}

// checkOverlaps refuses pinned or reserved members that share a word. One may lie in another's padding,
// and as in fxc, over one of another precision or one that is indexed at run time.
func (b *binder) checkOverlaps(f *buffer) {
	type word struct {
		offset    int
		precision ir.Scalar
		isDouble  bool
	}
	taken := map[word]bool{}
	for _, m := range f.members {
		goesFirst := m.Buffer == nil && m.Wrapper == ir.NoBuffer && cblayout.IsReserved(m.Var) && m.Type.HasNumbers()
		if (!m.Pinned && !goesFirst) || m.Indexed {
			continue
		}
		for slot := range m.Type.Slots() {
			shape, offset := b.packed.For(m.Var).Slot(m.Type, slot)
			offset += m.Offset
			_, leaf := m.Type.Slot(slot)
			if !leaf.IsValue() {
				continue
			}
			scalar := leaf.Vector.Scalar
			for at := (word{offset, cblayout.Precision(scalar), scalar == ir.F64}); at.offset < offset+shape.Size; at.offset += cblayout.Word {
				if taken[at] {
					b.Errorf(diag.SameLocation, m.Pos, "multiple variables found with the same user-specified location")
					return
				}
				taken[at] = true
			}
		}
	}
}

// usesNumbers reports whether the frozen interface uses a slot of v that is no object.
func usesNumbers(v *ir.Var) bool {
	if !v.Type.HasObjects() {
		return len(v.Used) > 0
	}
	return usesNumberAt(v, func(int) bool { return true })
}

// usesNumberAt is usesNumbers for the slots that pass a test.
func usesNumberAt(v *ir.Var, test func(slot int) bool) bool {
	for _, use := range v.Used {
		for slot := use.First; slot < use.First+use.Count; slot++ {
			if _, leaf := v.Type.Slot(slot); leaf.IsValue() && test(slot) {
				return true
			}
		}
	}
	return false
}
