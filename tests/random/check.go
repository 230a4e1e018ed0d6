package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/pass/watch"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// trial is one program with the flags that it is compiled under.
type trial struct {
	source  string
	target  ir.Target
	flag    string // fxc's spelling of options
	options ir.Options
	// twice also compiles it in one process, which takes a third of the time.
	twice bool
}

// vary gives some of the seeds other flags than the default.
func (t *trial) vary(seed uint64) {
	t.twice = seed%5 == 0
	switch seed % 16 {
	case 3:
		t.flag, t.options.Optimize = "-Od", ir.Od
	case 7:
		t.flag, t.options.AvoidFlow = "-Gfa", true
	case 11:
		t.flag, t.options.PreferFlow = "-Gfp", true
	case 13:
		t.flag, t.options.IEEEStrict = "-Gis", true
	case 15:
		t.flag, t.options.RowMajor = "-Zpr", true
	}
}

// failure is the first stage that went wrong.
type failure struct {
	stage string
	err   error
}

func (f *failure) Error() string { return f.stage + ": " + f.err.Error() }

// kind is equal for failures that probably have one cause.
func (f *failure) kind() string {
	var message *diag.Message
	var fault *watch.Fault
	switch {
	case errors.As(f.err, new(*interp.Mismatch)):
		return f.stage + ": mismatch"
	case errors.As(f.err, &fault):
		return f.stage + ": " + fault.Pass
	case errors.As(f.err, &message) && message.Code != diag.NoCode:
		return fmt.Sprintf("%s: X%d", f.stage, message.Code)
	}
	return fmt.Sprintf("%s: %T", f.stage, f.err)
}

// exceedsProfile reports whether the program is sound, but too large for its target.
func (f *failure) exceedsProfile() bool {
	limits := []diag.Code{4505, 4507, 5426, 5608, 5609, 5775}
	var message *diag.Message
	return (f.stage == "lower" || f.stage == "asm") && errors.As(f.err, &message) && slices.Contains(limits, message.Code)
}

// checker runs programs through the stages, and compares each with the unoptimised IR.
type checker struct {
	config *pass.Config
	// peer is another compiler with fxc's flags, whose bytecode is compared too. It may be empty.
	peer      string
	observer  pass.Observer
	checkEach bool
	tally     interp.Tally
}

// check returns the bytecode of a program, or the first failure.
func (c *checker) check(t trial) (code []byte, failed *failure) {
	run := trialRun{checker: c, trial: t, stage: "parse"}
	defer func() {
		if cause := recover(); cause != nil {
			failed = &failure{run.stage, fmt.Errorf("panic: %v", cause)}
		}
	}()
	code, err := run.all()
	if errors.Is(err, pass.ErrFailed) {
		err = run.log.Messages[slices.IndexFunc(run.log.Messages, func(m *diag.Message) bool { return m.Severity == diag.Error })]
	}
	if err != nil {
		return nil, &failure{run.stage, err}
	}
	return code, nil
}

// blame runs a failing program under --check-each, and says what that finds, if anything.
func (c checker) blame(t trial) string {
	c.checkEach = true
	if _, failed := c.check(t); failed != nil {
		if fault, ok := errors.AsType[*watch.Fault](failed.err); ok {
			return strings.Join(append([]string{fault.Error()}, fault.Notes[min(1, len(fault.Notes)):]...), "; ")
		}
	}
	return ""
}

const longestCompilation = 30 * time.Second

type trialRun struct {
	*checker
	trial
	stage     string
	log       diag.Log
	reference *interp.Reference
}

func (r *trialRun) all() ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), longestCompilation)
	defer cancel()
	compilation := driver.Compilation{Passes: pass.Manager{Config: r.config, Observer: r.observer}, Log: &r.log}
	if r.checkEach {
		compilation.Passes.Observer = watch.New(watch.Options{CheckEach: true}, io.Discard)
	}
	m, err := compilation.Parse(ctx, r.request())
	if err != nil {
		return nil, err
	}
	if err := r.refer(m); err != nil {
		return nil, err
	}
	if m, err = r.throughStage(ctx, "opt", m, compilation.Optimize); err != nil {
		return nil, err
	}
	if m, err = r.throughStage(ctx, "lower", m, compilation.Lower); err != nil {
		return nil, err
	}
	r.stage = "asm"
	code, err := driver.Assemble(m, false)
	if err != nil {
		return nil, err
	}
	if err := r.compareBytecode(code); err != nil || !r.twice {
		return code, err
	}
	r.stage, compilation.Passes.Observer = "one process", r.observer
	if m, err = compilation.Compile(ctx, r.request()); err != nil {
		return nil, err
	}
	if direct, err := driver.Assemble(m, true); err != nil || !bytes.Equal(direct, code) {
		return nil, errors.Join(errors.New("the bytes differ from the pipe's"), err)
	}
	return code, nil
}

// refer makes unoptimised IR the reference.
func (r *trialRun) refer(m *ir.Module) error {
	program, err := interp.Load(m, m.Units[0])
	if err == nil {
		r.reference = interp.Comparison{}.Against(program)
	}
	return err
}

// throughStage runs a stage on the text of m, as the pipe does.
func (r *trialRun) throughStage(ctx context.Context, name string, m *ir.Module, run func(context.Context, *ir.Module) error) (*ir.Module, error) {
	m, err := irtext.Parse(r.stage+".ir", irtext.Print(m))
	if err != nil {
		return nil, err
	}
	r.stage = name
	if err := run(ctx, m); err != nil {
		return nil, err
	}
	return m, r.compare(m)
}

func (r *trialRun) compareBytecode(code []byte) error {
	m, err := driver.Disassemble("random.bin", code)
	if err != nil {
		return err
	}
	return r.compare(m)
}

func (r *trialRun) compare(m *ir.Module) error {
	for _, u := range m.Units {
		if err := ir.Verify(u); err != nil {
			return err
		}
		program, err := interp.Load(m, u)
		if err != nil {
			return err
		}
		tally, err := r.reference.Check(program)
		if err != nil {
			return err
		}
		r.tally.Agreed += tally.Agreed
		r.tally.Excused += tally.Excused
		r.tally.Skipped += tally.Skipped
	}
	return nil
}

var (
	errPeerRefuses   = errors.New("the peer does not compile it")
	errPeerOptimiser = errors.New("the peer differs, but agrees under -Od")
)

// checkPeer compiles with the peer, and compares its bytecode with our unoptimised IR. That tests
// the front end, on which all our stages would agree.
func (c *checker) checkPeer(t trial) ([]byte, *failure) {
	run := trialRun{checker: c, trial: t, stage: "peer"}
	code, err := run.compileWithPeer()
	if err == nil {
		err = run.compareWithPeer(code)
	}
	if errors.As(err, new(*interp.Mismatch)) && t.options.Optimize != ir.Od {
		run.flag += " -Od"
		if plain, odErr := run.compileWithPeer(); odErr == nil && run.compareBytecode(plain) == nil {
			err = errPeerOptimiser
		}
	}
	if err != nil {
		return code, &failure{run.stage, err}
	}
	return code, nil
}

func (r *trialRun) compileWithPeer() ([]byte, error) {
	dir, err := os.MkdirTemp("", "hlslpipe-random")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // a leftover changes no result
	if err := os.WriteFile(filepath.Join(dir, "random.hlsl"), []byte(r.source), 0o644); err != nil {
		return nil, err
	}
	command := exec.Command(r.peer, "-T", r.target.String(), "-E", "main", "-Fo", "random.bin", "random.hlsl")
	command.Dir, command.Args = dir, append(command.Args, strings.Fields(r.flag)...)
	if err := command.Run(); errors.As(err, new(*exec.ExitError)) {
		return nil, errPeerRefuses
	} else if err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(dir, "random.bin"))
}

func (r *trialRun) compareWithPeer(code []byte) error {
	m := front.Compile(r.request(), &r.log)
	if m == nil {
		return pass.ErrFailed
	}
	if err := r.refer(m); err != nil {
		return err
	}
	return r.compareBytecode(code)
}

func (t trial) request() front.Request {
	return front.Request{Input: front.Input{Name: "random.hlsl", Source: []byte(t.source)}, Target: t.target, Entry: "main", Options: t.options}
}
