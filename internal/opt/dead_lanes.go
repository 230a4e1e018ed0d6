package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// DeadLanes narrows vecs and loads to the lanes that are read, and stores to a private or groupshared array likewise.
//
//	before                          after
//	store $t[%i], %v                store $t[%i].y, %v.y
//	%0 = load f32x4 $t[%j]          %0 = load f32 $t[%j].y
//	store @out.x, %0.y              store @out.x, %0
func (g Guard) DeadLanes(c *pass.Context, f *ir.Func) {
	read := analysis.ReadLanes(c.Scratch, f)
	arrays := map[*ir.Var]*arrayReads{}
	readsOf := func(v *ir.Var) *arrayReads {
		if arrays[v] == nil {
			arrays[v] = &arrayReads{}
		}
		return arrays[v]
	}
	var stores []*ir.Instr
	for in := range f.Body.Walk() {
		if in.Op == ir.Vec {
			narrowVec(c, in, read[in.Results[0].ID])
		} else if in.Op == ir.Load && len(in.Results) == 1 && analysis.MemoryOf(in, in.Args[0].Path) == analysis.Shared {
			place := narrowLoad(c, in, read[in.Results[0].ID]) // so that it commutes with stores of other lanes
			readsOf(place.Path.Var).add(place)
			continue
		}
		for _, a := range in.Args {
			if a.Path == nil || a.Path.Var == nil || a.Path.Var.Type.HasObjects() {
				continue
			}
			v := a.Path.Var
			isGlobal := v.Storage == ir.Static || v.Storage == ir.Shared
			if v.Storage != ir.Local && (!isGlobal || len(c.Unit.Funcs) > 1) {
				continue
			}
			switch in.Op {
			case ir.Store:
				stores = append(stores, in)
			case ir.Load:
				readsOf(v).add(narrowLoad(c, in, read[in.Results[0].ID]))
			default:
				readsOf(v).add(v.Path().Lanes(ir.Identity(ir.MaxLanes)))
			}
		}
	}
	for _, store := range stores {
		place := store.Args[0]
		if !g.keeps(store) {
			narrowStore(c, store, readsOf(place.Path.Var).lanesAt(place.Path))
		}
	}
}

// arrayReads holds the places that are read of a variable. Past a few, it keeps only their lanes.
type arrayReads struct {
	places   []ir.Operand
	anywhere ir.Mask
}

func (r *arrayReads) add(place ir.Operand) {
	const mostPlaces = 32
	if len(r.places) < mostPlaces {
		r.places = append(r.places, place)
	} else {
		r.anywhere |= place.Swizzle.Mask()
	}
}

func (r *arrayReads) lanesAt(p *ir.Path) ir.Mask {
	lanes := r.anywhere
	for _, place := range r.places {
		n := min(len(p.Index), len(place.Path.Index))
		mayBeEqual := func(x, y ir.Index) bool { return x.Offset == y.Offset || !x.IsConst() || !y.IsConst() }
		if slices.EqualFunc(p.Index[:n], place.Path.Index[:n], mayBeEqual) {
			lanes |= place.Swizzle.Mask()
		}
	}
	return lanes
}

// replaceByNarrower has the readers of in read narrow, which holds the given lanes of its result.
func replaceByNarrower(in *ir.Instr, narrow ir.Operand, lanes ir.Mask) {
	var spread ir.Swizzle
	for lane := range in.Type().Len() {
		spread = spread.Append(min((lanes & ir.FirstLanes(lane)).Len(), lanes.Len()-1))
	}
	in.Replace(narrow.Pick(spread))
}

func narrowVec(c *pass.Context, vec *ir.Instr, read ir.Mask) {
	if read == 0 || read.Len() == vec.Type().Len() || !allPlain(vec.Args) ||
		!c.Allow(vec, "narrowed a vec") {
		return
	}
	lanes := analysis.Sources(vec.Result().Pick(read.Swizzle()))
	replaceByNarrower(vec, ir.Before(vec).Vec(lanes[:read.Len()]...), read)
}

// narrowLoad returns the place that is still read.
func narrowLoad(c *pass.Context, load *ir.Instr, read ir.Mask) ir.Operand {
	place := load.Args[0]
	if read != 0 && read.Len() < place.Len() && c.Allow(load, "narrowed a load") {
		place = place.Pick(read.Swizzle())
		replaceByNarrower(load, ir.Before(load).Emit(ir.Load, load.Type().Scalar.X(read.Len()), place), read)
	}
	return place
}

func narrowStore(c *pass.Context, store *ir.Instr, read ir.Mask) {
	var kept ir.Swizzle
	place := store.Args[0]
	for i := range place.Len() {
		if read.Has(place.Swizzle.At(i)) {
			kept = kept.Append(i)
		}
	}
	switch {
	case kept.Len() == place.Len() || !c.Allow(store, "narrowed a store"):
	case kept == 0:
		store.Remove()
	default:
		store.Args[0], store.Args[1] = place.Pick(kept), store.Args[1].Pick(kept)
	}
}
