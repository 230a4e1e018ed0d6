package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// mergeBranches joins neighbouring ifs on one condition and an if with the only one inside it,
// moves out of an if what both arms do, and lets the exits of a loop make the choices that follow it.
//
//	before                          after
//	if %c { A; X } else { B; X }    if %c { A } else { B }
//	if %d { Y }                     X
//	if %d { Z }                     if %d { Y; Z }
func mergeBranches(c *pass.Context, f *ir.Func) {
	m := branchMerger{c}
	analysis.InnermostFirst(f.Body, func(owner *ir.Instr) {
		m.threadSelects(owner)
		if !analysis.YieldsBothWays(owner) {
			return
		}
		m.hoistCommon(owner)
		m.sinkCommon(owner)
		if !m.joinPrevious(owner) {
			m.joinNested(owner)
		}
	})
}

type branchMerger struct{ c *pass.Context }

// testsBool reports whether an if's condition is a bool. After select it may be any integer.
func testsBool(br *ir.Instr) bool { return br.Args[0].Type().Scalar == ir.Bool }

// hoistCommon computes before a branch what both its arms compute.
func (m branchMerger) hoistCommon(br *ir.Instr) {
	if analysis.IsEmpty(br.Blocks[0]) || analysis.IsEmpty(br.Blocks[1]) {
		return
	}
	// What reads a hoisted instruction follows in the next round.
	mayLeave := func(in *ir.Instr) bool {
		for o := range in.Reads() {
			if def := o.Def(); def != nil && def.Parent == in.Parent {
				return false
			}
		}
		return len(in.Results) > 0 && analysis.IsMovable(in)
	}
	others := map[uint32]*ir.Instr{}
	for in := range br.Blocks[1].All() {
		if mayLeave(in) {
			others[hashInstr(in)] = in
		}
	}
	for in := range br.Blocks[0].All() {
		if !mayLeave(in) {
			continue
		}
		if twin := others[hashInstr(in)]; twin != nil && twin.Parent != nil && sameWork(in, twin) && m.c.Allow(in, "hoisted what both arms compute") {
			in.Precise = in.Precise || twin.Precise
			br.Parent.Insert(in, br)
			edit.ReplaceValues(twin.Results, edit.UsesOf(in.Results))
			twin.Remove()
		}
	}
}

// storeToOnePlace reports whether two stores to memory differ in their values at most. As one
// store after the branch, it can be forwarded to a load.
func storeToOnePlace(a, b *ir.Instr) bool {
	last := len(a.Args) - 1
	isIndexed := a.Op == ir.Store && !a.Args[0].Path.IsConst()
	return a.Op == b.Op && (isIndexed || analysis.IsSharedStore(a)) && len(b.Args) == len(a.Args) && a.Args[last].Type() == b.Args[last].Type() &&
		analysis.IsPlain(a.Args[last]) && analysis.IsPlain(b.Args[last]) && slices.EqualFunc(a.Args[:last], b.Args[:last], ir.Operand.Equal)
}

// lastFixed returns the last instruction of an arm, but for a little arithmetic that anything may pass. It may be nil.
func lastFixed(arm *ir.Block) *ir.Instr {
	const mostPassed = 32
	in := arm.Last().Prev()
	for n := 0; n < mostPassed && in != nil && len(in.Results) > 0 && analysis.MayEnter(in); n++ {
		in = in.Prev()
	}
	return in
}

// sinkCommon does after a branch what both its arms end with.
func (m branchMerger) sinkCommon(br *ir.Instr) {
	for {
		in, twin := lastFixed(br.Blocks[0]), lastFixed(br.Blocks[1])
		if in == nil || twin == nil || len(in.Results)+len(in.Blocks) > 0 || in.Op == ir.Call {
			return
		}
		isSame := sameWork(in, twin)
		if (!isSame && !storeToOnePlace(in, twin)) || !m.c.Allow(in, "sank what both arms end with") {
			return
		}
		if !isSame { // the branch gives the value
			last := len(in.Args) - 1
			for i, store := range [...]*ir.Instr{in, twin} {
				yield := br.Blocks[i].Last()
				yield.Args = append(slices.Clip(yield.Args), store.Args[last])
			}
			in.Args[last] = br.Parent.Func.AddResult(br, in.Args[last].Type()).Use()
		}
		br.Parent.Insert(in, br.Next())
		twin.Remove()
	}
}

// joinPrevious gives br the arms of an earlier if on the same condition too. That one has no
// results, and all in between is movable.
func (m branchMerger) joinPrevious(br *ir.Instr) bool {
	const farthest = 16
	first := br.Prev()
	for n := 0; first != nil && n < farthest && analysis.IsMovable(first); n++ {
		first = first.Prev()
	}
	if first == nil || !analysis.YieldsBothWays(first) || len(first.Results) > 0 || !first.Args[0].Equal(br.Args[0]) ||
		!sameAttrs(first, br) || !m.c.Allow(br, "joined branches on one condition") {
		return false
	}
	for i, arm := range first.Blocks { // the later arms move, so that a long run of ifs takes linear time
		arm.Last().Remove()
		for later := br.Blocks[i]; later.First() != nil; {
			arm.Insert(later.First(), nil)
		}
		arm.Owner, br.Blocks[i] = br, arm
	}
	first.Remove()
	return true
}

// joinNested makes one if of two that nest, where the inner condition is cheap and no else does anything.
// Where a branch compares for itself, the joined condition would cost more than it saves.
func (m branchMerger) joinNested(outer *ir.Instr) {
	const mostSpeculated = 2
	arm := outer.Blocks[0]
	inner := arm.Last().Prev()
	if m.c.Profile.FlowComputes || inner == nil || !analysis.YieldsBothWays(inner) || !sameAttrs(outer, inner) ||
		!analysis.IsEmpty(outer.Blocks[1]) || !analysis.IsEmpty(inner.Blocks[1]) {
		return
	}
	if !testsBool(outer) || !testsBool(inner) {
		return
	}
	if !slices.EqualFunc(arm.Last().Args, edit.UsesOf(inner.Results), ir.Operand.Equal) ||
		!slices.EqualFunc(inner.Blocks[1].Last().Args, outer.Blocks[1].Last().Args, ir.Operand.Equal) {
		return
	}
	cost := 0
	for in := arm.First(); in != inner; in = in.Next() {
		if !isFree(in) {
			cost++
		}
		if cost > mostSpeculated || !analysis.IsMovable(in) || analysis.AccessesResource(in) {
			return
		}
	}
	if !m.c.Allow(outer, "joined nested branches") {
		return
	}
	edit.HoistBody(arm, outer)
	inner.Args[0] = ir.Before(inner).Op(ir.And, outer.Args[0], inner.Args[0])
	edit.ReplaceValues(outer.Results, edit.UsesOf(inner.Results))
	outer.Remove()
}

// threadSelects removes the selects after a loop or branch whose condition is a result that each
// exit gives as a literal, as the flag of an early return is.
func (m branchMerger) threadSelects(owner *ir.Instr) {
	const farthest = 16
	if !slices.ContainsFunc(owner.Results, func(v *ir.Value) bool { return v.Type.Scalar == ir.Bool }) {
		return
	}
	exits := analysis.Exits(owner)
	// at returns what o is at an exit. It is absent if it is computed later.
	at := func(o ir.Operand, exit *ir.Instr) ir.Operand {
		if i := slices.Index(owner.Results, o.Value); i >= 0 {
			return exit.Args[i].Pick(o.Swizzle)
		}
		if def := o.Def(); o.Mod != 0 || def != nil && def.Parent == owner.Parent && !precedes(def, owner, farthest) {
			return ir.Operand{}
		}
		return o
	}
	for n, in := 0, owner.Next(); n < farthest && in != nil; n, in = n+1, in.Next() {
		if in.Op != ir.Select || in.Args[0].Def() != owner || !analysis.IsMovable(in) {
			continue
		}
		var chosen []ir.Operand
		for _, exit := range exits {
			if cond := at(in.Args[0], exit); cond.Is(1) {
				chosen = append(chosen, at(in.Args[1], exit))
			} else if cond.Is(0) {
				chosen = append(chosen, at(in.Args[2], exit))
			}
		}
		if len(chosen) < len(exits) || slices.ContainsFunc(chosen, ir.Operand.Absent) || !m.c.Allow(in, "chose at each exit") {
			continue
		}
		for i, exit := range exits {
			exit.Args = append(slices.Clip(exit.Args), chosen[i])
		}
		in.Op, in.Args = ir.Mov, append(in.Args[:0], owner.Parent.Func.AddResult(owner, in.Type()).Use())
	}
}

// precedes reports whether an instruction of owner's block is not among the next few after owner.
func precedes(in, owner *ir.Instr, few int) bool {
	for x := owner.Next(); x != nil && few > 0; x, few = x.Next(), few-1 {
		if x == in {
			return false
		}
	}
	return true
}
