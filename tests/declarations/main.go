// Declarations generates shaders that are mostly declarations, and checks that we give each fxc's
// verdict and interface. See docs/comparing.md.
//
//	go run ./tests/declarations -peer d3dcompiler_47.dll -count 100 -keep findings
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/tests/internal/cases"
	"github.com/hlslpipe/hlslpipe/tests/internal/peer"
)

const usualTargets = "vs_1_1,vs_2_0,ps_2_0,ps_2_b,vs_3_0,ps_3_0," +
	"vs_4_0_level_9_1,ps_4_0_level_9_1,vs_4_0_level_9_3,ps_4_0_level_9_3,vs_4_0,gs_4_0,ps_4_0,cs_4_0,ps_4_1,cs_4_1," +
	"vs_5_0,hs_5_0,ds_5_0,gs_5_0,ps_5_0,cs_5_0,vs_5_1,hs_5_1,ds_5_1,gs_5_1,ps_5_1,cs_5_1,fx_2_0,fx_4_0,fx_4_1,fx_5_0"

// verdict is how the two compilers compare on a source. Each is also the words of the summary.
type verdict string

const (
	same             verdict = "same interface"
	bothRefuse       verdict = "both refuse"
	peerGivesUp      verdict = "fxc crashes or hangs"
	peerMisreads     verdict = "fxc's shader misreads its effect's buffer"
	peerHasNoOffset  verdict = "fxc has no offset for a struct without numbers"
	peerRefusesValid verdict = "fxc refuses by a fault of its own"
	peerFails        verdict = "fxc has an internal error"
	peerMiscounts    verdict = "fxc miscounts overlapping constants"
	otherInterface   verdict = "other interface"
	extraWarning     verdict = "only we warn"
	onlyWeRefuse     verdict = "only we refuse"
	onlyFxcRefuses   verdict = "only fxc refuses"
	crashed          verdict = "we crash"
)

var (
	harmless = []verdict{same, bothRefuse, peerGivesUp, peerFails, peerRefusesValid, peerMisreads, peerHasNoOffset, peerMiscounts}
	findings = []verdict{otherInterface, extraWarning, onlyWeRefuse, onlyFxcRefuses, crashed}
)

type campaign struct {
	peer    *peer.Compiler
	samples []sample
	jobs    int
	keep    string
	reduce  bool
}

// sample is a generated source. Its name is that of its profile and its seed, as in ps_5_0-17.
type sample struct {
	target ir.Target
	seed   uint64
}

func (s sample) String() string { return fmt.Sprintf("%v-%d", s.target, s.seed) }

func parseSample(name string) (sample, error) {
	profile, number, _ := strings.Cut(name, "-")
	t, message := target.Lookup(profile)
	seed, err := strconv.ParseUint(number, 10, 64)
	if message != nil || t.Stage > ir.Effect || err != nil {
		return sample{}, fmt.Errorf("no source can be generated for %q", name)
	}
	return sample{t, seed}, nil
}

func main() {
	found, err := run(os.Args[1:], os.Stdout)
	cases.Exit("declarations", found, err)
}

func run(args []string, out io.Writer) (found bool, err error) {
	var c campaign
	flags := flag.NewFlagSet("declarations", flag.ContinueOnError)
	dll := flags.String("peer", "", "Microsoft's 32-bit d3dcompiler `DLL`")
	targets := flags.String("targets", usualTargets, "the `profiles` to generate for")
	first := flags.Uint64("seed", 0, "the first seed")
	count := flags.Uint64("count", 100, "the number of shaders for each profile")
	flags.IntVar(&c.jobs, "jobs", runtime.NumCPU(), "how many shaders to check at a time")
	flags.StringVar(&c.keep, "keep", "", "a `folder` for the shaders on which the compilers differ")
	flags.BoolVar(&c.reduce, "reduce", false, "drop the lines of each that do not matter")
	if err := flags.Parse(args); err != nil {
		return false, err
	}
	names := flags.Args()
	for n := uint64(0); n < *count && flags.NArg() == 0; n++ {
		for profile := range strings.SplitSeq(*targets, ",") {
			names = append(names, fmt.Sprintf("%s-%d", profile, *first+n))
		}
	}
	for _, name := range names {
		s, err := parseSample(name)
		if err != nil {
			return false, err
		}
		c.samples = append(c.samples, s)
	}
	if c.peer, err = peer.Open(*dll); err != nil {
		return false, fmt.Errorf("-peer must name the DLL: %w", err)
	}
	defer func() { err = errors.Join(err, c.peer.Close()) }()
	return c.run(out)
}

func (c *campaign) run(out io.Writer) (found bool, err error) {
	var lock sync.Mutex
	totals := map[verdict]int{}
	err = cases.InParallel(c.jobs, len(c.samples), func(n int) error {
		v, report, err := c.check(c.samples[n])
		lock.Lock()
		defer lock.Unlock()
		totals[v]++
		if report != "" && err == nil {
			found = true
			_, err = fmt.Fprintln(out, report)
		}
		return err
	})
	if err != nil {
		return found, err
	}
	var counts []string
	for _, v := range slices.Concat(harmless, findings) {
		counts = append(counts, fmt.Sprintf("%s: %d", v, totals[v]))
	}
	_, err = fmt.Fprintln(out, strings.Join(counts, ", "))
	return found, err
}

// check returns a line to print for a finding, and an error only if the run cannot go on.
func (c *campaign) check(s sample) (v verdict, report string, err error) {
	source := program(s.seed, s.target)
	v, why := c.compare(source, s)
	if v == "" {
		return v, "", why
	}
	if slices.Contains(harmless, v) {
		return v, "", nil
	}
	if c.reduce {
		kind := kindOf(why)
		source = dropLines(source, func(shorter string) bool {
			if strings.Contains(shorter, "{\n}") { // an empty struct raises other questions
				return false
			}
			now, reason := c.compare(shorter, s)
			return now == v && kindOf(reason) == kind
		})
		_, why = c.compare(source, s)
	}
	name := s.String()
	reason, _, _ := strings.Cut(why.Error(), "\n")
	if c.keep != "" {
		text := fmt.Sprintf("// FLAGS: %s\n// %s: %s\n%s", s.flags(), v, reason, source)
		err = errors.Join(os.MkdirAll(c.keep, 0o755), os.WriteFile(filepath.Join(c.keep, name+".hlsl"), []byte(text), 0o644))
	}
	return v, fmt.Sprintf("%s %s: %s", name, v, reason), err
}

// particulars matches the names, numbers and values in a reason.
var particulars = regexp.MustCompile(`\[.*?\]|\(.*?\)| is .*|'.*|\n.*`)

// kindOf returns what must stay of a reason while its source is reduced.
func kindOf(reason error) string { return particulars.ReplaceAllString(reason.Error(), "") }

// dropLines removes lines for as long as a test holds, the last first, as uses follow their declarations.
func dropLines(source string, holds func(string) bool) string {
	lines := slices.Collect(strings.Lines(source))
	for _, size := range []int{1, 2, 3, 4, 1, 2, 3, 1} { // a struct of one field takes three
		for at := len(lines) - size; at >= 0; at = min(at-1, len(lines)-size) {
			shorter := slices.Concat(lines[:at], lines[at+size:])
			if holds(strings.Join(shorter, "")) {
				lines = shorter
			}
		}
	}
	return strings.Join(lines, "")
}

// variant is a flag that bears on the interface.
type variant struct {
	flags   string
	options ir.Options
}

var variants = [...]variant{
	3: {"-Zpr", ir.Options{RowMajor: true}},
	4: {"-Od", ir.Options{Optimize: ir.Od}},
	5: {"-Gec", ir.Options{Compatible: true}},
	6: {"-O3 -Gis", ir.Options{Optimize: ir.O3, IEEEStrict: true}},
}

func (s sample) variant() variant {
	v := variants[s.seed%uint64(len(variants))]
	if v.options.Compatible && s.target.HasRanges() { // fxc refuses the flag there, and we do not
		return variant{}
	}
	return v
}

func (s sample) flags() string {
	flags := fmt.Sprintf("-T %v %s", s.target, s.variant().flags)
	if s.target.HasRanges() {
		flags += " -enable_unbounded_descriptor_tables"
	}
	return flags
}

func request(source string, s sample) front.Request {
	input := front.Input{Name: "declarations.hlsl", Source: []byte(source)}
	options := s.variant().options
	options.UnboundedTables = s.target.HasRanges()
	return front.Request{Input: input, Target: s.target, Options: options}
}

// compare returns no verdict if fxc cannot be run.
func (c *campaign) compare(source string, s sample) (v verdict, why error) {
	ctx, req := context.Background(), request(source, s)
	var warnings []*diag.Message
	ours, ourError := cases.Builder{Warned: func(m *diag.Message) { warnings = append(warnings, m) }}.Build(ctx, req)
	if ourError != nil && !errors.As(ourError, new(cases.Refusal)) {
		return crashed, ourError
	}
	theirs, theirWarnings, theirError := c.peer.CompileWithWarnings(ctx, req)
	switch {
	case errors.Is(theirError, peer.ErrRefused) && ourError != nil:
		return bothRefuse, nil
	case errors.Is(theirError, peer.ErrRefused) && isInternalError(theirError.Error()):
		return peerFails, nil
	case errors.Is(theirError, peer.ErrRefused) && isFaultyRefusal(req, theirError.Error()):
		return peerRefusesValid, nil
	case errors.Is(theirError, peer.ErrRefused):
		return onlyFxcRefuses, theirError
	case peer.GivesUp(theirError):
		return peerGivesUp, theirError
	case theirError != nil:
		return "", theirError
	case ourError != nil:
		return onlyWeRefuse, ourError
	}
	theirModule, theirError := driver.Disassemble("fxc's bytecode", theirs)
	ourModule, ourError := driver.Disassemble("our bytecode", ours)
	if err := errors.Join(theirError, ourError); err != nil {
		return crashed, err
	}
	if dropMisreaders(ourModule) {
		return otherInterface, errors.New("a shader of ours has other offsets than its effect")
	}
	v = same
	if dropMisreaders(theirModule) {
		v = peerMisreads
	}
	if dropOverlapping(theirModule, ourModule) {
		v = peerMiscounts
	}
	if peer.CompareInterfaces(theirModule, ourModule) != nil {
		v = peerHasNoOffset // if that is all
		forgetEmptyOffsets(theirModule)
		forgetEmptyOffsets(ourModule)
		if err := peer.CompareInterfaces(theirModule, ourModule); err != nil {
			return otherInterface, err
		}
	}
	for _, m := range warnings {
		if !theirWarnings.Has(m.Code) {
			return extraWarning, m
		}
	}
	return v, nil
}
