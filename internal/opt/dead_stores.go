package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// deadStores removes the stores to UAVs and groupshared memory that nothing can read: those that the
// thread overwrites before any barrier or read, and those to groupshared memory that no read follows.
//
//	before                          after
//	store @results[%i], %1          store @results[%i], %2
//	store @results[%i], %2
func deadStores(c *pass.Context, f *ir.Func) {
	if !slices.ContainsFunc(c.Unit.Vars, mayBeShared) {
		return
	}
	if len(c.Unit.Funcs) == 1 {
		dropLastStores(c, f, false)
	}
	dropOverwritten(c, f.Body, nil)
}

func mayBeShared(v *ir.Var) bool {
	t := v.Type.Innermost()
	return v.Storage == ir.Shared || t.Object.Kind.IsUAV() || (t.Kind == ir.StructKind && t.HasObjects())
}

// dropLastStores removes each write to groupshared memory that a barrier separates from every read
// before it, and that no read follows. With settlesRaces it needs no barrier after a read that waits for
// nothing, as all threads may make that read before any of them writes.
func dropLastStores(c *pass.Context, f *ir.Func, settlesRaces bool) {
	const never = -1
	var stores []*ir.Instr
	lastRead, lastSync := scratch.Table[*ir.Instr](c.Scratch, c.NumVars), int32(never)
	syncBefore, mayWait := map[*ir.Instr]int32{}, scratch.Table[bool](c.Scratch, c.NumVars)
	isOrdered := false // by anything since the last sync
	for in := range f.Body.Walk() {
		if analysis.IsGroupSync(in) && in.Parent == f.Body {
			lastSync, isOrdered = in.ID, false
		} else if in.Op == ir.Loop || in.Op == ir.Barrier || (in.Op.Is(ir.HasEffect) && in.Op.Is(ir.ReadsMemory)) {
			isOrdered = true
		}
		onlyWrites := in.Op == ir.Store || (in.Op.IsAtomic() && len(in.Results) == 0)
		for _, o := range in.Args {
			switch {
			case o.Path == nil || o.Path.Var.Storage != ir.Shared:
			case onlyWrites:
				stores, syncBefore[in] = append(stores, in), lastSync
			default:
				lastRead[o.Path.Var.ID], mayWait[o.Path.Var.ID] = in, isOrdered
			}
		}
	}
	for _, in := range stores {
		v := in.Args[0].Path.Var
		read, before := lastRead[v.ID], syncBefore[in]
		if settlesRaces && !mayWait[v.ID] {
			before = in.ID
		}
		if (read == nil || read.ID < before) && c.Allow(in, "dropped a store that nothing reads") {
			in.Remove()
		}
	}
}

// mostOverwrites bounds how many later stores are kept in mind.
const mostOverwrites = 16

// dropOverwritten goes through a block backwards. later holds the stores that are sure to run after
// it, before anything can read what they overwrite. It returns those that are so from its start.
func dropOverwritten(c *pass.Context, b *ir.Block, later []*ir.Instr) []*ir.Instr {
	if b.Last().Op != ir.Yield {
		later = nil
	}
	later = slices.Clone(later)
	for in, previous := b.Last().Prev(), (*ir.Instr)(nil); in != nil; in = previous {
		previous = in.Prev()
		switch {
		case in.Op == ir.If:
			yes, no := dropOverwritten(c, in.Blocks[0], later), dropOverwritten(c, in.Blocks[1], later)
			later = slices.DeleteFunc(yes, func(store *ir.Instr) bool { return !isOverwritten(store, no) })
		case len(in.Blocks) > 0:
			for _, inner := range in.Blocks {
				dropOverwritten(c, inner, nil)
			}
			later = nil
		case !analysis.IsSharedStore(in) || in.Args[0].Path.Var.Storage == ir.Param:
			later = slices.DeleteFunc(later, func(store *ir.Instr) bool { return !analysis.Commute(in, store) })
		case isOverwritten(in, later) && c.Allow(in, "dropped a store that is overwritten"):
			in.Remove()
		default:
			later = append(later[max(len(later)-mostOverwrites+1, 0):], in)
		}
	}
	return later
}

// isOverwritten reports whether the later stores write all that a store does.
func isOverwritten(store *ir.Instr, later []*ir.Instr) bool {
	left := lanesWritten(store)
	address := store.Args[1 : len(store.Args)-1]
	for _, next := range later {
		if next.Op == store.Op && next.Args[0].Path.Equal(store.Args[0].Path) &&
			slices.EqualFunc(next.Args[1:len(next.Args)-1], address, ir.Operand.Equal) {
			left &^= lanesWritten(next)
		}
	}
	return left == 0
}

func lanesWritten(store *ir.Instr) ir.Mask {
	if store.Op == ir.Store {
		return store.Args[0].Swizzle.Mask()
	}
	return ir.FirstLanes(store.Args[len(store.Args)-1].Len())
}
