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
			m.args[i] = a.Resolved()
			if a.Path != nil {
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
	if len(p.in.Results) > 1 {
		result = b.Block.Func.AddResult(result.Def(), result.Type()).Use()
	}
	lane := 0
	for _, m := range p.members {
		lane = replaceByLanes(valueOf(m.in), result, lane)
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
		var lanes ir.Mask
		for _, m := range p.members {
			if _, ok := ir.Join(p.members[0].args[i].Lane(0), m.args[i].Lane(0)); ok && m.args[i].Const == nil {
				lanes |= m.args[i].Swizzle.Mask()
			}
		}
		if lanes.Len() == p.lanes {
			slices.SortFunc(p.members, func(x, y member) int { return x.args[i].Swizzle.At(0) - y.args[i].Swizzle.At(0) })
			return
		}
	}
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
	sameMod, sameLoad := parts[0].Mod != 0, v.readOnlyPath(first) != nil
	for _, p := range parts {
		lanes += p.Len()
		sameMod = sameMod && p.Mod == parts[0].Mod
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
	case sameLoad:
		for i, p := range parts {
			inner[i] = p.Def().Args[0].Resolved().Pick(p.Swizzle)
		}
		return b.Emit(first.Op, first.Type().Scalar.X(lanes), v.gather(b, inner...))
	}
	joined = b.Vec(parts...)
	if vec := joined.Value; vec != nil && vec.Type.Scalar == ir.NoScalar { // a register has no type of its own
		for _, p := range parts {
			vec.Type.Scalar = max(vec.Type.Scalar, p.Type().Scalar)
		}
	}
	return joined
}
