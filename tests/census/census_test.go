package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const recordedForms = "testdata/fxc-forms.txt"

func TestProbesHaveOnlyFormsOfFXC(t *testing.T) {
	var out strings.Builder
	found, err := run([]string{"-forms", recordedForms, "-Od=false", "-probes", `^rare|PLAIN float.*ps_5_0`}, &out)
	if err != nil || found {
		t.Errorf("error %v, and the report\n%s", err, &out)
	}
}

func TestFormThatFXCLacksIsReported(t *testing.T) {
	const form = "40 dp3 #0 output"
	recorded, err := os.ReadFile(recordedForms)
	if err != nil {
		t.Fatal(err)
	}
	fewer := filepath.Join(t.TempDir(), "forms.txt")
	if err := os.WriteFile(fewer, []byte(strings.Replace(string(recorded), form+"\n", "", 1)), 0o644); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	found, err := run([]string{"-forms", fewer, "-Od=false", "-probes", "products -T ps_4_0"}, &out)
	if want := form + "\trare.hlsl -E products"; err != nil || !found || !strings.HasPrefix(out.String(), want) {
		t.Errorf("error %v, and the report\n%s\nwant %q", err, &out, want)
	}
}
