package algebra

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// RunAsFxc is [Run] with fxc's guess that inputs, uniforms and texels are finite, which removes
// tests that the author asked for. Its result serves only to predict what fxc binds.
func RunAsFxc(c *pass.Context, f *ir.Func) { newFxcSimplifier(c, f).settleAll(f) }

// FxcFoldsMore reports whether [RunAsFxc] may change a function that [Run] has finished with.
func FxcFoldsMore(c *pass.Context, f *ir.Func) bool {
	var s *simplifier
	for in := range f.Body.Walk() {
		if testedBy(in) != nil {
			return true
		}
		if !dependsOnGuess(in) {
			continue
		}
		if s == nil {
			s = newFxcSimplifier(c, f)
		}
		if !s.isSimple(in) {
			continue
		}
		if !s.onlyValue(in).Absent() {
			return true
		}
		m := match{simplifier: s, root: in}
		for range m.matchingRules {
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
	return on == ir.F64 || (on.In(ir.Singles) && (narrows(in.Op) || in.Op.Info().Form == ir.Compares))
}

func newFxcSimplifier(c *pass.Context, f *ir.Func) *simplifier {
	Prepare()
	s := newSimplifier(c, f, table.rules)
	s.ranges = analysis.NewFxcRanges(c.Scratch, c.Unit, f)
	s.unmet &^= guess
	return s
}

// guessRules match the two forms of isfinite.
func guessRules() []*rule {
	const guessed = floats | early | inexact | guess
	infinity := number(math.Inf(1))
	return []*rule{
		def("guess-finite", lt(abs(a), infinity), allOnes, guessed, is(needsNoTest, a)),
		def("guess-finite-on-sm1", op(ir.Le, abs(a), number(math.MaxFloat32)), allOnes, guessed, is(needsNoTest, a)),
	}
}
