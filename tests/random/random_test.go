package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/gen"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

func TestEveryStageAgrees(t *testing.T) {
	for target := range strings.SplitSeq(usualTargets, ",") {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			var report strings.Builder
			c, err := newCampaign([]string{"-targets", target, "-count", "16"}, &report)
			if err == nil {
				err = c.run()
			}
			if err != nil || c.failed > 0 || c.passed <= c.tooLarge || c.tally.Agreed < 10*c.tally.Excused {
				t.Errorf("%v\n%s", err, &report)
			}
		})
	}
}

// saboteur turns additions into subtractions once the interface is frozen.
type saboteur struct{}

func (saboteur) Observe(p *pass.Pass, _ *ir.Module, u *ir.Unit, _ *diag.Log, apply func(pass.Gate) (bool, error)) error {
	for in := range u.Entry().Body.Walk() {
		if in.Op == ir.Add && p.Name == "freeze-interface" {
			in.Op = ir.Sub
		}
	}
	_, err := apply(nil)
	return err
}

func TestFaultIsFoundAndReduced(t *testing.T) {
	var report strings.Builder
	keep := t.TempDir()
	c, err := newCampaign([]string{"-targets", "vs_4_0", "-count", "2", "-reduce", "-keep", keep}, &report)
	if err != nil {
		t.Fatal(err)
	}
	c.observer = saboteur{}
	if err := c.run(); err != nil || c.failed == 0 || !strings.Contains(report.String(), "opt: with seed") {
		t.Fatalf("%v\n%s", err, &report)
	}
	kept, _ := filepath.Glob(filepath.Join(keep, "*.hlsl"))
	if len(kept) != c.failed {
		t.Fatalf("kept %v of %d", kept, c.failed)
	}
	if source, err := os.ReadFile(kept[0]); err != nil || strings.Count(string(source), "\n") > 15 {
		t.Errorf("%v\n%s", err, source)
	}
}

func BenchmarkCheck(b *testing.B) {
	c, err := newCampaign(nil, io.Discard)
	if err != nil {
		b.Fatal(err)
	}
	for seed := uint64(0); b.Loop(); seed++ {
		target := c.targets[int(seed)%len(c.targets)]
		if _, failed := c.check(trial{source: gen.Program(seed, target), target: target}); failed != nil {
			b.Errorf("seed %d: %v", seed, failed)
		}
	}
}
