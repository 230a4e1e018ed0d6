package compat

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// freezeInterface records which slots and lanes of each uniform, input and output the shader uses.
// Back ends bind by that record, so later passes cannot change the interface.
//
//	before                          after
//	@k = uniform [4 x f32x4]        @k = uniform [4 x f32x4] used(first(2) count(1) lanes(xy))
func freezeInterface(c *pass.Context, u *ir.Unit) {
	if u.Frozen {
		return
	}
	c.Did(nil, "froze the interface")
	used := usedSlots(c, u)
	for _, v := range u.Vars {
		v.Used = slotRuns(used[v.ID])
	}
	orderCombinedSamplers(u)
	markComparedCounts(c, u)
	recordExtraUses(c, u)
	dropSilentStreams(u)
	forgetSourceForms(u)
	u.Frozen = true
}

// dropSilentStreams removes each stream of a geometry shader that only dead code appended to, with its cuts.
func dropSilentStreams(u *ir.Unit) {
	if u.Target.Stage != ir.Geometry {
		return
	}
	var cuts []*ir.Instr
	isLive := map[int]bool{}
	for _, f := range u.Funcs {
		for in := range f.Body.Walk() {
			if p := in.Arg(0).Path; p != nil && p.Var.Storage == ir.Output {
				isLive[p.Var.Stream] = true
			} else if in.Op == ir.Emit {
				isLive[in.Attr().Stream] = true
			} else if in.Op == ir.Cut {
				cuts = append(cuts, in)
			}
		}
	}
	for _, cut := range cuts {
		if !isLive[cut.Attr().Stream] {
			cut.Remove()
		}
	}
	u.Vars = slices.DeleteFunc(u.Vars, func(v *ir.Var) bool { return v.Storage == ir.Output && !isLive[v.Stream] })
}

// forgetSourceForms drops the attributes that tell how the source wrote a power or a product.
func forgetSourceForms(u *ir.Unit) {
	for _, f := range u.Funcs {
		for in := range f.Body.Walk() {
			if in.Op == ir.Pow || in.Op == ir.Mad {
				in.Attrs = nil
			}
		}
	}
}

// usedSlots returns the lanes in use of each slot of each uniform, input and output, by its ID.
func usedSlots(c *pass.Context, u *ir.Unit) [][]ir.Mask {
	used := scratch.Table[[]ir.Mask](c.Scratch, c.NumVars)
	for _, f := range u.Funcs {
		read, reaches := analysis.ReadLanes(c.Scratch, f), reachesOnSM1(c, u, f)
		for in := range f.Body.Walk() {
			if end, found := reaches[in]; found {
				v, lanes := in.Args[0].Path.Var, in.Args[0].Swizzle.Then(read[in.Results[0].ID].Swizzle()).Mask()
				markUpTo(&used[v.ID], v, endOfLanes(v, end, lanes))
				f.Meter.Spend(end, in.Pos)
				continue
			}
			for _, a := range in.Args {
				if a.Path == nil || !isInterface(a.Path.Var) {
					continue
				}
				lanes := a.Swizzle.Mask()
				switch in.Op {
				case ir.Load:
					lanes = a.Swizzle.Then(read[in.Results[0].ID].Swizzle()).Mask()
				case ir.Store:
					lanes = a.Swizzle.Then(definedLanes(in.Args[1]).Swizzle()).Mask()
				}
				if lanes != 0 || a.Swizzle == 0 {
					f.Meter.Spend(markUse(&used[a.Path.Var.ID], a.Path, lanes), in.Pos)
				}
			}
		}
	}
	return used
}

func isInterface(v *ir.Var) bool {
	return v.Storage == ir.Uniform || v.Storage == ir.Input || v.Storage == ir.Output
}

// reachesOnSM1 returns how far the dynamic indices into uniforms reach, which on Direct3D 9 is
// as far as those get registers.
func reachesOnSM1(c *pass.Context, u *ir.Unit, f *ir.Func) map[*ir.Instr]int {
	if stage := u.Target.Stage; !u.Target.IsSM1() || (stage != ir.Vertex && stage != ir.Pixel) {
		return nil
	}
	for in := range f.Body.Walk() {
		if in.Op == ir.Load && !in.Args[0].Path.IsConst() {
			asFxc := analysis.ReachOptions{RunsOn: u.Target.Stage == ir.Vertex, IgnoresFlow: u.Options.Optimize == ir.O0}
			return analysis.Reaches(f, analysis.NewRanges(c.Scratch, u, f), asFxc)
		}
	}
	return nil
}

// endOfLanes leaves out the slots before end that have none of the lanes that a dynamic index reads, as fxc does.
func endOfLanes(v *ir.Var, end int, lanes ir.Mask) int {
	for ; lanes != 0 && end > 1; end-- {
		if _, leaf := v.Type.Slot(end - 1); !leaf.IsValue() || ir.FirstLanes(leaf.Vector.Len())&lanes != 0 {
			break
		}
	}
	return end
}

// markUpTo marks all lanes of the slots before end, for a dynamic index.
func markUpTo(used *[]ir.Mask, v *ir.Var, end int) {
	if *used == nil {
		*used = make([]ir.Mask, v.Type.Slots())
	}
	v.Indexed = true
	for slot := range end {
		if _, leaf := v.Type.Slot(slot); leaf.IsValue() {
			(*used)[slot] = ir.FirstLanes(leaf.Vector.Len())
		}
	}
}

// orderCombinedSamplers numbers them by first use, which decides the slots of their textures.
func orderCombinedSamplers(u *ir.Unit) {
	if u.Target.IsSM1() {
		return
	}
	combined := 0
	for _, f := range u.Funcs {
		for in := range f.Body.Walk() {
			if s := in.Arg(1).Path; s != nil && in.Args[0].Absent() && s.Var.SampleOrder == 0 {
				combined++
				s.Var.SampleOrder = combined
			}
		}
	}
}

func definedLanes(o ir.Operand) (defined ir.Mask) {
	for i := range o.Len() {
		if !analysis.Source(o, i).IsUndef(0) {
			defined |= 1 << i
		}
	}
	return defined
}

// markUse adds lanes to each slot that p may name. No lanes stand for all of each slot.
// It returns how many parts of the variable it has visited.
func markUse(used *[]ir.Mask, p *ir.Path, lanes ir.Mask) (visited int) {
	v, t, steps := p.Var, p.Var.Type, p.Index
	if v.Rate.IsArrayed() {
		t, steps = t.Elem, steps[min(1, len(steps)):]
	}
	if *used == nil {
		*used = make([]ir.Mask, t.Slots())
	}
	var mark func(t *ir.Type, first int, steps []ir.Index)
	mark = func(t *ir.Type, first int, steps []ir.Index) {
		visited++
		switch {
		case t.Kind == ir.ObjectKind:
			(*used)[first] = 1
		case t.IsValue() && lanes == 0:
			(*used)[first] = ir.FirstLanes(t.Vector.Len())
		case t.IsValue():
			(*used)[first] |= lanes
		case len(steps) > 0 && steps[0].IsConst() && (t.Kind == ir.StructKind || steps[0].Offset >= 0 && steps[0].Offset < t.Len):
			inner, offset := t.Step(steps[0].Offset)
			mark(inner, first+offset, steps[1:])
		case t.Slots() > 0:
			v.Indexed = v.Indexed || len(steps) > 0 && !steps[0].IsConst()
			for i := range max(t.Len, len(t.Fields), 1) {
				inner, offset := t.Step(i)
				mark(inner, first+offset, steps[min(1, len(steps)):])
			}
		}
	}
	mark(t, 0, steps)
	return visited
}

func slotRuns(used []ir.Mask) (runs []ir.SlotUse) {
	for slot, lanes := range used {
		switch {
		case lanes == 0:
		case slot > 0 && used[slot-1] == lanes:
			runs[len(runs)-1].Count++
		default:
			runs = append(runs, ir.SlotUse{First: slot, Count: 1, Lanes: lanes})
		}
	}
	return runs
}
