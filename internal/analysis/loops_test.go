package analysis_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

// loopWriter writes a shader with one random loop of three parameters, all of one scalar. %i is a
// counter unless a continue spoils it, %j may be one, and %acc is anything.
type loopWriter struct {
	*rand.Rand
	strings.Builder
	scalar string
	values int
}

func (w *loopWriter) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w *loopWriter) line(format string, args ...any) { fmt.Fprintf(&w.Builder, format+"\n", args...) }

func (w *loopWriter) op(name string, args ...string) string {
	w.values++
	w.line("%%v%d = %s %s %s", w.values, name, w.scalar, strings.Join(args, ", "))
	return fmt.Sprintf("%%v%d", w.values)
}

// literal is mostly small, and sometimes where its scalar wraps or rounds.
func (w *loopWriter) literal() string {
	if w.IntN(5) > 0 {
		return w.pick("0", "1", "1", "2", "3", "7", "20") + map[string]string{"f32": ".0", "u32": "u"}[w.scalar]
	}
	switch w.scalar {
	case "f32":
		return w.pick("0.1", "0.5", "-1.0", "-2.25", "16777214.0", "16777218.0")
	case "i32":
		return w.pick("-1", "-3", "-20", "2147483645", "-2147483646")
	}
	return w.pick("4294967295u", "4294967290u", "2147483648u")
}

func (w *loopWriter) invariant() string {
	return w.pick(w.literal(), w.literal(), w.literal(), "%narrow", "%any")
}

func (w *loopWriter) expression(depth int) string {
	if depth == 0 || w.IntN(3) == 0 {
		return w.pick("%i", "%j", "%acc", w.invariant())
	}
	a, b := w.expression(depth-1), w.expression(depth-1)
	if w.IntN(6) == 0 {
		return w.op("select", w.compare(a, w.invariant()), a, b)
	}
	return w.op(w.pick("add", "add", "sub", "mul", "min", "max"), a, b)
}

func (w *loopWriter) compare(a, b string) string {
	if w.IntN(4) == 0 {
		a, b = b, a
	}
	return w.op(w.pick("ge", "ge", "gt", "lt", "le", "eq", "ne"), a, b)
}

func (w *loopWriter) exit(cond string) {
	if w.IntN(4) == 0 {
		w.line("%%not%d = not bool %s", w.values, cond)
		cond = fmt.Sprintf("%%not%d", w.values)
	}
	w.line(w.pick("if %s {\nbreak %%acc\n}", "if %s {\nyield\n} else {\nbreak %%acc\n}"), cond)
}

func (w *loopWriter) shader() string {
	w.line("hlslir 1\ntarget vs_5_0\n@u = uniform %s\n@table = uniform [64 x f32x4]", w.scalar)
	w.line("@out = output %s semantic(TEXCOORD0)\nentry func @main() {", w.scalar)
	w.line("%%any = load %s @u", w.scalar)
	w.line("%%narrow = min %s %s, %s", w.scalar, w.op("max", "%any", w.literal()), w.literal())
	start, strides := w.invariant(), w.scalar == "u32" && w.IntN(4) == 0
	if strides { // as from a thread's index
		start = w.op("and", "%any", w.pick("1u", "3u"))
	}
	w.line("%%r = loop (%%i = %s, %%j = %s, %%acc = %s) -> %s {", start, w.literal(), w.invariant(), w.scalar)
	for _, param := range []string{"%i", "%j", "%acc"} { // the trace shows no parameters
		w.op("mov", param)
	}
	if strides {
		w.line("if %s {\nbreak %%acc\n}", w.op("ge", "%i", w.pick("20u", "21u", "22u")))
	} else {
		w.exit(w.compare("%i", w.invariant()))
	}
	if w.scalar != "f32" {
		w.line("%%element = load f32x4 @table[%s]", w.op("add", w.pick("%i", "%j"), w.literal()))
	}
	step := w.op(w.pick("add", "add", "add", "sub"), "%i", w.literal())
	if w.IntN(3) == 0 {
		w.exit(w.compare(w.expression(2), w.expression(1)))
	}
	if w.IntN(4) == 0 {
		next, cond := w.pick(step, step, w.expression(1)), w.compare(w.expression(1), w.invariant())
		w.line("if %s {\ncontinue %s, %%j, %%acc\n}", cond, next)
	}
	j := w.op(w.pick("add", "add", "sub", "mul"), "%j", w.pick(w.literal(), w.invariant()))
	w.line("continue %s, %s, %s\n}\nstore @out, %%r\n}", step, j, w.expression(3))
	return w.String()
}

func allows(r analysis.Range, n interp.Number) bool {
	x := n.Float()
	if math.IsNaN(x) {
		return r.MayBeNaN()
	}
	hasItsBits := !n.Scalar.In(ir.Ints) || uint32(n.Bits)&r.Clear == 0
	return r.Lo <= x && x <= r.Hi && (!r.Whole || x == math.Trunc(x)) && hasItsBits
}

// loopClaims holds what the analyses say of one shader, and counts the claims that a run has checked.
type loopClaims struct {
	loop         *ir.Instr
	lazy, solved *analysis.Ranges
	reaches      map[*ir.Instr]int
	checked      map[string]int
	fail         func(format string, args ...any)
	// entered counts the iterations that have begun, and index is the last index into the table.
	entered int
	index   float64
}

func (c *loopClaims) trace(in *ir.Instr, values []interp.Number) {
	if in == c.loop.Blocks[0].First() {
		c.entered++
	}
	if reach, ok := c.reaches[in]; ok && c.index < 64 {
		c.expect("reach", c.index < float64(reach))
	}
	if len(in.Results) != 1 || len(values) != 1 {
		return
	}
	c.index = values[0].Float()
	for _, ranges := range []*analysis.Ranges{c.lazy, c.solved} {
		if r := ranges.Of(in.Result(), 0); !allows(r, values[0]) {
			c.fail("%%%s is %v, outside %+v", in.Results[0].Name, values[0], r)
		}
	}
	if x, ok := analysis.LinearIn(c.loop, in.Result()); ok && x.Exact && in.Op == ir.Mov {
		want := x.Start + x.Step*float64(c.entered-1)
		isRepresented := math.Abs(x.Start) < 1<<24 && want >= 0 && want < 1<<24
		c.expect("linear", !isRepresented || values[0].Float() == want)
	}
}

func (c *loopClaims) expect(claim string, holds bool) {
	c.checked[claim]++
	if !holds {
		c.fail("the claim %q fails in iteration %d", claim, c.entered)
	}
}

// checkLength compares the trip counts with a run, which has been cut short unless it has ended.
func (c *loopClaims) checkLength(ended bool) {
	const most = 100 // fewer than a run that is cut short has taken
	full := c.entered - 1
	agrees := func(count analysis.TripCount) bool {
		return ended && (full == count.Full || (count.Varies && full < count.Full))
	}
	ranges := func() *analysis.Ranges { return c.lazy }
	if count, ok := analysis.CountTrips(c.loop, most, nil, false); ok {
		c.expect("constant count", agrees(count))
	}
	if count, ok := analysis.CountTrips(c.loop, most, ranges, false); ok {
		c.expect("count with ranges", agrees(count))
	}
	if count, ok := analysis.CountTripsFromAnyStart(c.loop, most, ranges); ok {
		c.expect("count from any start", agrees(count))
	}
	exits, continues := analysis.Exits(c.loop), analysis.Continues(c.loop)
	test, _ := analysis.Counted(c.loop)
	if trips, ok := test.Trips(most); ok {
		c.expect("literal test", agrees(analysis.TripCount{Full: trips, Varies: len(exits) > 1}))
	}
	if len(continues) > 1 {
		return
	}
	if bound := analysis.BoundTrips(c.loop, c.lazy, 16, most); bound > 0 && bound < most {
		c.expect("bound", ended && full <= bound)
	}
}

// TestLoopAnalysesAgreeWithRuns runs random loops, and checks each value and each length against
// what the analyses have claimed.
func TestLoopAnalysesAgreeWithRuns(t *testing.T) {
	asDefined := func(_ *analysis.Ranges, _ *ir.Instr, _ int, x analysis.Range) analysis.Range { return x }
	checked := map[string]int{}
	for seed := range uint64(500) {
		w := &loopWriter{Rand: rand.New(rand.NewPCG(5, seed))}
		w.scalar = w.pick("f32", "i32", "u32")
		text := w.shader()
		c := loopClaims{checked: checked}
		c.fail = func(format string, args ...any) {
			t.Fatalf("seed %d: %s\n%s", seed, fmt.Sprintf(format, args...), text)
		}
		m, err := irtext.Parse("loop.ir", []byte(text))
		if err != nil {
			c.fail("%v", err)
		}
		u, f := m.Units[0], m.Units[0].Entry()
		program, err := interp.Load(m, u)
		if err != nil {
			c.fail("%v", err)
		}
		c.loop = f.Body.Last().Prev().Prev()
		c.lazy, c.solved = analysis.NewRanges(nil, u, f), analysis.SolveRanges(nil, u, f, asDefined)
		c.reaches = analysis.Reaches(f, analysis.NewRanges(nil, u, f), analysis.ReachOptions{RunsOn: u.Target.Stage == ir.Vertex})
		for _, given := range []float64{0, 2.5, 19, -4, 4e9} {
			c.entered = 0
			inputs := interp.Inputs{Set: map[string][]float64{"u": {given}}}
			_, err := program.Run(inputs, interp.Options{MaxSteps: 5000, Trace: c.trace})
			c.checkLength(err == nil)
		}
	}
	for _, claim := range []string{"reach", "linear", "constant count", "count with ranges", "count from any start", "literal test", "bound"} {
		if checked[claim] < 5 {
			t.Errorf("the claim %q was checked only %d times", claim, checked[claim])
		}
	}
}
