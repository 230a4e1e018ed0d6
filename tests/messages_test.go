package tests

import (
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

var otherFxc = flag.String("fxc", "", "give the cases of TestMessages to this program in place of hlsl-fxc")

// messageCase is a source that must get one message. docs/testing.md describes the files that hold them.
type messageCase struct {
	severity string // "error" or "warning"
	number   string // such as "X3004"
	flags    []string
	source   string
	line     int // zero if the message has no position
}

func readMessageCases(t *testing.T) []messageCase {
	var cases []messageCase
	for _, path := range glob(t, "messages/*.txt") {
		for _, text := range strings.Split("\n"+readFile(t, path), "\n== ")[1:] {
			cases = append(cases, parseMessageCase(text))
		}
	}
	return cases
}

func parseMessageCase(text string) messageCase {
	heading, body, _ := strings.Cut(text, "\n")
	words := strings.Fields(heading)
	c := messageCase{severity: words[0], number: words[1], flags: words[2:]}
	if len(c.flags) == 0 {
		c.flags = []string{"-T", "ps_5_0"}
	}
	for i, line := range strings.Split(strings.TrimRight(body, "\n"), "\n") {
		if strings.HasPrefix(line, ">") {
			c.line, line = i+1, " "+line[1:]
		}
		c.source += line + "\n"
	}
	if !strings.Contains(body, "main") && !strings.Contains(body, "technique") {
		c.source += "float4 main() : SV_Target { return 0; }\n"
	}
	return c
}

func TestMessages(t *testing.T) {
	tested := map[string]bool{}
	for _, c := range readMessageCases(t) {
		tested[c.number] = true
		t.Run(c.number, func(t *testing.T) {
			t.Parallel()
			c.check(newWorkspace(t, files{"case.hlsl": c.source}))
		})
	}
	table := readFile(t, "../internal/diag/codes.go")
	rows := regexp.MustCompile(`(\w+) +Code = (\d{4})`).FindAllStringSubmatch(table, -1)
	for _, row := range rows {
		if !tested["X"+row[2]] {
			t.Errorf("diag.%s, X%s, has no case in tests/messages", row[1], row[2])
		}
	}
	if len(rows) != len(tested) {
		t.Errorf("the table has %d numbers, and the cases %d", len(rows), len(tested))
	}
}

func (c messageCase) check(w workspace) {
	args := append(c.flags, "-Fo", "case.bin", "case.hlsl")
	pattern := fmt.Sprintf(`%s %s: \S`, c.severity, c.number)
	var o outcome
	if *otherFxc != "" {
		o = w.runOtherFxc(args)
	} else {
		o = w.feed("", "hlsl-fxc", args...)
		if c.line != 0 {
			pattern = fmt.Sprintf(`case\.hlsl\(%d,[-\d]+\): %s`, c.line, pattern)
		}
	}
	status := 1
	if c.severity == "warning" {
		status = 0
	} else if c.number == "X3506" && *otherFxc == "" {
		status = 2 // an unknown profile is a fault of the call
	}
	if o.status != status || !regexp.MustCompile(pattern).MatchString(o.stderr) {
		w.Errorf("%s\ngives exit status %d and\n%s\nwant %d and %s", c.source, o.status, o.stderr, status, pattern)
	}
}

func (w workspace) runOtherFxc(args []string) outcome {
	cmd := exec.CommandContext(w.Context(), *otherFxc, args...)
	cmd.Dir = w.dir
	messages, err := cmd.CombinedOutput()
	if err != nil && !errors.As(err, new(*exec.ExitError)) {
		w.Fatal(err)
	}
	return outcome{status: cmd.ProcessState.ExitCode(), stderr: string(messages)}
}
