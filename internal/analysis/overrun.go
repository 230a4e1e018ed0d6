package analysis

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// overrun follows what an index out of range leaves undefined in one iteration of a loop.
//
// A valid program never uses such a value, so the loop must have ended before. An access alone
// proves nothing: a break, a branch or a ?: may guard it, as in i == 0 ? 1 : w[i - 1].
type overrun struct {
	trip *tripCounter
	// undefined holds the answer for each lane that has been asked about.
	undefined map[ir.Operand]bool
}

// anyIteration knows nothing of a loop's parameters.
func anyIteration(loop *ir.Instr) overrun {
	return overrun{&tripCounter{Iteration: newIteration(loop, nil)}, map[ir.Operand]bool{}}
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
	o := overrun{t, map[ir.Operand]bool{}}
	for in := range t.loop.Blocks[0].All() {
		switch {
		case o.usesUndefined(in):
			return exit
		case len(in.Blocks) == 0:
		case t.continuesIn(in):
			return nil
		case !slices.Contains(t.tests, in):
			if slices.ContainsFunc(in.Blocks, func(b *ir.Block) bool { return Leaves(b, in.Op == ir.If) }) {
				exit = nil
			}
		case Leaves(in.Blocks[1-BreakingArm(in)], true):
			exit = nil
		case t.Value(in.Args[0]).Absent():
			exit = in
		}
	}
	return nil
}

// overruns reports whether an instruction has an index that is out of range in the present iteration.
func (t *tripCounter) overruns(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Args, func(a ir.Operand) bool { return IsIndexed(a) && !InRange(t.Path(a.Path)) })
}

// IsIndexed reports whether o is a path into a variable with a dynamic index.
func IsIndexed(o ir.Operand) bool { return o.Path != nil && o.Path.Var != nil && !o.Path.IsConst() }

// usesUndefined reports whether an instruction of the loop's own block makes the program invalid.
func (o overrun) usesUndefined(in *ir.Instr) bool {
	switch {
	case in.Op == ir.Continue:
		return o.reachesResults(in)
	case in.Op == ir.Loop, MaySpeculate(in):
		return false
	case (in.Op == ir.Store || in.Op == ir.Copy) && isOwnVariable(in.Args[0].Path):
		return !InRange(o.trip.Path(in.Args[0].Path)) // what it stores may be guarded where it is read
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
			after.undefined[p.Use().Lane(lane)] = o.isUndefined(next.Args[i].Lane(lane))
		}
	}
	return slices.ContainsFunc(first.Blocks[BreakingArm(first)].Last().Args, after.isUndefined)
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
		lane := Source(x, i)
		if !DefinedIn(lane, o.trip.loop) {
			continue
		}
		if _, seen := o.undefined[lane]; !seen {
			o.undefined[lane] = o.computesUndefined(lane)
		}
		if o.undefined[lane] {
			return true
		}
	}
	return false
}

func (o overrun) computesUndefined(lane ir.Operand) bool {
	def := lane.Def()
	switch {
	case def.Op == ir.If:
		return o.choosesUndefined(def.Args[0], yieldedBy(0, lane), yieldedBy(1, lane))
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
	switch known := o.trip.Value(cond); {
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
	if known := o.trip.Value(other); !known.Absent() {
		return known.Is(0) == (op == ir.Or)
	}
	return o.isUndefined(other) || !isMask(other)
}

// isMask reports whether a lane is a bool, or a number that a bool can set to zero.
func isMask(lane ir.Operand) bool {
	lane = Source(lane, 0)
	if convert := DefBy(lane, ir.Convert); convert != nil {
		return isMask(convert.Args[0].Pick(lane.Swizzle))
	}
	if choice := DefBy(lane, ir.Select); choice != nil && (choice.Args[1].Is(0) || choice.Args[2].Is(0)) {
		return true
	}
	return lane.Type().Scalar == ir.Bool
}
