package vectorize

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// emit writes a block out in its new order, with one instruction for each pack.
func (v *vectorizer) emit(b *ir.Block) {
	var packs []*pack
	for in := b.First(); in != nil; in = in.Next() {
		if p := &v.packs[in.ID]; p.mergedInto == nil {
			packs = append(packs, p)
		}
		if in.Group != 0 && !v.droppedGroups {
			v.droppedGroups = true
			v.c.Did(nil, "dropped the hints of scalarize")
		}
		in.Group = 0
	}
	slices.SortStableFunc(packs, func(x, y *pack) int { return cmp.Compare(x.time, y.time) })
	for _, p := range packs {
		in := p.in
		b.Insert(in, nil)
		in.Resolve()
		switch {
		case len(p.members) > 1:
			v.emitMerged(p)
		case p.clamp != nil:
			b.Insert(p.clamp, nil)
		case in.Op == ir.Vec:
			v.hoistModifiers(in)
		case len(in.Blocks) > 0:
			for _, inner := range in.Blocks {
				v.emit(inner)
			}
			if cs := v.carried[in]; cs != nil {
				in.Results = v.emitCarried(&cs.results)
				in.Blocks[0].Params = v.emitCarried(&cs.params)
			}
		}
	}
}

func (v *vectorizer) emitMerged(p *pack) {
	for _, m := range p.members {
		for i, a := range m.args {
			if m.args[i] = a.Resolved(); a.Path != nil {
				m.args[i].Path = a.Path.MapIndices(ir.Operand.Resolved)
			}
		}
	}
	v.sortLanes(p)
	b := ir.Before(p.in)
	var args [ir.MaxLanes]ir.Operand
	for i := range p.columns {
		var parts [ir.MaxLanes]ir.Operand
		for k, m := range p.members {
			parts[k] = m.args[i]
		}
		args[i] = v.gather(b, parts[:len(p.members)]...)
	}
	if p.op.Is(ir.Commutes) && args[0].Const != nil {
		args[0], args[1] = args[1], args[0]
	}
	result := b.Emit(p.op, p.in.Type().Scalar.X(p.lanes), args[:len(p.columns)]...)
	result.Def().Attrs, result.Def().Saturate = p.in.Attrs, p.in.Saturate
	if p.clamp != nil {
		result = b.Op(ir.Sat, result)
	}
	lane := 0
	for _, m := range p.members {
		lane = replaceByLanes(m.result, result, lane)
		if m.result.Def != m.in {
			m.result.Def.Remove()
		}
		m.in.Remove()
	}
}

// replaceByLanes has the readers of old read vector from a lane on, and returns the lane after those.
func replaceByLanes(old *ir.Value, vector ir.Operand, first int) int {
	old.ReplaceUses(vector.Pick((ir.FirstLanes(old.Type.Len()) << first).Swizzle()))
	return first + old.Type.Len()
}

// sortLanes orders the members as the source had them, or so that an operand needs no swizzle.
func (v *vectorizer) sortLanes(p *pack) {
	slices.SortFunc(p.members, func(x, y member) int { return cmp.Compare(x.in.ID, y.in.ID) })
	if v.c.Profile.FreeSwizzles {
		return
	}
	for i := range p.columns {
		source := func(m member) ir.Operand { return v.unmodified(m.args[i]) }
		var lanes ir.Mask
		for _, m := range p.members {
			if _, ok := ir.Join(source(p.members[0]).Lane(0), source(m).Lane(0)); ok && m.args[i].Const == nil {
				lanes |= source(m).Swizzle.Mask()
			}
		}
		if lanes.Len() == p.lanes {
			slices.SortFunc(p.members, func(x, y member) int { return source(x).Swizzle.At(0) - source(y).Swizzle.At(0) })
			return
		}
	}
}

func (v *vectorizer) unmodified(o ir.Operand) ir.Operand {
	for def := o.Def(); def != nil && v.isModifier(def); def = o.Def() {
		o = def.Args[0].Resolved().Pick(o.Swizzle)
	}
	return o
}

// gather returns one operand for the lanes of all parts. What they share, a modifier or a
// read-only register, applies to the whole, so that it still costs nothing.
func (v *vectorizer) gather(b *ir.Builder, parts ...ir.Operand) ir.Operand {
	joined, ok := parts[0], true
	for i := 1; i < len(parts) && ok; i++ {
		joined, ok = ir.Join(joined, parts[i])
	}
	if ok {
		return joined
	}
	first, lanes := parts[0].Def(), 0
	sameMod, sameModifier, sameLoad := parts[0].Mod != 0, first != nil && v.isModifier(first), v.readOnlyPath(first) != nil
	for _, p := range parts {
		lanes += p.Len()
		sameMod = sameMod && p.Mod == parts[0].Mod
		sameModifier = sameModifier && v.modifiesAlike(p.Def(), first)
		sameLoad = sameLoad && v.readOnlyPath(p.Def()).Equal(first.Args[0].Path)
	}
	var buffer [ir.MaxLanes]ir.Operand
	inner := append(buffer[:0], parts...)
	switch {
	case sameMod:
		for i := range inner {
			inner[i].Mod = 0
		}
		joined = v.gather(b, inner...)
		joined.Mod = parts[0].Mod
		return joined
	case sameModifier, sameLoad:
		for i, p := range parts {
			inner[i] = p.Def().Args[0].Resolved().Pick(p.Swizzle)
		}
		return b.Emit(first.Op, first.Type().Scalar.X(lanes), v.gather(b, inner...))
	}
	return distinctVec(b, parts)
}

func (v *vectorizer) modifiesAlike(in, modifier *ir.Instr) bool {
	return in != nil && in.Op == modifier.Op && v.isModifier(in) && in.Args[0].Type().Scalar == modifier.Args[0].Type().Scalar
}

// distinctVec concatenates parts with each lane once, as a repeated lane would need a move of its own.
func distinctVec(b *ir.Builder, parts []ir.Operand) ir.Operand {
	var buffer, distinctBuffer [ir.MaxLanes]ir.Operand
	lanes, distinct := buffer[:0], distinctBuffer[:0]
	for _, p := range parts {
		for i := range p.Len() {
			if lanes = append(lanes, p.Lane(i)); !slices.ContainsFunc(distinct, p.Lane(i).Equal) {
				distinct = append(distinct, p.Lane(i))
			}
		}
	}
	var swizzle ir.Swizzle
	for _, lane := range lanes {
		swizzle = swizzle.Append(slices.IndexFunc(distinct, lane.Equal))
	}
	scalar := ir.NoScalar
	for _, lane := range distinct { // a register has no type of its own
		scalar = max(scalar, lane.Type().Scalar)
	}
	vec := b.Vec(distinct...)
	if vec.Value != nil && vec.Value.Type.Scalar == ir.NoScalar {
		vec.Value.Type.Scalar = scalar
	}
	return vec.Pick(swizzle)
}

// hoistModifiers applies a modifier once to all the parts of a vec that have it.
func (v *vectorizer) hoistModifiers(vec *ir.Instr) {
	b, changed := ir.Before(vec), false
	for i, part := range vec.Args {
		first := part.Def()
		if first == nil || !v.isModifier(first) || int(first.ID) >= len(v.packs) {
			continue
		}
		var parts []ir.Operand
		isAlike := func(o ir.Operand) bool { return v.modifiesAlike(o.Def(), first) && int(o.Def().ID) < len(v.packs) }
		for _, other := range vec.Args[i:] {
			if isAlike(other) {
				parts = append(parts, other)
			}
		}
		if !slices.ContainsFunc(parts, func(o ir.Operand) bool { return o.Value != part.Value }) ||
			!changed && !v.c.Allow(vec, "merged modifiers") {
			continue
		}
		whole, lane := v.gather(b, parts...), 0
		for j := i; j < len(vec.Args); j++ {
			if n := vec.Args[j].Len(); isAlike(vec.Args[j]) {
				vec.Args[j] = whole.Pick((ir.FirstLanes(n) << lane).Swizzle())
				lane += n
			}
		}
		changed = true
	}
}
