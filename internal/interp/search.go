package interp

// Effort bounds the search of a comparison for inputs on which the programs differ.
type Effort struct {
	// Patience is how many seeds in a row may reach nothing new: no block, and no outcome of a comparison.
	Patience int
	// Persistence takes the place of a lesser Patience while some instruction has not run.
	Persistence int
	// Steps is how many instructions the reference may run over all seeds. To give each kind of edge
	// value a turn, it may run several times as many.
	Steps int
}

var (
	// Quick suits a run over many programs.
	Quick = Effort{Patience: len(edgeCycle), Steps: 25_000}
	// Steady suits a comparison after every pass.
	Steady = Effort{Patience: 6 * len(edgeCycle), Steps: 100_000}
	// Thorough suits a single comparison.
	Thorough = Effort{Patience: 1024, Persistence: 8192, Steps: 2_000_000}
)

// nthSeed counts from the first seed. After a plain seed of each style, it goes on with edge seeds.
func nthSeed(first uint64, n int) uint64 {
	if first >= firstEdgeSeed || n < len(styles) {
		return first + uint64(n)
	}
	return max(first, 1)*firstEdgeSeed + uint64(n-len(styles))
}

// search decides how many seeds a comparison tries.
type search struct {
	*Comparison
	// want and got hold what the two programs have reached.
	want, got coverage
	// tried counts the seeds, and lastNew is what it was when one last reached something new.
	tried, lastNew int
	steps          int
	// checked is the program that got is about, and isCovered says whether all of it has run.
	checked   *Program
	isCovered bool
}

func newSearch(r *Reference, got *Program) *search {
	return &search{
		Comparison: &r.Comparison,
		want:       make(coverage, r.want.numInstrs),
		got:        make(coverage, got.numInstrs),
		checked:    got,
	}
}

func (s *search) goesOn() bool {
	const (
		oneOfEachKind = len(styles) + len(allSweeps) + len(edgeCycle)
		overdraft     = 8
	)
	switch {
	case s.Seeds > 0:
		return s.tried < s.Seeds
	case s.tried <= len(styles):
		return true
	case s.tried < oneOfEachKind:
		return s.steps < overdraft*s.Effort.Steps
	}
	patience := s.Effort.Patience
	if !s.isCovered {
		patience = max(patience, s.Effort.Persistence)
	}
	return s.tried < s.lastNew+patience && s.steps < s.Effort.Steps
}

// record takes in a seed. actual is nil if it proved nothing.
func (s *search) record(expected *sample, actual *Result) {
	s.tried++
	s.steps += expected.steps
	if actual == nil {
		return
	}
	newInWant, newInGot := s.want.add(expected.result.coverage), s.got.add(actual.coverage)
	if newInWant || newInGot {
		s.lastNew = s.tried
	}
	if newInGot && s.Effort.Persistence > 0 && !s.isCovered {
		s.isCovered = len(s.checked.neverRan(s.got)) == 0
	}
}
