package cli

import (
	"slices"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
)

func TestSplitWords(t *testing.T) {
	for line, want := range map[string][]string{
		" a\tb \r\n":           {"a", "b"},
		`/Fo"x y\z.cso" ""`:    {`/Fox y\z.cso`, ""},
		`"dir\\" \\server\a`:   {`dir\`, `\\server\a`},
		`/DNAME=\"text\" it's`: {`/DNAME="text"`, "it's"},
	} {
		if got, open := splitWords(line); !slices.Equal(got, want) || open >= 0 {
			t.Errorf("%s: got %q, with a quote open at %d", line, got, open)
		}
	}
}

// FuzzSplitWords checks that a word comes back from the quoting that Windows tools give it.
func FuzzSplitWords(f *testing.F) {
	f.Add(`a \"b\ c\`)
	f.Fuzz(func(t *testing.T, word string) {
		splitWords(word)
		parts := strings.Split(word, `"`)
		for i, part := range parts {
			parts[i] += part[len(strings.TrimRight(part, `\`)):]
		}
		if got, _ := splitWords(`"` + strings.Join(parts, `\"`) + `"`); !slices.Equal(got, []string{word}) {
			t.Errorf("%q came back as %q", word, got)
		}
	})
}

func TestMakeRule(t *testing.T) {
	rule, err := makeRule("C:/out.cso", []string{"a:b.h", `x\ y.h`, "a:b.h"})
	if want := "C:/out.cso: \\\n  a\\:b.h \\\n  x\\\\\\ y.h\n"; string(rule) != want || err != nil {
		t.Errorf("got %q, %v", rule, err)
	}
	if _, err := makeRule("out", []string{"a\nall: ; rm"}); err == nil {
		t.Error("a line break got into a rule")
	}
}

func TestHeaderKeepsAListingInert(t *testing.T) {
	got := string(header([]byte("// name\n  #endif\nopen /* here\nends in \\\n"), "code", []byte{1, 2, 3, 4, 5, 6, 200}))
	want := "#if 0\n// name\n//   #endif\nopen / * here\nends in \\ //\n#endif\n\n" +
		"const BYTE code[] =\n{\n      1,   2,   3,   4,   5,   6, \n    200\n};\n"
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestMessagesOnATerminal(t *testing.T) {
	file := &diag.File{Name: "a.hlsl", Text: "one\r\n\t/* é\x1b */ uv.xyz;\r\n" + strings.Repeat("(", 1000)}
	var screen terminalBuffer
	e := Env{Stderr: &screen, Getenv: func(name string) string { return map[string]string{"NO_COLOR": "1"}[name] }}
	e.report(diag.Errorf(3018, diag.At(file, 2, 15, 3), "no\nz").Help("try xy"))
	want := "a.hlsl(2,15-17): error X3018: no�z\n" +
		"    2 | \t/* é� */ uv.xyz;\n" +
		"      | \t            ^~~ try xy\n"
	if screen.String() != want {
		t.Errorf("got:\n%s\nwant:\n%s", &screen, want)
	}
	screen.Reset()
	e.report(diag.Errorf(3000, diag.At(file, 3, 500, 1), "deep"), diag.Errorf(3000, diag.At(file, 1, 90, 9), "past the line"), diag.Errorf(3000, diag.At(file, 9, 1, 1), "past the file"))
	if text := screen.String(); len(text) > 500 || strings.Count(text, "^") != 2 {
		t.Errorf("got:\n%s", text)
	}
}

// A terminalBuffer stands for the terminal in place of standard input and standard output.
func TestTerminalIsNeitherReadNorGivenBytecode(t *testing.T) {
	var terminal terminalBuffer
	e := Env{Stdin: &terminal, Stdout: &terminal, Stderr: &terminal, Getenv: func(string) string { return "" }}
	if status := e.Run(t.Context(), Asm, nil); status != statusBadCall || !strings.Contains(terminal.String(), "no input") {
		t.Errorf("status %d: %s", status, &terminal)
	}
	if status := e.finish(e.writeOutputs(output{name: "-", data: []byte("DXBC"), binary: true})); status != statusBadCall || strings.Contains(terminal.String(), "DXBC") {
		t.Errorf("status %d: %s", status, &terminal)
	}
}
