package opt

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// DCE removes what no effect depends on: instructions, results, loop parameters, whole branches and
// loops, stores to private or groupshared fields that are never read, and unused private variables. The interface stays.
//
//	before                                          after
//	%a, %b = if %c -> f32, f32 { ... }              %a = if %c -> f32 { ... }
//	store @out, %a                                  store @out, %a
func (g Guard) DCE(c *pass.Context, u *ir.Unit) {
	l := liveness{Guard: g, c: c, read: scratch.Table[uint64](c.Scratch, c.NumVars), isUsed: scratch.Table[bool](c.Scratch, c.NumVars)}
	l.writes = scratch.Table[[]*ir.Instr](c.Scratch, c.NumVars)
	for _, f := range u.Funcs {
		l.mark(f, len(u.Funcs) > 1)
		if slices.Contains(l.instrs, false) || slices.Contains(l.values, false) { // most functions need no sweep
			l.sweep(f.Body)
		}
		f.Locals = l.usedOnly(f.Locals)
	}
	u.Vars = l.usedOnly(u.Vars)
}

type liveness struct {
	Guard
	c              *pass.Context
	isUsed         []bool        // by variable
	read           []uint64      // by variable: the footprints of its live reads
	writes         [][]*ir.Instr // by variable: stores that are live once their footprint is read
	instrs, values []bool
	// jumps holds, for an owner, the last jump to it, and for a jump the one before.
	jumps []*ir.Instr
	// cursor is the ID of the last instruction that mark has passed. work holds those behind it.
	cursor  int32
	work    []*ir.Instr
	pending []*ir.Value
}

func (l *liveness) usedOnly(vars []*ir.Var) []*ir.Var {
	return slices.DeleteFunc(vars, func(v *ir.Var) bool {
		isPrivate := v.Storage == ir.Local || v.Storage == ir.Static || v.Storage == ir.Constant
		if isPrivate && !l.isUsed[v.ID] {
			l.c.Did(nil, "removed an unused variable")
			return true
		}
		return false
	})
}

func (l *liveness) mark(f *ir.Func, sharesStatics bool) {
	space := l.c.Scratch
	l.instrs, l.values = scratch.Table[bool](space, f.NumInstrs()), scratch.Table[bool](space, f.NumValues())
	l.jumps = scratch.Table[*ir.Instr](space, f.NumInstrs())
	order := scratch.List[*ir.Instr](space, f.NumInstrs())
	l.cursor = int32(f.NumInstrs())
	for in := range f.Body.Walk() {
		switch order = append(order, in); {
		case in.Op.Is(ir.Terminator) && in.Op != ir.Return:
			to := in.Destination()
			l.jumps[in.ID], l.jumps[to.ID] = l.jumps[to.ID], in
		case (in.Op == ir.Store || in.Op == ir.Copy) && l.writesOwnVariable(in, sharesStatics) && !l.keeps(in):
			v := in.Args[0].Path.Var
			l.writes[v.ID] = append(l.writes[v.ID], in)
		case len(in.Blocks) == 0 && !analysis.MaySpeculate(in) && !storesNothing(in), l.keeps(in):
			l.need(in)
			if in.Op == ir.Loop {
				l.needValue(in.Blocks[0].Params[0].Use())
			}
		}
	}
	// Going backwards meets most definitions in the order of memory. Only loops need the work list.
	for _, in := range slices.Backward(order) {
		if l.cursor = in.ID; l.instrs[in.ID] {
			l.visit(in)
			l.drain()
		}
	}
	for _, in := range order {
		if in.Op == ir.Loop && !l.instrs[in.ID] && waitsOnMemory(in) {
			l.need(in)
			l.drain()
		}
	}
}

// waitsOnMemory reports whether the end of a loop depends on what it reads from a UAV or from shared
// memory. Such a loop may be waiting for another thread, so it stays even if it computes nothing.
func waitsOnMemory(loop *ir.Instr) bool {
	isShared := func(v *ir.Value) bool { return analysis.AccessesShared(v.Def) }
	mayWait := analysis.AnyInside(loop, analysis.AccessesShared)
	return mayWait && slices.ContainsFunc(analysis.ExitDependencies(loop), isShared)
}

func (l *liveness) drain() {
	for len(l.work)+len(l.pending) > 0 {
		if len(l.work) > 0 {
			l.visit(pop(&l.work))
		} else {
			l.visitCarried(pop(&l.pending))
		}
	}
}

// writesOwnVariable reports whether only this function can read what in writes.
func (l *liveness) writesOwnVariable(in *ir.Instr, sharesStatics bool) bool {
	v := in.Args[0].Path.Var
	if v != nil && v.Storage == ir.Shared {
		return !sharesStatics
	}
	return v != nil && (v.Storage == ir.Local || v.Storage == ir.Static && !sharesStatics) && writesVariable(in, 0)
}

// footprint returns a bit for each lane of the field that a path operand names, in any element of
// the arrays on the way. Fields may share bits, and all objects share one.
func footprint(o ir.Operand) uint64 {
	const fields, objects = 63 / ir.MaxLanes, 1 << 63
	t, field := o.Path.Var.Type, 0
	if object, _ := o.Path.Object(); object != nil {
		return objects
	}
	if o.Swizzle == 0 {
		return math.MaxUint64
	}
	for _, step := range o.Path.Index {
		inner, first := t.Step(step.Offset)
		if t.Kind == ir.StructKind {
			field += first
		}
		t = inner
	}
	return uint64(o.Swizzle.Mask()) << (field % fields * ir.MaxLanes)
}

// storesNothing reports whether in stores an undefined value to an output.
func storesNothing(in *ir.Instr) bool {
	return in.Op == ir.Store && allUndef(in.Args[1]) && in.Args[0].Path.Var != nil && in.Args[0].Path.Var.Storage == ir.Output
}

func (l *liveness) need(in *ir.Instr) {
	if in != nil && !l.instrs[in.ID] {
		if l.instrs[in.ID] = true; in.ID >= l.cursor {
			l.work = append(l.work, in)
		}
	}
}

func (l *liveness) needValue(o ir.Operand) {
	if o.Path != nil {
		for _, x := range o.Path.Index {
			l.needValue(x.Dynamic)
		}
	}
	if v := o.Value; v != nil && !l.values[v.ID] {
		l.values[v.ID] = true
		l.need(v.Def)
		if v.Def != nil && len(v.Def.Blocks) > 0 {
			l.pending = append(l.pending, v)
		}
	}
}

func (l *liveness) visit(in *ir.Instr) {
	l.need(in.Parent.Owner)
	if len(in.Blocks) > 0 {
		for jump := l.jumps[in.ID]; jump != nil; jump = l.jumps[jump.ID] {
			l.need(jump)
		}
	}
	if in.Op == ir.Loop || in.Op.Is(ir.Terminator) && in.Op != ir.Return {
		return // each operand is live only if its receiver is
	}
	for i, a := range in.Args {
		l.needValue(a)
		if a.Path == nil || a.Path.Var == nil {
			continue
		}
		v := a.Path.Var
		if l.isUsed[v.ID] = true; len(l.writes[v.ID]) == 0 || i == 0 && (in.Op == ir.Store || in.Op == ir.Copy) && !v.Type.HasObjects() ||
			in.Op != ir.Call && writesVariable(in, i) || footprint(a)&^l.read[v.ID] == 0 {
			continue
		}
		l.read[v.ID] |= footprint(a)
		for _, write := range l.writes[v.ID] {
			if footprint(write.Args[0])&l.read[v.ID] != 0 {
				l.need(write)
			}
		}
	}
}

// visitCarried needs the operands that flow into a result or loop parameter.
func (l *liveness) visitCarried(v *ir.Value) {
	owner := v.Def
	i, isParam := analysis.CarriedAt(v)
	if isParam {
		l.needValue(owner.Args[i])
	}
	for jump := l.jumps[owner.ID]; jump != nil; jump = l.jumps[jump.ID] {
		if (jump.Op == ir.Continue) == isParam {
			l.needValue(jump.Args[i])
		}
	}
}

// sweep removes what is dead as one rewrite each, never to be bisected: dead code reads dead code.
func (l *liveness) sweep(b *ir.Block) {
	for in := range b.All() {
		if !l.instrs[in.ID] && !in.Op.Is(ir.Terminator) {
			l.c.Did(in, "removed dead code")
			in.Remove()
			continue
		}
		if len(in.Blocks) > 0 {
			l.sweepCarried(in)
		} else if n := len(in.Results) - 1; n >= 0 && !l.values[in.Results[n].ID] && isOptionalResult(in, n) {
			l.c.Did(in, "removed an unused result")
			in.Results = in.Results[:n]
		}
		for _, inner := range in.Blocks {
			l.sweep(inner)
		}
	}
}

func isOptionalResult(in *ir.Instr, i int) bool {
	return (i == 1 && in.Op.Is(ir.HasStatus) && in.Op.IsNeutral()) || in.Op.IsAtomic()
}

func (l *liveness) sweepCarried(owner *ir.Instr) {
	live := func(values []*ir.Value) []bool {
		if !slices.ContainsFunc(values, func(v *ir.Value) bool { return !l.values[v.ID] }) {
			return nil
		}
		l.c.Did(owner, "removed a dead result or parameter")
		keep := make([]bool, len(values))
		for i, v := range values {
			keep[i] = l.values[v.ID]
		}
		return keep
	}
	if keep := live(owner.Results); keep != nil {
		owner.Results = keepCarried(owner.Results, analysis.Exits(owner), keep)
	}
	if keep := live(owner.Blocks[0].Params); keep != nil {
		owner.Blocks[0].Params = keepCarried(owner.Blocks[0].Params, append(analysis.Continues(owner), owner), keep)
	}
}
