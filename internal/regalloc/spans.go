package regalloc

import (
	"slices"
	"sort"
)

// span is the positions from, up to but without to, in which a cell holds the bits that tag names.
type span struct{ from, to, tag int32 }

// spans ascend and do not overlap.
type spans []span

// after returns the index of the first span that ends after a position.
func (s spans) after(position int32) int {
	return sort.Search(len(s), func(i int) bool { return s[i].to > position })
}

func (s spans) covers(position int32) bool {
	i := s.after(position)
	return i < len(s) && s[i].from <= position
}

// clashes reports whether s and t hold different bits at some position.
func (s spans) clashes(t spans) bool {
	if len(s) < len(t) {
		s, t = t, s
	}
	for _, x := range t {
		for i := s.after(x.from); i < len(s) && s[i].from < x.to; i++ {
			if s[i].tag != x.tag {
				return true
			}
		}
	}
	return false
}

// with adds spans that do not clash with s, in place.
func (s spans) with(t spans) spans {
	for _, x := range t {
		if len(s) == 0 || s[len(s)-1].to <= x.from {
			s = append(s, x)
			continue
		}
		first := s.after(x.from)
		last := first
		for ; last < len(s) && s[last].from < x.to; last++ {
			x.from, x.to = min(x.from, s[last].from), max(x.to, s[last].to)
		}
		s = slices.Replace(s, first, last, x)
	}
	return s
}
