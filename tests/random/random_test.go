package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/gen"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// TestMain serves as a worker, which overflows its stack on the first vs_4_1 program that it meets.
func TestMain(m *testing.M) {
	share := os.Getenv(shareVariable)
	if share == "" {
		os.Exit(m.Run())
	}
	c, err := newCampaign(os.Args[1:], io.Discard)
	if err != nil {
		os.Exit(cannotWork)
	}
	c.observer = overflower{}
	os.Exit(c.serve(share))
}

type overflower struct{}

func (o overflower) Observe(p *pass.Pass, u *ir.Unit, log *diag.Log, apply func(pass.Gate) (bool, error)) error {
	if u.Target.Model() == 41 {
		debug.SetMaxStack(1 << 20)
		return o.Observe(p, u, log, apply)
	}
	_, err := apply(nil)
	return err
}

// runHere runs a campaign without other processes.
func runHere(t *testing.T, observer pass.Observer, args ...string) (summary, string) {
	t.Helper()
	var report strings.Builder
	c, err := newCampaign(append(args, "-jobs", "1"), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	c.observer = observer
	s, err := c.run(c.work, &report, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	return s, report.String()
}

func TestEveryStageAgrees(t *testing.T) {
	for target := range strings.SplitSeq(usualTargets, ",") {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			s, report := runHere(t, nil, "-targets", target, "-count", "8")
			if s.counts[failed] > 0 || s.counts[passed] < s.done/2 {
				t.Error(report)
			}
		})
	}
}

func TestEveryFlagIsTriedWithOthers(t *testing.T) {
	together := map[string]bool{}
	for name := range strings.FieldsSeq("cs_5_1 fx_2_0") {
		target, _ := ir.ParseTarget(name)
		for seed := range uint64(300) {
			flags := newTrial(seed, target, false).flags
			for _, flag := range flags {
				together[flag] = together[flag] || len(flags) > 1
			}
		}
	}
	for _, c := range slices.Concat(choices...) {
		if !together[c.flag] {
			t.Errorf("%s is never combined with another flag", c.flag)
		}
	}
}

// saboteur turns additions into subtractions once the interface is frozen.
type saboteur struct{}

func (saboteur) Observe(p *pass.Pass, u *ir.Unit, _ *diag.Log, apply func(pass.Gate) (bool, error)) error {
	for in := range u.Entry().Body.Walk() {
		if in.Op == ir.Add && p.Name == "freeze-interface" {
			in.Op = ir.Sub
		}
	}
	_, err := apply(nil)
	return err
}

func TestFaultIsFoundAndReduced(t *testing.T) {
	keep := t.TempDir()
	s, report := runHere(t, saboteur{}, "-targets", "vs_2_0", "-count", "3", "-reduce", "-keep", keep)
	if s.counts[failed] == 0 || !strings.Contains(report, "opt: with seed") {
		t.Fatal(report)
	}
	kept, _ := filepath.Glob(filepath.Join(keep, "*.hlsl"))
	if len(kept) != s.counts[failed] {
		t.Fatalf("kept %v of %d", kept, s.counts[failed])
	}
	if source, err := os.ReadFile(kept[0]); err != nil || strings.Count(string(source), "\n") > 18 {
		t.Errorf("%v\n%s", err, source)
	}
}

func TestLostNonUniformMarkIsNoticed(t *testing.T) {
	c, err := newCampaign(nil, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	target, _ := ir.ParseTarget("ps_5_1")
	for index, want := range map[string]verdict{"NonUniformResourceIndex(i & 1)": passed, "i & 1": failed} {
		source := fmt.Sprintf("Texture2D t, %[1]s[2]; float4 main(uint i : I) : SV_Target { return t.Load(0) + %[1]s[%s].Load(0); }",
			gen.Divergent, index)
		if got := c.check(trial{target: target, source: source}); got.Verdict != want {
			t.Errorf("%s: %s; %s", index, verdictNames[got.Verdict], got.Report)
		}
	}
}

func TestRunOutlivesItsWorkers(t *testing.T) {
	var report strings.Builder
	status := run([]string{"-targets", "vs_4_0,vs_4_1", "-count", "3", "-jobs", "2"}, &report, io.Discard)
	text := report.String()
	if status != 1 || !strings.Contains(text, "3 passed\n3 failed\n") || strings.Count(text, "stack overflow") != 3 {
		t.Errorf("status %d:\n%s", status, text)
	}
}

func TestMissingCompilerEndsTheRun(t *testing.T) {
	var messages strings.Builder
	missing := filepath.Join(t.TempDir(), "absent")
	if status := run([]string{"-compiler", missing}, io.Discard, &messages); status != 2 || !strings.Contains(messages.String(), missing) {
		t.Errorf("status %d: %s", status, &messages)
	}
}

func TestOutsideCompilerIsComparedWithOurIR(t *testing.T) {
	compiler := filepath.Join(t.TempDir(), "hlsl-fxc")
	if output, err := exec.Command("go", "build", "-o", compiler, "../../cmd/hlsl-fxc").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	args := []string{"-targets", "vs_3_0,ps_5_0,fx_4_0", "-count", "3", "-compiler"}
	if s, report := runHere(t, nil, append(args, compiler)...); s.counts[failed] > 0 || s.counts[passed] < s.done/2 {
		t.Error(report)
	}
	// This one misreads the source, which its own stages could not notice.
	script := "#!/bin/sh\nexec " + compiler + " -Dclamp=lerp \"$@\"\n"
	if err := os.WriteFile(compiler+"-wrong", []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	if _, report := runHere(t, nil, append(args, compiler+"-wrong")...); !strings.Contains(report, "outside: mismatch") {
		t.Error(report)
	}
}

func BenchmarkCheck(b *testing.B) {
	c, err := newCampaign(nil, io.Discard)
	if err != nil {
		b.Fatal(err)
	}
	for n := 0; b.Loop(); n++ {
		if result := c.check(c.trial(n)); result.Verdict == failed {
			b.Errorf("%s: %s", c.trial(n).name(), result.Report)
		}
	}
}
