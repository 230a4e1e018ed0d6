package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// licm computes before a loop what each of its iterations would compute alike. What costs nothing
// in the loop stays: a load or a modifier that becomes an operand, or a product that joins a sum.
//
//	before                              after
//	loop (%s = 0.0) {                   %0 = rsq f32 %x
//	  %0 = rsq f32 %x                   loop (%s = 0.0) {
//	  %1 = add f32 %s, %0                 %1 = add f32 %s, %0
func licm(c *pass.Context, f *ir.Func) {
	h := hoister{c: c, uses: analysis.NewUses(c.Scratch, f)}
	h.invariantIn = scratch.Table[*ir.Instr](c.Scratch, f.NumInstrs())
	analysis.InnermostFirst(f.Body, func(owner *ir.Instr) {
		if owner.Op == ir.Loop {
			h.leave(owner)
		}
	})
}

type hoister struct {
	c    *pass.Context
	uses analysis.Uses
	// invariantIn holds, by instruction, the loop whose iterations it does not depend on.
	invariantIn []*ir.Instr
}

func (h *hoister) leave(loop *ir.Instr) {
	invariant := h.collect(nil, loop.Blocks[0], loop)
	budget := h.c.Profile.SpareLanes()
	// Backwards, each instruction is met after those that need it.
	leaves := map[*ir.Instr]bool{}
	var last *ir.Instr
	for _, in := range slices.Backward(invariant) {
		if !leaves[in] && h.savesWork(in, loop) {
			if budget <= 0 && !in.SameGroup(last) {
				h.c.Missed(in, "stays in its loop: too many registers are held already")
			} else if h.c.Allow(in, "left a loop") {
				budget, leaves[in], last = budget-in.Type().Len(), true, in
			}
		}
		for o := range in.Reads() {
			leaves[o.Def()] = leaves[o.Def()] || leaves[in]
		}
	}
	for _, in := range invariant {
		if leaves[in] {
			loop.Parent.Insert(in, loop)
		}
	}
}

// collect adds to a list the invariant instructions of a block of the loop. Of an arm it takes only
// arithmetic, which costs little if the arm is never taken, and nothing if the arm ends the loop.
func (h *hoister) collect(list []*ir.Instr, b *ir.Block, loop *ir.Instr) []*ir.Instr {
	for in := range b.All() {
		isCheap := !analysis.AccessesResource(in) && !in.Op.Is(ir.Derivative)
		if (b.Owner == loop || isCheap) && h.isInvariant(in, loop) {
			h.invariantIn[in.ID] = loop
			list = append(list, in)
		}
		if in.Op != ir.If || !h.c.Profile.PaysByLane {
			continue
		}
		for _, arm := range in.Blocks {
			if end := arm.Last().Op; end == ir.Yield || end == ir.Continue {
				list = h.collect(list, arm, loop)
			}
		}
	}
	return list
}

func (h *hoister) isInvariant(in, loop *ir.Instr) bool {
	if len(in.Results) == 0 || !analysis.IsMovable(in) || target.WritesScarceRegister(in.Op) {
		return false
	}
	if analysis.IndexesDescriptors(in) { // the loop may end before it gets there
		return false
	}
	for o := range in.Reads() {
		if def := o.Def(); analysis.Within(def, loop) && h.invariantIn[def.ID] != loop {
			return false
		}
	}
	return true
}

// savesWork reports whether an invariant instruction would be one of its own in the loop.
func (h *hoister) savesWork(in, loop *ir.Instr) bool {
	users := h.uses.Of(in.Results[0])
	if in.Op == ir.Mul && len(users) == 1 && (users[0].Op == ir.Add || users[0].Op == ir.Sub) && h.invariantIn[users[0].ID] != loop {
		return false
	}
	return len(users) > 0 && !isFree(in)
}

// isFree reports whether in is likely to become part of its reader's operand.
func isFree(in *ir.Instr) bool {
	switch in.Op {
	case ir.Load:
		return !analysis.AccessesResource(in)
	case ir.Convert:
		from, to := in.Args[0].Type().Scalar, in.Type().Scalar
		return from.Full() == to.Full() || from.In(ir.Ints) && to.In(ir.Ints)
	}
	return slices.Contains([]ir.Op{ir.Mov, ir.Vec, ir.Neg, ir.Abs, ir.Not, ir.Bitcast, ir.NonUniform}, in.Op)
}
