package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/pass/watch"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

// pipeline runs programs through our stages, and compares each with the unoptimised IR.
type pipeline struct {
	config    *pass.Config
	observer  pass.Observer
	checkEach bool
}

// compiled is what our stages made of a program, as far as they got.
type compiled struct {
	outcome
	meaning *peer.Meaning
	code    []byte
	err     error
	// warnings holds those with one of fxc's numbers.
	warnings []*diag.Message
}

const longestCompilation = time.Minute

// stages is one program on its way through the pipeline.
type stages struct {
	pipeline
	trial
	compiled
	driver.Compilation
	stage  string
	parsed *ir.Module
}

// run takes a trial through steps, and turns an error or a panic into its outcome.
func (p pipeline) run(t trial, steps func(*stages, context.Context) error) (result compiled) {
	ctx, cancel := context.WithTimeout(context.Background(), longestCompilation)
	defer cancel()
	s := &stages{pipeline: p, trial: t, stage: "parse"}
	s.Compilation = driver.Compilation{Passes: pass.Manager{Config: p.config, Observer: p.observer}, Log: &diag.Log{}}
	defer func() {
		if cause := recover(); cause != nil {
			s.err = fmt.Errorf("panic: %v", cause)
		}
		if errors.Is(s.err, pass.ErrFailed) {
			s.err = s.Log.Messages[slices.IndexFunc(s.Log.Messages, func(m *diag.Message) bool { return m.Severity == diag.Error })]
		}
		if s.err != nil {
			s.outcome = judged(s.stage, s.err)
		} else if s.Agreed == 0 {
			s.Verdict = unproven
		}
		s.warnings = slices.DeleteFunc(s.Log.Messages, func(m *diag.Message) bool {
			return m.Severity != diag.Warning || m.Code == diag.NoCode
		})
		result = s.compiled
	}()
	s.err = steps(s, ctx)
	return s.compiled
}

// blame runs a failing program under --check-each, and says what that finds, if anything.
func (p pipeline) blame(t trial) string {
	p.checkEach = true
	fault, found := errors.AsType[*watch.Fault](p.run(t, (*stages).all).err)
	if !found {
		return ""
	}
	return strings.Join(append([]string{fault.Error()}, fault.Notes[min(1, len(fault.Notes)):]...), "; ")
}

// parse makes the unoptimised IR the meaning of the program.
func (s *stages) parse(ctx context.Context) (err error) {
	if s.parsed, err = s.Parse(ctx, s.request()); err != nil {
		return err
	}
	s.meaning, err = peer.MeaningOf(s.parsed, interp.Comparison{})
	return err
}

// check compares the bytecode with the unoptimised IR. Running the stages between costs as much
// again, so that is done for some seeds, and to say where a program that fails went wrong.
func (p pipeline) check(t trial) compiled {
	const oneInThorough = 8
	if p.checkEach || t.seed%oneInThorough == 0 {
		return p.run(t, (*stages).all)
	}
	quick := p.run(t, (*stages).ends)
	if quick.Verdict != failed {
		return quick
	}
	if thorough := p.run(t, (*stages).all); thorough.Verdict == failed {
		return thorough
	}
	return quick
}

// ends checks only the bytecode.
func (s *stages) ends(ctx context.Context) error {
	if err := s.unchecked(ctx); err != nil {
		return err
	}
	return s.compareBytecode()
}

// all checks each stage of the pipe, and that one process writes the same bytes.
func (s *stages) all(ctx context.Context) error {
	if s.checkEach {
		s.Passes.Observer = watch.New(watch.Options{CheckEach: true}, io.Discard)
	}
	if err := s.parse(ctx); err != nil {
		return err
	}
	m, err := s.through(ctx, "opt", s.parsed, s.Optimize)
	if err == nil {
		m, err = s.through(ctx, "lower", m, s.Lower)
	}
	if err == nil {
		err = s.assemble(m)
	}
	if err != nil {
		return err
	}
	piped := s.code
	s.Passes.Observer = s.observer
	if err := s.direct(ctx); err != nil {
		return err
	}
	if !bytes.Equal(piped, s.code) {
		return errors.New("the bytes differ from the pipe's")
	}
	return nil
}

// unchecked finds a program's meaning and bytecode, for another compiler's to be compared with.
func (s *stages) unchecked(ctx context.Context) error {
	if err := s.parse(ctx); err != nil {
		return err
	}
	return s.direct(ctx)
}

// direct compiles as hlsl-fxc does.
func (s *stages) direct(ctx context.Context) error {
	s.stage = "compile"
	m, err := s.Compile(ctx, s.request())
	if err == nil {
		s.stage = "asm"
		s.code, err = driver.Assemble(m, true)
	}
	return err
}

// through runs a stage on the text of m, as the pipe does.
func (s *stages) through(ctx context.Context, name string, m *ir.Module,
	run func(context.Context, *ir.Module) error,
) (*ir.Module, error) {
	m, err := irtext.Parse(s.stage+".ir", irtext.Print(m))
	if err != nil {
		return nil, err
	}
	s.stage = name
	if err := run(ctx, m); err != nil {
		return nil, err
	}
	return m, s.compare(m)
}

func (s *stages) assemble(m *ir.Module) (err error) {
	s.stage = "asm"
	if s.code, err = driver.Assemble(m, false); err != nil {
		return err
	}
	return s.compareBytecode()
}

func (s *stages) compareBytecode() error {
	m, err := driver.Disassemble("random.bin", s.code)
	if err != nil {
		return err
	}
	return cmp.Or(s.compare(m), checkDivergent(m))
}

func (s *stages) compare(m *ir.Module) error {
	for _, u := range m.Units {
		if err := ir.Verify(u); err != nil {
			return err
		}
	}
	agreed, err := s.meaning.Check(m)
	s.Agreed += agreed
	return err
}
