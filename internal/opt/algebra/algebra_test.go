package algebra

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/irtext"
)

var (
	scalars = []ir.Scalar{ir.F32, ir.F64, ir.I32, ir.U32, ir.Bool}
	// tameFloats have so few digits that an inexact rule stays close, even under a floor or a comparison.
	tameFloats = []float64{0, 1, -1, 2, -2, 0.5, -0.5, 0.25, 3, -3, 4, 1.5, -2.75, 0.75, 8}
	wildFloats = append([]float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), 0.1, -1e30, 3e9, 1e-30}, tameFloats...)
	someInts   = []float64{0, 1, -1, 2, 3, 4, 7, 8, 16, 31, 32, 255, -5, 0xff00, math.MaxInt32, math.MinInt32, 0x12345679}
)

// sample is a random program around one expression.
type sample struct {
	*rand.Rand
	unit  *ir.Unit
	b     *ir.Builder
	lanes int
	bound [numVariables]ir.Operand
	// literals are the floats to pick from.
	literals []float64
}

func pick[T any](r *rand.Rand, list []T) T { return list[r.IntN(len(list))] }

func newSample(r *rand.Rand, profile string, lanes int) *sample {
	target, _ := ir.ParseTarget(profile)
	f := ir.NewFunc("main", ir.Entry)
	return &sample{Rand: r, unit: &ir.Unit{Target: target, Funcs: []*ir.Func{f}, UnitAttrs: ir.UnitAttrs{Frozen: true}}, b: ir.AtEnd(f.Body, ir.Pos{}), lanes: lanes, literals: tameFloats}
}

func (x *sample) scalarIn(set ir.ScalarSet) ir.Scalar {
	for {
		if s := pick(x.Rand, scalars); s.In(set) {
			return s
		}
	}
}

func (x *sample) literal(s ir.Scalar) ir.Operand {
	bits := make([]uint64, x.lanes)
	for i := range bits {
		if bits[i] = ir.Encode(s, pick(x.Rand, x.literals)); s.In(ir.Ints) {
			bits[i] = uint64(uint32(int64(pick(x.Rand, someInts))))
		}
	}
	return ir.Literal(s, bits...)
}

func (x *sample) swizzle() (s ir.Swizzle) {
	for range x.lanes {
		s = s.Append(x.IntN(x.lanes))
	}
	return s
}

// leaf returns a uniform, often under an op that tells something of its range.
func (x *sample) leaf(s ir.Scalar) ir.Operand {
	v := &ir.Var{Name: fmt.Sprint("u", len(x.unit.Vars)), Storage: ir.Uniform, Type: ir.TypeOf(s.X(x.lanes))}
	x.unit.Vars = append(x.unit.Vars, v)
	o := x.b.Load(v.Path()).Pick(x.swizzle())
	shapes := []ir.Op{ir.And, ir.And, ir.Shr, ir.Shl, ir.Min, ir.Max, ir.Rem}
	if s == ir.F64 {
		shapes = []ir.Op{ir.Abs, ir.Sat, ir.Min, ir.Max, ir.Neg, ir.Add}
	}
	if s == ir.F32 {
		shapes = []ir.Op{ir.Abs, ir.Sat, ir.Floor, ir.Min, ir.Max, ir.Max, ir.Neg, ir.Add}
	}
	for n := x.IntN(3); n > 0 && s != ir.Bool; n-- {
		if code := pick(x.Rand, shapes); code.Info().Args == 1 {
			o = x.b.Op(code, o)
		} else {
			o = x.b.Op(code, o, x.literal(s))
		}
	}
	return o
}

// instance builds something of scalar s that the pattern matches. It is absent if the types disagree.
func (x *sample) instance(pt pattern, s ir.Scalar) ir.Operand {
	switch pt := pt.(type) {
	case number:
		return ir.Number(s.X(x.lanes), pt.in(s))
	case variable:
		if x.bound[pt].Absent() && pt >= k {
			x.bound[pt] = x.literal(s)
		} else if x.bound[pt].Absent() {
			x.bound[pt] = x.leaf(s)
		}
		if x.bound[pt].Type().Scalar != s {
			return ir.Operand{}
		}
		return x.bound[pt]
	}
	nd := pt.(*node)
	info, on := nd.op.Info(), s
	if info.Form == ir.Compares || info.Form == ir.Converts {
		on = x.scalarIn(info.Types)
	}
	if !on.In(info.Types) || info.Form == ir.Compares && s != ir.Bool || info.Yields != 0 && !s.In(info.Yields) {
		return ir.Operand{}
	}
	args := make([]ir.Operand, len(nd.args))
	for i, arg := range nd.args {
		of := on
		if nd.op == ir.Select && i == 0 {
			of = ir.Bool
		} else if info.Form == ir.Shifts && i == 1 {
			of = x.scalarIn(ir.Ints)
		}
		if args[i] = x.instance(arg, of); args[i].Absent() {
			return args[i]
		}
	}
	if nd.op.Is(ir.Commutes) && x.IntN(2) == 0 {
		args[0], args[1] = args[1], args[0]
	}
	if x.lanes != 2 {
		return x.b.Emit(nd.op, s.X(x.lanes), args...)
	}
	for i := range args { // compute the lanes the other way round
		args[i] = args[i].Pick(ir.Pick(1, 0))
	}
	return x.b.Emit(nd.op, s.X(2), args...).Pick(ir.Pick(1, 0))
}

// finish stores the result.
func (x *sample) finish(o ir.Operand) {
	out := &ir.Var{Name: "out", Storage: ir.Output, Type: ir.TypeOf(o.Type())}
	out.Semantic = "TEXCOORD0"
	x.unit.Vars = append(x.unit.Vars, out)
	x.b.Store(out.Path(), o)
	x.b.Do(ir.Return)
}

func (x *sample) text() string { return string(irtext.Print(&ir.Module{Units: []*ir.Unit{x.unit}})) }

// apply runs a pass, and reports whether it changed anything.
func (x *sample) apply(t *testing.T, run func(*pass.Context, *ir.Func)) bool {
	t.Helper()
	p := pass.Pass{Name: "algebra", Levels: pass.OnSSA, Func: run}
	changed, err := p.Apply(context.Background(), nil, x.unit, &diag.Log{}, nil)
	if x.unit.Renumber(); err == nil && changed {
		err = ir.Verify(x.unit)
	}
	if err != nil {
		t.Fatalf("%v in\n%s", err, x.text())
	}
	return changed
}

// with returns the sample with another function.
func (x *sample) with(f *ir.Func) *sample {
	other := *x
	other.unit = &ir.Unit{Target: x.unit.Target, Vars: x.unit.Vars, Funcs: []*ir.Func{f}}
	return &other
}

func (x *sample) inputs(floats []float64) interp.Inputs {
	inputs := interp.Inputs{Set: map[string][]float64{}}
	for _, v := range x.unit.Vars[:len(x.unit.Vars)-1] {
		pool := floats
		if v.Type.Vector.Scalar.In(ir.Ints) {
			pool = someInts
		}
		for range v.Type.Vector.Len() {
			inputs.Set[v.Name] = append(inputs.Set[v.Name], pick(x.Rand, pool))
		}
	}
	return inputs
}

// compare runs a function that was rewritten and its original. Exact results have the same bits.
func (x *sample) compare(t *testing.T, original *ir.Func, exactly bool) {
	t.Helper()
	before := x.with(original)
	pool := tameFloats
	if exactly {
		pool = wildFloats
	}
	for range 8 {
		inputs := x.inputs(pool)
		want, singular, eitherZero := run(t, before.unit, inputs)
		got, _, _ := run(t, x.unit, inputs)
		same := func(w, g interp.Number) bool {
			if exactly || !w.Scalar.In(ir.Floats) {
				return w.Bits == g.Bits || math.IsNaN(w.Float()) && math.IsNaN(g.Float())
			}
			return math.Abs(w.Float()-g.Float()) <= 1e-4*max(1, math.Abs(w.Float()))
		}
		if (exactly && !eitherZero || !exactly && !singular) && !slices.EqualFunc(want, got, same) {
			t.Fatalf("with %v, got %v, want %v\n%s\nbecame\n%s", inputs.Set, got, want, before.text(), x.text())
		}
	}
}

// run returns the output, and whether a float on the way left the range that inexact rules count on.
// eitherZero is set if a min or max met both zeros, of which it may give either.
func run(t *testing.T, u *ir.Unit, inputs interp.Inputs) (out []interp.Number, singular, eitherZero bool) {
	t.Helper()
	program, err := interp.Load(nil, u)
	if err != nil {
		t.Fatal(err)
	}
	seen := map[*ir.Instr][]interp.Number{}
	valueOf := func(o ir.Operand, lane int) float64 {
		if o.Const != nil {
			return o.Float(lane)
		}
		return seen[o.Def()][o.Swizzle.At(lane)].Float()
	}
	result, err := program.Run(inputs, interp.Options{Trace: func(in *ir.Instr, values []interp.Number) {
		seen[in] = slices.Clone(values)
		for lane, v := range values {
			singular = singular || v.Scalar.In(ir.Floats) && !(math.Abs(v.Float()) < 1<<20)
			if arg := in.Arg(0); arg.Value != nil && (in.Op >= ir.Floor && in.Op <= ir.Frac || in.Op.Info().Form == ir.Compares) {
				x := valueOf(arg, lane) * 4
				singular = singular || x != math.Round(x) && math.Abs(x-math.Round(x)) < 1e-4*max(1, math.Abs(x)) // next to a step
			}
			switch in.Op {
			case ir.Pow:
				singular = singular || valueOf(in.Args[0], lane) <= 0 && (in.Args[0].Value != nil || v.Float() != 0)
			case ir.Min, ir.Max:
				x, y := valueOf(in.Args[0], lane), valueOf(in.Args[1], lane)
				eitherZero = eitherZero || x == y && math.Signbit(x) != math.Signbit(y)
			}
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	return result.Outputs[0].Values, singular, eitherZero
}

// eachInstance applies a rule alone to random programs, and passes on those that it changes.
func eachInstance(t *testing.T, r *rule, literals []float64, wanted int, check func(x *sample, original *ir.Func)) (applied int) {
	const attempts = 30000
	random, index, profile := rand.New(rand.NewPCG(1, uint64(len(r.name)))), byRoot([]*rule{r}), "vs_5_0"
	if r.flags&(sm1|noSelect) != 0 {
		profile = "vs_3_0"
	}
	for try := 0; try < attempts && applied < wanted; try++ {
		x := newSample(random, profile, 1+try%2)
		x.literals = literals
		root := x.instance(r.from, pick(random, scalars))
		if root.Absent() {
			continue
		}
		x.finish(root)
		original := x.unit.Entry().Clone()
		changed := x.apply(t, func(c *pass.Context, f *ir.Func) {
			s := newSimplifier(c, f, index)
			if o := s.byRule(root.Def()); !o.Absent() {
				s.replace(root.Def(), o)
			}
		})
		if changed {
			applied++
			check(x, original)
		}
	}
	return applied
}

func TestEachRuleKeepsTheMeaning(t *testing.T) {
	const wanted = 24
	names := map[string]bool{}
	for _, r := range allRules() {
		if names[r.name] {
			t.Errorf("two rules are named %s", r.name)
		}
		names[r.name] = true
		if r.flags&guess != 0 {
			continue
		}
		t.Run(r.name, func(t *testing.T) {
			literals := tameFloats
			if r.flags&inexact == 0 {
				literals = wildFloats
			}
			applied := eachInstance(t, r, literals, wanted, func(x *sample, original *ir.Func) {
				x.compare(t, original, r.flags&inexact == 0 || x.hasDoubles())
			})
			if applied < wanted/2 {
				t.Errorf("it applied to %d samples only", applied)
			}
		})
	}
}

func (x *sample) hasDoubles() bool {
	return slices.ContainsFunc(x.unit.Vars, func(v *ir.Var) bool { return v.Type.Vector.Scalar == ir.F64 })
}

// tangle returns the left side of a random rule, whose variables stand for more of those.
func (x *sample) tangle(rules []*rule, s ir.Scalar, depth int) ir.Operand {
	o := x.leaf(s)
	for depth > 0 {
		x.bound = [numVariables]ir.Operand{a: o}
		// The rounding of a power would show under a floor.
		if r := pick(x.Rand, rules); r.from.op != ir.Pow && r.flags&flagOf(s) != 0 {
			if outer := x.instance(r.from, s); !outer.Absent() {
				o, depth = outer, depth-1
			}
		}
	}
	return o
}

func TestRulesTogetherSettle(t *testing.T) {
	const rounds = 6
	rules := allRules()
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(2, seed))
		x := newSample(random, pick(random, []string{"vs_5_0", "vs_3_0", "vs_2_0"}), 1+random.IntN(4)/3)
		s := pick(random, scalars)
		x.unit.Options.IEEEStrict = s != ir.F32 || seed%2 == 0
		x.finish(x.tangle(rules, s, 3))
		original := x.unit.Entry().Clone()
		for round := 0; x.apply(t, Run); round++ {
			if round == rounds {
				t.Fatalf("seed %d does not settle:\n%s", seed, x.text())
			}
		}
		x.compare(t, original, x.unit.Options.IEEEStrict)
	}
}
