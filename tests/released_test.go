package tests

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// savedShader is a folder in tests/released/N/Inputs: a source, and the IR that a release wrote for it.
//
//	NAME.hlsl or NAME.fx  the source, whose first line is a comment with its flags
//	parsed.ir             from hlsl-parse
//	optimized.ir          from hlsl-opt
//	after-PASS.ir         from the back end, with --stop-after=PASS
//	registers.ir          from the back end
//	bytecode.bin          from hlsl-asm
//	decoded.ir            from hlsl-dis, for that bytecode
type savedShader struct {
	workspace
	folder string
	source string
	flags  []string
}

// TestReleased checks that the files saved with each release open whole, and compile to what they did then.
func TestReleased(t *testing.T) {
	root, err := filepath.Abs("released")
	if err != nil {
		t.Fatal(err)
	}
	for _, parsed := range glob(t, filepath.Join(root, "*", "Inputs", "*", "parsed.ir")) {
		folder := filepath.Dir(parsed)
		inputs := filepath.Dir(folder)
		release := filepath.Base(filepath.Dir(inputs))
		t.Run(release+"/"+filepath.Base(folder), func(t *testing.T) {
			t.Parallel()
			s := openSavedShader(t, folder)
			s.checkOpens()
			s.checkAssembles()
			s.checkCompiles()
			s.checkCompiles("--config=" + filepath.Join(inputs, "passes.toml"))
		})
	}
}

// glob returns the files that match a pattern, of which there must be some.
func glob(t testing.TB, pattern string) []string {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no file matches %s (%v)", pattern, err)
	}
	return paths
}

func openSavedShader(t *testing.T, folder string) savedShader {
	source := filepath.Join(folder, filepath.Base(folder)+".hlsl")
	if _, err := os.Stat(source); err != nil {
		source = strings.TrimSuffix(source, ".hlsl") + ".fx"
	}
	comment, _, _ := strings.Cut(readFile(t, source), "\n")
	return savedShader{newWorkspace(t, nil), folder, source, strings.Fields(comment)[1:]}
}

func (s savedShader) file(name string) string { return filepath.Join(s.folder, name) }

func (s savedShader) profile() string { return s.flags[1] }

// run runs a tool that must succeed, and returns its output. Warnings are allowed.
func (s savedShader) run(stdin, tool string, args ...string) string {
	s.Helper()
	o := s.feed(stdin, tool, args...)
	if o.status != 0 {
		s.Fatalf("%s %s: exit status %d\n%s", tool, strings.Join(args, " "), o.status, o.stderr)
	}
	return o.stdout
}

// checkOpens checks that each file is read without loss, and still means what it did.
func (s savedShader) checkOpens() {
	for _, path := range glob(s, s.file("*.ir")) {
		text := readFile(s, path)
		if s.run(text, "hlsl-opt", "--passes=") != text {
			s.Errorf("%s prints as other text", path)
		}
		s.checkValues(path, text)
	}
}

// checkAssembles checks that IR with registers gives the release's bytecode.
func (s savedShader) checkAssembles() {
	want := readFile(s, s.file("bytecode.bin"))
	for _, name := range []string{"registers.ir", "decoded.ir"} {
		if s.run("", "hlsl-asm", s.file(name)) != want {
			s.Errorf("%s assembles to other bytecode", name)
		}
	}
}

// checkCompiles takes the source and each file through the rest of the pipe, with the given flags.
func (s savedShader) checkCompiles(config ...string) {
	lower := "hlsl-lower-sm4"
	if s.profile()[3] < '4' {
		lower = "hlsl-lower-sm1"
	}
	finish := func(text string, flags ...string) string {
		return s.run(s.run(text, lower, append(flags, config...)...), "hlsl-asm")
	}
	parsed := readFile(s, s.file("parsed.ir"))
	fxcArgs := append(append([]string{s.source, "-Fo-"}, s.flags...), config...)
	compiled := map[string]string{
		"the source":   s.run("", "hlsl-fxc", fxcArgs...),
		"parsed.ir":    finish(s.run(parsed, "hlsl-opt", config...)),
		"optimized.ir": finish(readFile(s, s.file("optimized.ir"))),
	}
	stops, _ := filepath.Glob(s.file("after-*.ir")) // a root signature has none
	for _, path := range stops {
		name := filepath.Base(path)
		pass := strings.TrimSuffix(strings.TrimPrefix(name, "after-"), ".ir")
		compiled[name] = finish(readFile(s, path), "--start-after="+pass)
	}

	want := s.interfaceOf(readFile(s, s.file("bytecode.bin")))
	for name, bytecode := range compiled {
		what := strings.Join(append([]string{"the bytecode from", name}, config...), " ")
		s.checkValues(what, bytecode)
		if got := s.interfaceOf(bytecode); got != want {
			s.Errorf("%s has the interface\n%s\nwant\n%s", what, got, want)
		}
	}
}

// checkValues checks that IR or bytecode computes what parsed.ir does.
func (s savedShader) checkValues(what, program string) {
	if strings.HasPrefix(s.profile(), "rootsig") {
		return // it has no code
	}
	o := s.feed(program, "hlsl-run", "--seeds=8", "--compare", s.file("parsed.ir"))
	if o.status != 0 || !strings.Contains(o.stdout, "same: ") || strings.Contains(o.stdout, "unknown: ") {
		s.Errorf("%s computes something else:\n%s%s", what, o.stdout, o.stderr)
	}
}

var rootSignatureText = regexp.MustCompile(`(?s)root_signature \{.*?\}`)

// interfaceOf returns what a program that loads the bytecode sees of it: its reflection and its root signature.
func (s savedShader) interfaceOf(bytecode string) string {
	rootSignature := rootSignatureText.FindString(s.run(bytecode, "hlsl-dis"))
	return s.run(bytecode, "hlsl-dis", "--reflect") + rootSignature
}
