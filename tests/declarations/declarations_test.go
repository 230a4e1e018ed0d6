package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
)

func TestMostGeneratedShadersCompile(t *testing.T) {
	const seeds = 20
	for name := range strings.SplitSeq(usualTargets, ",") {
		profile, _ := target.Lookup(name)
		compiled := 0
		for seed := range uint64(seeds) {
			_, err := cases.Builder{}.Build(t.Context(), request(program(seed, profile), sample{profile, seed}))
			if err == nil {
				compiled++
			} else if !errors.As(err, new(cases.Refusal)) {
				t.Errorf("%s-%d: %v", name, seed, err)
			}
		}
		if compiled < seeds/2 {
			t.Errorf("%s: only %d of %d compile", name, compiled, seeds)
		}
	}
}

func TestDropLinesKeepsWhatMatters(t *testing.T) {
	got := dropLines("a\nb\nc\nd\n", func(s string) bool { return strings.Contains(s, "b") })
	if got != "b\n" {
		t.Errorf("got %q", got)
	}
}
