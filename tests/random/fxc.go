package main

import (
	"context"
	"errors"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

// askFXC compares fxc's verdict, values, warnings and interface with ours. That tests the front end, on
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
	if m := firstExtra(ours.warnings, v.Warnings); m != nil && v.Values == nil {
		return outcome{Verdict: extraWarning, Reason: number(m), Report: "only we warn: " + m.Error()}, v.Code, nil
	}
	return differences("fxc", v), v.Code, nil
}

// firstExtra returns a warning whose number is not in fxc's messages, or nil. It would stop a build under -WX.
func firstExtra(ours []*diag.Message, theirs peer.Warnings) *diag.Message {
	for _, m := range ours {
		if !theirs.Has(m.Code) {
			return m
		}
	}
	return nil
}

// interfacesDiffer compares our bytecode with fxc's, and runs neither.
func interfacesDiffer(fxc *peer.Compiler, t trial, code []byte) (bool, error) {
	theirCode, err := fxc.Compile(context.Background(), t.request())
	if peer.GivesUp(err) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	theirs, theirErr := driver.Disassemble("fxc's bytecode", theirCode)
	ours, ourErr := driver.Disassemble("our bytecode", code)
	return theirErr == nil && ourErr == nil && peer.CompareInterfaces(theirs, ours) != nil, nil
}

// lastLine passes over the warnings before the effect compiler's errors.
func lastLine(text string) string { return text[strings.LastIndexByte(text, '\n')+1:] }

const onlyWeRefuse = "only we refuse it: "

// secondRefusal makes a failure of a refusal that fxc does not share. Sizes may differ.
func secondRefusal(fxc *peer.Compiler, t trial, o outcome) (outcome, error) {
	_, err := fxc.Compile(context.Background(), t.request())
	if peer.GivesUp(err) {
		return o, nil
	}
	o.Reason, o.Report = onlyWeRefuse+o.Reason, onlyWeRefuse+o.Report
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
