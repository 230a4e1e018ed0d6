package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/hlslpipe/hlslpipe"

// layers orders the packages. Each may import those of its own entry, and of the layers below.
// So no stage imports another, and the back ends share code only through a package below both.
var layers = [][]string{
	{"cmd", "examples", "tests", "internal/release"},
	{"internal/cli"},
	{"."},
	{"internal/driver"},
	{"internal/compat"},
	{"internal/front", "internal/opt", "internal/sm1", "internal/sm4", "internal/format/fx", "internal/fxlc", "internal/reduce", "internal/gen"},
	{"internal/pass/watch"},
	{"internal/regalloc", "internal/interp", "internal/format/dxbc"},
	{"internal/edit", "internal/rules"},
	{"internal/sm4/signature", "internal/format/rootsig"},
	{"internal/pass", "internal/analysis", "internal/format/d3dbc", "internal/format/states", "internal/cblayout"},
	{"irtext"},
	{"internal/target", "internal/format/wire"},
	{"ir"},
	{"internal/work"},
	{"internal/diag", "internal/textfile", "internal/scratch"},
}

// layerOf finds the longest entry that holds a package.
func layerOf(path string) (layer int, entry string) {
	for i, entries := range layers {
		for _, e := range entries {
			if strings.HasPrefix(path+"/", e+"/") && len(e) > len(entry) {
				layer, entry = i, e
			}
		}
	}
	return layer, entry
}

func TestImportsPointOneWay(t *testing.T) {
	list, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "../...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(list)) {
		ours := slices.DeleteFunc(strings.Fields(line), func(path string) bool { return !strings.HasPrefix(path, module) })
		for i, path := range ours {
			ours[i] = strings.TrimPrefix(strings.Replace(path, module, ".", 1), "./")
		}
		layer, entry := layerOf(ours[0])
		if entry == "" {
			t.Errorf("%s is in no layer", ours[0])
		}
		for _, imported := range ours[1:] {
			if other, otherEntry := layerOf(imported); other <= layer && otherEntry != entry && otherEntry != "" {
				t.Errorf("%s must not import %s", ours[0], imported)
			}
		}
	}
}

// The generic code asks package target what a profile has, and leaves fxc's habits to package compat.
func TestGenericCodeNamesNoBackEndOrMode(t *testing.T) {
	forbidden := regexp.MustCompile(`IsSM1\(|ir\.SM[14]|\.Frozen|Options\.Optimize|Warnf\(`)
	for _, pattern := range []string{"opt/*.go", "opt/*/*.go", "analysis/*.go", "edit/*.go", "rules/*.go"} {
		files, err := filepath.Glob("../internal/" + pattern)
		if err != nil || len(files) == 0 {
			t.Fatalf("no files match %s: %v", pattern, err)
		}
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if found := forbidden.Find(text); found != nil && !strings.HasSuffix(file, "_test.go") {
				t.Errorf("%s has %s", file, found)
			}
		}
	}
}
