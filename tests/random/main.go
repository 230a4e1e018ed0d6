// Random compiles generated programs, and checks that each stage computes what the unoptimised IR
// does. See docs/testing.md.
//
//	go run ./tests/random -count 100 -keep failures -reduce
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/gen"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// usualTargets are all profiles but those of level 9_0, which compile as level 9_1 does.
const usualTargets = "vs_1_1,vs_2_0,vs_2_a,vs_2_sw,vs_3_0,vs_3_sw,ps_2_0,ps_2_a,ps_2_b,ps_2_sw,ps_3_0,ps_3_sw," +
	"vs_4_0_level_9_1,vs_4_0_level_9_3,ps_4_0_level_9_1,ps_4_0_level_9_3," +
	"vs_4_0,gs_4_0,ps_4_0,cs_4_0,vs_4_1,gs_4_1,ps_4_1,cs_4_1," +
	"vs_5_0,hs_5_0,ds_5_0,gs_5_0,ps_5_0,cs_5_0,vs_5_1,hs_5_1,ds_5_1,gs_5_1,ps_5_1,cs_5_1," +
	"fx_2_0,fx_4_0,fx_4_1,fx_5_0"

// campaign is a run over a range of seeds. Its trials are numbered by seed, and then by target.
type campaign struct {
	pipeline
	args                    []string
	targets                 []ir.Target
	named                   []trial // if there are any, they are all the trials
	first                   uint64
	count, jobs             int
	keep, peer, compiler    string
	cache                   string
	reduce, refusals, print bool
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, out, progress io.Writer) (status int) {
	debug.SetGCPercent(800) // the live heap is tiny
	c, err := newCampaign(args, progress)
	var s summary
	switch share := os.Getenv(shareVariable); {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
	case share != "":
		return c.serve(share)
	case c.print:
		err = c.printAll(out)
	default:
		s, err = c.run(c.supervise, out, progress)
	}
	if err != nil {
		_, _ = fmt.Fprintln(progress, "random:", err) // there is nowhere else to say it
		return 2
	}
	return min(s.counts[failed]+s.counts[extraWarning]+s.counts[otherInterface], 1)
}

func newCampaign(args []string, usage io.Writer) (*campaign, error) {
	c := &campaign{args: args}
	flags := flag.NewFlagSet("random", flag.ContinueOnError)
	flags.SetOutput(usage)
	targets := flags.String("targets", usualTargets, "the `profiles` to generate for")
	only := flags.String("only", "", "the `names` of the programs to run, such as ps_3_0-1234, in place of a range of seeds")
	flags.Uint64Var(&c.first, "seed", 0, "the first seed")
	flags.IntVar(&c.count, "count", 100, "the number of programs for each profile")
	flags.IntVar(&c.jobs, "jobs", runtime.NumCPU(), "the number of processes")
	flags.StringVar(&c.keep, "keep", "", "a `folder` for failing programs, and for both compilers' bytecode")
	flags.BoolVar(&c.reduce, "reduce", false, "shrink each failing program before keeping it")
	flags.BoolVar(&c.refusals, "refusals", false, "also print, shrink and keep the programs that are refused")
	flags.BoolVar(&c.checkEach, "check-each", false, "also verify and run the IR after every pass, which is ten times as slow")
	flags.BoolVar(&c.print, "print", false, "only print the programs")
	flags.StringVar(&c.peer, "peer", "", "Microsoft's 32-bit d3dcompiler `DLL`, to compare with too")
	flags.StringVar(&c.cache, "cache", "", "a `folder` that keeps fxc's answers from run to run")
	flags.StringVar(&c.compiler, "compiler", "", "another build of `hlsl-fxc`, to test in place of our stages")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	switch {
	case flags.NArg() > 0:
		return nil, fmt.Errorf("%q is no flag", flags.Arg(0))
	case c.jobs < 1 || c.count < 1:
		return nil, errors.New("-jobs and -count must be at least 1")
	case c.peer != "" && c.compiler != "":
		return nil, errors.New("-peer and -compiler exclude each other")
	}
	for name := range strings.SplitSeq(*targets, ",") {
		t, err := targetNamed(name)
		if err != nil {
			return nil, err
		}
		c.targets = append(c.targets, t)
	}
	for name := range strings.FieldsFuncSeq(*only, func(r rune) bool { return r == ',' }) {
		profile, digits, _ := strings.Cut(name, "-")
		seed, err := strconv.ParseUint(digits, 10, 64)
		if err != nil {
			return nil, fmt.Errorf("%q is not a profile, a hyphen and a seed", name)
		}
		t, err := targetNamed(profile)
		if err != nil {
			return nil, err
		}
		c.named = append(c.named, newTrial(seed, t, c.peer != ""))
	}
	var err error
	c.config, err = driver.ParseConfig("passes.toml", hlslpipe.DefaultPasses())
	return c, err
}

func targetNamed(name string) (ir.Target, error) {
	t, message := target.Lookup(name)
	if message != nil || !gen.Supports(t) {
		return t, fmt.Errorf("programs cannot be generated for %q", name)
	}
	return t, nil
}

func (c *campaign) total() int { return cmp.Or(len(c.named), c.count*len(c.targets)) }

func (c *campaign) trial(n int) trial {
	if c.named != nil {
		return c.named[n]
	}
	return newTrial(c.first+uint64(n/len(c.targets)), c.targets[n%len(c.targets)], c.peer != "")
}

func (c *campaign) printAll(out io.Writer) error {
	for n := range c.total() {
		t := c.trial(n)
		if _, err := fmt.Fprintf(out, "%s// FLAGS: %s\n", t.source, t.arguments()); err != nil {
			return err
		}
	}
	return nil
}

// run gives each job a share of the trials, and prints their reports and a summary.
func (c *campaign) run(job func(first int, send func(outcome) error) error, out, progress io.Writer) (summary, error) {
	const progressEvery = 30 * time.Second
	if c.keep != "" {
		if err := os.MkdirAll(c.keep, 0o755); err != nil {
			return summary{}, err
		}
	}
	var s summary
	var lock sync.Mutex
	start, shown := time.Now(), time.Now()
	send := func(o outcome) (err error) {
		lock.Lock()
		defer lock.Unlock()
		s.add(o)
		if o.Report != "" {
			_, err = fmt.Fprintln(out, o.Report)
		}
		if err == nil && time.Since(shown) >= progressEvery {
			shown = time.Now()
			_, err = fmt.Fprintf(progress, "%d of %d programs in %v, %d failed\n",
				s.done, c.total(), time.Since(start).Round(time.Second), s.counts[failed])
		}
		return err
	}
	var group sync.WaitGroup
	errs := make([]error, c.jobs)
	for i := range errs {
		group.Go(func() { errs[i] = job(i*batchSize, send) })
	}
	group.Wait()
	_, err := io.WriteString(out, s.String())
	return s, errors.Join(append(errs, err)...)
}
