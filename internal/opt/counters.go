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
	var uses *analysis.Uses
	analysis.InnermostFirst(f.Body, func(loop *ir.Instr) {
		if loop.Op != ir.Loop {
			return
		}
		if uses == nil {
			uses = new(analysis.NewUses(c.Scratch, f))
		}
		if n, ok := plainCounter(loop, *uses); ok {
			n.reduce(c, *uses)
		}
	})
}

// counter is a loop parameter that goes from start to end, which it meets exactly.
type counter struct {
	loop, compare, update *ir.Instr
	param                 *ir.Value
	// leavesIfTrue says which result of compare ends the loop.
	leavesIfTrue     bool
	start, step, end float64
}

// plainCounter recognises a counter whose comparison and update nothing else reads.
func plainCounter(loop *ir.Instr, uses analysis.Uses) (n counter, ok bool) {
	counted, ok := analysis.Counted(loop)
	if !ok || !counted.Counter.Param.Type.Scalar.In(1<<ir.I32|1<<ir.U32) || counted.Counter.Start.Const == nil || counted.Limit.Const == nil ||
		counted.Counter.Start.IsUndef(0) || counted.Limit.IsUndef(0) {
		return n, false
	}
	n = counter{loop: loop, compare: counted.Test.Args[0].Def(), param: counted.Counter.Param, leavesIfTrue: analysis.BreakingArm(counted.Test) == 0}
	n.start, n.step = counted.Counter.Start.Float(0), counted.Counter.Step
	trips := (counted.Limit.Float(0) - n.start) / n.step
	switch rises := n.step > 0; {
	case rises && counted.Leaves == ir.Ge, !rises && counted.Leaves == ir.Le:
		trips = math.Ceil(trips)
	case rises && counted.Leaves == ir.Gt, !rises && counted.Leaves == ir.Lt:
		trips = math.Floor(trips) + 1
	default:
		return n, false
	}
	n.end = n.start + trips*n.step
	_, continues := analysis.ExitsAndContinues(loop)
	index := slices.Index(loop.Blocks[0].Params, n.param)
	n.update = continues[0].Args[index].Def()
	isScalar := func(in *ir.Instr) bool { return in.Type().Lanes == 1 }
	return n, trips > 0 && n.fits(1, n.param.Type.Scalar) && isScalar(n.compare) && isScalar(n.update) && n.compare.Op != ir.Not &&
		len(uses.Of(n.compare.Results[0])) == 1 && len(uses.Of(n.update.Results[0])) == len(continues) &&
		!slices.ContainsFunc(continues, func(jump *ir.Instr) bool { return jump.Args[index].Def() != n.update })
}

// fits reports whether a scalar holds a multiple of each count exactly, as a float does too.
func (n counter) fits(factor float64, s ir.Scalar) bool {
	const exactInFloat = 1 << 24
	lo, hi := min(n.start, n.end)*factor, max(n.start, n.end)*factor
	return factor > 0 && hi <= exactInFloat && lo >= -exactInFloat && (lo >= 0 || !s.In(ir.Unsigned))
}

func (n counter) reduce(c *pass.Context, uses analysis.Uses) {
	others := slices.DeleteFunc(slices.Clone(uses.Of(n.param)), func(in *ir.Instr) bool { return in == n.compare || in == n.update })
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
	for use.Op == ir.Convert && use.Type().Scalar.In(1<<ir.I32|1<<ir.U32) && n.fits(1, ir.U32) && len(uses.Of(use.Results[0])) == 1 {
		if use = uses.Of(use.Results[0])[0]; len(use.Results) != 1 || use.Type().Lanes > 1 {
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
		if by = ir.Literal(t.Scalar, uint64(uint32(int32(step)))); end == 0 {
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
