//go:build unix

package tests

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// These tests need what only a real process has: limits, signals and file descriptors.

func (w workspace) shell(script string) *exec.Cmd {
	cmd := exec.CommandContext(w.Context(), "sh", "-c", script)
	cmd.Dir = w.dir
	return cmd
}

func (w workspace) expectFiles(want ...string) {
	w.Helper()
	entries, err := os.ReadDir(w.dir)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if err != nil || fmt.Sprint(names) != fmt.Sprint(want) {
		w.Errorf("the folder holds %v, not %v (%v)", names, want, err)
	}
}

// A limit on file size makes a write stop halfway, as a full disk does. The bytecode fits, and the header does not.
func TestFullDisk(t *testing.T) {
	w := newWorkspace(t, files{"a.hlsl": lighting(t), "a.cso": "old", "a.h": "old"})
	cmd := w.shell("ulimit -f 8; hlsl-fxc -T ps_5_0 a.hlsl -Fo a.cso -Fh a.h")
	if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(out), "cannot write a.h") {
		t.Errorf("%v: %s", cmd.ProcessState, out)
	}
	if w.read("a.cso") != "old" || w.read("a.h") != "old" {
		t.Error("an output was touched")
	}
	w.expectFiles("a.cso", "a.h", "a.hlsl")
}

func TestClosedPipe(t *testing.T) {
	w := newWorkspace(t, files{"a.hlsl": lighting(t)})
	reader, writer, err := os.Pipe()
	if err != nil || reader.Close() != nil {
		t.Fatal(err)
	}
	var stderr strings.Builder
	cmd := w.shell("exec hlsl-fxc -T ps_5_0 a.hlsl -Fo a.cso -Fc -")
	cmd.Stdout, cmd.Stderr = writer, &stderr
	if err := cmd.Run(); err == nil || stderr.Len() > 0 {
		t.Errorf("want a quiet failure, got %v: %s", err, &stderr)
	}
	w.expectFiles("a.hlsl")
}

// The interrupt comes while a batch is writing its files.
func TestInterrupt(t *testing.T) {
	w := newWorkspace(t, files{"a.hlsl": pixelShader("", ""), "rows": lines(20_000, "a.hlsl -Fo %[1]d.cso")})
	want := w.must(w.fxc("-T ps_4_0 a.hlsl -Fo -"))
	cmd := w.shell("exec hlsl-fxc -T ps_4_0 -Vi --batch rows")
	trace, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal(err)
	}
	if _, err := trace.Read(make([]byte, 1)); err != nil || cmd.Process.Signal(syscall.SIGTERM) != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err == nil {
		t.Error("the batch ran to its end")
	}
	written, _ := filepath.Glob(w.path("*")) // the pattern is well formed
	for _, path := range written {
		if name := filepath.Base(path); name != "a.hlsl" && name != "rows" && (filepath.Ext(name) != ".cso" || w.read(name) != want) {
			t.Errorf("%s is not a whole output", name)
		}
	}
}

func TestOutputKeepsLinksAndModes(t *testing.T) {
	w := newWorkspace(t, files{"a.hlsl": pixelShader("", ""), "real": "old"})
	if out, err := w.shell("chmod 640 real && ln -s real link && hlsl-fxc -T ps_4_0 a.hlsl -Fo link -Fc /dev/null && test -L link").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	if info, err := os.Stat(w.path("real")); err != nil || info.Mode().Perm() != 0o640 || !strings.HasPrefix(w.read("real"), "DXBC") {
		t.Errorf("the file behind the link: %v, %v", info.Mode(), err)
	}
}

// A name that leads to a descriptor adds to what its opener has written, and will write.
func TestDescriptorsAreAppendedTo(t *testing.T) {
	for _, redirected := range []string{
		"/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/1 >> log", "/dev/fd/3 3>> log", "link >> log", "log >> log",
	} {
		w := newWorkspace(t, files{"a.hlsl": pixelShader("", ""), "log": "before\n"})
		script := "ln -s /dev/stdout link && hlsl-fxc -T ps_4_0 a.hlsl -Fc " + redirected
		if out, err := w.shell(script).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v: %s", redirected, err, out)
		}
		if log := w.read("log"); log != "before\n"+w.must(w.fxc("-T ps_4_0 a.hlsl")) {
			t.Errorf("%s: the log holds:\n%s", redirected, log)
		}
	}
}

func TestEndlessInputs(t *testing.T) {
	w := newWorkspace(t, files{"a.hlsl": `#include "fifo"`, "huge.hlsl": ""})
	if err := errors.Join(syscall.Mkfifo(w.path("fifo"), 0o666), os.Truncate(w.path("huge.hlsl"), 1<<32)); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{"a.hlsl": "X1507", "huge.hlsl": "larger than the limit"} {
		if o := w.fxc("-T ps_4_0 " + file); o.status != 1 || !strings.Contains(o.stderr, want) {
			t.Errorf("%s: %+v", file, o)
		}
	}
}

// The README's first command, but for the build of the tools, which TestMain stands in for.
func TestReadme(t *testing.T) {
	_, command, _ := strings.Cut(readFile(t, "../README.md"), "go build -o bin/ ./cmd/... && ")
	command, _, _ = strings.Cut(command, "\n")
	w := newWorkspace(t, files{"examples/lighting.hlsl": lighting(t)})
	if out, err := w.shell(strings.ReplaceAll(command, "bin/", "")).CombinedOutput(); err != nil || len(out) > 0 {
		t.Fatalf("%v: %s", err, out)
	}
	reflect(t, w.read("lighting.dxbc"), "ps_5_0")
}
