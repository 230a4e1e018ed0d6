package ir

// storage is where a function's parts come from.
type storage struct {
	instrs     slab[Instr]
	values     slab[Value]
	operands   slab[Operand]
	blocks     slab[Block]
	valueLists slab[*Value]
	blockLists slab[*Block]
	// places counts the instructions that were taken.
	places int32
}

func (s *storage) nextPlace() int32 {
	s.places++
	return s.places
}

// slab hands out zeroed elements from chunks that grow with the function.
type slab[T any] struct {
	free  []T
	total int
}

func (s *slab[T]) take(n int) []T {
	const smallestChunk, largestChunk = 4, 512
	if len(s.free) < n {
		s.free = make([]T, max(min(s.total/2, largestChunk), smallestChunk, n))
		s.total += len(s.free)
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) one() *T { return &s.take(1)[0] }

func (s *slab[T]) clone(list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return append(s.take(len(list))[:0], list...)
}
