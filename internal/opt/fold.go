package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Fold computes what is constant, reads through movs and vecs, and removes flow that is decided.
// An op on an undefined lane stays, for diagnose to report.
//
//	before                          after
//	%0 = add f32 1.0, 2.0           store @out, 3.0
//	%1 = vec f32x2 %x, %0
//	store @out, %1.y
func (g Guard) Fold(c *pass.Context, f *ir.Func) {
	fo := folder{c, g}
	fo.unreachedDefaults(f)
	fo.block(f.Body)
}

// FoldInstr is [Guard.Fold] for one instruction and its blocks.
func (g Guard) FoldInstr(c *pass.Context, in *ir.Instr) { folder{c, g}.instr(in) }

type folder struct {
	c *pass.Context
	Guard
}

func (fo folder) block(b *ir.Block) {
	for in := range b.All() {
		if in.Parent == nil { // the block was cut short
			return
		}
		fo.instr(in)
	}
}

func (fo folder) instr(in *ir.Instr) {
	fo.readThroughVecs(in)
	fo.onlyElements(in)
	if fo.strayAccess(in) {
		return
	}
	if len(in.Blocks) > 0 {
		fo.flow(in)
	} else if o, ok := folded(in); ok && !fo.keepsChoice(in) && fo.c.Allow(in, "folded") {
		fo.folding(in)
		in.Replace(o)
	} else if o, ok := fo.commonEntry(in); ok && !fo.keeps(in) && fo.c.Allow(in, "read a table that is the same throughout") {
		in.Replace(o)
	} else if in.Op == ir.Discard && in.Args[0].Is(0) && fo.c.Allow(in, "removed a discard that never happens") {
		in.Remove()
	} else if in.Op == ir.Vec {
		fo.vec(in)
	}
}

// keepsChoice reports whether the guard protects a select between equal operands.
func (fo folder) keepsChoice(in *ir.Instr) bool {
	return in.Op == ir.Select && in.Args[0].Const == nil && in.Args[1].Equal(in.Args[2]) && fo.keeps(in)
}

// readThroughVecs makes operands read the source of a vec where all their lanes share one.
func (fo folder) readThroughVecs(in *ir.Instr) {
	in.MapReads(func(o ir.Operand) ir.Operand {
		if o.Value.Def == nil || o.Value.Def.Op != ir.Vec {
			return o
		}
		plain := o
		plain.Mod = 0
		source, ok := analysis.Source(plain, 0), true
		for i := 1; i < o.Len() && ok; i++ {
			source, ok = ir.Join(source, analysis.Source(plain, i))
		}
		if !ok || !analysis.IsPlain(source) || !fo.c.Allow(in, "read through a vec") {
			return o
		}
		source.Mod = o.Mod
		return source
	})
}

// onlyElements replaces a dynamic index into an array of one element by zero, as fxc does.
// A range of resources keeps its index, which may run on into the next range.
func (fo folder) onlyElements(in *ir.Instr) {
	for i := range in.Args {
		p := in.Args[i].Path
		if p == nil || p.Var == nil || p.IsConst() {
			continue
		}
		t := p.Var.Type
		for step, x := range p.Index {
			hasOne := t.Kind == ir.ArrayKind && t.Len == 1 && !analysis.IsResourceRange(&fo.c.Profile, t)
			if !x.IsConst() && hasOne && fo.c.Allow(in, "indexed the only element") {
				in.Args[i].Path = withFirstElement(in.Args[i].Path, step)
			}
			t, _ = t.Step(x.Offset)
		}
	}
}

// vec flattens nested vecs, and joins neighbouring parts.
func (fo folder) vec(in *ir.Instr) {
	lanes := analysis.Sources(in.Result())
	var buffer [ir.MaxLanes]ir.Operand
	parts := append(buffer[:0], lanes[0])
	for _, lane := range lanes[1:in.Type().Len()] {
		if joined, ok := ir.Join(parts[len(parts)-1], lane); ok {
			parts[len(parts)-1] = joined
		} else {
			parts = append(parts, lane)
		}
	}
	switch {
	case len(parts) == 1 && analysis.IsPlain(parts[0]):
		if fo.c.Allow(in, "removed a vec") {
			in.Replace(parts[0])
		}
	case !slices.EqualFunc(parts, in.Args, ir.Operand.Equal) && fo.c.Allow(in, "flattened a vec"):
		in.Parent.Func.SetArgs(in, parts...)
	}
}

// folded returns what an instruction's one result is known to be.
func folded(in *ir.Instr) (ir.Operand, bool) {
	if len(in.Results) != 1 || len(in.Args) == 0 {
		return ir.Operand{}, false
	}
	first := in.Args[0]
	switch {
	case in.Op == ir.Load:
		return analysis.TableEntry(first)
	case in.Op == ir.Mov && (!in.Precise || first.Value == nil), in.Op == ir.Convert && first.Type() == in.Type():
		return first, analysis.IsPlain(first)
	case in.Op == ir.Select:
		return chosen(in)
	case in.Op.Is(ir.Derivative) && in.Op.Is(ir.PerLane) && first.Const != nil:
		return ir.Number(in.Type(), 0), true
	case first.Const == nil || !in.Op.Computable():
		return first, false
	}
	return analysis.Evaluate(in, in.Args)
}

// commonEntry returns the literal that a table holds wherever the dynamic indices of a load may lead.
func (fo folder) commonEntry(in *ir.Instr) (ir.Operand, bool) {
	const largestTable = 256 // slots, as each load looks anew
	place := in.Arg(0)
	if in.Op != ir.Load || place.Path.Var == nil || place.Path.Var.Storage != ir.Constant {
		return place, false
	}
	if place.Path.IsConst() || !analysis.InRange(place.Path) || !place.Path.Type().IsValue() {
		return place, false
	}
	v, leaf := place.Path.Var, place.Path.Type().Vector
	first, _ := place.Path.Slot()
	entry := analysis.InitialValue(v, first, leaf).Pick(place.Swizzle)
	var isCommon func(t *ir.Type, slot int, steps []ir.Index) bool
	isCommon = func(t *ir.Type, slot int, steps []ir.Index) bool {
		if len(steps) == 0 {
			return analysis.InitialValue(v, slot, leaf).Pick(place.Swizzle).Equal(entry)
		}
		from, end := steps[0].Offset, steps[0].Offset+1
		if !steps[0].IsConst() {
			from, end = 0, t.Len
		}
		for i := from; i < end; i++ {
			if inner, offset := t.Step(i); !isCommon(inner, slot+offset, steps[1:]) {
				return false
			}
		}
		return true
	}
	return entry, v.Type.Slots() <= largestTable && isCommon(v.Type, 0, place.Path.Index)
}

func chosen(sel *ir.Instr) (o ir.Operand, ok bool) {
	switch cond, a, b := sel.Args[0], sel.Args[1], sel.Args[2]; {
	case cond.Is(1), allUndef(b), a.Equal(b):
		o = a
	case cond.Is(0), allUndef(a):
		o = b
	case cond.Const != nil && a.Const != nil && b.Const != nil:
		return analysis.Evaluate(sel, sel.Args)
	}
	return o, !o.Absent() && analysis.IsPlain(o)
}
