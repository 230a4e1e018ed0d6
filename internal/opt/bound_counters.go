package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/opt/algebra"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

// boundCounters folds what is the same for every count of a loop. Past the exit test a counter is within
// its limit, which its own range cannot say, as the test sees one value more.
//
//	before                          after
//	loop (%i = 0) {                 loop (%i = 0) {
//	  %0 = ge i32 %i, 4               %0 = ge i32 %i, 4
//	  if %0 { break }                 if %0 { break }
//	  %1 = div i32 %i, 4              %2 = add i32 %a, 0
//	  %2 = add i32 %a, %1
func boundCounters(c *pass.Context, f *ir.Func) {
	x := counterBounder{c: c, known: map[*ir.Value]analysis.Range{}}
	x.block(f.Body)
}

type counterBounder struct {
	c *pass.Context
	// known holds the ranges of counters past their tests, and of what is computed from those and literals.
	known map[*ir.Value]analysis.Range
}

func (x *counterBounder) block(b *ir.Block) {
	var exit *ir.Instr
	if b.Owner != nil && b.Owner.Op == ir.Loop {
		exit = analysis.HeadExit(b.Owner)
	}
	for in := range b.All() {
		for _, inner := range in.Blocks {
			x.block(inner)
		}
		if in == exit {
			x.passTest(b.Owner)
		} else if in.Op.IsNeutral() && in.Op.Is(ir.PerLane) && len(in.Results) == 1 && in.Type().Lanes == 1 {
			x.compute(in)
		}
	}
}

func (x *counterBounder) passTest(loop *ir.Instr) {
	const mostTrips = 1 << 12
	test, isCounted := analysis.Counted(loop)
	counter := test.Counter.Lane
	if !isCounted || counter.Value.Type.Lanes != 1 {
		return
	}
	trips, isKnown := test.Trips(mostTrips)
	moves, isLinear := analysis.LinearIn(loop, counter)
	if isKnown && trips > 0 && isLinear && moves.Exact {
		s := counter.Type().Scalar
		first, last := analysis.Exactly(s, moves.Start), analysis.Exactly(s, moves.Start+moves.Step*float64(trips-1))
		all := first.Union(last)
		all.Clear = 0
		if whole := analysis.Anything(s); all.Within(max(whole.Lo, -mostTrips*mostTrips), mostTrips*mostTrips) {
			x.known[counter.Value] = all
		}
	}
}

func (x *counterBounder) compute(in *ir.Instr) {
	var buffer [ir.MaxLanes]analysis.Range
	args := buffer[:0]
	in.Resolve()
	for _, o := range in.Args {
		known, isKnown := x.known[o.Value]
		switch {
		case rules.IsLiteral(o):
			args = append(args, analysis.Exactly(o.Const.Scalar, o.Float(0)))
		case isKnown && o.Mod == 0:
			args = append(args, known)
		default:
			return
		}
	}
	s := in.Type().Scalar
	if in.Saturate || !in.Op.Is(ir.Pure) || rules.IsPrecise(x.c.Unit, in) {
		return
	}
	result := analysis.Apply(in.Op, in.Args[len(in.Args)-1].Type().Scalar, s, args...)
	x.known[in.Results[0]] = result
	isExact := !s.In(ir.Floats) || algebra.Narrows(in.Op)
	if isExact && result.IsConst() && result.Whole && x.c.Allow(in, "same for every count") {
		in.Replace(ir.Number(in.Type(), result.Lo+0))
	}
}
