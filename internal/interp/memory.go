package interp

import (
	"strconv"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// cell is a slot of a variable: a vector, or an object.
type cell struct {
	lanes  ir.Lanes
	object *object
}

// object is a texture, buffer or sampler of the interface.
type object struct {
	name string
	typ  *ir.Type
}

// place is where a path leads: to a slot of a variable, or of an element of a structured buffer.
type place struct {
	v       *ir.Var
	buffer  *resource
	element int
	slot    int
	typ     *ir.Type
	outside bool // an index was out of range
}

type uniformSlot struct {
	v    *ir.Var
	slot int
}

// mostSlots is more than any profile gives a variable, and bounds the memory of a run.
const mostSlots = 1 << 16

func checkSize(v *ir.Var) {
	if v.Type.Slots() > mostSlots {
		diag.Abortf(v.Pos, "%s is too large to run: it has more than %d vectors", v.Name, mostSlots)
	}
}

func (t *thread) index(in *ir.Instr, x *ir.Index) int {
	if x.IsConst() {
		return x.Offset
	}
	return int(int32(x.Offset) + int32(t.read(in, &x.Dynamic, ir.I32)[0]))
}

func (t *thread) locate(in *ir.Instr, p *ir.Path) place {
	at := place{v: p.Var, typ: p.Var.Type}
	if p.Var.Storage == ir.Param {
		at = t.refs[p.Var]
	}
	for i := range p.Index {
		n := t.index(in, &p.Index[i])
		if at.typ.Kind == ir.ObjectKind {
			o := t.objectAt(in, &at)
			at = place{buffer: t.resourceOf(o, ir.NoDim), element: n, typ: at.typ.Elem}
			continue
		}
		if length := at.typ.Len; at.typ.Kind != ir.StructKind && (n < 0 || n >= length && (length > 0 || n >= mostSlots)) {
			at.outside, n = true, 0
		}
		var first int
		at.typ, first = at.typ.Step(n)
		at.slot += first
	}
	return at
}

// objectAt returns the object in a slot. A slot that was never assigned gives a stand-in.
func (t *thread) objectAt(in *ir.Instr, at *place) *object {
	if o := t.load(at).object; o != nil {
		return o
	}
	t.undefine(in, "the object is out of range or was never assigned")
	return &object{"undefined", at.typ}
}

func (t *thread) load(at *place) cell {
	switch {
	case at.outside:
		return cell{lanes: t.undefinedLanes(at.typ.Vector.Scalar)}
	case at.buffer != nil:
		return cell{lanes: at.buffer.loadSlot(at.element, at.slot)}
	case at.v.Storage == ir.Uniform:
		c, ok := t.uniforms[uniformSlot{at.v, at.slot}]
		if !ok {
			c = t.uniformCell(at.v, at.slot)
			t.uniforms[uniformSlot{at.v, at.slot}] = c
		}
		return c
	case at.v.Storage == ir.Input:
		return t.inputCell(at.v, at.slot)
	}
	return t.cells(at.v)[at.slot]
}

// store writes the lanes of c that mask has, each to the same lane.
func (t *thread) store(in *ir.Instr, at *place, c cell, mask ir.Mask) {
	switch {
	case at.outside:
		t.undefine(in, "the store is out of range")
	case at.buffer != nil:
		if !t.discarded {
			at.buffer.storeSlot(at.element, at.slot, c.lanes, mask)
		}
	default:
		to := &t.cells(at.v)[at.slot]
		to.object = c.object
		for lane, bits := range c.lanes {
			if mask.Has(lane) {
				to.lanes[lane] = bits
			}
		}
	}
}

// write stores the first lanes of value, which are of type s, to the lanes that o picks.
func (t *thread) write(in *ir.Instr, o *ir.Operand, value ir.Lanes, s ir.Scalar) {
	if t.Trace != nil {
		t.trace(in, numbers(s, value[:o.Len()]...))
	}
	if o.Path.Var == nil {
		t.writeRegister(in, o, value, s)
		return
	}
	at := t.locate(in, o.Path)
	t.store(in, &at, cell{lanes: intoMask(value, o.Swizzle)}, o.Swizzle.Mask())
}

func (t *thread) copy(in *ir.Instr) {
	to, from := t.locate(in, in.Args[0].Path), t.locate(in, in.Args[1].Path)
	for range to.typ.Slots() {
		t.step(in)
		t.store(in, &to, t.load(&from), ir.FirstLanes(ir.MaxLanes))
		to.slot, from.slot = to.slot+1, from.slot+1
	}
}

// cells returns the memory of a variable, which is filled when it is first used.
func (t *thread) cells(v *ir.Var) []cell {
	home := &t.private[v.ID]
	if v.Storage == ir.Shared || v.Storage == ir.Constant {
		home = &t.shared[v.ID]
	}
	if *home != nil {
		return *home
	}
	checkSize(v)
	cells := make([]cell, 0, v.Type.Slots())
	eachLeaf(v.Type, func(leaf *ir.Type) {
		var c cell
		for lane := range leaf.Vector.Len() {
			if v.Storage == ir.Static || v.Storage == ir.Constant {
				c.lanes[lane] = v.InitBits(len(cells), lane)
			} else {
				c.lanes[lane] = t.undefined(leaf.Vector.Scalar)
			}
		}
		cells = append(cells, c)
	})
	*home = cells
	return cells
}

// eachLeaf visits the type of each slot.
func eachLeaf(t *ir.Type, visit func(*ir.Type)) {
	switch t.Kind {
	case ir.StructKind:
		for _, f := range t.Fields {
			eachLeaf(f.Type, visit)
		}
	case ir.ArrayKind, ir.MatrixKind:
		for i := 0; i < max(t.Len, 1) && t.Slots() > 0; i++ {
			eachLeaf(t.Elem, visit)
		}
	default:
		visit(t)
	}
}

func (t *thread) inputCell(v *ir.Var, slot int) (c cell) {
	all, vertex := t.varyings[v.ID], noVertex
	if v.Rate.IsArrayed() {
		vertex = slot / len(all)
	}
	x := all[slot%len(all)]
	for lane := range x.Len() {
		if v.Rate == ir.PerOutputPoint && t.unit.Target.Stage == ir.Hull {
			c.lanes[lane] = t.controlPoint(x.semantic, vertex, x.firstLane+lane, x.Scalar)
		} else {
			c.lanes[lane] = t.input(x.semantic, vertex, x.firstLane+lane, x.Scalar)
		}
	}
	return c
}

func (r *run) uniformCell(v *ir.Var, slot int) (c cell) {
	if v.Computed {
		return r.computedCell(v)
	}
	steps, leaf := v.Type.Slot(slot)
	if leaf.Kind == ir.ObjectKind {
		return cell{object: &object{r.objectName(v, steps), leaf}}
	}
	p, t := r.uniform(v.Name), v.Type
	for !t.IsValue() && t.Kind != ir.MatrixKind {
		if t.Kind == ir.StructKind {
			skip := 0
			for _, f := range t.Fields[:steps[0]] {
				skip += countNumbers(f.Type)
			}
			f := t.Fields[steps[0]]
			p, t, steps = p.field(f.Name, skip), f.Type, steps[1:]
			continue
		}
		var index int
		index, t, steps = flatIndex(t, steps)
		p = p.element(index, countNumbers(t))
	}
	vector := 0
	if t.Kind == ir.MatrixKind {
		vector = steps[0]
	}
	for lane := range leaf.Vector.Len() {
		c.lanes[lane] = encode(leaf.Vector.Scalar, p.component(t.ComponentAt(vector, lane), leaf.Vector.Scalar))
	}
	return c
}

// flatIndex takes the steps through all dimensions of an array.
func flatIndex(t *ir.Type, steps []int) (index int, elem *ir.Type, rest []int) {
	for ; t.Kind == ir.ArrayKind; t, steps = t.Elem, steps[1:] {
		index = index*t.Len + steps[0]
	}
	return index, t, steps
}

// countNumbers counts the components that are no objects.
func countNumbers(t *ir.Type) int {
	switch {
	case !t.HasObjects():
		return t.Components()
	case t.Kind == ir.ArrayKind:
		return t.Len * countNumbers(t.Elem)
	}
	n := 0
	for _, f := range t.Fields {
		n += countNumbers(f.Type)
	}
	return n
}

// objectName names an object as the target's reflection does: only shader model 5.0 keeps the
// dimensions of an array apart.
func (r *run) objectName(v *ir.Var, steps []int) string {
	var name strings.Builder
	name.WriteString(v.Name)
	for t := v.Type; len(steps) > 0; {
		index := steps[0]
		switch {
		case t.Kind == ir.StructKind:
			name.WriteString("." + t.Fields[index].Name)
			t, steps = t.Fields[index].Type, steps[1:]
			continue
		case r.unit.Target.Model() == 50:
			t, steps = t.Elem, steps[1:]
		default:
			index, t, steps = flatIndex(t, steps)
		}
		name.WriteString("[" + strconv.Itoa(index) + "]")
	}
	return plainName(name.String())
}

// plainName drops what only one of IR and reflection has in the name of an object.
func plainName(name string) string { return dropZeroIndices(strings.TrimPrefix(name, "$")) }
