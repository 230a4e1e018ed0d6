package rules_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/opt/algebra"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	isel1 "github.com/hlslpipe/hlslpipe/internal/sm1/isel"
	"github.com/hlslpipe/hlslpipe/internal/sm4/isel"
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
	bound [rules.NumVariables]ir.Operand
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
func (x *sample) instance(pt rules.Pattern, s ir.Scalar) ir.Operand {
	switch pt := pt.(type) {
	case rules.Number:
		return ir.Number(s.X(x.lanes), pt.In(s))
	case rules.Variable:
		if x.bound[pt].Absent() && (pt.IsLiteral() || (s.In(ir.Ints) && x.IntN(4) == 0)) {
			x.bound[pt] = x.literal(s)
		} else if x.bound[pt].Absent() {
			x.bound[pt] = x.leaf(s)
		}
		if x.bound[pt].Type().Scalar != s {
			return ir.Operand{}
		}
		return x.bound[pt]
	}
	nd := pt.(*rules.Node)
	if !nd.Op.IsNeutral() {
		return x.targetInstance(nd)
	}
	if nd.PastCast && s.In(ir.Ints) && x.IntN(2) == 0 {
		o := x.instance(rules.Op(nd.Op, nd.Args...), x.scalarIn(ir.Ints))
		if o.Absent() {
			return o
		}
		return x.b.Convert(s, o)
	}
	info, on := nd.Op.Info(), s
	if info.Form == ir.Compares || info.Form == ir.Converts {
		on = x.scalarIn(info.Types)
	}
	if !on.In(info.Types) || info.Form == ir.Compares && s != ir.Bool || info.Yields != 0 && !s.In(info.Yields) {
		return ir.Operand{}
	}
	args := make([]ir.Operand, len(nd.Args))
	for i, arg := range nd.Args {
		of := on
		if nd.Op == ir.Select && i == 0 {
			of = ir.Bool
		} else if info.Form == ir.Shifts && i == 1 {
			of = x.scalarIn(ir.Ints)
		}
		if args[i] = x.instance(arg, of); args[i].Absent() {
			return args[i]
		}
	}
	if nd.Op.Is(ir.Commutes) && x.IntN(2) == 0 {
		args[0], args[1] = args[1], args[0]
	}
	if x.lanes != 2 {
		return x.b.Emit(nd.Op, s.X(x.lanes), args...)
	}
	for i := range args { // compute the lanes the other way round
		args[i] = args[i].Pick(ir.Pick(1, 0))
	}
	return x.b.Emit(nd.Op, s.X(2), args...).Pick(ir.Pick(1, 0))
}

// targetInstance is instance for a Direct3D 9 op. Its operands often have the other sign than the pattern shows.
func (x *sample) targetInstance(nd *rules.Node) ir.Operand {
	args := make([]ir.Operand, len(nd.Args))
	for i, arg := range nd.Args {
		inner, isNode := arg.(*rules.Node)
		negated := isNode && rules.IsModifier(inner, nd.Op)
		if negated {
			arg = inner.Args[0]
		}
		args[i] = x.instance(arg, ir.F32)
		if args[i].Absent() || (nd.Op == ir.SM1Dp3 && x.lanes != 3) {
			return ir.Operand{}
		}
		if negated != (x.IntN(4) == 0) {
			args[i] = rules.Negate(args[i])
		}
		if !nd.Op.Is(ir.PerLane) && nd.Op != ir.SM1Dp3 {
			args[i] = args[i].Lane(0)
		}
	}
	if nd.Op.Is(ir.Commutes) && x.IntN(2) == 0 {
		args[0], args[1] = args[1], args[0]
	}
	if nd.Op.Is(ir.PerLane) {
		return x.b.Emit(nd.Op, ir.F32.X(x.lanes), args...)
	}
	return x.b.Emit(nd.Op, ir.F32.X(1), args...).Splat(x.lanes)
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
	p := pass.Pass{Name: "rules", Levels: pass.OnSSA, Func: run}
	changed, err := p.Apply(context.Background(), x.unit, &diag.Log{}, nil)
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
	other.unit = &ir.Unit{Target: x.unit.Target, Level: x.unit.Level, Vars: x.unit.Vars, Funcs: []*ir.Func{f}}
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
			rounds := slices.Contains([]ir.Op{ir.Floor, ir.Ceil, ir.Trunc, ir.Round, ir.Frac}, in.Op)
			isStep := rounds || in.Op == ir.Convert || in.Op.Info().Form == ir.Compares
			if arg := in.Arg(0); arg.Value != nil && isStep {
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

// row is a rule of one of the compiler's tables.
type row struct {
	*rules.Rule
	table, profile string
}

func allRows() (rows []row) {
	for _, table := range []struct {
		name, profile string
		list          []*rules.Rule
	}{
		{"algebra", "vs_5_0", algebra.Rules()},
		{"combine", "vs_3_0", isel1.CombineRules.List()},
		{"form-macros", "vs_3_0", isel1.MacroRules.List()},
		{"select", "vs_5_0", isel.CombineRules.List()},
	} {
		for _, r := range table.list {
			rows = append(rows, row{r, table.name, table.profile})
		}
	}
	return rows
}

// rewrite applies the rule at root, as the pass that has its table would.
func (r row) rewrite(c *pass.Context, f *ir.Func, root *ir.Instr) {
	m := rules.NewMatcher(c, f, &rules.Table{List: func() []*rules.Rule { return []*rules.Rule{r.Rule} }})
	m.Sensitive = analysis.NewSensitivity(c.Scratch, f)
	if r.table == "algebra" {
		if o := m.Simplify(root); !o.Absent() {
			m.Replace(root, o)
		}
		return
	}
	for p := range m.Peepholes(root) {
		c.Did(root, p.Name)
		root.Op, root.Args = p.Op, p.Args
		return
	}
}

// eachInstance applies a rule alone to random programs, and passes on those that it changes.
func eachInstance(t *testing.T, r row, literals []float64, wanted int, check func(x *sample, original *ir.Func)) (applied int) {
	const attempts = 30000
	random := rand.New(rand.NewPCG(1, uint64(len(r.Name))))
	for try := 0; try < attempts && applied < wanted; try++ {
		x := newSample(random, r.profile, 1+try%2)
		x.literals = literals
		s := pick(random, scalars)
		if r.table != "algebra" {
			x.unit.Level = ir.Offsets
		}
		if !r.From.Op.IsNeutral() {
			s, x.lanes = ir.F32, 1+try%3
		}
		root := x.instance(r.From, s)
		if root.Absent() {
			continue
		}
		if !r.From.Op.IsNeutral() {
			root.Def().Saturate = random.IntN(4) == 0
		}
		x.finish(root)
		original := x.unit.Entry().Clone()
		if x.apply(t, func(c *pass.Context, f *ir.Func) { r.rewrite(c, f, root.Def()) }) {
			applied++
			check(x, original)
		}
	}
	return applied
}

func TestEachRuleKeepsTheMeaning(t *testing.T) {
	const wanted = 24
	names := map[string]bool{}
	for _, r := range allRows() {
		name := r.table + "/" + r.Name
		if names[name] {
			t.Errorf("two rules are named %s", name)
		}
		names[name] = true
		t.Run(name, func(t *testing.T) {
			literals := tameFloats
			if r.Flags&rules.Inexact == 0 {
				literals = wildFloats
			}
			applied := eachInstance(t, r, literals, wanted, func(x *sample, original *ir.Func) {
				x.compare(t, original, r.Flags&rules.Inexact == 0 || x.hasDoubles())
			})
			if applied < wanted/2 {
				t.Errorf("it applied to %d samples only", applied)
			}
		})
	}
}

func TestInexactRulesSparePreciseFloats(t *testing.T) {
	for _, r := range allRows() {
		if r.Flags&rules.Inexact == 0 {
			continue
		}
		t.Run(r.table+"/"+r.Name, func(t *testing.T) {
			eachInstance(t, r, tameFloats, 4, func(x *sample, original *ir.Func) {
				precise := x.with(original)
				var root *ir.Instr
				hasFloats := false
				for in := range original.Body.Walk() {
					in.Precise = in.Op.Is(ir.Pure)
					if in.Op == ir.Store {
						root = in.Args[1].Def()
						hasFloats = root.Type().Scalar.In(ir.Floats) || root.Args[0].Type().Scalar.In(ir.Floats)
					}
				}
				if hasFloats && precise.apply(t, func(c *pass.Context, f *ir.Func) { r.rewrite(c, f, root) }) {
					t.Fatalf("it made\n%s", precise.text())
				}
			})
		})
	}
}

func (x *sample) hasDoubles() bool {
	return slices.ContainsFunc(x.unit.Vars, func(v *ir.Var) bool { return v.Type.Vector.Scalar == ir.F64 })
}

// tangle returns the left side of a random rule, whose variables stand for more of those.
func (x *sample) tangle(list []*rules.Rule, s ir.Scalar, depth int) ir.Operand {
	o := x.leaf(s)
	for depth > 0 {
		x.bound = [rules.NumVariables]ir.Operand{rules.A: o}
		// The rounding of a power would show under a floor.
		if r := pick(x.Rand, list); r.From.Op != ir.Pow && r.Flags&rules.FlagOf(s) != 0 {
			if outer := x.instance(r.From, s); !outer.Absent() {
				o, depth = outer, depth-1
			}
		}
	}
	return o
}

func TestRulesTogetherSettle(t *testing.T) {
	const rounds = 6
	list := algebra.Rules()
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(2, seed))
		x := newSample(random, pick(random, []string{"vs_5_0", "vs_3_0", "vs_2_0"}), 1+random.IntN(4)/3)
		s := pick(random, scalars)
		x.unit.Options.IEEEStrict = s != ir.F32 || seed%2 == 0
		x.finish(x.tangle(list, s, 3))
		original := x.unit.Entry().Clone()
		for round := 0; x.apply(t, algebra.Run); round++ {
			if round == rounds {
				t.Fatalf("seed %d does not settle:\n%s", seed, x.text())
			}
		}
		x.compare(t, original, x.unit.Options.IEEEStrict)
	}
}
