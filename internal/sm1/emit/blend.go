package emit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/sm1/isel"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// mergeMoves makes one instruction of two moves to one register. Moves from one source stay a move.
// In a pixel shader others become a cmp on a literal, which picks lanes without any arithmetic.
//
//	before                       after
//	mov oC0.xyz, v0.yzxy         cmp oC0, (0.0, 0.0, 0.0, -1.0), v0.yzxy, 3.0
//	mov oC0.w, 3.0
func (e *emitter) mergeMoves() {
	if e.c.Unit.Options.Optimize == ir.Od {
		return
	}
	for in := range e.out.Body.All() {
		for first := range earlierMoves(in) {
			if e.merge(first, in) {
				break
			}
		}
	}
	e.literals = slices.DeleteFunc(e.literals, func(r literalReader) bool { return r.in.Parent == nil })
}

func isPlainMove(in *ir.Instr) bool {
	return in.Op == ir.SM1Mov && !in.Saturate && !in.Attr().Partial && !operand.InFile(in.Args[0], ir.SM1Address)
}

// earlierMoves yields the moves to other lanes of a move's register that could wait until that move.
func earlierMoves(move *ir.Instr) func(func(*ir.Instr) bool) {
	const farthest = 16
	return func(yield func(*ir.Instr) bool) {
		if !isPlainMove(move) {
			return
		}
		between := []*ir.Instr{move}
		for in := move.Prev(); in != nil && len(between) <= farthest && isArithmetic(in); in = in.Prev() {
			dependsOnIt := func(later *ir.Instr) bool { return mustFollow(later, in, later == move) }
			if isPlainMove(in) && in.Args[0].Path.Equal(move.Args[0].Path) && !slices.ContainsFunc(between, dependsOnIt) && !yield(in) {
				return
			}
			between = append(between, in)
		}
	}
}

// isArithmetic reports whether in does nothing but write its first operand. A move must not pass a
// texture read, whose order of dependence counts whole registers.
func isArithmetic(in *ir.Instr) bool {
	isAddress := len(in.Args) > 0 && operand.InFile(in.Args[0], ir.SM1Address)
	return !isAddress && in.Op != ir.SM1SinCos && target.KindOf(in.Op) == target.ArithmeticOp
}

// mustFollow reports whether an instruction touches what a move writes, or overwrites what it reads.
// One that the move will join reads before either writes.
func mustFollow(later, move *ir.Instr, joins bool) bool {
	overlaps := func(a, b ir.Operand) bool {
		return a.Path != nil && a.Path.Equal(b.Path) && a.Swizzle.Mask()&b.Swizzle.Mask() != 0
	}
	touches := slices.ContainsFunc(later.Args, func(o ir.Operand) bool { return overlaps(move.Args[0], o) })
	return touches || (!joins && overlaps(later.Args[0], move.Args[1]))
}

// merge puts one instruction in the place of the second of two moves, and reports whether it could.
func (e *emitter) merge(first, second *ir.Instr) bool {
	moves := [...]*ir.Instr{first, second}
	a, b := first.Args[1], second.Args[1]
	if a.Const != nil {
		moves, a, b = [...]*ir.Instr{second, first}, b, a
	}
	maskA, maskB := moves[0].Args[0].Swizzle.Mask(), moves[1].Args[0].Swizzle.Mask()
	op, args := ir.SM1Mov, []ir.Operand{interleaved(a, b, maskA, maskB)}
	if args[0].Absent() {
		a, b = interleaved(a, a, maskA, 0), interleaved(b, b, maskB, 0)
		op, args = ir.SM1Cmp, blend(a, b, maskA, maskB)
	}
	isUnreadable := func(o ir.Operand) bool {
		return o.Const == nil && !e.limits.CanSwizzle(o.Swizzle, ir.Identity(ir.MaxLanes))
	}
	if !e.limits.HasOp(op) || slices.ContainsFunc(args, isUnreadable) || !isel.FitsPorts(e.limits, args) ||
		!e.c.Allow(second, "merge-moves") {
		return false
	}
	dst := first.Args[0].Path.Lanes((maskA | maskB).Swizzle())
	merged := e.out.NewInstr(op, second.Pos, append([]ir.Operand{dst}, args...)...)
	e.out.Body.Insert(merged, second)
	e.noteLiterals(merged, 1, maskA|maskB)
	first.Remove()
	second.Remove()
	return true
}

// interleaved returns an operand that is a at some positions and b at others, and elsewhere repeats a lane
// of a. It is absent if they are not of one register.
func interleaved(a, b ir.Operand, atA, atB ir.Mask) ir.Operand {
	lanes := make([]ir.Operand, ir.MaxLanes)
	for i := range lanes {
		switch {
		case atA.Has(i):
			lanes[i] = a.Lane(i)
		case atB.Has(i):
			lanes[i] = b.Lane(i)
		default:
			lanes[i] = a.Lane(atA.Swizzle().At(0))
		}
	}
	return operand.Joined(lanes...)
}

// blend returns the operands of a cmp that picks a at some positions and b at others. If b is a
// literal, the condition repeats one of its numbers where it can, so that both fit one register.
func blend(a, b ir.Operand, atA, atB ir.Mask) []ir.Operand {
	forA, forB := -1.0, 0.0
	if b.Const != nil {
		forB = operand.LiteralLane(b, atB.Swizzle().At(0))
	}
	const leastHalf = 0x1p-14 // a device may flush what is smaller, and its sign with it
	if forB <= -leastHalf {
		forA = 0
	} else if forB < 0 {
		forB = 0
	}
	n := ir.MaxLanes
	condition := interleaved(operand.Floats(forA).Splat(n), operand.Floats(forB).Splat(n), atA, atB)
	if forB < 0 {
		return []ir.Operand{condition, a, b}
	}
	return []ir.Operand{condition, b, a}
}
