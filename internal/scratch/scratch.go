// Package scratch recycles the tables that each pass builds and drops. The commands seldom collect
// garbage, so a table that is made anew costs them fresh pages, which is most of its cost.
package scratch

// Space hands out tables that last until [Space.Release]. The zero value is ready to use, and a nil
// Space allocates each table anew.
type Space struct {
	shelves []interface{ release() }
}

// shelf holds the tables of one element type.
type shelf[T any] struct {
	memory []T
	// taken is how much of memory is in use, and dirty how much of it ever was.
	taken, dirty int
}

func (s *shelf[T]) release() { s.taken = 0 }

// Release takes back every table.
func (s *Space) Release() {
	for _, shelf := range s.shelves {
		shelf.release()
	}
}

// Table returns n zeroed elements.
func Table[T any](s *Space, n int) []T {
	table, dirty := take[T](s, n)
	clear(table[:dirty])
	return table
}

// List returns an empty slice with room for n elements.
func List[T any](s *Space, n int) []T {
	table, _ := take[T](s, n)
	return table[:0]
}

// take returns n elements, of which only the first dirty may be other than zero.
func take[T any](s *Space, n int) (table []T, dirty int) {
	if s == nil {
		return make([]T, n), 0
	}
	from := shelfOf[T](s)
	start, end := from.taken, from.taken+n
	if end > len(from.memory) { // the tables that are out keep the old memory
		const mostSpare = 1024
		from.memory, from.dirty = make([]T, end+min(end/4, mostSpare)), 0
	}
	dirty = min(max(from.dirty-start, 0), n)
	from.taken, from.dirty = end, max(from.dirty, end)
	return from.memory[start:end:end], dirty
}

func shelfOf[T any](s *Space) *shelf[T] {
	for _, candidate := range s.shelves {
		if found, ok := candidate.(*shelf[T]); ok {
			return found
		}
	}
	added := &shelf[T]{}
	s.shelves = append(s.shelves, added)
	return added
}
