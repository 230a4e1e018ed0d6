package lower

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Indexing removes the dynamic indices that Direct3D 9 has no register for: all but those
// into a vertex shader's constants, and an [InputRun]. It also routes outputs that are read, indexed or written in
// control flow through a local. copy-prop then finds only constant paths to private variables.
func Indexing(c *pass.Context, u *ir.Unit) {
	for _, f := range u.Funcs {
		if f.Role == ir.Entry {
			edit.ShadowOutputs(c, f, true)
		}
		if c.Profile.IndexedUniforms {
			indexUniformsInPlace(c, f)
		}
		f.Renumber()
		indexer := edit.Indexer{Context: c}
		for in := range f.Body.Walk() {
			switch {
			case c.Failed() || !needsSelects(c, in):
			case in.Op == ir.Store && !u.Options.Relaxed:
				c.Errorf(diag.NotAddressable, in.Pos,
					"%v cannot assign to an element of %s by a dynamic index; --relaxed assigns to each under a condition",
					u.Target, in.Args[0].Path.Var.Name)
			default:
				c.Did(in, "lower-indexing")
				indexer.Lower(in)
			}
		}
	}
}

// needsSelects reports whether in loads or stores numbers by an index that the profile has no register for.
func needsSelects(c *pass.Context, in *ir.Instr) bool {
	if in.Op != ir.Load && in.Op != ir.Store {
		return false
	}
	v := in.Args[0].Path.Var
	if v == nil || in.Args[0].Path.IsConst() || v.Type.HasObjects() {
		return false
	}
	if _, usesCounter := InputRunOf(c, in); usesCounter {
		return false
	}
	return !c.Profile.IndexedUniforms || (v.Storage != ir.Uniform && v.Storage != ir.Constant)
}

// indexUniformsInPlace indexes a uniform array in place of a local one that holds a run of its elements.
func indexUniformsInPlace(c *pass.Context, f *ir.Func) {
	// By variable: the first element's place, and how many follow it in order, or -1.
	firsts, counts := scratch.Table[ir.Operand](c.Scratch, c.NumVars), scratch.Table[int](c.Scratch, c.NumVars)
	for in := range f.Body.Walk() {
		p := in.Arg(0).Path
		if in.Op != ir.Store || p.Var == nil || p.Var.Storage != ir.Local || counts[p.Var.ID] < 0 {
			continue
		}
		first, count, value := &firsts[p.Var.ID], &counts[p.Var.ID], in.Args[1]
		slot, _ := p.Slot()
		isWhole := operand.IsPlain(in.Args[0]) && in.Args[0].Len() == p.Type().Vector.Len()
		if !analysis.IsUniformLoad(value) || !p.IsConst() || slot != *count || !isWhole {
			*count = -1
			continue
		}
		place := value.Def().Args[0].Pick(value.Swizzle)
		if *count == 0 {
			*first = place
		}
		from, _ := first.Path.Slot()
		at, _ := place.Path.Slot()
		if *count++; place.Path.Var != first.Path.Var || place.Swizzle != first.Swizzle || at != from+slot {
			*count = -1
		}
	}
	for in := range f.Body.Walk() {
		p := in.Arg(0).Path
		if in.Op != ir.Load || p.Var == nil || len(p.Index) != 1 || p.IsConst() || counts[p.Var.ID] != p.Var.Type.Len || p.Var.Storage != ir.Local {
			continue
		}
		first := firsts[p.Var.ID]
		steps := len(first.Path.Index)
		if steps == 0 {
			continue
		}
		if slotsLeftInArray(first.Path) < p.Var.Type.Len {
			continue
		}
		if array := first.Path.Prefix(steps - 1).Type(); first.Path.Index[steps-1].Offset+p.Var.Type.Len > array.Len {
			claimAllSlots(c, in, first.Path.Var) // no index goes on into the next row, but fxc's does
			continue
		}
		c.Did(in, "index-in-place")
		b := ir.Before(in)
		start := operand.Floats(float64(first.Path.Index[steps-1].Offset))
		index := b.Op(ir.Add, b.Convert(ir.F32, p.Index[0].Dynamic), start)
		in.Args[0] = first.Path.Prefix(steps - 1).With(ir.IndexOf(b.Convert(ir.I32, index))).Lanes(first.Swizzle.Then(in.Args[0].Swizzle))
	}
}

// slotsLeftInArray counts the slots from an element to the end of its array, in all dimensions. What
// follows may be the next member of a struct, which no index reaches.
func slotsLeftInArray(element *ir.Path) int {
	steps := len(element.Index)
	for steps > 0 && element.Prefix(steps-1).Type().Kind == ir.ArrayKind {
		steps--
	}
	array := element.Prefix(steps)
	start, _ := array.Slot()
	at, _ := element.Slot()
	return start + array.Type().Slots() - at
}

// claimAllSlots gives a uniform the registers that a dynamic index into it would take.
func claimAllSlots(c *pass.Context, reader *ir.Instr, v *ir.Var) {
	if last := v.Type.Slots() - 1; analysis.UsedExtent(v) <= last {
		c.Did(reader, "claim-all-slots")
		v.Used = append(v.Used, ir.SlotUse{First: last, Count: 1, Lanes: ir.FirstLanes(1)})
	}
}
