package regalloc

import (
	"cmp"
	"math"
	"slices"
)

// Range is the registers from First up to but without End. An unbounded one ends at [NoEnd].
type Range struct{ First, End int }

// NoEnd is above every register.
const NoEnd = math.MaxInt

// RangeOf returns count registers from first on. A count of [NoEnd] stands for all of them.
func RangeOf(first, count int) Range { return Range{first, first + min(count, NoEnd-first)} }

// Ranges holds the registers of a file that are taken, as ascending ranges that do not touch.
// The back ends bind constants, samplers and resources with it.
type Ranges []Range

// endingFrom returns the index of the first range whose end is at least n.
func (s Ranges) endingFrom(n int) int {
	i, _ := slices.BinarySearchFunc(s, n, func(r Range, n int) int { return cmp.Compare(r.End, n) })
	return i
}

// Overlaps reports whether any register of r is taken.
func (s Ranges) Overlaps(r Range) bool {
	i := s.endingFrom(r.First + 1)
	return i < len(s) && s[i].First < r.End
}

// Add marks the registers of r as taken.
func (s *Ranges) Add(r Range) {
	list := *s
	from := list.endingFrom(r.First)
	to := from
	for ; to < len(list) && list[to].First <= r.End; to++ {
		r = Range{min(r.First, list[to].First), max(r.End, list[to].End)}
	}
	*s = slices.Replace(list, from, to, r)
}

// Take takes the lowest count consecutive registers that are free (first fit), and returns the
// first. count is as for [RangeOf]. The result is [NoEnd] if an unbounded range leaves no room.
func (s *Ranges) Take(count int) int {
	first := 0
	for _, taken := range *s {
		if taken.First-first >= count {
			break
		}
		first = taken.End
	}
	if first != NoEnd {
		s.Add(RangeOf(first, count))
	}
	return first
}
