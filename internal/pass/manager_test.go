package pass

import (
	"context"
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

const testConfig = `version = 1
[pipelines.all]
run = ["once", "stable", "idle", "thaw"]
[pipelines.thaw]
run = ["once"]
unless = "frozen"
[groups.stable]
repeat = ["twice", "idle"]
[groups.bounded]
repeat = ["forever"]
limit = 3
`

// testSets returns passes that write their names to trace.
func testSets(trace *[]string) []Set {
	changes := func(name string, times int) Pass {
		return Pass{Name: name, Levels: OnPaths, Unit: func(c *Context, _ *ir.Unit) {
			*trace = append(*trace, name)
			if times--; times >= 0 {
				c.Did(nil, name)
			}
		}}
	}
	does := func(name string, f func(*Context)) Pass {
		return Pass{Name: name, Levels: OnPaths, Unit: func(c *Context, _ *ir.Unit) { f(c) }}
	}
	says := func(name, word string) Pass { return does(name, func(*Context) { *trace = append(*trace, word) }) }
	return []Set{
		{Name: "opt", Passes: []Pass{
			changes("once", 1), changes("twice", 2), changes("idle", 0), changes("forever", 1000),
			does("freeze", func(c *Context) { c.Unit.Frozen = true }),
			does("refuse", func(c *Context) { c.Errorf(diag.NoCode, ir.Pos{}, "no") }),
			does("crash", func(*Context) { panic("oops") }),
			{Name: "late", Levels: OnOffsets | OnRegisters},
		}},
		{Name: "sm1", Accepts: func(u *ir.Unit) bool { return u.Target.IsSM1() }, Passes: []Pass{says("select", "sm1"), says("old", "old")}},
		{Name: "sm4", Accepts: func(u *ir.Unit) bool { return !u.Target.IsSM1() }, Passes: []Pass{says("select", "sm4")}},
	}
}

func runSteps(ctx context.Context, t *testing.T, pm Manager, steps string) (string, error) {
	t.Helper()
	var trace []string
	var err error
	if pm.Config, err = ParseConfig("p.toml", []byte(testConfig), testSets(&trace)...); err != nil {
		t.Fatal(err)
	}
	u := &ir.Unit{Target: ir.Target{Stage: ir.Pixel, Major: 5}}
	var log diag.Log
	if err = pm.CheckRange(strings.Fields(steps)...); err == nil {
		err = pm.Run(work.New(ctx), u, &log, strings.Fields(steps)...)
	}
	if errors.Is(err, ErrFailed) {
		err = log.Messages[0]
	}
	return strings.Join(trace, " "), err
}

func TestRun(t *testing.T) {
	for _, c := range []struct{ steps, start, stop, want, fails string }{
		{steps: "all", want: "once twice idle twice idle twice once"},
		{steps: "freeze thaw idle", want: "idle"},
		{steps: "bounded", want: "forever forever forever"},
		{steps: "idle idle once idle", want: "idle once idle"},
		{steps: "all", stop: "twice", want: "once twice"},
		{steps: "all", start: "stable", want: "idle once"},
		{steps: "all", start: "twice", stop: "stable", want: "idle twice idle twice idle twice"},
		{steps: "select", want: "sm4"},
		{steps: "old", fails: "belongs to sm1, which does not handle ps_5_0"},
		{steps: "idle refuse once", want: "idle", fails: "no"},
		{steps: "crash once", fails: "internal error in pass crash: oops"},
		{steps: "late", fails: "level offsets or registers, but this unit is at level paths"},
		{steps: "twise", fails: `did you mean "twice"?`},
		{steps: "all", stop: "forever", fails: `does not run "forever"`},
		{steps: "all", start: "thaw", stop: "twice", fails: `does not run "twice" after "thaw"`},
	} {
		got, err := runSteps(t.Context(), t, Manager{StartAfter: c.start, StopAfter: c.stop}, c.steps)
		if got != c.want || (err == nil) != (c.fails == "") || err != nil && !strings.Contains(err.Error(), c.fails) {
			t.Errorf("%+v: ran %q, error %v", c, got, err)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	endless := Pass{Levels: OnPaths, Unit: func(c *Context, _ *ir.Unit) {
		for cancel(); ; {
			c.Did(nil, "spin")
		}
	}}
	if _, err := endless.Apply(ctx, &ir.Unit{}, &diag.Log{}, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("within a pass: %v", err)
	}
	if ran, err := runSteps(ctx, t, Manager{}, "all"); ran != "" || !errors.Is(err, context.Canceled) {
		t.Errorf("between passes: ran %q, error %v", ran, err)
	}
}

func TestConfigErrors(t *testing.T) {
	for text, want := range map[string]string{
		"version = 2": "p.toml(1,1-7): error: version 2 is not supported",
		"[pipelines.a]\nrun = [ # twise\n 'twise']":            `p.toml(3,2-8): error: unknown pass or pipeline "twise"; did you mean "twice"?`,
		"[pipeline.a]\nrun = []":                               `p.toml(1,2-9): error: unknown key "pipeline"; did you mean "pipelines"?`,
		"[groups.a]\r\nrepeat = []\r\nlimt = 2":                `p.toml(3,1-4): error: unknown key "limt"; did you mean "limit"?`,
		"[groups.a]\nrepeat = []\nlimit = 0":                   "p.toml(3,1-5): error: limit must be",
		"[groups.a]":                                           "p.toml(1,9): error: groups.a has no repeat",
		"[pipelines]\na = []":                                  "p.toml(2,1): error: pipelines.a must be a table",
		"[pipelines.a]\nrun = [1]":                             "p.toml(2,1-3): error: run must be a list of names",
		"[pipelines.a]\nunless = 'hot'":                        `p.toml(2,1-6): error: unless must be "frozen"`,
		"[pipelines.idle]":                                     `p.toml(1,12-15): error: "idle" is already the name of a pass`,
		"[pipelines.a]\nrun = ['b']\n[groups.b]\nrepeat=['a']": `p.toml(4,9-11): error: "a" runs itself: a -> b -> a`,
		"[pipelines.a]\nrun = [,":                              "p.toml(2,8): error: unexpected comma",
	} {
		if _, err := ParseConfig("p.toml", []byte(text), testSets(nil)...); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestConfigEncodings(t *testing.T) {
	crlf := strings.ReplaceAll(testConfig, "\n", "\r\n")
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, text := range []string{crlf, "\ufeff" + crlf, little, big} {
		if c, err := ParseConfig("p.toml", []byte(text), testSets(nil)...); err != nil || len(c.Lists) != 4 {
			t.Errorf("%q: %v", text[:8], err)
		}
	}
}

func FuzzParseConfig(f *testing.F) {
	f.Add([]byte(testConfig))
	f.Add([]byte("[[pipelines.a]]\nrun.x = ['''a''']"))
	f.Fuzz(func(t *testing.T, text []byte) {
		_, err := ParseConfig("p.toml", text, testSets(nil)...)
		if _, ok := errors.AsType[*diag.Message](err); err != nil && !ok {
			t.Errorf("not a message: %v", err)
		}
	})
}

func BenchmarkParseConfig(b *testing.B) {
	sets := testSets(nil)
	for b.Loop() {
		if _, err := ParseConfig("p.toml", []byte(testConfig), sets...); err != nil {
			b.Fatal(err)
		}
	}
}
