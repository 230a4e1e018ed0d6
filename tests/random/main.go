// Random compiles generated programs, and checks that each stage computes what the unoptimised IR
// does. See docs/debugging.md.
//
//	go run ./tests/random -count 5000 -keep failures -reduce
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/gen"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

const usualTargets = "ps_2_0,vs_2_0,ps_3_0,vs_3_0,ps_4_0_level_9_3,ps_4_0,vs_4_0,gs_4_0,ps_5_0,hs_5_0,ds_5_0,cs_5_0,ps_5_1"

// campaign is a run over a range of seeds.
type campaign struct {
	checker
	targets       []ir.Target
	first, count  uint64
	keep          string
	reduce, print bool
	out           io.Writer

	passed, failed, tooLarge, peerRefused, peerWrong int
}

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
		fmt.Fprintln(os.Stderr, "random:", err)
		os.Exit(2)
	}
	if c.failed > 0 {
		os.Exit(1)
	}
}

func newCampaign(args []string, out io.Writer) (*campaign, error) {
	c := &campaign{out: out}
	flags := flag.NewFlagSet("random", flag.ContinueOnError)
	targets := flags.String("targets", usualTargets, "the `profiles` to generate for")
	flags.Uint64Var(&c.first, "seed", 0, "the first seed")
	flags.Uint64Var(&c.count, "count", 100, "the number of programs for each profile")
	flags.StringVar(&c.keep, "keep", "", "a `folder` for failing programs, and with -peer for both compilers' bytecode")
	flags.BoolVar(&c.reduce, "reduce", false, "shrink each failing program before keeping it")
	flags.BoolVar(&c.checkEach, "check-each", false, "also verify and run the IR after every pass, which is ten times as slow")
	flags.BoolVar(&c.print, "print", false, "only print the programs")
	flags.StringVar(&c.peer, "peer", "", "a `compiler` with fxc's flags, to compare with too")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	for name := range strings.SplitSeq(*targets, ",") {
		t, message := target.Lookup(name)
		if message != nil || !gen.Supports(t) {
			return nil, fmt.Errorf("programs cannot be generated for %q", name)
		}
		c.targets = append(c.targets, t)
	}
	var err error
	c.config, err = driver.ParseConfig("passes.toml", hlslpipe.DefaultPasses())
	return c, err
}

func (c *campaign) run() error {
	for seed := c.first; seed < c.first+c.count; seed++ {
		for _, t := range c.targets {
			if err := c.runOne(seed, t); err != nil {
				return err
			}
		}
	}
	if c.print {
		return nil
	}
	summary := fmt.Sprintf("%d passed, %d failed, %d too large for their profile", c.passed, c.failed, c.tooLarge)
	if c.peer != "" {
		summary += fmt.Sprintf(", %d refused by the peer, %d that the peer gets right only under -Od", c.peerRefused, c.peerWrong)
	}
	_, err := fmt.Fprintf(c.out, "%s\n%d lanes agreed, %d differed within rounding, %d runs were undefined\n",
		summary, c.tally.Agreed, c.tally.Excused, c.tally.Skipped)
	return err
}

func (c *campaign) runOne(seed uint64, target ir.Target) error {
	t := trial{source: gen.Program(seed, target), target: target}
	if c.print {
		_, err := io.WriteString(c.out, t.source)
		return err
	}
	t.vary(seed)
	name, check := fmt.Sprintf("%v-%d", target, seed), c.check
	ours, failed := check(t)
	if failed == nil && c.peer != "" {
		var theirs []byte
		check = c.checkPeer
		if theirs, failed = check(t); theirs != nil {
			if err := errors.Join(c.save(name+".ours", ours), c.save(name+".peer", theirs)); err != nil {
				return err
			}
		}
	}
	switch {
	case failed == nil:
		c.passed++
	case failed.exceedsProfile():
		c.tooLarge++
	case errors.Is(failed.err, errPeerRefuses):
		c.peerRefused++
	case errors.Is(failed.err, errPeerOptimiser):
		c.peerWrong++
		return c.report(name, t, failed, check)
	default:
		c.failed++
		return c.report(name, t, failed, check)
	}
	return nil
}

func (c *campaign) report(name string, t trial, failed *failure, check func(trial) ([]byte, *failure)) error {
	if c.reduce && failed.stage != "parse" { // any broken program would fail there
		tally := c.tally
		t.source = gen.Reduce(t.source, func(source string) bool {
			smaller := t
			smaller.source = source
			_, f := check(smaller)
			if f == nil || f.kind() != failed.kind() {
				return false
			}
			failed = f
			return true
		})
		c.tally = tally
	}
	summary := strings.TrimSpace(fmt.Sprintf("-T %v %s", t.target, t.flag)) + ": " + strings.ReplaceAll(failed.Error(), "\n", "; ")
	if blamed := c.blame(t); blamed != "" {
		summary += "; " + strings.TrimPrefix(blamed, failed.err.Error()+"; ")
	}
	_, err := fmt.Fprintln(c.out, name, summary)
	return errors.Join(err, c.save(name+".hlsl", []byte(t.source+"// "+summary+"\n")))
}

func (c *campaign) save(name string, data []byte) error {
	if c.keep == "" {
		return nil
	}
	if err := os.MkdirAll(c.keep, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(c.keep, name), data, 0o644)
}
