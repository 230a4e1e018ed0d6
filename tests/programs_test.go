package tests

import (
	"bytes"
	"errors"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// The programs here stand for users' code. They follow the manual and use only public names,
// and those of a release never change.

// buildProgram builds the command in a folder, and returns a function that runs it on some input.
func buildProgram(t *testing.T, folder string) func(stdin string) outcome {
	t.Helper()
	source, err := parser.ParseFile(token.NewFileSet(), filepath.Join(folder, "main.go"), nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	for _, imported := range source.Imports {
		if strings.Contains(imported.Path.Value, "/internal") {
			t.Fatalf("%s imports %s, which a user cannot", folder, imported.Path.Value)
		}
	}
	program := filepath.Join(t.TempDir(), "program.exe")
	messages, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "./"+folder).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, messages)
	}
	return func(stdin string) outcome {
		var stdout, stderr bytes.Buffer
		cmd := exec.CommandContext(t.Context(), program)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
		if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
			t.Fatal(err)
		}
		return outcome{cmd.ProcessState.ExitCode(), stdout.String(), stderr.String()}
	}
}

func TestProgramLibrary(t *testing.T) {
	t.Parallel()
	const folder = "released/1/programs/library"
	got := newWorkspace(t, nil).must(buildProgram(t, folder)(""))
	if diff := cmp.Diff(readFile(t, folder+"/output.txt"), got); diff != "" {
		t.Errorf("the output differs (-want +got):\n%s", diff)
	}
}

const filteredSource = `cbuffer Tuning { float gain; };
float4 main(float4 c : COLOR) : SV_Target
{
    [branch] if (c.a > 0.25)
        discard;
    return max(sqrt(c), 4) - gain;
}
`

const filteredDescription = `ps_5_0 at level paths, frozen: false
uniform f32 gain in Tuning
output f32x4 : SV_Target
input f32x4 : COLOR
the entry point is main
line 5: discard inside 1 if
its gt compares with the f32 0.25
`

func TestProgramFilter(t *testing.T) {
	t.Parallel()
	filter := buildProgram(t, "released/1/programs/filter")
	w := newWorkspace(t, nil)

	filtered := filter(w.must(w.feed(filteredSource, "hlsl-parse", "-Tps_5_0")))
	if diff := cmp.Diff(filteredDescription, filtered.stderr); diff != "" || filtered.status != 0 {
		t.Fatalf("exit status %d, and the description differs (-want +got):\n%s", filtered.status, diff)
	}
	text := filtered.stdout
	for _, tool := range []string{"hlsl-opt", "hlsl-lower-sm4"} {
		text = w.must(w.feed(text, tool))
	}
	for color, want := range map[string]string{"0.75,1,8,1": "1 0.5 2 1", "1,0,1,1": "9 9 9 9"} {
		got := w.must(w.feed(text, "hlsl-run", "--set=gain=2", "--set=COLOR="+color))
		if got != "SV_TARGET0 = "+want+"\n" {
			t.Errorf("for the colour %s: %swant %s", color, got, want)
		}
	}

	// A filter passes on what it does not look at, such as the records of the container.
	for _, path := range glob(t, "released/1/Inputs/*/decoded.ir") {
		saved := readFile(t, path)
		if filter(saved).stdout != w.must(w.feed(saved, "hlsl-opt", "--passes=")) {
			t.Errorf("the filter changed %s", path)
		}
	}

	refused := filter("hlslir 1\ntarget ps_5_0\nentry func @main() {\n  %0 = frobnicate f32 1.0\n}\n")
	if refused.status != 1 || !strings.HasPrefix(refused.stderr, "input.ir(4,") {
		t.Errorf("malformed IR gives exit status %d and %q", refused.status, refused.stderr)
	}
}

func TestProgramFilterExample(t *testing.T) {
	t.Parallel()
	filter := buildProgram(t, "../examples/filter")
	w := newWorkspace(t, nil)
	parsed := w.must(w.feed("float4 main(float4 c : COLOR) : SV_Target { return c * 2; }", "hlsl-parse", "-Tps_5_0"))
	filtered := w.must(filter(w.must(w.feed(parsed, "hlsl-opt"))))
	bytecode := w.must(w.feed(w.must(w.feed(filtered, "hlsl-lower-sm4")), "hlsl-asm"))
	got := w.must(w.feed(bytecode, "hlsl-run", "--set=COLOR=-1,0.25,0.5,3"))
	if want := "SV_TARGET0 = 0 0.5 1 1\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
}
