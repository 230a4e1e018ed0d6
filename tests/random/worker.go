package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/gen"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

// worker runs a share of a campaign's trials, one after the other.
type worker struct {
	*campaign
	fxc     *peer.Compiler
	outside *outside
}

// batchSize is how many consecutive trials go to one worker.
const batchSize = 40

// after returns the trial that a worker takes after number n.
func (c *campaign) after(n int) int {
	if (n+1)%batchSize == 0 {
		return n + 1 + (c.jobs-1)*batchSize
	}
	return n + 1
}

// work runs the share that starts at trial number first, and sends each outcome.
func (c *campaign) work(first int, send func(outcome) error) (err error) {
	w := worker{campaign: c}
	if c.peer != "" {
		if w.fxc, err = peer.Open(c.peer); err != nil {
			return err
		}
		w.fxc.Cache = c.cache
		defer func() { err = errors.Join(err, w.fxc.Close()) }()
	}
	if c.compiler != "" {
		if w.outside, err = newOutside(c.compiler); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(w.outside.scratch)) }()
	}
	for n := first; n < c.total(); {
		var batch []trial
		for end := min(c.total(), (n/batchSize+1)*batchSize); n < end; n = c.after(n) {
			batch = append(batch, c.trial(n))
		}
		if err := w.runBatch(batch, send); err != nil {
			return err
		}
	}
	return nil
}

func newOutside(name string) (*outside, error) {
	path, err := exec.LookPath(name)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "hlslpipe-random")
	return &outside{path: path, scratch: scratch}, err
}

func (w worker) runBatch(batch []trial, send func(outcome) error) error {
	if w.outside != nil {
		if err := w.outside.prepare(batch); err != nil {
			return err
		}
	}
	for _, t := range batch {
		o, err := w.runOne(t)
		if err == nil {
			err = send(o)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// finding is an outcome with the bytecodes that it is about.
type finding struct {
	outcome
	ours, theirs []byte
}

// check compiles a trial. If quick, it only compares with the other compiler, and trusts our stages.
func (w worker) check(t trial, quick bool) (f finding, err error) {
	const longestCheck = 6 * longestCompilation // which leaves both compilers the time to give up
	defer time.AfterFunc(longestCheck, func() { panic("a program hangs") }).Stop()
	var ours compiled
	if quick {
		ours = w.pipeline.run(t, (*stages).unchecked)
	} else {
		ours = w.pipeline.check(t)
	}
	f = finding{outcome: ours.outcome, ours: ours.code}
	switch {
	case w.outside != nil:
		f.outcome, f.theirs, err = w.outside.check(t, ours)
	case w.fxc != nil:
		f.outcome, f.theirs, err = askFXC(w.fxc, t, ours)
	}
	return f, err
}

func (w worker) runOne(t trial) (outcome, error) {
	f, err := w.check(t, w.outside != nil)
	isNotable := f.Verdict.fails() || f.Verdict == peerWrong || (w.refusals && f.Reason != "")
	if err != nil || !isNotable {
		f.Report = ""
		return f.outcome, err
	}
	if w.reduce && !strings.HasPrefix(f.Reason, "parse") { // any broken program would fail there
		if t, f, err = w.shrink(t, f); err != nil {
			return f.outcome, err
		}
	}
	if f.Verdict == failed && w.outside == nil && f.theirs == nil {
		if blamed := w.blame(t); blamed != "" && !strings.Contains(f.Report, blamed) {
			f.Report += "; " + blamed
		}
	}
	return w.record(t, f)
}

// shrink reduces a program for as long as it has the same outcome.
func (w worker) shrink(t trial, f finding) (trial, finding, error) {
	var failure error
	quick := w.outside != nil || f.theirs != nil
	t.source = gen.Reduce(t.source, func(source string) bool {
		smaller := t
		smaller.source = source
		repeats, err := w.repeats(smaller, f, quick)
		failure = cmp.Or(failure, err)
		return repeats && err == nil
	})
	f, err := w.check(t, quick)
	return t, f, cmp.Or(failure, err)
}

// repeats reports whether a trial has the outcome of a finding. It looks at our side first, as fxc is slow.
// Any other interface will do for one, since a binding that goes moves all those after it.
func (w worker) repeats(t trial, f finding, quick bool) (bool, error) {
	if w.fxc != nil {
		ours := w.pipeline.run(t, (*stages).direct)
		isOurs := func(m *diag.Message) bool { return number(m) == f.Reason }
		switch {
		case strings.HasPrefix(f.Reason, onlyWeRefuse) && onlyWeRefuse+ours.Reason != f.Reason,
			f.Verdict == extraWarning && !slices.ContainsFunc(ours.warnings, isOurs),
			ours.err != nil && (f.theirs != nil || f.Verdict == refusedByOther):
			return false, nil
		case f.Verdict == otherInterface:
			return interfacesDiffer(w.fxc, t, ours.code)
		}
	}
	next, err := w.check(t, quick)
	return next.Verdict == f.Verdict && next.Reason == f.Reason, err
}

// record completes the report of a finding, and saves its files.
func (c *campaign) record(t trial, f finding) (outcome, error) {
	said := strings.ReplaceAll(f.Report, "\n", "; ")
	f.Report = fmt.Sprintf("%s %s: %s", t.name(), t.arguments(), said)
	if c.keep == "" {
		return f.outcome, nil
	}
	save := func(extension string, data []byte) error {
		return os.WriteFile(filepath.Join(c.keep, t.name()+extension), data, 0o644)
	}
	err := save(".hlsl", fmt.Appendf(nil, "%s// FLAGS: %s\n// %s\n", t.source, t.arguments(), said))
	if f.theirs != nil {
		err = errors.Join(err, save(".ours", f.ours), save(".theirs", f.theirs))
	}
	return f.outcome, err
}
