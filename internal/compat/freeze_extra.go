package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// recordExtraUses notes the slots of each uniform that is read only by code that we keep, and that fxc
// wrongly removes by [guessFinite]. Back ends bind those last, so that every other uniform is where
// fxc has it. It finds them by simplifying a copy.
//
//	@limit = uniform f32 used(count(1) lanes(x)) extra(count(1) lanes(x))
func recordExtraUses(c *pass.Context, u *ir.Unit) {
	occurs := func(f *ir.Func) bool { return guessFoldsMore(c, f) }
	if u.Options.Optimize == ir.Od || !slices.ContainsFunc(u.Funcs, occurs) {
		return
	}
	copied := pass.CopyOfCode(u)
	simplifyAsFxc(c, copied)
	var usedByFxc [][]ir.Mask
	c.Trial(copied, func(c *pass.Context, copied *ir.Unit) {
		// The copy has lost some variables, so this gives all of them their numbers again.
		copied.Vars = u.Vars
		c.NumVars = copied.Renumber()
		usedByFxc = usedSlots(c, copied)
	})
	for _, v := range u.Vars {
		if v.Storage == ir.Uniform && len(v.Used) > 0 {
			v.Extra = extraSlots(v, usedByFxc[v.ID])
		}
	}
	u.NumberVars()
}

func simplifyAsFxc(c *pass.Context, copied *ir.Unit) {
	const mostRounds = 50
	steps := []func(*pass.Context, *ir.Unit){
		onEachFunc(guessFinite), onEachFunc(fold), onEachFunc(cse), onEachFunc(deadLanes), dce,
	}
	for round, changed := 0, true; changed && round < mostRounds; round++ {
		changed = false
		for _, step := range steps {
			changed = c.Trial(copied, step) || changed
		}
	}
}

func onEachFunc(run func(*pass.Context, *ir.Func)) func(*pass.Context, *ir.Unit) {
	return func(c *pass.Context, u *ir.Unit) {
		for _, f := range u.Funcs {
			run(c, f)
		}
	}
}

func extraSlots(v *ir.Var, usedByFxc []ir.Mask) []ir.SlotUse {
	extra := make([]ir.Mask, v.Type.Slots())
	for slot := range extra {
		if slot >= len(usedByFxc) || usedByFxc[slot] == 0 {
			extra[slot] = v.UsedLanes(slot)
		}
	}
	return slotRuns(extra)
}
