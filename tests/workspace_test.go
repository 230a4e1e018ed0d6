package tests

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/cli"
)

// files maps paths to their content.
type files map[string]string

// workspace is a scratch folder in which tools run, in this process.
type workspace struct {
	testing.TB
	dir string
}

func newWorkspace(t testing.TB, content files) workspace {
	w := workspace{t, t.TempDir()}
	for name, text := range content {
		w.write(name, text)
	}
	return w
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w workspace) write(name, text string) {
	w.Helper()
	if err := os.MkdirAll(filepath.Dir(w.path(name)), 0o777); err != nil {
		w.Fatal(err)
	}
	if err := os.WriteFile(w.path(name), []byte(text), 0o666); err != nil {
		w.Fatal(err)
	}
}

func (w workspace) read(name string) string {
	w.Helper()
	return readFile(w, w.path(name))
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

type outcome struct {
	status         int
	stdout, stderr string
}

// feed runs a tool on the given standard input.
func (w workspace) feed(stdin, tool string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	env := cli.Env{
		Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr, Dir: w.dir,
		Getenv: func(name string) string { return map[string]string{"GOTRACEBACK": "single"}[name] },
	}
	status := env.Run(w.Context(), tools[tool], args)
	return outcome{status, stdout.String(), stderr.String()}
}

// fxc runs hlsl-fxc on a command line in which no argument has a space.
func (w workspace) fxc(line string) outcome { return w.feed("", "hlsl-fxc", strings.Fields(line)...) }

// must returns the standard output of a run that has to succeed in silence.
func (w workspace) must(o outcome) string {
	w.Helper()
	if o.status != 0 || o.stderr != "" {
		w.Fatalf("exit status %d\n%s", o.status, o.stderr)
	}
	return o.stdout
}

// pipe runs the four stages, up to the first that fails.
func (w workspace) pipe(source, profile string, flags ...string) outcome {
	lower := "hlsl-lower-sm4"
	if profile[3] < '4' {
		lower = "hlsl-lower-sm1"
	}
	o := w.feed(source, "hlsl-parse", append([]string{"-T", profile}, flags...)...)
	for _, tool := range []string{"hlsl-opt", lower, "hlsl-asm"} {
		if o.status == 0 {
			o = w.feed(o.stdout, tool)
		}
	}
	return o
}

func lighting(t testing.TB) string { return readFile(t, "../examples/lighting.hlsl") }
