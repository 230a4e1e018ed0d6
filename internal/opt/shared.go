package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// ownShared lets each thread keep a copy of its own element of a groupshared array, where threads
// write no element but their own. copy-prop then removes the loads of that element, across barriers too.
//
//	before                            after
//	store @sums[%thread], %1          store @sums[%thread], %1
//	barrier[shared sync]              store $sums, %1
//	%2 = load f32 @sums[%thread]      barrier[shared sync]
//	                                  %2 = load f32 $sums
func ownShared(c *pass.Context, f *ir.Func) {
	if c.Unit.Target.Stage != ir.Compute || len(c.Unit.Funcs) > 1 {
		return
	}
	const largestElement = 2 // slots, which the copy keeps in registers
	isOwn := func(in *ir.Instr) bool {
		p := in.Args[0].Path
		return (in.Op == ir.Load && len(in.Results) == 1 || in.Op == ir.Store) && p.Var.Type.Kind == ir.ArrayKind &&
			p.Var.Type.Elem.Slots() <= largestElement && analysis.NamesThread(c.Unit, p.Index[0].Dynamic) && (&ir.Path{Index: p.Index[1:]}).IsConst()
	}
	var own []*ir.Instr
	stored, reloaded, foreign := scratch.Table[bool](c.Scratch, c.NumVars), scratch.Table[bool](c.Scratch, c.NumVars), scratch.Table[bool](c.Scratch, c.NumVars)
	for in := range f.Body.Walk() {
		switch p := in.Arg(0).Path; {
		case p == nil || p.Var.Storage != ir.Shared:
		case !isOwn(in):
			foreign[p.Var.ID] = foreign[p.Var.ID] || in.Op.Is(ir.WritesMemory)
		case in.Op == ir.Store:
			own, stored[p.Var.ID] = append(own, in), true
		default:
			own, reloaded[p.Var.ID] = append(own, in), reloaded[p.Var.ID] || stored[p.Var.ID]
		}
	}
	copies := scratch.Table[*ir.Var](c.Scratch, c.NumVars)
	for _, v := range c.Unit.Vars {
		if reloaded[v.ID] && !foreign[v.ID] && c.Allow(nil, "kept a thread's own shared element") {
			copies[v.ID] = f.NewLocal(v.Name, v.Type.Elem, v.Pos)
		}
	}
	for _, in := range own {
		place := in.Args[0]
		local := copies[place.Path.Var.ID]
		if local == nil {
			continue
		}
		if place.Path = local.Path().With(place.Path.Index[1:]...); in.Op == ir.Load {
			in.Args[0] = place
		} else {
			ir.After(in).Do(ir.Store, place, in.Args[1])
		}
	}
}

// dropBarriers removes each barrier that comes before every access to shared memory or a UAV, or
// after them all, or that repeats the one before it. Stores after the last read go first.
func dropBarriers(c *pass.Context, f *ir.Func) {
	if len(c.Unit.Funcs) > 1 {
		return
	}
	dropLastStores(c, f)
	var barriers []*ir.Instr
	first, last := int32(f.NumInstrs()), int32(-1)
	var previous *ir.Instr // the last barrier, if no access has followed it
	for in := range f.Body.Walk() {
		switch {
		case analysis.IsOrderedByBarriers(in):
			first, last, previous = min(first, in.ID), in.ID, nil
		case in.Op != ir.Barrier:
		case previous != nil && previous.Parent == in.Parent && *previous.Attr() == *in.Attr() && c.Allow(in, "dropped a repeated barrier"):
			in.Remove()
		default:
			barriers, previous = append(barriers, in), in
		}
	}
	for _, in := range slices.DeleteFunc(barriers, analysis.InLoop) {
		if (in.ID < first || in.ID > last) && c.Allow(in, "dropped a barrier that orders nothing") {
			in.Remove()
		}
	}
}
