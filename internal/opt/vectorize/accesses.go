package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// A search for a partner looks back past this many accesses, and past flow up to this size.
const recentAccesses, largestPassed = 24, 256

// mergeAccesses merges the stores, and the loads, of one slot of changeable memory. A store moves
// down to its partner, and a load up. It reports whether anything changed.
func mergeAccesses(c *pass.Context, b *ir.Block) (changed bool) {
	var ordered []*ir.Instr
	for in := range b.All() {
		for _, inner := range in.Blocks {
			changed = mergeAccesses(c, inner) || changed
		}
		if analysis.IsMovable(in) {
			continue
		}
		at := partnerOf(c, in, ordered)
		if at < 0 || !c.Allow(in, "merged accesses") {
			ordered = append(ordered, in)
			continue
		}
		if changed = true; in.Op == ir.Load {
			mergeLoads(ordered[at], in)
		} else {
			mergeStores(ordered[at], in)
			ordered = append(slices.Delete(ordered, at, at+1), in)
		}
	}
	return changed
}

// partnerOf returns the index of an earlier access that in can merge with, or -1.
func partnerOf(c *pass.Context, in *ir.Instr, earlier []*ir.Instr) int {
	if !isPlainAccess(in) {
		return -1
	}
	for at := len(earlier) - 1; at >= max(len(earlier)-recentAccesses, 0); at-- {
		other := earlier[at]
		if other.Op != in.Op || !isPlainAccess(other) || !other.Args[0].Path.Equal(in.Args[0].Path) || scalarOf(other) != scalarOf(in) {
			continue
		}
		if !contiguous(other.Args[0].Swizzle.Mask()|in.Args[0].Swizzle.Mask()) && analysis.MemoryOf(in, in.Args[0].Path) == analysis.Shared {
			continue
		}
		moving := in
		if in.Op == ir.Store {
			moving = other
		}
		for _, between := range earlier[at+1:] {
			if n := len(between.Blocks); n > 0 && between.Blocks[n-1].Last().ID-between.ID > largestPassed || !analysis.Commute(between, moving) {
				c.Missed(in, "not merged: the %v at line %d may overlap", between.Op, between.Pos.Line)
				return -1
			}
		}
		return at
	}
	return -1
}

func isPlainAccess(in *ir.Instr) bool {
	return in.Op == ir.Load && len(in.Results) == 1 && in.Type().Scalar != ir.F64 && in.Args[0].Mod == 0 ||
		in.Op == ir.Store && scalarOf(in) != ir.NoScalar && scalarOf(in) != ir.F64
}

func scalarOf(access *ir.Instr) ir.Scalar {
	if access.Op == ir.Load {
		return access.Type().Scalar
	}
	return access.Args[1].Type().Scalar
}

func contiguous(m ir.Mask) bool { return (m+m&-m)&m == 0 }

// mergeLoads widens first to the lanes of both, and removes second.
func mergeLoads(first, second *ir.Instr) {
	mask := first.Args[0].Swizzle.Mask() | second.Args[0].Swizzle.Mask()
	within := func(s ir.Swizzle) (lanes ir.Swizzle) {
		for i := range s.Len() {
			lanes = lanes.Append((mask & ir.FirstLanes(s.At(i))).Len())
		}
		return lanes
	}
	old := first.Results[0]
	first.Results[0] = first.Parent.Func.NewValue(old.Type.Scalar.X(mask.Len()), first)
	old.ReplaceUses(first.Result().Pick(within(first.Args[0].Swizzle)))
	second.Replace(first.Result().Pick(within(second.Args[0].Swizzle)))
	first.Args[0].Swizzle = mask.Swizzle()
}

// mergeStores widens second to the lanes of both, and removes first.
func mergeStores(first, second *ir.Instr) {
	var byLane [ir.MaxLanes]ir.Operand
	for _, store := range [...]*ir.Instr{first, second} {
		for i := range store.Args[0].Len() {
			byLane[store.Args[0].Swizzle.At(i)] = store.Args[1].Resolved().Lane(i)
		}
	}
	second.Args[0].Swizzle = (first.Args[0].Swizzle.Mask() | second.Args[0].Swizzle.Mask()).Swizzle()
	lanes := slices.DeleteFunc(byLane[:], ir.Operand.Absent)
	for i, lane := range lanes {
		lanes[i] = throughVec(lane)
	}
	second.Args[1] = ir.Before(second).Vec(lanes...)
	if v := second.Args[1].Value; v != nil && v.Type.Scalar == ir.NoScalar {
		v.Type.Scalar = scalarOf(first)
	}
	first.Remove()
}

// throughVec returns the part of a vec that one lane reads, or else that lane.
func throughVec(lane ir.Operand) ir.Operand {
	if def := lane.Def(); def != nil && def.Op == ir.Vec && lane.Mod == 0 {
		return analysis.Part(def, lane.Swizzle.At(0))
	}
	return lane
}
