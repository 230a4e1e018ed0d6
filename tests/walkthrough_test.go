package tests

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// fenced returns the blocks of a Markdown page that are in a language.
func fenced(page, language string) (blocks []string) {
	for _, rest := range strings.Split(page, "```"+language+"\n")[1:] {
		block, _, _ := strings.Cut(rest, "```")
		blocks = append(blocks, block)
	}
	return blocks
}

// transcriptPattern matches output as a page shows it. A line of "..." stands for any lines. What
// shifts as the optimiser grows may differ: the numbers of values and rewrites, and counts.
func transcriptPattern(shown string) *regexp.Regexp {
	shifting := regexp.MustCompile(`(%|number |from |to |in |same: |[(]\d+,|!\d+:)[\d-]+`)
	pattern := shifting.ReplaceAllString(regexp.QuoteMeta(shown), `${1}[\d-]+`)
	return regexp.MustCompile(`^` + strings.ReplaceAll(pattern, `\.\.\.`+"\n", `(?s:.*)`) + `$`)
}

// TestWalkThrough runs the console blocks of the page on debugging, in a folder with its shader.
func TestWalkThrough(t *testing.T) {
	t.Parallel()
	page := readFile(t, "../docs/debugging.md")
	w := newWorkspace(t, files{"lit.hlsl": fenced(page, "hlsl")[0]})
	var output bytes.Buffer
	shell, err := interp.New(interp.Dir(w.dir), interp.StdIO(nil, &output, &output))
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range strings.Split("\n"+strings.Join(fenced(page, "console"), ""), "\n$ ")[1:] {
		command, shown, _ := strings.Cut(strings.TrimSuffix(step, "\n")+"\n", "\n")
		script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
		if err != nil {
			t.Fatal(err)
		}
		output.Reset()
		err = shell.Run(t.Context(), script)
		if !transcriptPattern(shown).Match(output.Bytes()) {
			t.Fatalf("$ %s\n%s(%v)\nbut the page shows:\n%s", command, &output, err, shown)
		}
	}
}
