// Census compiles sources with fxc and with us, with and without -Od, and lists the forms of
// shader model 4 and 5 bytecode that only we write. See docs/testing.md.
//
//	go run ./tests/census -peer d3dcompiler_47.dll -count 100 [CASES.tsv ...]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/format/dxbc"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

func main() {
	debug.SetGCPercent(400)
	found, err := run(os.Args[1:], os.Stdout)
	cases.Exit("census", found, err)
}

// tally is one compiler's side of the census.
type tally struct {
	shaders int
	// examples has the smallest shader with each form.
	examples map[form]example
}

type example struct {
	name string
	size int
}

type census struct {
	peer *peer.Compiler

	lock         sync.Mutex
	theirs, ours tally
	// faults are our failures, and fxc's shaders that our validator refuses.
	faults []string
}

func newCensus() *census {
	return &census{theirs: tally{examples: map[form]example{}}, ours: tally{examples: map[form]example{}}}
}

func run(args []string, out io.Writer) (found bool, err error) {
	c := newCensus()
	flags := flag.NewFlagSet("census", flag.ContinueOnError)
	dll := flags.String("peer", "", "Microsoft's 32-bit d3dcompiler `DLL`")
	cache := flags.String("cache", "", "a `folder` that keeps the peer's bytecode from run to run")
	record := flags.String("forms", "", "a `file` of fxc's forms from earlier runs, to which the peer's are added")
	probes := flags.String("probes", ".", "a `pattern` for the names of the built-in probes to compile")
	seed := flags.Uint64("seed", 0, "the first seed")
	count := flags.Int("count", 0, "the number of generated programs for each profile")
	alsoOd := flags.Bool("Od", true, "also compile each source under -Od")
	jobs := flags.Int("jobs", runtime.NumCPU(), "how many sources to compile at a time")
	if err := flags.Parse(args); err != nil {
		return false, err
	}
	sources, err := gather(*probes, *seed, *count, flags.Args())
	if err != nil {
		return false, err
	}
	if *alsoOd {
		sources = withOd(sources)
	}
	if *dll != "" {
		if c.peer, err = peer.Open(*dll); err != nil {
			return false, err
		}
		defer func() { err = errors.Join(err, c.peer.Close()) }()
		c.peer.Cache = *cache
	}
	if err := cases.InParallel(*jobs, len(sources), func(i int) error { return c.take(sources[i]) }); err != nil {
		return false, err
	}
	if *record != "" {
		if err := c.theirs.merge(*record, c.peer != nil); err != nil {
			return false, err
		}
	}
	return c.report(out)
}

// take adds both compilers' bytecode for a source. What either refuses counts for the other alone.
func (c *census) take(s source) error {
	ctx := context.Background()
	theirs := s.reference
	if theirs == nil && c.peer != nil {
		var err error
		if theirs, err = c.peer.Compile(ctx, s.request); err != nil && !peer.GivesUp(err) {
			return err
		} else if err != nil && s.isProbe {
			c.fault("%s: %v", s.name, err)
		}
	}
	for _, u := range c.shadersOf(s.name, theirs) {
		c.add(&c.theirs, s.name, u)
		if err := dxbc.Validate(u); err != nil {
			c.fault("%s: our validator refuses fxc's code: %v", s.name, err)
		}
	}
	ours, err := cases.Builder{}.Build(ctx, s.request)
	if err != nil && (s.isProbe || !errors.As(err, new(cases.Refusal))) {
		c.fault("%s: %v", s.name, err)
	}
	for _, u := range c.shadersOf(s.name, ours) {
		c.add(&c.ours, s.name, u)
	}
	return nil
}

// shadersOf returns the shaders of models 4 and 5 in some bytecode, which may be an effect.
func (c *census) shadersOf(name string, code []byte) []*ir.Unit {
	if code == nil {
		return nil
	}
	m, err := driver.Disassemble(name, code)
	if err != nil {
		c.fault("%v", err)
		return nil
	}
	return slices.DeleteFunc(m.Units, func(u *ir.Unit) bool { return u.Target.Stage > ir.Compute || sm4info.Of(u) == nil })
}

func (c *census) fault(format string, args ...any) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.faults = append(c.faults, fmt.Sprintf(format, args...))
}

func (c *census) add(t *tally, name string, u *ir.Unit) {
	forms, size := formsOf(u), u.Entry().NumInstrs()
	c.lock.Lock()
	defer c.lock.Unlock()
	t.shaders++
	for f := range forms {
		if old, ok := t.examples[f]; !ok || size < old.size {
			t.examples[f] = example{name, size}
		}
	}
}

// has reports whether a form was seen in its model. A driver for 4.1 or 5.1 also takes 4.0 or 5.0.
func (t *tally) has(f form) bool {
	_, inModel := t.examples[f]
	_, inFirst := t.examples[form{f.model - f.model%10, f.text}]
	return inModel || inFirst
}

// merge adds the forms of a file, if there is one, and may then write them all to it.
func (t *tally) merge(file string, write bool) error {
	text, err := os.ReadFile(file)
	if err != nil && (!write || !errors.Is(err, os.ErrNotExist)) {
		return err
	}
	for line := range strings.Lines(string(text)) {
		var model int
		if _, err := fmt.Sscan(line, &model); err != nil {
			return fmt.Errorf("%s: %q does not start with a shader model", file, line)
		}
		_, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		t.examples[form{model, rest}] = example{}
	}
	if !write {
		return nil
	}
	var lines []string
	for f := range t.examples {
		lines = append(lines, fmt.Sprintf("%d %s\n", f.model, f.text))
	}
	slices.Sort(lines)
	return os.WriteFile(file, []byte(strings.Join(lines, "")), 0o644)
}

func (c *census) report(out io.Writer) (found bool, err error) {
	var alone []string
	for f, e := range c.ours.examples {
		if !c.theirs.has(f) {
			alone = append(alone, fmt.Sprintf("%d %s\t%s", f.model, f.text, e.name))
		}
	}
	slices.Sort(alone)
	slices.Sort(c.faults)
	summary := fmt.Sprintf("fxc: %d shaders, %d forms; ours: %d shaders, %d forms; ours alone: %d\n",
		c.theirs.shaders, len(c.theirs.examples), c.ours.shaders, len(c.ours.examples), len(alone))
	_, err = io.WriteString(out, strings.Join(slices.Concat(c.faults, alone, []string{summary}), "\n"))
	return len(alone)+len(c.faults) > 0, err
}
