package compat

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// idleness proves that a loop has nothing left to do once an array is exhausted, though the accesses
// are guarded. In this loop, each iteration past the end of w either leaves sum alone or is invalid:
//
//	for (int i = 0; i < n; i++) { if (sum < limit) sum += w[i]; }
type idleness struct {
	overrun
	known map[idleKey]bool
}

// idleKey asks whether a lane can be taken to equal a lane of a parameter, or zero if that is empty.
type idleKey struct{ lane, target analysis.ValueLane }

// idlesFromHere reports whether no valid program can tell if the loop ends at its first test in the present iteration.
func (t *tripCounter) idlesFromHere() bool {
	exhausted := slices.DeleteFunc(slices.Clone(t.indexed), func(in *ir.Instr) bool { return !t.staysOutOfRange(in) })
	if len(exhausted) == 0 || !t.value(t.tests[0].Args[0]).Absent() {
		return false
	}
	d := idleness{anyIteration(t.loop), map[idleKey]bool{}}
	for _, in := range exhausted {
		for _, r := range in.Results {
			for lane := range r.Type.Len() {
				d.undefined[analysis.ValueLane{Value: r, Lane: lane}] = true
			}
		}
	}
	results := t.tests[0].Blocks[analysis.BreakingArm(t.tests[0])].Last().Args
	return !analysis.AnyInside(t.loop, func(in *ir.Instr) bool {
		switch {
		case in.Op.Is(ir.Terminator) && in.Destination() == t.loop:
			return !d.passesOn(in, results)
		case in.Op == ir.Return:
			return true
		case in.Op.Is(ir.Terminator), len(in.Blocks) > 0, analysis.MaySpeculate(in):
			return false
		}
		return !slices.Contains(exhausted, in) && !d.readsUndefined(in)
	})
}

// staysOutOfRange reports whether an index of in has left its array, and only moves further away.
func (t *tripCounter) staysOutOfRange(in *ir.Instr) bool {
	for _, a := range in.Args {
		if !isIndexed(a) {
			continue
		}
		array := a.Path.Var.Type
		for _, step := range a.Path.Index {
			if index := t.value(step.Dynamic); !index.Absent() && array.Kind != ir.ObjectKind && array.Len > 0 {
				heading := direction(step.Dynamic, t.loop)
				if (heading > 0 && index.Float(0) >= float64(array.Len)) || (heading < 0 && index.Float(0) < 0) {
					return true
				}
			}
			array, _ = array.Step(step.Offset)
		}
	}
	return false
}

// direction is 1 for a lane that never falls from one iteration to the next, -1 for one that never
// rises, and 0 if neither is known.
func direction(lane ir.Operand, loop *ir.Instr) float64 {
	lane = analysis.Source(lane, 0)
	def := lane.Def()
	if def == loop {
		for _, x := range analysis.Inductions(loop) {
			if x.Param == lane.Value {
				return math.Copysign(1, x.Step)
			}
		}
	}
	if def == nil || !def.Op.Is(ir.PerLane) {
		return 0
	}
	a, b := def.Args[0].Pick(lane.Swizzle).Resolved(), def.Args[len(def.Args)-1].Pick(lane.Swizzle).Resolved()
	if def.Op.Is(ir.Commutes) && a.Const != nil {
		a, b = b, a
	}
	switch {
	case def.Op == ir.Convert, def.Op == ir.Trunc, def.Op == ir.Floor:
		return direction(a, loop)
	case (def.Op == ir.Add || def.Op == ir.Sub) && b.Const != nil:
		return direction(a, loop)
	case def.Op == ir.Sub && a.Const != nil, def.Op == ir.Neg:
		return -direction(b, loop)
	case def.Op == ir.Mul && b.Const != nil:
		return direction(a, loop) * math.Copysign(1, b.Float(0))
	}
	return 0
}

// passesOn reports whether a break gives the results that the first test would, or a continue keeps them so.
func (d idleness) passesOn(jump *ir.Instr, results []ir.Operand) bool {
	loop := d.trip.loop
	for r, result := range results {
		for i := range result.Len() {
			lane := analysis.Source(result, i)
			if analysis.DefinedIn(lane, loop) && lane.Def() != loop {
				return false
			}
			passed := lane
			if jump.Op == ir.Break {
				passed = jump.Args[r].Lane(i)
			} else if lane.Def() == loop {
				passed = analysis.PassedBy(jump, loop, lane.Value).Pick(lane.Swizzle)
			}
			if !d.keeps(passed, lane) {
				return false
			}
		}
	}
	return true
}

// keeps reports whether a lane equals target wherever it is defined. An absent target stands for zero.
func (d idleness) keeps(lane, target ir.Operand) bool {
	if lane.Absent() { // from an arm that jumps elsewhere
		return true
	}
	lane = analysis.Source(lane, 0)
	switch {
	case lane.Equal(target), target.Absent() && lane.Is(0), d.isUndefined(lane):
		return true
	case target.Const != nil, !analysis.DefinedIn(lane, d.trip.loop):
		return false
	}
	key := idleKey{analysis.ValueLane{Value: lane.Value, Lane: lane.Swizzle.At(0)}, analysis.ValueLane{Value: target.Value, Lane: target.Swizzle.At(0)}}
	if _, seen := d.known[key]; !seen {
		d.known[key] = d.computes(lane, target)
	}
	return d.known[key]
}

func (d idleness) computes(lane, target ir.Operand) bool {
	var zero ir.Operand
	def := lane.Def()
	arg := func(i int) ir.Operand { return def.Args[i].Pick(lane.Swizzle) }
	chooses := func(cond, yes, no ir.Operand) bool {
		return d.keeps(no, target) && (d.keeps(yes, target) || d.keeps(cond, zero))
	}
	switch def.Op {
	case ir.If:
		yielded := func(arm int) ir.Operand { return yieldedBy(def.Blocks[arm], lane.Value).Pick(lane.Swizzle) }
		return chooses(def.Args[0], yielded(0), yielded(1))
	case ir.Select:
		return chooses(arg(0), arg(1), arg(2))
	case ir.Add:
		return (d.keeps(arg(0), target) && d.keeps(arg(1), zero)) || (d.keeps(arg(1), target) && d.keeps(arg(0), zero))
	case ir.Sub:
		return d.keeps(arg(0), target) && d.keeps(arg(1), zero)
	case ir.Mul, ir.And:
		return target.Absent() && (d.keeps(arg(0), zero) || d.keeps(arg(1), zero))
	case ir.Convert:
		return target.Absent() && d.keeps(arg(0), zero)
	}
	return false
}
