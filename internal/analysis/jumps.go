package analysis

import (
	"iter"
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Jumps yields the yields, breaks and continues that pass their operands to an if, switch or loop.
func Jumps(owner *ir.Instr) iter.Seq[*ir.Instr] {
	return func(yield func(*ir.Instr) bool) {
		for _, b := range owner.Blocks {
			if !jumpsIn(b, owner, true, yield) {
				return
			}
		}
	}
}

func jumpsIn(b *ir.Block, owner *ir.Instr, breaksReach bool, yield func(*ir.Instr) bool) bool {
	last := b.Last()
	if owner.Op == ir.If {
		return last.Op != ir.Yield || yield(last)
	}
	for in := b.First(); in != nil; in = in.Next() {
		if in.Op == ir.If || (in.Op == ir.Switch && owner.Op == ir.Loop) {
			for _, inner := range in.Blocks {
				if !jumpsIn(inner, owner, breaksReach && in.Op == ir.If, yield) {
					return false
				}
			}
		}
	}
	if (last.Op == ir.Break && breaksReach) || (last.Op == ir.Continue && owner.Op == ir.Loop) {
		last.Resolve()
		return yield(last)
	}
	return true
}

// Exits lists the jumps that leave an if, switch or loop.
func Exits(owner *ir.Instr) []*ir.Instr {
	return slices.DeleteFunc(slices.Collect(Jumps(owner)), func(jump *ir.Instr) bool { return jump.Op == ir.Continue })
}

// Continues lists the jumps that repeat a loop.
func Continues(loop *ir.Instr) []*ir.Instr {
	return slices.DeleteFunc(slices.Collect(Jumps(loop)), func(jump *ir.Instr) bool { return jump.Op != ir.Continue })
}

// ArmsYield reports, for each arm of an if, whether it goes on to what follows the if.
func ArmsYield(br *ir.Instr) (then, otherwise bool) {
	return br.Blocks[0].Last().Op == ir.Yield, br.Blocks[1].Last().Op == ir.Yield
}

// YieldsBothWays reports whether in is an if, neither of whose arms ends by jumping elsewhere.
func YieldsBothWays(in *ir.Instr) bool {
	return in.Op == ir.If && in.Blocks[0].Last().Op == ir.Yield && in.Blocks[1].Last().Op == ir.Yield
}

// CarriedAt returns which result, or else which loop parameter, a value of an if, switch or loop is.
// The function must be renumbered: IDs then ascend through the results, and on through the parameters.
func CarriedAt(v *ir.Value) (i int, isParam bool) {
	if params := v.Def.Blocks[0].Params; len(params) > 0 && v.ID >= params[0].ID {
		return int(v.ID - params[0].ID), true
	}
	return int(v.ID - v.Def.Results[0].ID), false
}

// Leaves reports whether a block returns or aborts anywhere, or has a break that reaches outside it.
func Leaves(b *ir.Block, breaksReach bool) bool {
	for in := range b.All() {
		if in.Op == ir.Return || in.Op == ir.Abort || (in.Op == ir.Break && breaksReach) {
			return true
		}
		for _, inner := range in.Blocks {
			if Leaves(inner, breaksReach && in.Op == ir.If) {
				return true
			}
		}
	}
	return false
}

// PassedBy returns what a sender gives to o, which reads a result or a loop parameter. The sender is
// a jump, or the loop itself for a parameter's first value. The answer is absent if it gives o nothing.
func PassedBy(sender *ir.Instr, o ir.Operand) ir.Operand {
	owner := o.Def()
	receivers := owner.Results
	if sender.Op == ir.Continue || sender == owner {
		receivers = owner.Blocks[0].Params
	}
	at := slices.Index(receivers, o.Value)
	if at < 0 || (sender != owner && sender.Destination() != owner) {
		return ir.Operand{}
	}
	return sender.Args[at].Resolved().Pick(o.Swizzle)
}

// BreakingArm returns which arm of an if ends in a break, or -1.
func BreakingArm(br *ir.Instr) int {
	return slices.IndexFunc(br.Blocks, func(arm *ir.Block) bool { return arm.Last().Op == ir.Break })
}

// FirstAnchored returns the first instruction of a block that is more than a computation.
func FirstAnchored(b *ir.Block) *ir.Instr {
	in := b.First()
	for IsMovable(in) {
		in = in.Next()
	}
	return in
}

// HeadExit returns the "if c { break }" with which a loop starts, computations aside, or nil. Either
// arm may be the one that breaks, and the other is empty.
func HeadExit(loop *ir.Instr) *ir.Instr {
	test := FirstAnchored(loop.Blocks[0])
	if test.Op != ir.If || len(test.Results) > 0 {
		return nil
	}
	arm := BreakingArm(test)
	if arm < 0 || test.Blocks[arm].First().Op != ir.Break || test.Blocks[1-arm].First().Op != ir.Yield {
		return nil
	}
	return test
}

// WithoutNot strips the nots off a condition of one lane, and flips holds for each.
func WithoutNot(cond ir.Operand, holds bool) (ir.Operand, bool) {
	cond = Origin(cond)
	for cond.Def() != nil && cond.Def().Op == ir.Not {
		cond, holds = LaneArg(cond, 0), !holds
	}
	return cond, holds
}

// DefinedIn reports whether o reads a value that owner or anything inside it defines.
func DefinedIn(o ir.Operand, owner *ir.Instr) bool { return Within(o.Def(), owner) }

// VariesIn returns a test of whether an operand may differ between the iterations of a loop, because
// it depends on the loop's parameters, on flow inside it or on memory that can change.
func VariesIn(loop *ir.Instr) func(ir.Operand) bool {
	known := map[*ir.Instr]bool{}
	var varies func(ir.Operand) bool
	varies = func(o ir.Operand) bool {
		def := o.Resolved().Def() // a pass may ask before it has been through the loop
		result, seen := known[def]
		if seen || !Within(def, loop) {
			return result
		}
		result = !IsMovable(def)
		for read := range def.Reads() {
			result = result || varies(read)
		}
		known[def] = result
		return result
	}
	return varies
}

// ExitDependencies returns the values of a loop that decide when it ends: the conditions around its
// jumps, and all that they are computed from, in this iteration or in an earlier one.
func ExitDependencies(loop *ir.Instr) []*ir.Value {
	var found []*ir.Value
	seen := map[*ir.Value]bool{}
	follow := func(o ir.Operand) {
		o = o.Resolved()
		if DefinedIn(o, loop) && !seen[o.Value] {
			seen[o.Value] = true
			found = append(found, o.Value)
		}
	}
	followConditions := func(jump, owner *ir.Instr) {
		for br := jump.Parent.Owner; br.Op != ir.Loop && Within(br, owner); br = br.Parent.Owner {
			follow(br.Args[0])
		}
	}
	for jump := range Jumps(loop) {
		followConditions(jump, loop)
	}
	for i := 0; i < len(found); i++ { // the list grows meanwhile
		v := found[i]
		for o := range v.Def.Reads() {
			follow(o)
		}
		for jump := range Jumps(v.Def) {
			follow(PassedBy(jump, v.Use()))
			followConditions(jump, v.Def)
		}
	}
	return found
}
