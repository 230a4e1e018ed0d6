package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	urfave "github.com/urfave/cli/v2"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/pass/watch"
)

// debugFlags are the flags that watch passes.
type debugFlags struct {
	watch.Options
	numbers
	watching         bool
	pageFile, saveTo string
}

// numbers parses the values of flags, and keeps the first error.
type numbers struct{ err error }

func (n *numbers) integer(flag string, to *int, least, most int) func(string) {
	return func(value string) {
		var err error
		if *to, err = strconv.Atoi(value); (err != nil || *to < least || *to > most) && n.err == nil {
			n.err = usagef("--%s needs a whole number from %d to %d, not %q", flag, least, most, value)
		}
	}
}

// give parses --set.
func (n *numbers) give(to *interp.Inputs) func(string) {
	return func(assignment string) {
		name, list, _ := strings.Cut(assignment, "=")
		err := to.Give(name, list)
		if errors.Is(err, interp.ErrNoAssignment) {
			n.err = cmp.Or(n.err, usagef("--set needs a name and numbers, as in --set tint=1,0.5,0,1, not %q", assignment))
		} else if err != nil {
			n.err = cmp.Or(n.err, usagef("--set %s: %v", name, err))
		}
	}
}

func (f *debugFlags) flags() []urfave.Flag {
	names := func(to *[]string) func(string) {
		return func(list string) { *to = append(*to, strings.Split(list, ",")...) }
	}
	limit := f.integer("bisect-limit", &f.BisectLimit, -1, math.MaxInt32)
	var flags []urfave.Flag
	for _, o := range []*option{
		{name: "print-before", value: "PASS", usage: "print the IR before each run of this pass", choices: stepNames, set: names(&f.PrintBefore)},
		{name: "print-after", value: "PASS", usage: "print the IR after each run of this pass", choices: stepNames, set: names(&f.PrintAfter)},
		{name: "print-after-all", usage: "print the IR after every pass", set: enable(&f.PrintAfterAll)},
		{name: "print-changed", usage: "print a diff for every pass that changes something", set: enable(&f.PrintChanged)},
		{name: "remarks", usage: "say what each pass did, and why it declined", set: enable(&f.Remarks)},
		{name: "time-passes", usage: "print each pass's time, and the instructions before and after it", set: enable(&f.TimePasses)},
		{name: "html", value: "FILE", usage: "write a page with the source and each pass that changed something",
			set: func(name string) { f.pageFile, f.Page = name, true }},
		{name: "verify-each", usage: "check that the IR is valid after every pass", set: enable(&f.VerifyEach)},
		{name: "check-each", usage: "run the shader before and after every pass, and name the rewrite that changes it", set: enable(&f.CheckEach)},
		{name: "check-seeds", value: "N", usage: "the sets of inputs that --check-each tries (default: until they reach nothing new)", set: f.integer("check-seeds", &f.CheckSeeds, 1, mostSeeds)},
		{name: "set", value: "NAME=1,2,3", usage: "give --check-each a uniform or resource by name, or an input by semantic", set: f.give(&f.CheckInputs)},
		{name: "bisect-limit", value: "N", usage: "make only the first N optional rewrites, and name the last; -1 counts them",
			set: func(value string) { f.Bisect = true; limit(value) }},
	} {
		set := o.set
		o.set = func(value string) { f.watching = true; set(value) }
		flags = append(flags, o)
	}
	return append(flags, &option{name: "save-to", value: "DIR", usage: "save what reproduces a bug here, not in a new temporary folder", set: store(&f.saveTo)})
}

func (f *debugFlags) check(config *pass.Config) error {
	for _, name := range slices.Concat(f.PrintBefore, f.PrintAfter) {
		if slices.ContainsFunc(config.Lists, func(l *pass.List) bool { return l.Name == name }) {
			return usagef("--print-before and --print-after take a pass, and %q is a list of them", name)
		} else if err := config.Check(name); err != nil {
			return asUsage(err)
		}
	}
	if f.CheckInputs.Set != nil && !f.CheckEach {
		return usagef("--set needs --check-each")
	}
	return f.err
}

// run runs a stage under the flags. The caller prints the log.
func (f *debugFlags) run(e *Env, config *pass.Config, log *diag.Log, stage func(pass.Observer, *diag.Log) error) error {
	if !f.watching {
		return f.explain(e, stage(nil, log), stage)
	}
	if err := f.check(config); err != nil {
		return err
	}
	f.Colour = e.colour(e.Stderr)
	w := watch.New(f.Options, e.Stderr)
	err := stage(w, log)
	e.report(w.Finish()...)
	if f.Page { // also after a failure, when it helps most
		page := w.Page(func(name string) string { return e.sourceText(&diag.File{Name: name}) })
		if pageErr := e.writeOutput(f.pageFile, page); err == nil {
			err = pageErr
		}
	}
	return f.explain(e, err, stage)
}

// explain turns a bug in a pass into a report with the files that reproduce it.
func (f *debugFlags) explain(e *Env, err error, stage func(pass.Observer, *diag.Log) error) error {
	if _, crashed := errors.AsType[*pass.Crash](err); crashed {
		// Keeping each pass's input would slow every compilation, so the stage runs again for it.
		// That also finds an earlier pass whose invalid IR is the real cause.
		again := stage(watch.New(watch.Options{VerifyEach: true, Bisect: f.Bisect, BisectLimit: f.BisectLimit}, io.Discard), &diag.Log{})
		if _, ok := errors.AsType[*watch.Fault](again); ok {
			err = again
		}
	}
	fault, ok := errors.AsType[*watch.Fault](err)
	if !ok {
		return err
	}
	e.eprintf("%s: internal error: %s\n", e.name, printable(fault.Error()))
	notes, err := f.save(e, fault)
	if err != nil {
		notes = []string{err.Error()}
	}
	for _, note := range slices.Concat(fault.Notes, notes) {
		e.eprintf("  %s\n", printable(note))
	}
	if e.Getenv("GOTRACEBACK") != "" {
		e.eprintf("%s", fault.Stack)
	}
	return exitStatus(statusBug)
}

// save writes what reproduces a fault, and returns the lines that say how.
func (f *debugFlags) save(e *Env, fault *watch.Fault) (notes []string, err error) {
	dir := f.saveTo
	if dir != "" {
		err = os.MkdirAll(e.path(dir), 0o777)
	} else {
		dir, err = os.MkdirTemp(e.Getenv("TMPDIR"), "hlslpipe-bug-")
	}
	if err != nil {
		return nil, fileError("create", "a folder for the pass's input", err)
	}
	before, after, inputs := filepath.Join(dir, "before.ir"), filepath.Join(dir, "after.ir"), filepath.Join(dir, "inputs.txt")
	files := slices.DeleteFunc([]output{
		{name: before, data: fault.Before}, {name: after, data: fault.After},
		{name: inputs, data: fault.Inputs}, {name: filepath.Join(dir, "stack.txt"), data: fault.Stack},
	}, func(o output) bool { return o.data == nil })
	notes = []string{"its input is saved as " + before}
	if fault.Inputs == nil {
		return append(notes, fmt.Sprintf("to see it again: hlsl-opt --passes=%s --verify-each %s", fault.Pass, before)), e.writeOutputs(files...)
	}
	return append(notes,
		fmt.Sprintf("the shader's inputs are in %s, and the IR just after the rewrite in %s", inputs, after),
		fmt.Sprintf("to see it again: hlsl-run --load-inputs %s --compare %s %s", inputs, before, after),
	), e.writeOutputs(files...)
}
