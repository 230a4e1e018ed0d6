package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// encodable reports whether the target's read ports and swizzles let one instruction do members' work.
func (v *vectorizer) encodable(members []member, padded bool) bool {
	if !v.c.Profile.OneReadPort {
		return true
	}
	var buffer [ir.MaxLanes * ir.MaxLanes]float64
	var fixed []ir.Swizzle
	numbers, readsUniform, literalVectors := buffer[:0], false, 0
	for i := range members[0].args {
		var lanes ir.Swizzle
		var cells cellSet
		var col column
		for _, m := range members {
			for k := range m.args[i].Len() {
				var lane int
				if col, lane = v.trace(m.args[i].Lane(k)); col.kind == temporary {
					cells.add(col.cell)
				} else if m.args[i].Const != nil && !slices.Contains(numbers, m.args[i].Float(k)) {
					numbers = append(numbers, m.args[i].Float(k))
				}
				lanes = lanes.Append(lane)
			}
		}
		switch {
		case col.kind == readOnly:
			readsUniform = readsUniform || target.IsConstant(col.path)
			fixed = append(fixed, lanes)
		case col.kind == literal:
			if first := members[0].args[i]; slices.ContainsFunc(members, func(m member) bool { return !m.args[i].Is(first.Float(0)) }) {
				literalVectors++
			}
		case cells.n == 1 || v.c.Profile.FreeSwizzles:
		case cells.n < lanes.Len():
			return false
		case v.oneTextureRead(cells):
			fixed = append(fixed, lanes)
		}
	}
	if len(numbers) > ir.MaxLanes || (padded && readsUniform) {
		return false
	}
	return v.c.Profile.FreeSwizzles || (literalVectors < 2 && alignable(&v.c.Profile, fixed))
}

func (v *vectorizer) oneTextureRead(cells cellSet) bool {
	writer := v.cells[cells.ids[0]].writer
	return writer != nil && writer.in.Op.Is(ir.Derivative) && !writer.in.Op.Is(ir.PerLane) &&
		!slices.ContainsFunc(cells.all(), func(id cellID) bool { return v.cells[id].writer != writer })
}

// alignable reports whether some write mask lets limited swizzles read each of these lists of lanes.
func alignable(p *target.Profile, sources []ir.Swizzle) bool {
	sources = slices.DeleteFunc(sources, func(s ir.Swizzle) bool { return s.Mask().Len() == 1 })
	if len(sources) == 0 {
		return true
	}
	// Each swizzle that the first source could have decides the positions that are written.
	for _, swizzle := range p.Swizzles() {
		var written ir.Swizzle
		for i := range sources[0].Len() {
			for position := range ir.MaxLanes {
				if swizzle.Mask().Len() > 1 && swizzle.At(position) == sources[0].At(i) {
					written = written.Append(position)
				}
			}
		}
		unreadable := func(s ir.Swizzle) bool { return !p.CanSwizzle(s, written) }
		if written.Mask().Len() == sources[0].Len() && !slices.ContainsFunc(sources, unreadable) {
			return true
		}
	}
	return false
}
