package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
	"github.com/hlslpipe/hlslpipe/tests/internal/rewrite"
)

type verdict string

// docs/comparing.md says what these mean.
const (
	agreed      verdict = "agreed"
	skipped     verdict = "skipped"
	refused     verdict = "refused"
	onlyWe      verdict = "only-we-refuse"
	peerDiffers verdict = "peer-differs"
	failed      verdict = "failed"
)

var verdicts = []verdict{agreed, skipped, refused, onlyWe, peerDiffers, failed}

type result struct {
	verdict verdict
	why     error
	// reason is what the summary counts it under, if anything.
	reason       string
	ours, theirs []byte
}

func (r result) isNotable() bool {
	return r.verdict == failed || r.verdict == onlyWe || r.verdict == peerDiffers
}

// shader is an original, and what the rounds have found out about it.
type shader struct {
	cases.Case
	request front.Request // preprocessed
	meaning *peer.Meaning
	spent   time.Duration
	// misses counts the latest trials in a row that compared nothing.
	misses int
}

const mostMisses = 20

func (s *shader) isUseless() bool { return s.misses >= mostMisses }

type checker struct {
	builder cases.Builder
	peer    *peer.Compiler // may be nil
	keep    string
}

// check returns an error only if the run cannot go on.
func (c *checker) check(s *shader, seed uint64) (result, error) {
	steps, r, err := c.rewrite(s, seed)
	if err != nil || steps == nil {
		s.misses = mostMisses
		return r, err
	}
	r = c.build(s, steps[len(steps)-1].Text)
	if r.verdict == failed {
		steps, r = c.firstFailure(s, steps, r)
	} else if c.peer != nil {
		if r, err = c.askPeer(s, steps[len(steps)-1].Text, r); err != nil {
			return r, err
		}
	}
	s.misses++
	if r.ours != nil || r.verdict == failed {
		s.misses = 0
	}
	if !r.isNotable() {
		return r, nil
	}
	var names []string
	for _, step := range steps {
		names = append(names, step.Rewrite)
	}
	r.why = fmt.Errorf("after %s: %w", strings.Join(names, ", "), r.why)
	if c.keep == "" {
		return r, nil
	}
	kept := cases.Reproducer{Case: s.Case, Text: steps[len(steps)-1].Text, Why: r.why, Ours: r.ours, Theirs: r.theirs}
	kept.Name += fmt.Sprint("-", seed)
	return r, kept.Save(c.keep)
}

// rewrite returns no steps if the shader is of no use, and then the result says why.
func (c *checker) rewrite(s *shader, seed uint64) ([]rewrite.Step, result, error) {
	if s.meaning == nil {
		var err error
		if s.request, err = s.Request(); err != nil {
			return nil, result{}, err
		}
		s.request.Input = front.Input{Name: "rewritten.hlsl", Source: cases.Preprocess(s.request)}
		// On Direct3D 9 a guard has no set outcome for a NaN, and may become a product with what it guards.
		target := s.request.Target
		how := interp.Comparison{Finite: target.Major < 4 || target.IsLevel9() || target.Stage == ir.Effect}
		if s.meaning, err = cases.Meaning(s.request, how); err != nil {
			return nil, result{verdict: skipped, reason: "the original is refused"}, nil
		}
		switch r := c.build(s, s.request.Source); r.verdict {
		case failed:
			r.why = fmt.Errorf("before any rewrite: %w", r.why)
			return nil, r, nil
		case skipped, refused:
			return nil, result{verdict: skipped, reason: "in the original, " + r.reason}, nil
		}
	}
	config := sema.Config{Target: s.request.Target, Entry: s.request.Entry, Options: s.request.Options}
	steps, err := rewrite.Steps(s.request.Source, config, seed)
	if err != nil {
		return nil, result{verdict: skipped, reason: err.Error()}, nil
	}
	return steps, result{}, nil
}

func (s *shader) with(text []byte) front.Request {
	req := s.request
	req.Source = text
	return req
}

// syntaxError is a fault of the rewriter or of the parser, as the original has none.

// build compiles a text, and compares its bytecode with the original's meaning.
func (c *checker) build(s *shader, text []byte) result {
	var lanes int
	builder := c.builder
	builder.Check = func(stage string, m *ir.Module) (err error) {
		if stage == "asm" {
			lanes, err = s.meaning.Check(m)
		}
		return err
	}
	code, err := builder.Build(context.Background(), s.with(text))
	refusal, isRefused := errors.AsType[cases.Refusal](err)
	switch {
	case isRefused && refusal.Code != diag.SyntaxError:
		return result{verdict: refused, why: err, reason: fmt.Sprintf("X%d %s", refusal.Code, gist(refusal.Text))}
	case err != nil:
		return result{verdict: failed, why: err, ours: code}
	case lanes == 0:
		return result{verdict: skipped, reason: "no run gives a defined output"}
	}
	return result{verdict: agreed, ours: code}
}

var particulars = regexp.MustCompile(`^.*error |'[^']*'|\b\d+\b|\b[a-z]s_\w+`)

// gist drops the names and numbers from a message.
func gist(message string) string {
	return fmt.Sprintf("%.80s", strings.TrimPrefix(particulars.ReplaceAllString(message, "_"), "_X"))
}

// firstFailure drops the steps that a failure does not need.
func (c *checker) firstFailure(s *shader, steps []rewrite.Step, last result) ([]rewrite.Step, result) {
	for i, step := range steps[:len(steps)-1] {
		if r := c.build(s, step.Text); r.verdict == failed {
			return steps[:i+1], r
		}
	}
	return steps, last
}

// askPeer checks the rewriter: fxc must accept what we do, and find the original's meaning in it.
func (c *checker) askPeer(s *shader, text []byte, r result) (result, error) {
	var theirs peer.Verdict
	var err error
	if r.verdict == agreed {
		theirs, err = c.peer.Judge(context.Background(), s.with(text), s.meaning, r.ours)
	} else {
		theirs.Code, err = c.peer.Compile(context.Background(), s.with(text))
	}
	r.theirs = theirs.Code
	switch {
	case peer.GivesUp(err) && r.verdict == agreed:
		r.reason = "but fxc gives no code: " + gist(err.Error())
	case peer.GivesUp(err):
	case err != nil:
		return r, err
	case r.verdict == refused:
		r.verdict = onlyWe
	case errors.Is(theirs.Values, peer.ErrInconsistent):
		r.reason = "but " + peer.ErrInconsistent.Error()
	case theirs.Values != nil:
		r.verdict, r.why = peerDiffers, theirs.Values
	}
	return r, nil
}
