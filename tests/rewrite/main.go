// Rewrite changes real shaders in ways that keep their meaning, and checks that the bytecode of
// each computes what the original's unoptimised IR does. See docs/comparing.md.
//
//	go run ./tests/rewrite -count 20000 -keep failures CASES.tsv [REGEX]
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

// campaign is a run over a range of seeds. A round tries one seed on each shader.
type campaign struct {
	checker
	firstSeed   uint64
	count, jobs int
	budget      time.Duration
	out         io.Writer

	mu     sync.Mutex
	totals map[verdict]int
	// reasons counts the trials that were not compared, by verdict and reason.
	reasons map[string]int
}

func main() {
	debug.SetGCPercent(400)
	c := &campaign{out: os.Stdout}
	err := c.main(os.Args[1:])
	cases.Exit("rewrite", c.totals[failed] > 0, err)
}

func (c *campaign) main(args []string) (err error) {
	flags := flag.NewFlagSet("rewrite", flag.ContinueOnError)
	flags.Uint64Var(&c.firstSeed, "seed", 0, "the seed of the first round")
	flags.IntVar(&c.count, "count", 1000, "how many rewritten shaders to compare")
	flags.IntVar(&c.jobs, "jobs", runtime.GOMAXPROCS(0), "how many to check at a time")
	flags.DurationVar(&c.budget, "budget", 100*time.Millisecond, "a shader that takes longer than this skips rounds")
	flags.StringVar(&c.keep, "keep", "", "a `folder` for the rewritten sources that fail")
	dll := flags.String("peer", "", "a 32-bit d3dcompiler `DLL`, which compiles each rewritten source too")
	if err := flags.Parse(args); err != nil {
		return err
	}
	list, err := cases.Read(flags.Args())
	if err != nil {
		return err
	}
	if *dll != "" {
		if c.peer, err = peer.Open(*dll); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, c.peer.Close()) }()
	}
	return c.run(list)
}

func (c *campaign) run(list []cases.Case) error {
	c.totals, c.reasons = map[verdict]int{}, map[string]int{}
	var shaders []*shader
	for _, original := range list {
		shaders = append(shaders, &shader{Case: original})
	}
	for round := 0; !c.isDone() && len(shaders) > 0; round++ {
		allowance := c.budget * time.Duration(round)
		err := cases.InParallel(c.jobs, len(shaders), func(i int) error {
			if shaders[i].spent > allowance || c.isDone() {
				return nil
			}
			return c.try(shaders[i], c.firstSeed+uint64(round))
		})
		if err != nil {
			return err
		}
		shaders = slices.DeleteFunc(shaders, (*shader).isUseless)
	}
	return c.summarise(len(shaders), len(list))
}

func (c *campaign) isDone() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.totals[agreed]+c.totals[failed]+c.totals[peerDiffers] >= c.count
}

func (c *campaign) try(s *shader, seed uint64) error {
	start := time.Now()
	r, err := c.check(s, seed)
	if err != nil {
		return err
	}
	s.spent += time.Since(start)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.totals[r.verdict]++
	if r.reason != "" {
		c.reasons[fmt.Sprintf("%s: %s", r.verdict, r.reason)]++
	}
	if r.isNotable() {
		_, err = fmt.Fprintf(c.out, "%s %s@%d %s\n", r.verdict, s.Name, seed, strings.ReplaceAll(r.why.Error(), "\n", "; "))
	}
	return err
}

func (c *campaign) summarise(used, listed int) error {
	var text strings.Builder
	for _, reason := range slices.Sorted(maps.Keys(c.reasons)) {
		fmt.Fprintf(&text, "%6d %s\n", c.reasons[reason], reason)
	}
	for _, v := range verdicts {
		fmt.Fprintf(&text, "%d %s, ", c.totals[v], v)
	}
	_, err := fmt.Fprintf(c.out, "%sfrom %d of %d shaders\n", &text, used, listed)
	return err
}
