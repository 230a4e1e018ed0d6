package opt

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// reduceCounters changes the integer counter of a loop of known length into the one thing that the
// loop wants of it: a multiple, or a float. A counter that only counts runs down to zero, which
// takes no comparison.
//
//	before                          after
//	loop (%i = 0) {                 loop (%i = 0) {
//	  %0 = ge i32 %i, 8               %0 = ge i32 %i, 40
//	  %1 = mul i32 %i, 5              %2 = add i32 %i, 5
//	  %2 = add i32 %i, 1
func reduceCounters(c *pass.Context, f *ir.Func) {
	uses := analysis.NewUses(c.Scratch, f)
	analysis.InnermostFirst(f.Body, func(loop *ir.Instr) {
		if loop.Op != ir.Loop {
			return
		}
		if n, ok := plainCounter(loop, uses); ok {
			n.reduce(c, uses)
		}
	})
}

// fullInts are the integers of 32 bits.
const fullInts ir.ScalarSet = 1<<ir.I32 | 1<<ir.U32

// counter is a loop parameter that goes from start to end, which it meets exactly.
type counter struct {
	loop, compare, update *ir.Instr
	param                 *ir.Value
	// leavesIfTrue says which result of compare ends the loop.
	leavesIfTrue     bool
	start, step, end float64
}

// plainCounter recognises a counter whose comparison and update nothing else reads.
func plainCounter(loop *ir.Instr, uses analysis.Uses) (counter, bool) {
	const mostTrips = 1 << 16
	test, ok := analysis.Counted(loop)
	if !ok || !test.Limit.Type().Scalar.In(fullInts) {
		return counter{}, false
	}
	trips, ok := test.Trips(mostTrips)
	if !ok || trips == 0 {
		return counter{}, false
	}
	exit, lane := analysis.HeadExit(loop), test.Counter.Lane
	continues := analysis.Continues(loop)
	n := counter{loop: loop, param: lane.Value, leavesIfTrue: analysis.BreakingArm(exit) == 0}
	n.compare, n.update = exit.Args[0].Def(), analysis.PassedBy(continues[0], lane).Def()
	n.start, n.step = test.Counter.Start.Float(0), test.Counter.Step
	n.end = n.start + float64(trips)*n.step
	isPlain := func(in *ir.Instr, readers int) bool {
		return in.Type().Lanes == 1 && len(uses.Of(in.Results[0])) == readers && slices.Contains(uses.Of(n.param), in)
	}
	hasOwnUpdate := func(jump *ir.Instr) bool { return analysis.PassedBy(jump, lane).Def() != n.update }
	isAlone := isPlain(n.compare, 1) && isPlain(n.update, len(continues)) && n.param.Type.Lanes == 1
	return n, isAlone && !slices.ContainsFunc(continues, hasOwnUpdate) && n.fits(1, n.param.Type.Scalar)
}

// fits reports whether a scalar holds a multiple of each count exactly, as a float does too.
func (n counter) fits(factor float64, s ir.Scalar) bool {
	const exactInFloat = 1 << 24
	lo, hi := min(n.start, n.end)*factor, max(n.start, n.end)*factor
	return factor > 0 && hi <= exactInFloat && lo >= -exactInFloat && (lo >= 0 || !s.In(ir.Unsigned))
}

func (n counter) reduce(c *pass.Context, uses analysis.Uses) {
	counts := func(in *ir.Instr) bool { return in == n.compare || in == n.update }
	others := slices.DeleteFunc(slices.Clone(uses.Of(n.param)), counts)
	if len(others) == 0 {
		if c.Allow(n.loop, "counted down") {
			n.recount(n.param.Type, (n.end-n.start)/n.step, -1, 0)
		}
		return
	}
	use := others[0]
	if len(others) > 1 || len(use.Results) != 1 || use.Type().Lanes > 1 {
		return
	}
	// A conversion between integers costs nothing, so the one reader of that may do.
	isNatural := n.fits(1, ir.U32)
	for isNatural && use.Op == ir.Convert && use.Type().Scalar.In(fullInts) && len(uses.Of(use.Results[0])) == 1 {
		use = uses.Of(use.Results[0])[0]
		if len(use.Results) != 1 || use.Type().Lanes > 1 {
			return
		}
	}
	factor := 0.0
	switch by := use.Arg(1); {
	case use.Op == ir.Convert && use.Type().Scalar == ir.F32:
		factor = 1
	case by.Const == nil || by.IsUndef(0):
	case use.Op == ir.Mul:
		factor = by.Float(0)
	case use.Op == ir.Shl:
		factor = math.Ldexp(1, int(by.Bits(0)&31))
	}
	if n.fits(factor, use.Type().Scalar) && c.Allow(n.loop, "counted in the terms of the loop's body") {
		use.Replace(n.recount(use.Type(), n.start*factor, n.step*factor, n.end*factor))
	}
}

// recount gives the loop another counter in place of n, and returns that.
func (n counter) recount(t ir.Vector, start, step, end float64) ir.Operand {
	f, body := n.loop.Parent.Func, n.loop.Blocks[0]
	index, param := slices.Index(body.Params, n.param), f.NewValue(t, n.loop)
	body.Params[index], n.loop.Args[index] = param, ir.Number(t, start)
	n.param.ReplaceUses(ir.Undef(n.param.Type)) // what still reads it is dead
	test, by := ir.Ge, ir.Number(t, step)
	if step < 0 {
		test = ir.Le
	}
	if t.Scalar.In(ir.Ints) {
		by = ir.Literal(t.Scalar, uint64(uint32(int32(step))))
		if end == 0 {
			test = ir.Eq
		}
	}
	if !n.leavesIfTrue {
		test = analysis.Negated(test)
	}
	n.compare.Replace(ir.Before(n.compare).Op(test, param.Use(), ir.Number(t, end)))
	n.update.Replace(ir.Before(n.update).Op(ir.Add, param.Use(), by))
	return param.Use()
}
