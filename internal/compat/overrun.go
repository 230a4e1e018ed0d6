package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// overrun follows what an index out of range leaves undefined in one iteration of a loop.
//
// A valid program never uses such a value, so the loop must have ended before. An access alone
// proves nothing: a break, a branch or a ?: may guard it, as in i == 0 ? 1 : w[i - 1].
type overrun struct {
	trip      *tripCounter
	undefined map[analysis.ValueLane]bool
}

// anyIteration knows nothing of a loop's parameters.
func anyIteration(loop *ir.Instr) overrun {
	return overrun{&tripCounter{loop: loop, known: map[*ir.Value]ir.Operand{}}, map[analysis.ValueLane]bool{}}
}

// exitByBounds returns the test by which the present iteration leaves for want of array elements, or nil.
func (t *tripCounter) exitByBounds() *ir.Instr {
	if !slices.ContainsFunc(t.indexed, t.overruns) {
		return nil
	}
	if exit := t.exitBeforeOverrun(); exit != nil {
		return exit
	}
	if t.idlesFromHere() {
		return t.tests[0]
	}
	return nil
}

// exitBeforeOverrun returns the last way out of an iteration that is sure to use an element out of
// range. It is nil if there is none, or if it is no plain test.
func (t *tripCounter) exitBeforeOverrun() (exit *ir.Instr) {
	o := overrun{t, map[analysis.ValueLane]bool{}}
	for in := range t.loop.Blocks[0].All() {
		switch {
		case o.usesUndefined(in):
			return exit
		case len(in.Blocks) == 0:
		case t.continuesIn(in):
			return nil
		case !slices.Contains(t.tests, in):
			if slices.ContainsFunc(in.Blocks, func(b *ir.Block) bool { return leaves(b, in.Op == ir.If) }) {
				exit = nil
			}
		case leaves(in.Blocks[1-analysis.BreakingArm(in)], true):
			exit = nil
		case t.value(in.Args[0]).Absent():
			exit = in
		}
	}
	return nil
}

// overruns reports whether an instruction has an index that is out of range in the present iteration.
func (t *tripCounter) overruns(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Args, func(a ir.Operand) bool { return isIndexed(a) && !analysis.InRange(t.path(a.Path)) })
}

func isIndexed(o ir.Operand) bool { return o.Path != nil && o.Path.Var != nil && !o.Path.IsConst() }

// usesUndefined reports whether an instruction of the loop's own block makes the program invalid.
func (o overrun) usesUndefined(in *ir.Instr) bool {
	switch {
	case in.Op == ir.Continue:
		return o.reachesResults(in)
	case in.Op == ir.Loop, analysis.MaySpeculate(in):
		return false
	case (in.Op == ir.Store || in.Op == ir.Copy) && isOwnVariable(in.Args[0].Path):
		return !analysis.InRange(o.trip.path(in.Args[0].Path)) // what it stores may be guarded where it is read
	}
	return o.readsUndefined(in)
}

func isOwnVariable(p *ir.Path) bool {
	return p.Var != nil && (p.Var.Storage == ir.Local || p.Var.Storage == ir.Static)
}

// reachesResults reports whether the loop would give an undefined result if it left right after next.
// A value that is only fetched ahead for the next iteration does not count.
func (o overrun) reachesResults(next *ir.Instr) bool {
	loop, first := o.trip.loop, o.trip.tests[0]
	after := anyIteration(loop)
	for i, p := range loop.Blocks[0].Params {
		for lane := range p.Type.Len() {
			after.undefined[analysis.ValueLane{Value: p, Lane: lane}] = o.isUndefined(next.Args[i].Lane(lane))
		}
	}
	return slices.ContainsFunc(first.Blocks[analysis.BreakingArm(first)].Last().Args, after.isUndefined)
}

func (o overrun) readsUndefined(in *ir.Instr) bool {
	for read := range in.Reads() {
		if o.isUndefined(read) {
			return true
		}
	}
	return o.trip.overruns(in)
}

// isUndefined reports whether some lane of an operand is sure to be undefined.
func (o overrun) isUndefined(x ir.Operand) bool {
	for i := range x.Len() {
		lane := analysis.Source(x, i)
		if !analysis.DefinedIn(lane, o.trip.loop) {
			continue
		}
		key := analysis.ValueLane{Value: lane.Value, Lane: lane.Swizzle.At(0)}
		if _, seen := o.undefined[key]; !seen {
			o.undefined[key] = o.computesUndefined(lane)
		}
		if o.undefined[key] {
			return true
		}
	}
	return false
}

func (o overrun) computesUndefined(lane ir.Operand) bool {
	def := lane.Def()
	def.Resolve()
	switch {
	case def.Op == ir.If:
		yielded := func(arm int) ir.Operand { return yieldedBy(def.Blocks[arm], lane.Value).Pick(lane.Swizzle) }
		return o.choosesUndefined(def.Args[0], yielded(0), yielded(1))
	case len(def.Blocks) > 0:
		return false
	case !def.Op.Is(ir.PerLane):
		return o.readsUndefined(def)
	}
	arg := func(i int) ir.Operand { return def.Args[i].Pick(lane.Swizzle) }
	switch def.Op {
	case ir.Select:
		return o.choosesUndefined(arg(0), arg(1), arg(2))
	case ir.And, ir.Or, ir.Mul:
		return o.passes(def.Op, arg(0), arg(1)) || o.passes(def.Op, arg(1), arg(0))
	case ir.Mad:
		return o.passes(ir.Mul, arg(0), arg(1)) || o.passes(ir.Mul, arg(1), arg(0)) || o.isUndefined(arg(2))
	}
	return slices.ContainsFunc(def.Args, func(a ir.Operand) bool { return o.isUndefined(a.Pick(lane.Swizzle)) })
}

func (o overrun) choosesUndefined(cond, yes, no ir.Operand) bool {
	switch known := o.trip.value(cond); {
	case known.Is(1):
		return o.isUndefined(yes)
	case known.Is(0):
		return o.isUndefined(no)
	}
	return o.isUndefined(cond) || (o.isUndefined(yes) && o.isUndefined(no))
}

// passes reports whether x is undefined and the other operand of an and, an or or a product lets that through.
func (o overrun) passes(op ir.Op, x, other ir.Operand) bool {
	if !o.isUndefined(x) {
		return false
	}
	if known := o.trip.value(other); !known.Absent() {
		return known.Is(0) == (op == ir.Or)
	}
	return o.isUndefined(other) || !isMask(other)
}

// isMask reports whether a lane is a bool, or a number that a bool can set to zero.
func isMask(lane ir.Operand) bool {
	lane = analysis.Source(lane, 0)
	if convert := analysis.DefBy(lane, ir.Convert); convert != nil {
		return isMask(convert.Args[0].Pick(lane.Swizzle))
	}
	if choice := analysis.DefBy(lane, ir.Select); choice != nil && (choice.Args[1].Is(0) || choice.Args[2].Is(0)) {
		return true
	}
	return lane.Type().Scalar == ir.Bool
}

// zeroReadsOutOfRange replaces the loads that unrolling by an array's bounds has left out of range.
// The source guards their values, so they must not be reported as errors.
func zeroReadsOutOfRange(copies *ir.Block) {
	for in := range copies.Walk() {
		if in.Op == ir.Load && len(in.Results) == 1 && !analysis.InRange(in.Args[0].Path) {
			in.Replace(ir.Number(in.Type(), 0))
		}
	}
}
