package watch

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// verify checks that a pass left valid IR, whose text reads back, and reported what it changed.
func verify(p *pass.Pass, u *ir.Unit, before *snapshot, changed bool) *Fault {
	fault := &Fault{Pass: p.Name, Before: before.text}
	if err := ir.Verify(u); err != nil {
		fault.Text = "left invalid IR: " + err.Error()
		return fault
	}
	after := newSnapshot(u)
	if bytes.Equal(before.text, after.text) {
		return nil
	}
	fault.After = after.text
	if _, err := after.parse(); err != nil {
		fault.Text = "left IR whose text does not read back: " + err.Error()
		return fault
	}
	if !changed {
		fault.Text = "changed the IR without calling Allow or Did"
		return fault
	}
	return nil
}

// checker compares the runs of one unit.
type checker struct {
	unit *ir.Unit
	interp.Comparison
	// last is the unit as it was last run, and reference holds those runs.
	last      *snapshot
	reference *interp.Reference
	// neverRan is what the last check did not reach.
	neverRan []*ir.Instr
}

// check runs a unit as it was before and after a pass.
func (w *Watcher) check(p *pass.Pass, before, after *snapshot, rewrites []rewrite) error {
	u := before.unit
	if stage := u.Target.Stage; stage == ir.Effect || stage == ir.RootSignature {
		return nil
	}
	c, err := w.checkerOf(before)
	var tally interp.Tally
	if err == nil {
		tally, err = c.follow(before, after)
	}
	if mismatch, ok := errors.AsType[*interp.Mismatch](err); ok {
		return c.blame(p, before, after, rewrites, mismatch)
	}
	if message, ok := errors.AsType[*diag.Message](err); ok {
		w.notes.Warnf(diag.NoCode, u.Pos, "--check-each cannot run this unit: %s", message.Text)
	} else if tally.Skipped > 0 && tally.Agreed == 0 {
		w.notes.Warnf(diag.NoCode, u.Pos, "--check-each proves nothing here: on seeded inputs the shader runs too long or does something undefined")
	} else if tally.Agreed == 0 {
		w.notes.Warnf(diag.NoCode, u.Pos, "--check-each proves nothing here: on seeded inputs the shader puts out nothing to compare")
	} else {
		c.neverRan = tally.NeverRan
	}
	return nil
}

// checkerOf returns the checker of a unit. Its first snapshot decides the inputs of all.
func (w *Watcher) checkerOf(s *snapshot) (*checker, error) {
	program, err := s.load()
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(w.checkers, func(c *checker) bool { return c.unit == s.unit }); i >= 0 {
		return w.checkers[i], nil
	}
	inputs := interp.Inputs{Seed: 1, Set: w.opts.CheckInputs.Set, Declared: program, Palette: program.Palette()}
	c := &checker{unit: s.unit, Comparison: interp.Comparison{Inputs: inputs, Seeds: w.opts.CheckSeeds, Effort: interp.Steady}}
	w.checkers = append(w.checkers, c)
	return c, nil
}

// reportChecks names what the checks left out: a value that no unit took, and source lines that never ran.
func (w *Watcher) reportChecks() {
	for _, name := range slices.Sorted(maps.Keys(w.opts.CheckInputs.Set)) {
		has := func(c *checker) bool { return c.Inputs.Declared.Has(name) }
		if len(w.checkers) > 0 && !slices.ContainsFunc(w.checkers, has) {
			w.notes.Warnf(diag.NoCode, ir.Pos{}, "--set: the shader has no uniform or input %q", name)
		}
	}
	for _, c := range w.checkers {
		if len(c.neverRan) == 0 {
			continue
		}
		var lines []string
		for _, in := range c.neverRan {
			if line := strconv.Itoa(int(in.Pos.Line)); !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
		text := fmt.Sprintf("check: %d instructions never ran, from lines %s", len(c.neverRan), strings.Join(lines, ", "))
		w.notes.Add(&diag.Message{Pos: c.neverRan[0].Pos, Severity: diag.Remark, Text: text})
	}
}

// follow compares a pass's output with its input, which is loaded.
func (c *checker) follow(before, after *snapshot) (tally interp.Tally, err error) {
	got, err := after.load()
	if err != nil {
		return tally, err
	}
	if c.last != before {
		c.reference = c.Against(before.program)
	}
	c.last = nil
	if tally, c.reference, err = c.reference.Follow(got); err == nil {
		c.last = after
	}
	return tally, err
}

// blame finds the first rewrite after which the program differs, by running the pass again with fewer.
func (c checker) blame(p *pass.Pass, before, after *snapshot, rewrites []rewrite, mismatch *interp.Mismatch) *Fault {
	c.Inputs, c.Seeds = mismatch.Inputs, 1
	optional := slices.DeleteFunc(slices.Clone(rewrites), func(r rewrite) bool { return !r.Optional })
	needed := sort.Search(len(optional), func(n int) bool {
		partial, err := replay(p, before, n)
		if err == nil {
			_, err = partial.load()
		}
		if err == nil {
			_, err = c.Run(before.program, partial.program)
		}
		m, differs := errors.AsType[*interp.Mismatch](err)
		if differs {
			after, mismatch = partial, m
		}
		return differs
	})
	fault := &Fault{
		Pass: p.Name, Text: "changed what the shader computes", Notes: []string{mismatch.Error()},
		Before: before.text, After: after.text, Inputs: before.program.SaveInputs(mismatch.Inputs),
	}
	if needed > 0 {
		r := optional[needed-1]
		fault.Notes = append(fault.Notes, fmt.Sprintf("the rewrite is %s, number %d for --bisect-limit", r.describe(), r.number))
	} else {
		fault.Notes = append(fault.Notes, describeRequired(rewrites))
	}
	return fault
}

func (r rewrite) describe() string {
	if r.Pos.File == nil {
		return fmt.Sprintf("%q", r.What)
	}
	return fmt.Sprintf("%q at %v", r.What, r.Pos)
}

func describeRequired(rewrites []rewrite) string {
	const mostNamed = 3
	var named []string
	for _, r := range rewrites {
		if text := r.describe(); !r.Optional && len(named) <= mostNamed && !slices.Contains(named, text) {
			named = append(named, text)
		}
	}
	switch {
	case len(named) == 0:
		return "the pass made the change without asking"
	case len(named) == 1:
		return "the rewrite is " + named[0]
	case len(named) > mostNamed:
		named[mostNamed] = "..."
	}
	return "the rewrite is one that cannot be left out: " + strings.Join(named, ", ")
}
