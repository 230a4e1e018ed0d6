package compat

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// The most iterations that fxc unrolls unasked: on SM4 and later, and on SM1-3 if the loop may end early.
const (
	maxSM4Trips       = 254
	maxEarlyExitTrips = 15
)

// reasonToStayRolled says why a loop without an attribute is kept. fxc unrolls those that index a
// private array by their counter, and those of cheap arithmetic alone. We also unroll those that
// then take no more instructions.
func reasonToStayRolled(c *pass.Context, loop *ir.Instr, count analysis.TripCount) string {
	isSM1 := c.Profile.IsSM1()
	switch {
	case count.Full <= 1:
		return ""
	case c.Unit.Options.PreferFlow:
		return "flow control is preferred"
	case count.Full*analysis.SizeOf(loop) > edit.MaxInstrs/8, !isSM1 && count.Full > maxSM4Trips:
		return "it is too long"
	case c.Unit.Options.AvoidFlow || !c.Profile.DynamicFlow || indexesAroundGradient(c, loop):
		return ""
	case isSM1 && count.Full > maxUniformTrips && (countsToIntUniform(loop) || alsoCountsToIntUniform(loop)):
		return "an int uniform counts it"
	case count.Varies && (!isSM1 || count.Full > maxEarlyExitTrips):
		return "it may end early"
	case !isSM1 && skipsIterations(loop):
		return "it holds a continue"
	}
	// What a rolled loop spends on its counter and its flow.
	const loopOverhead = 5
	switch body := surveyBody(c, loop, count); {
	case body.holdsLoop:
		return "it holds a loop"
	case body.costly == nil, body.cost*(count.Full-1) <= loopOverhead && !isSM1,
		body.indexesArray && (isSM1 || !body.staysIndexed && body.costly.Op != ir.Rem):
		return ""
	default:
		return "its " + body.costly.Op.String() + " is too costly to repeat"
	}
}

// skipsIterations reports whether a loop has a continue beside the one that ends it.
func skipsIterations(loop *ir.Instr) bool { return len(analysis.Continues(loop)) > 1 }

// bodySurvey describes what is left of an iteration once its counter is known.
type bodySurvey struct {
	// cost counts vector instructions.
	cost      int
	costly    *ir.Instr
	holdsLoop bool
	// Some index into a private array is then known, and some is not.
	indexesArray, staysIndexed bool
}

func surveyBody(c *pass.Context, loop *ir.Instr, count analysis.TripCount) (s bodySurvey) {
	t := analysis.FirstIteration(loop)
	for in := range loop.Blocks[0].Walk() {
		if in.Op == ir.Loop && (!c.Profile.IsSM1() || in.Attr().Hint == ir.HintLoop || countsToIntUniform(in)) {
			s.holdsLoop = true
		}
		if p := in.Arg(0).Path; (in.Op == ir.Load && (p.Var == nil || !p.Var.Spread) || in.Op == ir.Store) && analysis.IsPrivate(p) && !p.IsConst() {
			if t.Path(p).IsConst() {
				s.indexesArray = true
			} else {
				s.staysIndexed = true
			}
		}
		if in.Op == ir.Rem && !c.Profile.IsSM1() { // also of the counter
			s.costly = in
		}
		isDecided := (in.Op == ir.If || in.Op == ir.Switch || in.Op == ir.Select) && !t.Value(in.Args[0]).Absent()
		if in == count.Exit || isDecided || len(in.Results) == 1 && len(in.Blocks) == 0 && !t.Value(in.Result()).Absent() {
			continue
		}
		if takesInstruction(in) {
			s.cost++
		}
		if s.costly == nil && isCostly(c, in) {
			s.costly = in
		}
	}
	return s
}

// takesInstruction counts one of the lanes that came from a vector op, and nothing that operands do for free.
func takesInstruction(in *ir.Instr) bool {
	switch in.Op {
	case ir.Load:
		return analysis.RegisterLoaded(in) == nil
	case ir.Vec, ir.Neg, ir.Abs, ir.Sat, ir.Yield, ir.Continue, ir.Break:
		return false
	}
	return countsForItsVector(in)
}

// countsForItsVector picks one lane of each vector op of the source. fxc weighs a branch or a loop by
// those ops, so every weight in this package counts the same ones, however scalarize has split them.
func countsForItsVector(in *ir.Instr) bool { return !in.SameGroup(in.Next()) }

// isCostly reports whether fxc keeps a loop for holding in.
func isCostly(c *pass.Context, in *ir.Instr) bool {
	switch in.Op {
	case ir.Sin, ir.Cos, ir.Exp2, ir.Log2, ir.Discard:
		return true
	case ir.Pow:
		return !in.Args[1].Is(2)
	case ir.If, ir.Switch:
		return !c.Profile.IsSM1() || in.Attr().Hint == ir.HintBranch
	case ir.Select: // of 1 and 0 it is a conversion
		return !c.Profile.IsSM1() && (!in.Args[1].Is(1) || !in.Args[2].Is(0))
	case ir.Sqrt, ir.Div, ir.Rem, ir.F16ToF32, ir.F32ToF16, ir.CountBits, ir.FirstBitLow, ir.FirstBitHigh, ir.ReverseBits:
		return !c.Profile.IsSM1()
	}
	return analysis.AccessesResource(in)
}
