package compat

import (
	"math"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/opt/algebra"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

// earlyRewrites names those of algebra that run before the interface is frozen. What a rewrite drops
// is not bound, so one that drops an operand belongs here only if fxc has it too.
var earlyRewrites = []string{
	"known-result", "flat-gradient", "dot-zero-lane", "pow-product",

	"split-mad", "mad-zero", "add-zero", "sub-zero", "zero-sub", "sub-self", "mul-zero", "mul-one",
	"mul-minus-one", "div-one", "div-self", "zero-div", "add-then-sub", "sub-then-add", "difference-sub",
	"neg-neg", "add-neg", "sub-neg", "pow-zero", "one-pow", "zero-pow", "pow-half", "pow-minus-half", "min-self",
	"max-self", "min-known", "max-known", "floor-whole", "ceil-whole", "trunc-whole", "round-whole",
	"round-up-whole", "frac-whole", "int-int", "float-float", "bitcast-same", "bitcast-bitcast", "gt-self",
	"le-self", "le-float-self", "lt-self", "ge-self", "ge-float-self", "eq-self", "eq-float-self", "ne-self",
	"ne-float-self", "eq-true", "eq-false", "ne-true", "ne-false", "not-not", "and-zero", "and-ones", "and-self",
	"and-not-self", "or-zero", "or-ones", "or-self", "or-not-self", "xor-zero", "xor-ones", "xor-self",
	"xor-twice", "select-same", "select-true-false", "select-false-true", "select-not", "select-as-and",
	"select-as-or", "select-nested-first", "select-nested-second", "shl-zero", "shr-zero", "zero-shl", "zero-shr",
	"rem-one", "int-sub-then-add",
}

// idleTerms names those that fxc applies on Direct3D 9 even under -Od, and that drop an operand.
var idleTerms = []string{
	"known-result", "mad-zero", "sub-self", "mul-zero", "pow-zero", "gt-self", "lt-self", "and-zero", "or-ones",
	"and-not-self", "or-not-self",
}

var algebraSets struct {
	once sync.Once
	// guessing is early with the rules that remove the two forms of isfinite.
	early, guessing, idle algebra.Set
}

// PrepareAlgebra builds the sets, once.
func PrepareAlgebra() {
	algebraSets.once.Do(func() {
		finite := func(name string, test ir.Op, limit float64) *rules.Rule {
			from := rules.Op(test, rules.Op(ir.Abs, rules.A), rules.Number(limit))
			return rules.Def(name, from, rules.Number(-1), rules.Floats|rules.Inexact, rules.Is(algebra.NeedsNoTest, rules.A))
		}
		algebraSets.early = algebra.NewSet(earlyRewrites)
		algebraSets.idle = algebra.NewSet(idleTerms)
		algebraSets.guessing = algebra.NewSet(earlyRewrites,
			finite("guess-below-infinity", ir.Lt, math.Inf(1)), finite("guess-at-most-largest", ir.Le, math.MaxFloat32))
	})
}

// earlyAlgebra simplifies arithmetic no further than fxc would.
func earlyAlgebra(c *pass.Context, f *ir.Func) {
	PrepareAlgebra()
	s := algebra.NewSimplifier(c, f, algebraSets.early)
	s.Spares = isDiagnosedDivision
	s.Run(f)
}

// dropIdleTerms is as much of [earlyAlgebra] as decides what fxc binds under -Od.
func dropIdleTerms(c *pass.Context, f *ir.Func) {
	if !c.Profile.IsSM1() || c.Unit.Level9 {
		return
	}
	PrepareAlgebra()
	s := algebra.NewSimplifier(c, f, algebraSets.idle)
	s.Spares = isDiagnosedDivision
	s.Run(f)
}

// isDiagnosedDivision reports whether in is a signed quotient, or divides by a literal zero. diagnose must see those.
func isDiagnosedDivision(in *ir.Instr) bool {
	isSigned := in.Op == ir.Div && in.Type().Scalar.In(ir.Signed)
	return isSigned || ((in.Op == ir.Div || in.Op == ir.Rem) && dividesByZero(in))
}

// newGuesser is [earlyAlgebra] with fxc's guess that inputs, uniforms and texels are finite, which removes
// tests that the author asked for. fxc also treats doubles as it does floats. The result serves only to
// predict what fxc binds.
func newGuesser(c *pass.Context, f *ir.Func) *algebra.Simplifier {
	PrepareAlgebra()
	s := algebra.NewSimplifier(c, f, algebraSets.guessing)
	s.Spares = isDiagnosedDivision
	s.Ranges = analysis.NewFxcRanges(c.Scratch, c.Unit, f)
	s.IsStrict = func(in *ir.Instr) bool { return rules.IsPrecise(c.Unit, in) }
	return s
}

func guessFinite(c *pass.Context, f *ir.Func) { newGuesser(c, f).Run(f) }

// guessFoldsMore reports whether [guessFinite] may change a function that [earlyAlgebra] has finished with.
func guessFoldsMore(c *pass.Context, f *ir.Func) bool {
	var s *algebra.Simplifier
	for in := range f.Body.Walk() {
		if algebra.TestedBy(in) != nil {
			return true
		}
		if !dependsOnGuess(in) {
			continue
		}
		if s == nil {
			s = newGuesser(c, f)
		}
		if s.CanFold(in) {
			return true
		}
	}
	return false
}

func dependsOnGuess(in *ir.Instr) bool {
	if !in.Op.Is(ir.PerLane) {
		return false
	}
	on := in.Args[0].Type().Scalar
	return on == ir.F64 || (on.In(ir.Singles) && (algebra.Narrows(in.Op) || in.Op.Info().Form == ir.Compares))
}
