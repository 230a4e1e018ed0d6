package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/pass/watch"
	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

type verdict uint8

const (
	passed verdict = iota
	failed
	extraWarning
	otherInterface
	unproven
	tooLarge
	refused
	refusedByOther
	peerWrong
	verdicts
)

var verdictNames = [verdicts]string{
	passed:         "passed",
	failed:         "failed",
	extraWarning:   "have a warning that fxc lacks",
	otherInterface: "have the same values and another interface",
	unproven:       "had no defined result to compare",
	tooLarge:       "too large for their profile",
	refused:        "refused",
	refusedByOther: "refused by the other compiler",
	peerWrong:      "on which fxc disagrees with itself",
}

// fails reports whether a verdict is our fault.
func (v verdict) fails() bool { return v == failed || v == extraWarning || v == otherInterface }

// outcome is what came of a trial. Workers send it as JSON.
type outcome struct {
	Verdict verdict
	// Reason is equal for outcomes that probably have one cause.
	Reason string
	// Report is the line to print, if any.
	Report string
	// Agreed counts the lanes that were compared and found equal.
	Agreed int
}

func number(m *diag.Message) string { return fmt.Sprintf("X%d", m.Code) }

// judged returns the outcome of an error in a stage. A numbered error before the validator is a refusal.
func judged(stage string, err error) outcome {
	o := outcome{Verdict: failed, Reason: err.Error(), Report: stage + ": " + err.Error()}
	message, isMessage := errors.AsType[*diag.Message](err)
	fault, isFault := errors.AsType[*watch.Fault](err)
	difference, isInterface := errors.AsType[*peer.InterfaceDifference](err)
	switch {
	case errors.As(err, new(*interp.Mismatch)):
		o.Reason = "mismatch"
	case isFault:
		o.Reason = "pass " + fault.Pass
	case isInterface:
		o.Verdict, o.Reason = otherInterface, difference.Place
		o.Report = fmt.Sprintf("%s: %s is %s, and ours %s", stage, difference.Place, difference.Theirs, difference.Ours)
	case isMessage && cases.ExceedsProfile(message.Code):
		o.Verdict, o.Reason = tooLarge, number(message)
	case isMessage && message.Code != diag.NoCode && stage != "asm":
		o.Verdict = refused
	}
	o.Reason = generalize(o.Reason)
	if o.Verdict == failed || stage == "parse" {
		o.Reason = stage + ": " + o.Reason
	}
	return o
}

// particulars matches what differs between two messages of one cause: positions, names and most numbers.
var particulars = regexp.MustCompile(`\S*\(\d[^)]*\): (error )?|\B'[^']*'|"[^"]*"|\[[^\]]*\]|\b[a-wyzA-WYZ_]*\d+\b`)

func generalize(message string) string {
	first, _, _ := strings.Cut(message, "\n")
	return fmt.Sprintf("%.100s", strings.Join(strings.Fields(particulars.ReplaceAllString(first, "")), " "))
}

// summary counts outcomes.
type summary struct {
	counts       [verdicts]int
	reasons      [verdicts]map[string]int
	done, agreed int
}

func (s *summary) add(o outcome) {
	s.done++
	s.agreed += o.Agreed
	s.counts[o.Verdict]++
	if o.Reason == "" {
		return
	}
	if s.reasons[o.Verdict] == nil {
		s.reasons[o.Verdict] = map[string]int{}
	}
	s.reasons[o.Verdict][o.Reason]++
}

func (s *summary) String() string {
	var text strings.Builder
	for v, n := range s.counts {
		if n > 0 || verdict(v) <= failed {
			fmt.Fprintf(&text, "%d %s\n", n, verdictNames[v])
		}
		reasons := s.reasons[v]
		commonFirst := func(a, b string) int { return cmp.Or(reasons[b]-reasons[a], cmp.Compare(a, b)) }
		for _, reason := range slices.SortedFunc(maps.Keys(reasons), commonFirst) {
			fmt.Fprintf(&text, "%8d  %s\n", reasons[reason], reason)
		}
	}
	fmt.Fprintf(&text, "%d lanes agreed\n", s.agreed)
	return text.String()
}
