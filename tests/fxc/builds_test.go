// Package fxc tests the tools against bytes and listings that Microsoft's compiler wrote. See README.md.
package fxc

import (
	"bytes"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/cli"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

const (
	sourceDir = "testdata"
	outputDir = "testdata/fxc-output"
)

// build is one compilation of a source, as a line of that source asks for it:
//
//	// FXC: ps_5_0 -E blur -Od; same bytes; except values
type build struct {
	source  string
	profile string
	flags   []string
	// sameBytes is set where there is no code to choose, so that we must write exactly what fxc does.
	sameBytes bool
	// excepted names the checks that cannot apply.
	excepted []string
}

var buildLine = regexp.MustCompile(`(?m)^(?://|;) FXC: (.*)$`)

func builds(t *testing.T) []build {
	var all []build
	for _, source := range filesIn(t, sourceDir, "*.*") {
		for _, line := range buildLine.FindAllStringSubmatch(read(t, source), -1) {
			clauses := strings.Split(line[1], "; ")
			words := strings.Fields(clauses[0])
			b := build{source: source, profile: words[0], flags: words[1:]}
			for _, clause := range clauses[1:] {
				checks, isException := strings.CutPrefix(clause, "except ")
				switch {
				case isException:
					b.excepted = strings.Split(checks, ", ")
				case clause == "same bytes":
					b.sameBytes = true
				default:
					t.Fatalf("%s: unknown clause %q", source, clause)
				}
			}
			b.sameBytes = b.sameBytes || b.isAssembled()
			all = append(all, b)
		}
	}
	return all
}

func (b build) entry() string {
	if at := slices.Index(b.flags, "-E"); at >= 0 {
		return b.flags[at+1]
	}
	return "main"
}

// name joins the source, the profile, an entry point other than main, and "folded" for a build with -DFOLD.
func (b build) name() string {
	name := stem(b.source) + "." + b.profile
	if b.entry() != "main" {
		name += "." + b.entry()
	}
	if slices.Contains(b.flags, "-DFOLD") {
		name += ".folded"
	}
	return name
}

func (b build) bytesPath() string   { return filepath.Join(outputDir, b.name()+".bin") }
func (b build) listingPath() string { return filepath.Join(outputDir, b.name()+".lst") }

// isAssembled reports whether the source is IR. Then the bytes are ours, and only the listing is Microsoft's.
func (b build) isAssembled() bool { return filepath.Ext(b.source) == ".ir" }

func (b build) isEffect() bool { return strings.HasPrefix(b.profile, "fx_") }

func (b build) isRootSignature() bool { return strings.HasPrefix(b.profile, "rootsig_") }

func (b build) arguments() []string {
	return slices.Concat([]string{"-T", b.profile}, b.flags, []string{b.source})
}

// ours returns the bytes that our tools make of the source.
func (b build) ours(t *testing.T) string {
	t.Helper()
	if b.isAssembled() {
		return must(t, run(t, cli.Asm, "", b.source))
	}
	path := filepath.Join(t.TempDir(), "ours.bin")
	must(t, run(t, cli.Fxc, "", append(b.arguments(), "-Fo", path)...))
	return read(t, path)
}

// forEachBuild runs a check on each build that is not excepted from it, with the bytes that are kept for it.
func forEachBuild(t *testing.T, check string, test func(t *testing.T, b build, theirs string)) {
	t.Parallel()
	for _, b := range builds(t) {
		if slices.Contains(b.excepted, check) {
			continue
		}
		t.Run(b.name(), func(t *testing.T) {
			t.Parallel()
			test(t, b, read(t, b.bytesPath()))
		})
	}
}

type outcome struct {
	status         int
	stdout, stderr string
}

// run runs a tool in this process, on the given standard input.
func run(t *testing.T, tool cli.Tool, stdin string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	env := cli.Env{
		Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr,
		Getenv: func(string) string { return "" },
	}
	status := env.Run(t.Context(), tool, args)
	return outcome{status, stdout.String(), stderr.String()}
}

// must returns the standard output of a run that has to succeed.
func must(t *testing.T, o outcome) string {
	t.Helper()
	if o.status != 0 {
		t.Fatalf("exit status %d\n%s", o.status, o.stderr)
	}
	return o.stdout
}

// disassemble returns the IR text of some bytecode.
func disassemble(t *testing.T, code string) string {
	t.Helper()
	return must(t, run(t, cli.Dis, code))
}

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := irtext.Parse("disassembly", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// keptModules disassembles the bytes that are kept for each build.
func keptModules(t *testing.T) iter.Seq2[build, *ir.Module] {
	return func(yield func(build, *ir.Module) bool) {
		for _, b := range builds(t) {
			if !yield(b, parse(t, disassemble(t, read(t, b.bytesPath())))) {
				return
			}
		}
	}
}

func filesIn(t *testing.T, dir, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, pattern))
	if len(paths) == 0 {
		t.Fatalf("%s has no %s: %v", dir, pattern, err)
	}
	return paths
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}
