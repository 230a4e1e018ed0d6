package tests

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// stagePackages has a package of each stage.
var stagePackages = map[string]string{
	"front end":   "internal/front/sema",
	"optimiser":   "internal/opt",
	"sm1":         "internal/sm1/bind",
	"sm4":         "internal/sm4/bind",
	"formats":     "internal/format/fx",
	"interpreter": "internal/interp",
}

// A stage gets into every tool once start-up code refers to it: through a package-level closure, or a
// table of passes that is not static data. "go build -ldflags=-dumpdep" shows what keeps a function.
func TestToolsLinkOnlyTheirStages(t *testing.T) {
	// Any tool that runs passes has them all, as passes.toml may name any. --check-each interprets.
	runsPasses := []string{"optimiser", "sm1", "sm4", "interpreter"}
	for tool, stages := range map[string][]string{
		"hlsl-parse":     {"front end"},
		"hlsl-opt":       runsPasses,
		"hlsl-lower-sm1": runsPasses,
		"hlsl-asm":       {"formats"},
		"hlsl-dis":       {"formats"},
		"hlsl-run":       {"formats", "interpreter"},
	} {
		binary := filepath.Join(t.TempDir(), tool)
		build := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "../cmd/"+tool)
		if out, err := build.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		symbols, err := exec.CommandContext(t.Context(), "go", "tool", "nm", binary).Output()
		if err != nil {
			t.Fatal(err)
		}
		for stage, path := range stagePackages {
			const startUpFunctions = 3
			functions := strings.Count(string(symbols), " T "+module+"/"+path+".")
			if runs := slices.Contains(stages, stage); runs != (functions > startUpFunctions) {
				t.Errorf("%s links %d functions of %s; it should run that stage: %v", tool, functions, path, runs)
			}
		}
	}
}
