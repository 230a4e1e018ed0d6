// Agree checks real shaders. Each stage, and fxc's bytecode, must compute what the unoptimised IR
// does, and the two bytecodes must have one interface. See docs/comparing.md.
//
//	go run ./tests/agree [-peer DLL] CASES.tsv [REGEX]
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

func main() {
	debug.SetGCPercent(400)
	totals, err := run(os.Args[1:], os.Stdout)
	cases.Exit("agree", totals[failed]+totals[differs] > 0, err)
}

func run(args []string, out io.Writer) (totals map[verdict]int, err error) {
	var c checker
	flags := flag.NewFlagSet("agree", flag.ContinueOnError)
	dll := flags.String("peer", "", "a 32-bit d3dcompiler `DLL`, which compiles the cases that have no reference")
	cache := flags.String("cache", "", "a `folder` that keeps the peer's bytecode from run to run")
	timeout := flags.Duration("timeout", 5*time.Minute, "how long the peer may take for a case")
	jobs := flags.Int("jobs", runtime.GOMAXPROCS(0), "how many cases to check at a time")
	flags.BoolVar(&c.checkEach, "check-each", true, "verify and run the IR after every pass, which is ten times as slow")
	flags.IntVar(&c.how.Seeds, "seeds", 0, "how many sets of inputs to try (default: as hlsl-run --compare)")
	flags.StringVar(&c.keep, "keep", "", "a `folder` for the source and both bytecodes of each case that does not agree")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	list, err := cases.Read(flags.Args())
	if err != nil {
		return nil, err
	}
	if *dll != "" {
		if c.peer, err = peer.Open(*dll); err != nil {
			return nil, err
		}
		defer func() { err = errors.Join(err, c.peer.Close()) }()
		c.peer.Cache, c.peer.Timeout = *cache, *timeout
	}
	var mu sync.Mutex
	totals = map[verdict]int{}
	err = cases.InParallel(*jobs, len(list), func(i int) error {
		result, err := c.check(list[i])
		if err != nil {
			return err
		}
		mu.Lock()
		defer mu.Unlock()
		totals[result.verdict]++
		if result.verdict != agreed {
			_, err = fmt.Fprintln(out, result.verdict, list[i].Name, strings.ReplaceAll(result.why.Error(), "\n", "; "))
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var counts []string
	for _, v := range verdicts {
		counts = append(counts, fmt.Sprint(totals[v], " ", v))
	}
	_, err = fmt.Fprintln(out, strings.Join(counts, ", "))
	return totals, err
}
