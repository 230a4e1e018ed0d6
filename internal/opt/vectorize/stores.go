package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// A search for a partner looks back past this many accesses, and past flow up to this size.
const recentAccesses, largestPassed = 24, 256

// mergeStores merges the stores to one slot of memory. The earlier one moves down to the later.
// It reports whether anything changed.
func mergeStores(c *pass.Context, b *ir.Block) (changed bool) {
	var ordered []*ir.Instr
	for in := range b.All() {
		for _, inner := range in.Blocks {
			changed = mergeStores(c, inner) || changed
		}
		if analysis.IsMovable(in) {
			continue
		}
		if at := partnerOf(c, in, ordered); at >= 0 && c.Allow(in, "merged stores") {
			joinStores(ordered[at], in)
			ordered = slices.Delete(ordered, at, at+1)
			changed = true
		}
		ordered = append(ordered, in)
	}
	return changed
}

// partnerOf returns the index of an earlier store that can move down to in and merge with it, or -1.
func partnerOf(c *pass.Context, in *ir.Instr, earlier []*ir.Instr) int {
	if in.Op != ir.Store || scalarOf(in) == ir.NoScalar || scalarOf(in) == ir.F64 {
		return -1
	}
	place := in.Args[0]
	for at := len(earlier) - 1; at >= max(len(earlier)-recentAccesses, 0); at-- {
		other := earlier[at]
		if other.Op != ir.Store || !other.Args[0].Path.Equal(place.Path) || scalarOf(other) != scalarOf(in) {
			continue
		}
		hasGap := !contiguous(other.Args[0].Swizzle.Mask() | place.Swizzle.Mask())
		if hasGap && analysis.MemoryOf(in, place.Path) == analysis.Shared {
			continue
		}
		for _, between := range earlier[at+1:] {
			n := len(between.Blocks)
			isLarge := n > 0 && between.Blocks[n-1].Last().ID-between.ID > largestPassed
			if isLarge || !analysis.Commute(between, other) {
				c.Missed(in, "not merged: the %v at line %d may overlap", between.Op, between.Pos.Line)
				return -1
			}
		}
		return at
	}
	return -1
}

func scalarOf(store *ir.Instr) ir.Scalar { return store.Args[1].Type().Scalar }

func contiguous(m ir.Mask) bool { return (m+m&-m)&m == 0 }

// joinStores widens second to the lanes of both, and removes first.
func joinStores(first, second *ir.Instr) {
	var byLane [ir.MaxLanes]ir.Operand
	for _, store := range [...]*ir.Instr{first, second} {
		for i := range store.Args[0].Len() {
			byLane[store.Args[0].Swizzle.At(i)] = analysis.Source(store.Args[1], i)
		}
	}
	second.Args[0].Swizzle = (first.Args[0].Swizzle.Mask() | second.Args[0].Swizzle.Mask()).Swizzle()
	lanes := slices.DeleteFunc(byLane[:], ir.Operand.Absent)
	second.Args[1] = ir.Before(second).Vec(lanes...)
	if v := second.Args[1].Value; v != nil && v.Type.Scalar == ir.NoScalar {
		v.Type.Scalar = scalarOf(first)
	}
	first.Remove()
}
