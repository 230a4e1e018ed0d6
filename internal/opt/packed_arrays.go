package opt

import (
	"math/bits"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// packedArrays reads a uniform array of four-lane vectors in place of a private array that only holds
// its components in order, as (float[64])rows does. That cast is how HLSL packs scalars in a buffer.
//
//	before                              after
//	store $flat[0], %row0.x             %0 = shr u32 %i, 2
//	store $flat[1], %row0.y  ...        %1 = load f32x4 @rows[%0]
//	%x = load f32 $flat[%i]             %x = ... ; lane %i & 3 of %1
func packedArrays(c *pass.Context, f *ir.Func) {
	if !c.Profile.IndexedTemps || (len(f.Locals) == 0 && !hasStatics(c.Unit)) {
		return
	}
	arrays := map[*ir.Var]*packedArray{}
	var order []*packedArray
	for in := range f.Body.Walk() {
		for _, o := range in.Args {
			if o.Path == nil || !mayBePacked(c.Unit, o.Path.Var) {
				continue
			}
			a := arrays[o.Path.Var]
			if a == nil {
				a = &packedArray{v: o.Path.Var, isSet: map[int]bool{}}
				arrays[a.v], order = a, append(order, a)
			}
			a.differs = a.differs || !a.add(in)
		}
	}
	isIndexed := func(load *ir.Instr) bool { return !load.Args[0].Path.IsConst() }
	for _, a := range order {
		isWhole := !a.differs && len(a.isSet) == a.v.Type.Components()
		if isWhole && slices.ContainsFunc(a.loads, isIndexed) && c.Allow(a.loads[0], "read a packed array in place") {
			a.forward()
		}
	}
}

func mayBePacked(u *ir.Unit, v *ir.Var) bool {
	isOurs := v.Storage == ir.Local || (v.Storage == ir.Static && len(u.Funcs) == 1)
	t := v.Type
	return isOurs && t.Kind == ir.ArrayKind && t.Elem.IsValue() && t.Elem.Components() <= 2 && t.Components() > ir.MaxLanes
}

// packedArray gathers the accesses to a private array.
type packedArray struct {
	v       *ir.Var
	differs bool
	// rows is the uniform array that it mirrors.
	rows          *ir.Path
	isSet         map[int]bool // by component
	loads, stores []*ir.Instr
}

// add enters an access, and reports whether the array may still mirror a uniform.
func (a *packedArray) add(in *ir.Instr) bool {
	place := in.Args[0]
	if (in.Op != ir.Load && in.Op != ir.Store) || !analysis.InRange(place.Path) {
		return false
	}
	if in.Op == ir.Load {
		a.loads = append(a.loads, in)
		return len(in.Results) == 1
	}
	mayBeSkipped := a.v.Storage == ir.Static && in.Parent.Owner != nil // a local is undefined then
	if !place.Path.IsConst() || len(a.loads) > 0 || mayBeSkipped {
		return false
	}
	a.stores = append(a.stores, in)
	for i := range in.Args[1].Len() {
		n := place.Path.Index[0].Offset*a.v.Type.Elem.Components() + place.Swizzle.At(i)
		if !a.isComponent(in.Args[1].Lane(i), n) {
			return false
		}
		a.isSet[n] = true
	}
	return true
}

// isComponent reports whether a lane is component n of a.rows, which the first lane decides.
func (a *packedArray) isComponent(lane ir.Operand, n int) bool {
	from := uniformLane(lane)
	if from.Absent() || len(from.Path.Index) == 0 || !from.Path.IsConst() {
		return false
	}
	if a.rows == nil {
		a.rows = from.Path.Prefix(len(from.Path.Index) - 1)
	}
	t := a.rows.Type()
	return t.Kind == ir.ArrayKind && t.Elem.Components() == ir.MaxLanes &&
		from.Path.Equal(a.rows.At(n/ir.MaxLanes)) && from.Swizzle.At(0) == n%ir.MaxLanes
}

// element loads the element that a step picks.
func (a *packedArray) element(b *ir.Builder, step ir.Index) ir.Operand {
	width := a.v.Type.Elem.Components()
	perRow := ir.MaxLanes / width
	run := func(o ir.Operand, first, n int) ir.Operand { return b.Vec(edit.LanesOf(o)[first : first+n]...) }
	if step.IsConst() {
		return run(b.Load(a.rows.At(step.Offset/perRow)), step.Offset%perRow*width, width)
	}
	index := b.Convert(ir.U32, step.Dynamic)
	number := func(n int) ir.Operand { return ir.Number(index.Type(), float64(n)) }
	left := b.Load(a.rows.With(ir.IndexOf(b.Op(ir.Shr, index, number(bits.TrailingZeros(uint(perRow)))))))
	// Each low bit of the index picks a half of what is left.
	for half := ir.MaxLanes / 2; half >= width; half /= 2 {
		isUpper := b.Op(ir.Ne, b.Op(ir.And, index, number(half/width)), number(0))
		left = b.Op(ir.Select, isUpper.Splat(half), run(left, half, half), run(left, 0, half))
	}
	return left
}

func (a *packedArray) forward() {
	for _, load := range a.loads {
		place := load.Args[0]
		load.Replace(a.element(ir.Before(load), place.Path.Index[0]).Pick(place.Swizzle))
	}
	for _, store := range a.stores {
		store.Remove()
	}
}
