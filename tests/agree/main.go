// Agree checks real shaders. It compiles each under --check-each; then each stage, and the
// reference bytecode, must compute what the unoptimised IR does. See docs/debugging.md.
//
//	go run ./tests/agree CASES.tsv [REGEX]
package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/cli"
)

// The columns of the list, which has a heading.
const (
	nameColumn = iota
	sourceColumn
	profileColumn
	entryColumn
	flagsColumn
	referenceColumn
)

type verdict string

const (
	agreed verdict = "agreed"
	// unproven says that on seeded inputs the shader ran too long or did something undefined.
	unproven verdict = "unproven"
	refused  verdict = "refused"
	failed   verdict = "failed"
)

func main() {
	debug.SetGCPercent(400)
	totals, err := checkAll(os.Args[1:])
	if err != nil {
		fmt.Fprintln(os.Stderr, "agree:", err)
		os.Exit(2)
	}
	fmt.Printf("%d agreed, %d unproven, %d refused, %d failed\n", totals[agreed], totals[unproven], totals[refused], totals[failed])
	if totals[failed] > 0 {
		os.Exit(1)
	}
}

func checkAll(args []string) (map[verdict]int, error) {
	if len(args) == 0 || len(args) > 2 {
		return nil, fmt.Errorf("a list of cases, and perhaps a pattern for their names, are expected")
	}
	list, err := os.ReadFile(args[0])
	if err != nil {
		return nil, err
	}
	only, err := regexp.Compile(strings.Join(args[1:], ""))
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "hlslpipe-agree")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }() // a leftover changes no result
	totals := map[verdict]int{}
	for _, line := range strings.Split(string(list), "\n")[1:] {
		row := strings.Split(line, "\t")
		if len(row) <= referenceColumn || !only.MatchString(row[nameColumn]) {
			continue
		}
		c := check{dir: filepath.Dir(args[0]), scratch: scratch, verdict: agreed}
		c.stages(row)
		if totals[c.verdict]++; c.verdict != agreed {
			fmt.Println(c.verdict, row[nameColumn], c.detail)
		}
	}
	return totals, nil
}

type check struct {
	dir, scratch string
	verdict      verdict
	detail       string
}

func (c *check) stages(row []string) {
	file := func(stage string) string { return filepath.Join(c.scratch, stage) }
	watched := func(from, to string) []string {
		return []string{"--check-each", "--save-to", c.scratch, file(from), "-o", file(to)}
	}
	lower := cli.LowerSM4
	if _, model, _ := strings.Cut(row[profileColumn], "_"); model < "4" {
		lower = cli.LowerSM1
	}
	parse := append(strings.Fields(row[flagsColumn]), "-T", row[profileColumn], "-E", cmp.Or(row[entryColumn], "main"), row[sourceColumn], "-o", file("parse"))
	if !c.run("parse", refused, cli.Parse, parse...) || !c.run("opt", refused, cli.Opt, watched("parse", "opt")...) ||
		!c.run("lower", refused, lower, watched("opt", "lower")...) || !c.run("asm", failed, cli.Asm, file("lower"), "-o", file("asm")) {
		return
	}
	for _, stage := range [][2]string{{"opt", file("opt")}, {"lower", file("lower")}, {"asm", file("asm")}, {"reference", row[referenceColumn]}} {
		if !c.run(stage[0], failed, cli.Run, "--compare", file("parse"), stage[1]) {
			return
		}
	}
}

// run reports whether a tool succeeds. onError is the verdict if it blames its input.
func (c *check) run(stage string, onError verdict, tool cli.Tool, args ...string) bool {
	var output bytes.Buffer
	env := cli.Env{Stdout: &output, Stderr: &output, Dir: c.dir, Getenv: os.Getenv}
	status := env.Run(context.Background(), tool, args)
	lines := slices.DeleteFunc(strings.Split(output.String(), "\n"), func(line string) bool { return strings.Contains(line, "warning X") })
	said := strings.Join(lines[:min(len(lines), 3)], " ")
	switch {
	case strings.Contains(said, "no entry function"): // an effect without shaders
		c.verdict = unproven
	case status == 1:
		c.verdict = onError
	case status != 0:
		c.verdict = failed
	case strings.Contains(said, "unknown:") || strings.Contains(said, "--check-each"):
		c.verdict = unproven
	default:
		return true
	}
	c.detail = stage + ": " + said
	return status == 0
}
