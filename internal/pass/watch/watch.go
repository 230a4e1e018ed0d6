// Package watch observes passes for the debugging flags: it prints, times, verifies and runs the
// IR around each one.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Options say what to watch.
type Options struct {
	// PrintBefore and PrintAfter name passes.
	PrintBefore, PrintAfter []string
	PrintAfterAll           bool
	PrintChanged            bool
	// Colour is for the diffs of PrintChanged.
	Colour     bool
	VerifyEach bool
	// CheckEach implies VerifyEach. It tries CheckSeeds seeds, or if that is zero, seeds until they reach
	// nothing new. Each has the values that CheckInputs sets.
	CheckEach   bool
	CheckSeeds  int
	CheckInputs interp.Inputs
	TimePasses  bool
	Remarks     bool
	// Bisect lets only the first BisectLimit optional rewrites happen, or all if that is negative.
	Bisect      bool
	BisectLimit int
	// Page keeps what [Watcher.Page] needs.
	Page bool
}

// Watcher is a [pass.Observer] for one compilation.
type Watcher struct {
	opts Options
	out  io.Writer
	// notes holds remarks and the watcher's own warnings, apart from those that /WX makes errors.
	notes diag.Log

	current  *snapshot // the unit as the last pass left it, if that is known
	numbers  valueNumbers
	checkers []*checker
	timings  []timing
	columns  []column
	optional int // how many optional rewrites have happened
	last     rewrite
	refused  bool
}

// rewrite is a change that happened. number counts optional ones through the compilation, from 1.
type rewrite struct {
	pass.Rewrite
	pass   string
	number int
}

// New returns a watcher that prints IR, diffs and timings to out.
func New(opts Options, out io.Writer) *Watcher {
	opts.VerifyEach = opts.VerifyEach || opts.CheckEach
	return &Watcher{opts: opts, out: out, numbers: valueNumbers{map[*ir.Value]int{}, map[*ir.Func]int{}}}
}

// Fault is a bug in a pass, with what reproduces it.
type Fault struct {
	Pass string
	// Text says what the pass did, and Notes give details.
	Text  string
	Notes []string
	// Before is the pass's input. After is its output, where that can be printed.
	Before, After []byte
	// Inputs is a file of the inputs with which After and Before differ; nil if they ran alike.
	Inputs []byte
	Stack  []byte
}

func (f *Fault) Error() string { return "pass " + f.Pass + " " + f.Text }

func (w *Watcher) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(w.out, format, args...) // out is where a failure would be reported
}

// Observe implements [pass.Observer]. A bug in the pass gives a [*Fault] if the options have its input kept.
func (w *Watcher) Observe(p *pass.Pass, u *ir.Unit, log *diag.Log, apply func(pass.Gate) (bool, error)) error {
	var before *snapshot
	if w.opts.VerifyEach || w.opts.PrintChanged || w.opts.Page {
		before = w.snapshot(u)
	}
	if slices.Contains(w.opts.PrintBefore, p.Name) {
		w.printf("; IR before %s\n%s", p.Name, printAlone(u))
	}
	gate := &gate{Watcher: w, pass: p.Name}
	changed, err := w.timed(p, u, gate, apply)
	if crash, ok := errors.AsType[*pass.Crash](err); ok && before != nil {
		return &Fault{Pass: p.Name, Text: "crashed: " + crash.Cause, Before: before.text, Stack: crash.Stack}
	} else if err != nil || log.Failed() { // a pass that refuses its input may leave it half changed
		return err
	}
	if w.opts.VerifyEach {
		if fault := verify(p, u, before, changed); fault != nil {
			return fault
		}
	}
	if w.opts.PrintAfterAll || slices.Contains(w.opts.PrintAfter, p.Name) {
		w.printf("; IR after %s\n%s", p.Name, printAlone(u))
	}
	if !changed || before == nil {
		return nil
	}
	w.current = nil
	after := w.snapshot(u)
	w.show(p, before, after)
	if w.opts.CheckEach {
		return w.check(p, before, after, gate.happened)
	}
	return nil
}

func (w *Watcher) timed(p *pass.Pass, u *ir.Unit, gate *gate, apply func(pass.Gate) (bool, error)) (bool, error) {
	if !w.opts.TimePasses {
		return apply(gate)
	}
	t := timing{pass: p.Name, before: pass.CountInstrs(u)}
	start := time.Now()
	changed, err := apply(gate)
	if t.took = time.Since(start); err == nil {
		t.after, t.rewrites = pass.CountInstrs(u), len(gate.happened)
		w.timings = append(w.timings, t)
	}
	return changed, err
}

// show prints or keeps what a pass changed.
func (w *Watcher) show(p *pass.Pass, before, after *snapshot) {
	if before.lines == nil || slices.Equal(before.lines, after.lines) {
		return
	}
	edits := diff(before.lines, after.lines)
	if w.opts.PrintChanged {
		w.printf("; %s changed\n%s", p.Name, unified(edits, w.opts.Colour))
	}
	if w.opts.Page {
		w.columns = append(w.columns, column{p.Name, after.unit, edits})
	}
}

// Finish prints the timings, and returns the remarks and warnings.
func (w *Watcher) Finish() []*diag.Message {
	if w.opts.TimePasses {
		w.printTimings()
	}
	w.reportChecks()
	remark := func(pos ir.Pos, format string, args ...any) {
		w.notes.Add(&diag.Message{Pos: pos, Severity: diag.Remark, Text: "bisect: " + fmt.Sprintf(format, args...)})
	}
	switch r := w.last; {
	case !w.opts.Bisect:
	case w.optional == 0:
		remark(ir.Pos{}, "no optional rewrite happened")
	case w.refused:
		remark(r.Pos, "the last rewrite allowed is number %d, %s: %s", r.number, r.pass, r.What)
	default:
		remark(r.Pos, "all %d optional rewrites happened; the last is %s: %s", r.number, r.pass, r.What)
	}
	return w.notes.Messages
}

// gate is the [pass.Gate] of one run of a pass.
type gate struct {
	*Watcher
	pass     string
	happened []rewrite
}

func (g *gate) Rewrite(r pass.Rewrite) bool {
	record := rewrite{Rewrite: r, pass: g.pass}
	if r.Optional {
		if g.opts.Bisect && g.optional == g.opts.BisectLimit {
			g.refused = true
			return false
		}
		g.optional++
		record.number = g.optional
		g.last = record
	}
	g.happened = append(g.happened, record)
	if g.opts.Remarks {
		g.Missed(r.Pos, r.What)
	}
	return true
}

func (g *gate) Missed(pos ir.Pos, why string) {
	g.notes.Add(&diag.Message{Pos: pos, Severity: diag.Remark, Text: g.pass + ": " + why})
}

func (g *gate) WantsRemarks() bool { return g.opts.Remarks }

// firstRewrites is a gate that allows a number of optional rewrites.
type firstRewrites int

func (n *firstRewrites) Rewrite(r pass.Rewrite) bool {
	if r.Optional {
		*n--
	}
	return *n >= 0
}

func (*firstRewrites) Missed(ir.Pos, string) {}
func (*firstRewrites) WantsRemarks() bool    { return false }

// replay runs a pass on a copy of its input, with only its first optional rewrites.
func replay(p *pass.Pass, input *snapshot, rewrites int) (*snapshot, error) {
	m, err := input.parse()
	if err != nil {
		return nil, err
	}
	var log diag.Log
	u := m.Units[input.index]
	if _, err = p.Apply(context.Background(), u, &log, new(firstRewrites(rewrites))); err != nil {
		return nil, err
	} else if log.Failed() {
		return nil, pass.ErrFailed
	}
	return newSnapshot(u), ir.Verify(u)
}
