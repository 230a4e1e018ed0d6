package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// encodable reports whether Direct3D 9's read ports and swizzles let one instruction do members' work.
func (v *vectorizer) encodable(members []member, padded bool) bool {
	if !v.c.Profile.IsSM1() {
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
			readsUniform = readsUniform || col.path.Var != nil && col.path.Var.Storage != ir.Input || col.path.File == ir.SM1Const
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
	return len(numbers) <= ir.MaxLanes && (!padded || !readsUniform) && (v.c.Profile.FreeSwizzles || literalVectors < 2 && alignable(fixed))
}

func (v *vectorizer) oneTextureRead(cells cellSet) bool {
	writer := v.cells[cells.ids[0]].writer
	return writer != nil && writer.in.Op.Is(ir.Derivative) && !writer.in.Op.Is(ir.PerLane) &&
		!slices.ContainsFunc(cells.all(), func(id cellID) bool { return v.cells[id].writer != writer })
}

// rotations are ps_2_0's source swizzles, apart from those that repeat one lane.
var rotations = [...][ir.MaxLanes]int{{0, 1, 2, 3}, {1, 2, 0, 3}, {2, 0, 1, 3}, {3, 2, 1, 0}}

// alignable reports whether some write mask lets ps_2_0 read each of these lists of lanes.
func alignable(sources []ir.Swizzle) bool {
	sources = slices.DeleteFunc(sources, func(s ir.Swizzle) bool { return s.Mask().Len() == 1 })
	if len(sources) == 0 {
		return true
	}
	for _, first := range rotations {
		var written ir.Swizzle
		for i := range sources[0].Len() {
			written = written.Append(slices.Index(first[:], sources[0].At(i)))
		}
		unreadable := func(s ir.Swizzle) bool {
			return !slices.ContainsFunc(rotations[:], func(r [ir.MaxLanes]int) bool { return ir.Pick(r[:]...).Then(written) == s })
		}
		if written.Mask().Len() == written.Len() && !slices.ContainsFunc(sources, unreadable) {
			return true
		}
	}
	return false
}
