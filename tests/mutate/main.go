// Mutate measures how many faults hlsl-run --compare sees. It changes one opcode in the bytecode of
// real shaders, and counts how many of the changes that matter the default comparison reports.
// See docs/testing.md.
//
//	go run ./tests/mutate -count 300 CASES.tsv [REGEX]
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/cli"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
)

// campaign is one measurement.
type campaign struct {
	cases       []cases.Case
	seed        uint64
	count       int
	seeds       int
	judge, keep string
	out         io.Writer

	// scores counts the mutations that change behaviour, by stage and back end.
	scores map[string]score
	// harmless counts those in which nothing saw a change, and unconfirmed those that only --compare reported.
	harmless, unconfirmed int
}

type score struct{ caught, changed int }

func main() {
	debug.SetGCPercent(800) // the live heap is tiny
	c, err := newCampaign(os.Args[1:], os.Stdout)
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err == nil {
		err = c.run()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "mutate:", err)
		os.Exit(2)
	}
}

func newCampaign(args []string, out io.Writer) (c *campaign, err error) {
	c = &campaign{out: out, scores: map[string]score{}}
	flags := flag.NewFlagSet("mutate", flag.ContinueOnError)
	flags.Uint64Var(&c.seed, "seed", 1, "chooses the shaders and their mutations")
	flags.IntVar(&c.count, "count", 300, "the number of mutations")
	flags.IntVar(&c.seeds, "seeds", 10_000, "the sets of inputs that decide whether a mutation changes behaviour")
	flags.StringVar(&c.judge, "judge", "", "a `program` that also decides: given the mutant and the original, it exits 1 if they differ")
	flags.StringVar(&c.keep, "keep", "", "a `folder` for the mutations that --compare misses")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	c.cases, err = cases.Read(flags.Args())
	// The shaders of an effect are like the others, and a judge may not read effects.
	c.cases = slices.DeleteFunc(c.cases, func(x cases.Case) bool { return strings.HasPrefix(x.Profile, "fx_") })
	return c, err
}

func (c *campaign) run() error {
	dir, err := os.MkdirTemp("", "hlslpipe-mutate")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }() // a leftover changes no result
	random := rand.New(rand.NewPCG(c.seed, 0))
	for made := 0; made < c.count; {
		before := made
		for _, i := range random.Perm(len(c.cases)) {
			if made == c.count {
				break
			}
			tried, err := c.try(c.cases[i], rand.New(rand.NewPCG(random.Uint64(), 0)), dir)
			if err != nil {
				return fmt.Errorf("%s: %w", c.cases[i].Name, err)
			}
			if tried {
				made++
			}
		}
		if made == before {
			return errors.New("no shader of the list can be mutated")
		}
	}
	c.summarise()
	return nil
}

// try makes and judges a mutation of a case, and reports false if the case has none.
func (c *campaign) try(x cases.Case, random *rand.Rand, dir string) (bool, error) {
	req, err := x.Request()
	if err != nil {
		return false, err
	}
	code, err := cases.Builder{}.Build(context.Background(), req)
	if errors.As(err, new(cases.Refusal)) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	m, err := mutate(code, random)
	if m == nil {
		return false, err
	}
	files, err := writePair(dir, "shader", code, m.code)
	if err != nil {
		return false, err
	}
	changed, err := c.changesBehaviour(code, m.code, files)
	if err != nil {
		return false, err
	}
	caught := defaultCompareFails(files)
	switch {
	case changed:
		c.record(req.Target.Stage.String(), req.Target.IsSM1(), caught)
	case caught:
		c.unconfirmed++
	default:
		c.harmless++
	}
	if changed && !caught {
		c.printf("missed %s: %s\n", x.Name, m.change)
		if c.keep != "" {
			_, err = writePair(c.keep, filepath.Base(x.Name), code, m.code)
		}
	}
	return true, err
}

// pair names the files of a shader and its mutant.
type pair struct{ original, mutant string }

func writePair(dir, name string, original, mutant []byte) (pair, error) {
	p := pair{filepath.Join(dir, name+".bin"), filepath.Join(dir, name+".mutant.bin")}
	return p, errors.Join(os.MkdirAll(dir, 0o777), os.WriteFile(p.original, original, 0o666), os.WriteFile(p.mutant, mutant, 0o666))
}

func defaultCompareFails(files pair) bool {
	var said bytes.Buffer
	env := cli.Env{Stdout: &said, Stderr: &said, Getenv: os.Getenv}
	status := env.Run(context.Background(), cli.Run, []string{"--compare", files.original, files.mutant})
	return status == 1 && strings.Contains(said.String(), "but should be")
}

// changesBehaviour asks a long comparison that shares no seed with the default one, and then the judge.
func (c *campaign) changesBehaviour(original, mutant []byte, files pair) (bool, error) {
	const firstSeed, stepsEachSeed = 1_000_000, 4000
	want, err := loadUnits(original)
	if err != nil {
		return false, err
	}
	got, err := loadUnits(mutant)
	if err != nil {
		return false, err
	}
	long := interp.Comparison{
		Inputs: interp.Inputs{Seed: firstSeed},
		Effort: interp.Effort{Patience: c.seeds, Steps: c.seeds * stepsEachSeed},
	}
	for i := range want {
		if _, err := long.Run(want[i], got[i]); errors.As(err, new(*interp.Mismatch)) {
			return true, nil
		}
	}
	if c.judge == "" {
		return false, nil
	}
	err = exec.Command(c.judge, files.mutant, files.original).Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode() == 1, nil
	}
	return false, err
}

func loadUnits(code []byte) (programs []*interp.Program, err error) {
	m, err := driver.Disassemble("bytecode", code)
	if err != nil {
		return nil, err
	}
	for _, u := range m.Units {
		p, err := interp.Load(m, u)
		if err != nil {
			return nil, err
		}
		programs = append(programs, p)
	}
	return programs, nil
}

func (c *campaign) record(stage string, isSM1, caught bool) {
	group := stage + " 4-5"
	if isSM1 {
		group = stage + " 1-3"
	}
	s := c.scores[group]
	s.changed++
	if caught {
		s.caught++
	}
	c.scores[group] = s
}

func (c *campaign) summarise() {
	var all score
	for _, group := range slices.Sorted(maps.Keys(c.scores)) {
		s := c.scores[group]
		c.printf("%s: %d of %d\n", group, s.caught, s.changed)
		all = score{all.caught + s.caught, all.changed + s.changed}
	}
	c.printf("--compare caught %d of %d mutations that change behaviour (%.1f%%)\n",
		all.caught, all.changed, 100*float64(all.caught)/float64(max(all.changed, 1)))
	c.printf("not counted: %d in which nothing saw a change, and %d that only --compare saw\n", c.harmless, c.unconfirmed)
}

func (c *campaign) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.out, format, args...) // out is where a failure would be reported
}
