package regalloc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// fetch is a constant register whose index differs between threads, such as a row of a bone's matrix.
// It is an operand here, but a driver loads it, and holds it from its first reader in a block to its last.
type fetch struct {
	readers []*task
	lanes   ir.Mask
	// met counts the readers that [measure] has passed.
	met int
}

type fetchKey struct {
	block       *ir.Block
	file        ir.RegisterFile
	buffer, row int
	index       *ir.Value
	lane        ir.Swizzle
}

// findFetches notes the fetches among the operands of a task.
func (s *scheduler) findFetches(t *task) {
	for _, o := range t.in.Args {
		p := o.Path
		if p == nil || p.IsConst() || o.Swizzle == 0 || analysis.MemoryOf(t.in, p) != analysis.ReadOnly {
			continue
		}
		row := p.Index[len(p.Index)-1]
		if row.IsConst() || s.uniformity().IsUniform(row.Dynamic) {
			continue
		}
		key := fetchKey{t.in.Parent, p.File, p.Index[0].Offset, row.Offset, row.Dynamic.Value, row.Dynamic.Swizzle}
		f := s.fetches[key]
		if f == nil {
			f = &fetch{}
			s.fetches[key] = f
		}
		if f.lanes |= o.Swizzle.Mask(); !slices.Contains(t.fetches, f) {
			f.readers, t.fetches = append(f.readers, t), append(t.fetches, f)
		}
	}
}

// passFetches is for a walk through all tasks of a block. It returns how many more lanes of fetches are held after t.
func (t *task) passFetches() (growth int) {
	for _, f := range t.fetches {
		if f.met == 0 {
			growth += f.lanes.Len()
		}
		if f.met++; f.met == len(f.readers) {
			growth, f.met = growth-f.lanes.Len(), 0
		}
	}
	return growth
}
