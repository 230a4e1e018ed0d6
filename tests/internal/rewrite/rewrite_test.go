package rewrite

import (
	"os"
	"slices"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
)

func sample(t *testing.T) (front.Request, sema.Config) {
	text, err := os.ReadFile("Inputs/traps.hlsl")
	if err != nil {
		t.Fatal(err)
	}
	profile, _ := target.Lookup("ps_5_0")
	req := front.Request{Input: front.Input{Name: "traps.hlsl", Source: text}, Target: profile, Entry: "main"}
	req.Source = cases.Preprocess(req)
	return req, sema.Config{Target: profile, Entry: req.Entry}
}

// The unoptimised IR is compared, so that only the rewriter and the front end are on trial.
func TestEveryFormKeepsTheMeaning(t *testing.T) {
	req, config := sample(t)
	meaning, err := cases.Meaning(req, interp.Comparison{Seeds: 2})
	if err != nil {
		t.Fatal(err)
	}
	untried := map[string]bool{"mirror": true, "spell-out": true, "local-in-array": true}
	for _, f := range slices.Concat(valueForms, numberForms, vectorForms, constantForms, openGuards, twinGuards,
		loopGuards, branchForms, loopForms, stepForms, []form{doForm, outlinedExpression, outlinedStatements}) {
		untried[f.name] = true
	}
	const leastSeeds, mostSeeds = 150, 2000
	for seed := uint64(0); seed < leastSeeds || (len(untried) > 0 && seed < mostSeeds); seed++ {
		steps, err := Steps(req.Source, config, seed)
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range steps {
			delete(untried, step.Rewrite)
		}
		rewritten := req
		rewritten.Source = steps[len(steps)-1].Text
		var log diag.Log
		m := front.Compile(rewritten, &log)
		if m == nil {
			t.Fatalf("seed %d: %v\n%s", seed, log.Messages, rewritten.Source)
		}
		if lanes, err := meaning.Check(m); err != nil || lanes == 0 {
			t.Fatalf("seed %d: %d lanes agree: %v\n%s", seed, lanes, err, rewritten.Source)
		}
	}
	if len(untried) > 0 {
		t.Errorf("never tried: %v", untried)
	}
}

func TestASeedDecidesTheResult(t *testing.T) {
	req, config := sample(t)
	var texts []string
	for _, seed := range []uint64{1, 1, 2} {
		steps, err := Steps(req.Source, config, seed)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(steps[len(steps)-1].Text))
	}
	if texts[0] != texts[1] || texts[0] == texts[2] {
		t.Error("one seed must give one text, and another seed another")
	}
}
