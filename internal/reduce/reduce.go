// Package reduce shrinks IR for as long as it keeps showing a fault.
package reduce

import (
	"hash/maphash"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// Reducer holds one reduction.
type Reducer struct {
	// Fails reports whether valid IR text still shows the fault. An error ends the reduction.
	Fails func(text []byte) (bool, error)
	// Rewrites are tried once each on the whole module, in order, and kept even if it grows.
	// Inlining, say, lets more be removed afterwards. One returns false if it does not apply.
	Rewrites []func(*ir.Module) bool

	best  []byte
	size  size
	tried map[uint64]bool // by hash
	seed  maphash.Seed
	// keepOrphans leaves what only the cut instructions used. That is the last resort, as it is slow.
	keepOrphans bool
}

// size orders modules. As it falls with every step, a reduction ends.
type size struct{ instrs, bytes int }

func (s size) less(t size) bool {
	return s.instrs < t.instrs || s.instrs == t.instrs && s.bytes < t.bytes
}

// Instrs counts a module's instructions.
func Instrs(m *ir.Module) int {
	n := 0
	for _, u := range m.Units {
		n += pass.CountInstrs(u)
	}
	return n
}

// Reduce returns the smallest failing text that it finds, starting from m, which fails.
// With an error, it returns the smallest so far.
func (r *Reducer) Reduce(m *ir.Module) ([]byte, error) {
	r.best, r.tried, r.seed = irtext.Print(m), map[uint64]bool{}, maphash.MakeSeed()
	r.size = size{Instrs(m), len(r.best)}
	for _, rewrite := range r.Rewrites {
		if err := r.try(rewrite, true); err != nil {
			return r.best, err
		}
	}
	for {
		before := r.size
		for _, s := range strategies() {
			if err := r.sweep(s); err != nil {
				return r.best, err
			}
		}
		stuck := r.size == before
		if stuck && r.keepOrphans {
			return r.best, nil
		}
		r.keepOrphans = stuck
	}
}

// strategy lists the cuts of one kind that a module allows. Any run of them may be made, last first.
type strategy func(*ir.Module) []func()

// sweep tries a strategy's cuts in ever smaller runs, from the program's end, where uses are.
func (r *Reducer) sweep(s strategy) error {
	m, err := r.module()
	if err != nil {
		return err
	}
	count := len(s(m))
	for run := count; run > 0; run /= 2 {
		for end := count; end > 0; end -= run {
			err := r.try(func(m *ir.Module) bool {
				cuts := s(m)
				count, end = len(cuts), min(end, len(cuts))
				r.cutAll(m, cuts[max(end-run, 0):end])
				return true
			}, false)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Reducer) cutAll(m *ir.Module, cuts []func()) {
	used := usedInstrs(m)
	for _, cut := range slices.Backward(cuts) {
		cut()
	}
	if !r.keepOrphans {
		removeOrphans(m, used)
	}
}

func (r *Reducer) module() (*ir.Module, error) { return irtext.Parse("<reduced>", r.best) }

// try changes a copy of the best module, and keeps it if it is valid, smaller, and still fails.
func (r *Reducer) try(change func(*ir.Module) bool, mayGrow bool) error {
	m, err := r.module()
	if err != nil || !change(m) || len(m.Units) == 0 {
		return err
	}
	if slices.ContainsFunc(m.Units, func(u *ir.Unit) bool { return ir.Verify(u) != nil }) {
		return nil
	}
	text := irtext.Print(m)
	size, digest := size{Instrs(m), len(text)}, maphash.Bytes(r.seed, text)
	if !mayGrow && !size.less(r.size) || r.tried[digest] {
		return nil
	}
	r.tried[digest] = true
	if _, err := irtext.Parse("<candidate>", text); err != nil {
		return nil // the cut took a unit from its owner, or the reverse
	}
	fails, err := r.Fails(text)
	if fails && err == nil {
		r.best, r.size = text, size
	}
	return err
}
