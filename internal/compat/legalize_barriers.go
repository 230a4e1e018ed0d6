package compat

import (
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/ir"
)

// barriers takes out of varying flow the barriers that fxc does before it checks the flow: it drops one
// that orders nothing, and runs for all threads one whose branch it flattens. diagnose refuses the others.
func (l *legalizer) barriers() {
	if !l.f.Has(ir.Barrier) || l.c.Profile.Stage != ir.Compute || len(l.c.Unit.Funcs) > 1 {
		return
	}
	first, last := spanOfExchanges(l.c.Unit, l.f)
	uniformity := sync.OnceValue(func() *analysis.Uniformity {
		return analysis.NewGroupUniformity(l.f, analysis.NewFxcRanges(l.c.Scratch, l.c.Unit, l.f))
	})
	var branches []*ir.Instr
	for in := range l.f.Body.Walk() {
		if !analysis.IsGroupSync(in) {
			continue
		}
		isVarying := !uniformity().FlowIsUniform(in)
		isNeedless := last < outermostLoop(in).ID || (in.ID < first && !analysis.InLoop(in))
		switch br := in.Parent.Owner; {
		case isNeedless && isVarying:
			l.did(in, "dropped a barrier in varying flow that orders nothing")
			in.Remove()
		case br == nil || slices.Contains(branches, br):
		case (isVarying || holdsOneInstruction(br)) && l.flattensBarrier(br):
			branches = append(branches, br)
		}
	}
	for _, br := range branches {
		l.did(br, "flattened a branch that holds a barrier")
		edit.Flatten(br, nil)
	}
}

func holdsOneInstruction(br *ir.Instr) bool {
	const withTwoYields = 3
	return analysis.SizeOf(br) == withTwoYields
}

// flattensBarrier reports whether fxc would flatten br, which holds a barrier. Only an attribute makes it read
// groupshared memory on the other path.
func (l *legalizer) flattensBarrier(br *ir.Instr) bool {
	options, hint := &l.c.Unit.Options, br.Attr().Hint
	mayFlatten := hint == ir.HintFlatten || (hint == ir.NoHint && options.Optimize != ir.Od && !options.PreferFlow)
	return mayFlatten && analysis.YieldsBothWays(br) && !analysis.AnyInside(br, func(in *ir.Instr) bool {
		if in.Op == ir.Barrier || in.Op == ir.Yield || in.Op == ir.If {
			return false
		}
		readsGroup := in.Op == ir.Load && in.Args[0].Path.Var.Storage == ir.Shared
		return !analysis.MaySpeculate(in) || analysis.IndexesDescriptors(in) || (readsGroup && hint != ir.HintFlatten)
	})
}

// outermostLoop returns the outermost loop around in, or else in itself.
func outermostLoop(in *ir.Instr) *ir.Instr {
	for owner := in.Parent.Owner; owner != nil; owner = owner.Parent.Owner {
		if owner.Op == ir.Loop {
			in = owner
		}
	}
	return in
}

// spanOfExchanges returns the IDs of the first and the last access by which threads may pass each
// other data. Those to UAVs count only if the shader has a fence for them.
func spanOfExchanges(u *ir.Unit, f *ir.Func) (first, last int32) {
	isRead, isForeign, fencesUAVs := map[*ir.Var]bool{}, map[*ir.Var]bool{}, false
	var accesses []*ir.Instr
	for in := range f.Body.Walk() {
		fencesUAVs = fencesUAVs || in.Attr().GroupFence || in.Attr().DeviceFence
		if !analysis.IsOrderedByBarriers(in) {
			continue
		}
		accesses = append(accesses, in)
		for _, o := range in.Args {
			if o.Path != nil {
				isRead[o.Path.Var] = isRead[o.Path.Var] || in.Op != ir.Store
				isForeign[o.Path.Var] = isForeign[o.Path.Var] || !isOwnPlace(u, o.Path)
			}
		}
	}
	exchanges := func(o ir.Operand) bool {
		if o.Path == nil {
			return false
		}
		if v := o.Path.Var; v.Storage == ir.Shared {
			return isRead[v] && isForeign[v]
		}
		return fencesUAVs
	}
	first, last = int32(f.NumInstrs()), -1
	for _, in := range accesses {
		if slices.ContainsFunc(in.Args, exchanges) {
			first, last = min(first, in.ID), in.ID
		}
	}
	return first, last
}

// isOwnPlace reports whether no other thread of the group can mean the same place by p.
func isOwnPlace(u *ir.Unit, p *ir.Path) bool {
	if p.IsConst() {
		return u.Stage.Threads == [3]int{1, 1, 1}
	}
	return analysis.NamesThread(u, p.Index[0].Dynamic)
}
