package main

import (
	"context"
	"errors"
	"strings"

	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

// askFXC compares fxc's verdict, values and interface with ours. That tests the front end, on
// which all our stages would agree. An error means that fxc cannot be run.
func askFXC(fxc *peer.Compiler, t trial, ours compiled) (o outcome, theirs []byte, err error) {
	if ours.Verdict == failed {
		return ours.outcome, nil, nil
	}
	if ours.err != nil {
		o, err = secondRefusal(fxc, t, ours.outcome)
		return o, nil, err
	}
	v, err := fxc.Judge(context.Background(), t.request(), ours.meaning, ours.code)
	switch {
	case peer.GivesUp(err):
		return outcome{Verdict: refusedByOther, Reason: generalize(lastLine(err.Error())), Report: err.Error()}, nil, nil
	case err != nil:
		return o, nil, err
	case errors.Is(v.Values, peer.ErrInconsistent):
		return outcome{Verdict: peerWrong, Report: v.Values.Error()}, v.Code, nil
	}
	return differences("fxc", v), v.Code, nil
}

// lastLine passes over the warnings before the effect compiler's errors.
func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

// secondRefusal makes a failure of a refusal that fxc does not share. Sizes may differ.
func secondRefusal(fxc *peer.Compiler, t trial, o outcome) (outcome, error) {
	const note = "only we refuse it: "
	_, err := fxc.Compile(context.Background(), t.request())
	if peer.GivesUp(err) {
		return o, nil
	}
	o.Reason, o.Report = note+o.Reason, note+o.Report
	if o.Verdict == refused {
		o.Verdict = failed
	}
	return o, err
}

// differences returns the outcome of a comparison with another compiler's bytecode.
func differences(compiler string, v peer.Verdict) outcome {
	switch {
	case v.Values != nil:
		o := judged(compiler, v.Values)
		o.Verdict = failed // also where the bytecode cannot be read
		return o
	case v.Interface != nil:
		return judged(compiler, v.Interface)
	case v.Agreed == 0:
		return outcome{Verdict: unproven}
	}
	return outcome{Agreed: v.Agreed}
}
