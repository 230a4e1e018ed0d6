package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/pass/watch"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

type verdict string

// docs/comparing.md says what these mean.
const (
	agreed         verdict = "agreed"
	unproven       verdict = "unproven"
	refused        verdict = "refused"
	peerGaveUp     verdict = "peer-gave-up"
	peerWrong      verdict = "peer-wrong"
	otherInterface verdict = "other-interface"
	differs        verdict = "differs"
	failed         verdict = "failed"
)

var verdicts = []verdict{agreed, unproven, refused, peerGaveUp, peerWrong, otherInterface, differs, failed}

var errNothingCompared = errors.New("no run gave a defined output to compare")

type checker struct {
	peer      *peer.Compiler // may be nil
	how       interp.Comparison
	checkEach bool
	keep      string
}

type result struct {
	verdict      verdict
	why          error
	ours, theirs []byte
}

// check returns an error only if the run cannot go on.
func (c *checker) check(shader cases.Case) (result, error) {
	req, err := shader.Request()
	if err != nil {
		return result{}, err
	}
	r, err := c.compare(shader, req)
	if err != nil || r.verdict == agreed || c.keep == "" {
		return r, err
	}
	kept := cases.Reproducer{Case: shader, Text: cases.Preprocess(req), Why: r.why, Ours: r.ours, Theirs: r.theirs}
	return r, kept.Save(c.keep)
}

func (c *checker) compare(shader cases.Case, req front.Request) (result, error) {
	ctx := context.Background()
	meaning, r := c.checkStages(ctx, req)
	if r.verdict == failed {
		return r, nil
	}
	var theirs peer.Verdict
	var err error
	switch {
	case shader.Reference != "" && r.verdict != refused:
		if theirs.Code, err = os.ReadFile(filepath.Join(shader.Dir, shader.Reference)); err == nil {
			theirs, err = peer.Compare(theirs.Code, meaning, r.ours)
		}
	case c.peer == nil:
		return r, nil
	case r.verdict == refused:
		theirs.Code, err = c.peer.Compile(ctx, req)
	default:
		theirs, err = c.peer.Judge(ctx, req, meaning, r.ours)
	}
	r.theirs = theirs.Code
	switch {
	case peer.GivesUp(err):
		r.verdict, r.why = peerGaveUp, err
	case err != nil:
		return r, err
	case errors.Is(theirs.Values, peer.ErrInconsistent):
		r.verdict, r.why = peerWrong, errors.Join(theirs.Values, theirs.Interface)
	case theirs.Values != nil:
		r.verdict, r.why = differs, errors.Join(theirs.Values, theirs.Interface)
	case theirs.Interface != nil:
		r.verdict, r.why = otherInterface, theirs.Interface
	case r.verdict == agreed && theirs.Agreed == 0:
		r.verdict, r.why = unproven, errNothingCompared
	}
	return r, nil
}

// checkStages compares each of our stages with the unoptimised IR.
func (c *checker) checkStages(ctx context.Context, req front.Request) (*peer.Meaning, result) {
	var r result
	var lanes int
	meaning, err := cases.Meaning(req, c.how)
	if err == nil {
		builder := cases.Builder{Check: func(_ string, m *ir.Module) (err error) {
			lanes, err = meaning.Check(m)
			return err
		}}
		if c.checkEach {
			builder.Passes.Observer = watch.New(watch.Options{CheckEach: true}, io.Discard)
		}
		r.ours, err = builder.Build(ctx, req)
	}
	switch {
	case errors.As(err, new(cases.Refusal)):
		r.verdict, r.why = refused, err
	case err != nil:
		r.verdict, r.why = failed, err
	case lanes == 0:
		r.verdict, r.why = unproven, errNothingCompared
	default:
		r.verdict = agreed
	}
	return meaning, r
}
