package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// copyProp turns private variables into values, lane by lane, and traces objects to their uniforms.
// Slots that a dynamic index may write stay in memory.
//
//	before                          after
//	store $t, %a                    %y = if %c -> f32 { yield 1.0 } else { yield %a.y }
//	if %c { store $t.y, 1.0 }       %t = vec f32x2 %a.x, %y
//	%t = load f32x2 $t
func copyProp(c *pass.Context, f *ir.Func) {
	if len(f.Locals) == 0 && !hasStatics(c.Unit) {
		return
	}
	p := propagator{c: c, f: f, cells: newCellTable(f, c.NumVars), carried: map[*ir.Instr][]cellLane{}}
	if f.Has(ir.If, ir.Switch, ir.Loop) {
		p.findCarried(f.Body, nil)
	}
	p.block(f.Body)
}

func hasStatics(u *ir.Unit) bool {
	return slices.ContainsFunc(u.Vars, func(v *ir.Var) bool { return v.Storage == ir.Static })
}

type cellLane struct {
	*cell
	lane int
}

func (l cellLane) value() *ir.Operand { return &l.lanes[l.lane] }

type propagator struct {
	c     *pass.Context
	f     *ir.Func
	cells *cellTable
	// carried lists the lanes that each if, switch or loop writes and something later may read.
	carried map[*ir.Instr][]cellLane
	marks   int32
	loops   int
}

// findCarried fills carried for the owners in b, and appends what b writes to written.
func (p *propagator) findCarried(b *ir.Block, written []cellLane) []cellLane {
	for in := b.First(); in != nil; in = in.Next() {
		if len(in.Blocks) > 0 {
			written = p.findCarriedBy(in, written)
		} else if c := p.written(in); c != nil && b.Owner != nil && c.isLoaded {
			for lane := range ir.MaxLanes {
				if in.Args[0].Swizzle.Mask().Has(lane) || in.Op == ir.Copy && lane == 0 {
					written = append(written, cellLane{c, lane})
				}
			}
		}
	}
	return written
}

func (p *propagator) findCarriedBy(owner *ir.Instr, written []cellLane) []cellLane {
	start, end := len(written), lastID(owner)
	if owner.Op == ir.Loop {
		p.loops++
	}
	for _, b := range owner.Blocks {
		written = p.findCarried(b, written)
	}
	p.marks++
	inner := keepOnly(written[start:], func(i int) bool {
		l := written[start+i]
		isNew := l.mark[l.lane] != p.marks
		l.mark[l.lane] = p.marks
		return isNew && (l.scope == nil || l.scope.Owner != owner)
	})
	if owner.Op == ir.Loop {
		p.loops--
	}
	p.carried[owner] = append([]cellLane(nil), inner...)
	if p.loops == 0 {
		inner = keepOnly(inner, func(i int) bool { return inner[i].lastAccess > end })
	}
	return written[:start+len(inner)]
}

// written returns the cell that in overwrites, or nil.
func (p *propagator) written(in *ir.Instr) *cell {
	if in.Op != ir.Store && in.Op != ir.Copy {
		return nil
	}
	if c := p.cells.at(in.Args[0].Path); c != nil && writesVariable(in, 0) {
		return c
	}
	return nil
}

func (p *propagator) block(b *ir.Block) {
	for in := range b.All() {
		p.traceObjects(in)
		switch {
		case len(in.Blocks) > 0:
			p.flow(in)
		case in.Op.Is(ir.Terminator):
			p.jump(in)
		case in.Op == ir.Load:
			p.load(in)
		default:
			if c := p.written(in); c != nil {
				p.store(in, c)
			}
		}
	}
}

func (p *propagator) traceObjects(in *ir.Instr) {
	for i, a := range in.Args {
		if a.Path == nil || a.Path.Var == nil || !a.Path.Var.Type.HasObjects() || writesVariable(in, i) {
			continue
		}
		if c := p.cells.readBy(in, a.Path); c != nil && c.lanes[0].Path != nil {
			p.c.Did(in, "traced an object")
			object, _ := a.Path.Object()
			in.Args[i].Path = c.lanes[0].Resolved().Path.With(a.Path.Index[len(object.Index):]...)
			in.Resolve()
			p.keepDimension(in, c.leaf)
		}
	}
}

// keepDimension records how a typed sampler is sampled, as the uniform behind it may be untyped.
func (p *propagator) keepDimension(in *ir.Instr, t *ir.Type) {
	if dim := t.Object.Kind.Dim(); t.Object.Kind.IsSampler() && dim != ir.NoDim && in.Arg(0).Absent() && in.Attr().Dim == ir.NoDim {
		attrs := *in.Attr()
		attrs.Dim, in.Attrs = dim, &attrs
	}
}

func (p *propagator) load(in *ir.Instr) {
	place := in.Args[0]
	c := p.cells.readBy(in, place.Path)
	if c == nil || !c.leaf.IsValue() || len(in.Results) > 1 {
		return
	}
	p.c.Did(in, "replaced a load")
	var parts [ir.MaxLanes]ir.Operand
	for i := range place.Len() {
		parts[i] = c.lanes[place.Swizzle.At(i)].Resolved()
	}
	in.Replace(ir.Before(in).Vec(parts[:place.Len()]...))
}

func (p *propagator) store(in *ir.Instr, c *cell) {
	place, value := in.Args[0], in.Args[1]
	if in.Op == ir.Copy { // dce removes it once nothing reads the variable
		if c.lanes[0] = value; value.Path.Var.Storage != ir.Uniform {
			c.lanes[0] = ir.Operand{}
		}
		return
	}
	// A store that stays is marked too, as fold takes the mark off a literal again.
	isMarked := (value.Def() != nil && value.Def().Op == ir.Mov && value.Def().Precise) || (value.Const != nil && in.Precise)
	if isPrecise(place.Path) && !isMarked {
		p.c.Did(in, "marked a precise value")
		b := ir.Before(in)
		b.Precise = true
		value = b.Op(ir.Mov, value)
		in.Args[1], in.Precise = value, in.Precise || in.Args[1].Const != nil
	}
	for i := range place.Len() {
		c.lanes[place.Swizzle.At(i)] = analysis.Source(value, i)
	}
	if !c.keepsStores {
		p.c.Did(in, "removed a store")
		in.Remove()
	}
}

// isPrecise reports whether the variable, or a field on the way, is declared precise.
func isPrecise(p *ir.Path) bool {
	if p.Var == nil {
		return false
	}
	precise, t := p.Var.Precise, p.Var.Type
	for _, x := range p.Index {
		precise = precise || t.Kind == ir.StructKind && t.Fields[x.Offset].Precise
		t, _ = t.Step(x.Offset)
	}
	return precise
}

// jump passes the carried lanes on, after the operands that it had.
func (p *propagator) jump(in *ir.Instr) {
	for _, l := range p.carried[in.Destination()] {
		in.Args = append(in.Args, *l.value())
	}
}

func (p *propagator) flow(owner *ir.Instr) {
	lanes := p.carried[owner]
	before := make([]ir.Operand, len(lanes))
	for i, l := range lanes {
		before[i] = *l.value()
	}
	results := len(owner.Results)
	params, end := len(owner.Blocks[0].Params), lastID(owner)
	if owner.Op == ir.Loop {
		p.loops++
	}
	for _, b := range owner.Blocks {
		for i, l := range lanes {
			switch {
			case owner.Op != ir.Loop:
				*l.value() = before[i]
			case l.leaf.IsValue():
				param := p.f.NewValue(l.leaf.Vector.Scalar.X(1), owner)
				owner.Args, b.Params = append(owner.Args, before[i]), append(b.Params, param)
				*l.value() = param.Use()
			default:
				*l.value() = ir.Operand{}
			}
		}
		p.block(b)
	}
	if owner.Op == ir.Loop {
		p.loops--
	}
	if len(lanes) > 0 {
		p.join(owner, lanes, results, params)
	}
	// The enclosing flow may not carry a lane that nothing reads again, and flow further out may.
	for _, l := range lanes {
		if p.loops == 0 && l.lastAccess <= end && l.leaf.IsValue() {
			*l.value() = ir.Undef(l.leaf.Vector.Scalar.X(1))
		}
	}
}

// join makes a result of each carried lane on which the jumps out of owner disagree.
func (p *propagator) join(owner *ir.Instr, lanes []cellLane, results, params int) {
	exits := analysis.Exits(owner)
	for _, jump := range analysis.Continues(owner) {
		jump.Args = keepOnly(jump.Args, func(i int) bool { return i < params || lanes[i-params].leaf.IsValue() })
	}
	isResult := make([]bool, len(lanes))
	for i, l := range lanes {
		common, agree := commonOperand(owner, exits, results+i)
		switch {
		case agree && !common.Absent():
			*l.value() = common
		case l.leaf.IsValue():
			p.c.Did(owner, "carried a variable")
			*l.value(), isResult[i] = p.f.AddResult(owner, l.leaf.Vector.Scalar.X(1)).Use(), true
		default:
			*l.value() = ir.Operand{}
		}
	}
	for _, jump := range exits {
		jump.Args = keepOnly(jump.Args, func(i int) bool { return i < results || isResult[i-results] })
	}
}

// commonOperand returns operand i of the jumps if it is the same in all, and visible after owner.
func commonOperand(owner *ir.Instr, jumps []*ir.Instr, i int) (common ir.Operand, ok bool) {
	for n, jump := range jumps {
		if n > 0 && !common.Equal(jump.Args[i]) {
			return common, false
		}
		common = jump.Args[i]
	}
	if common.Path != nil {
		for _, x := range common.Path.Index {
			if analysis.DefinedIn(x.Dynamic, owner) {
				return common, false
			}
		}
	}
	return common, !analysis.DefinedIn(common, owner)
}
