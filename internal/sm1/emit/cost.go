package emit

import (
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// cost weighs the finished code against the limits that other guesses could help it to meet.
func (e *emitter) cost() pass.Cost {
	const registerWorth = 2 // in slots
	var arithmetic, texture, constants int
	for in := range e.out.Body.All() {
		a, t := e.limits.Slots(in)
		arithmetic, texture = arithmetic+a, texture+t
		if in.Op == ir.SM1Def {
			constants = max(constants, in.Args[0].Path.Index[0].Offset+1)
		}
	}
	over := func(n, limit int) int { return max(n-limit, 0) }
	cost := pass.Cost{Slots: arithmetic + texture, Temps: e.a.Temps()}
	cost.Excess = registerWorth * (over(cost.Temps, e.limits.Temps) + over(constants, e.limits.FloatConsts))
	if !e.c.Unit.Options.SkipValidation {
		cost.Excess += over(arithmetic, e.limits.ArithmeticSlots) + over(texture, e.limits.TextureSlots) +
			over(cost.Slots, e.limits.TotalSlots)
	}
	if e.limits.DependentReads > 0 {
		cost.Excess += registerWorth * over(e.readOrder(), e.limits.DependentReads)
	}
	return cost
}

// readOrder returns the highest order of dependent read, which Direct3D 9 counts by whole registers.
func (e *emitter) readOrder() (highest int) {
	next := make([]int, e.a.Temps()) // the order of a read that depends on a register, or 0 until that is written
	for in := range e.out.Body.All() {
		order := 0
		for _, o := range in.Args {
			if operand.InFile(o, ir.SM1Temp) {
				order = max(order, next[o.Path.Index[0].Offset])
			}
		}
		if target.KindOf(in.Op) == target.TextureOp {
			highest = max(highest, order)
			order++
		}
		if dst := in.Arg(0); operand.InFile(dst, ir.SM1Temp) {
			next[dst.Path.Index[0].Offset] = max(order, 1)
		}
	}
	return highest
}
