package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

func runOnSamples(t *testing.T, c *campaign, flags ...string) string {
	var out strings.Builder
	c.out = &out
	if err := c.main(append(flags, "-budget", "1h", "../agree/Inputs/cases.tsv", "^waves")); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestRewrittenShadersAgree(t *testing.T) {
	var c campaign
	out := runOnSamples(t, &c, "-count", "40")
	if c.totals[agreed] < 40 || c.totals[failed] > 0 {
		t.Error(out)
	}
}

func TestAWrongPassIsCaught(t *testing.T) {
	// Only rewritten shaders have this uniform, and their guards depend on how it compares.
	flipComparisons := func(c *pass.Context, u *ir.Unit) {
		if len(u.Vars) == 0 || u.Vars[0].Name != "rw_unknown" {
			return
		}
		for in := range u.Entry().Body.Walk() {
			if in.Op == ir.And && c.Allow(in, "planted") {
				in.Op = ir.Or
			}
		}
	}
	flipped := pass.Pass{Name: "licm", Levels: pass.OnSSA, Unit: flipComparisons}
	planted := pass.Set{Name: "planted", Passes: []pass.Pass{flipped}}
	config, err := driver.ParseConfig("passes.toml", hlslpipe.DefaultPasses(), planted)
	if err != nil {
		t.Fatal(err)
	}
	var c campaign
	c.builder.Passes.Config = config
	keep := t.TempDir()
	out := runOnSamples(t, &c, "-count", "20", "-keep", keep)
	kept, err := filepath.Glob(filepath.Join(keep, "waves*.hlsl"))
	if err != nil || len(kept) == 0 || len(kept) != c.totals[failed] {
		t.Fatalf("%d reproducers, %v\n%s", len(kept), err, out)
	}
	text, err := os.ReadFile(kept[0])
	if err != nil || !strings.Contains(string(text), "rw_unknown") || !strings.Contains(string(text), "// FLAGS: ") {
		t.Errorf("%v\n%s", err, text)
	}
}
