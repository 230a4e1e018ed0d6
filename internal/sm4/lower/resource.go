package lower

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

type bindingKey struct {
	file        ir.RegisterFile
	space, slot int
}

// binding is a row of the reflection, with the variable that is pinned to it if that holds objects.
type binding struct {
	*sm4info.Binding
	variable *ir.Var
	// rows is how much of a constant buffer the code reads, and isIndexed whether by a dynamic index.
	rows      int
	isIndexed bool
}

func keyOf(d *sm4info.Binding) bindingKey {
	return bindingKey{d.Kind.File(), int(d.Space), int(d.Slot)}
}

func bindingsOf(u *ir.Unit) map[bindingKey]*binding {
	list := sm4info.Of(u).Reflection.Bindings
	index := make(map[bindingKey]*binding, len(list))
	for i := range list {
		index[keyOf(&list[i])] = &binding{Binding: &list[i]}
	}
	for _, v := range u.Vars {
		if found := index[pinOf(v.Registers)]; found != nil && v.Type.Innermost().Kind == ir.ObjectKind {
			found.variable = v
		}
	}
	return index
}

// pinOf reads the register clause that split-objects left.
func pinOf(clauses []ir.Reservation) bindingKey {
	if len(clauses) != 1 || clauses[0].Index == nil {
		return bindingKey{}
	}
	return bindingKey{filesBySet[clauses[0].Set], clauses[0].Space, *clauses[0].Index}
}

var filesBySet = map[string]ir.RegisterFile{
	"s": ir.SM4Sampler, "t": ir.SM4Resource, "u": ir.SM4UAV, "b": ir.SM4ConstantBuffer,
}

func (l *function) notBound(b *ir.Builder, v *ir.Var) {
	l.Errorf(diag.NoCode, b.Pos, "%q has no register, as it is not in the frozen interface", v.Name)
}

// register returns the register of the element that steps pick from a bound array of type t.
func (l *function) register(b *ir.Builder, to *binding, t *ir.Type, steps []ir.Index) *ir.Path {
	p, slot := &ir.Path{File: to.Kind.File()}, address{constant: int(to.Slot)}
	for _, x := range steps {
		t = t.Elem
		if analysis.IsNonUniformMark(x.Dynamic) {
			x.Dynamic = x.Dynamic.Def().Args[0].Pick(x.Dynamic.Swizzle)
			p.Notes.NonUniformIndex = true
		}
		slot.add(x, t.Slots()/t.Innermost().Slots())
	}
	if l.Unit.Target.HasRanges() {
		p = p.At(int(to.ID))
	}
	return p.With(slot.index(b))
}

// objectRegister is nil after an error.
func (l *function) objectRegister(b *ir.Builder, object *ir.Path) *ir.Path {
	if object.Var.Link != 0 {
		return l.linkedRegister(b, object)
	}
	to := l.bindings[pinOf(object.Var.Registers)]
	if to == nil || to.variable != object.Var {
		l.notBound(b, object.Var)
		return nil
	}
	return l.register(b, to, object.Var.Type, object.Index)
}

func (l *function) uniformCell(b *ir.Builder, p *ir.Path) cell {
	v, t, steps, clauses := p.Var, p.Var.Type, p.Index, p.Var.Registers
	var bytes address
	if v.Wrapper != ir.NoBuffer {
		for ; t.Kind == ir.ArrayKind; t = t.Elem {
			steps = steps[1:]
		}
	} else if v.Buffer != nil && v.PackOffset != nil {
		clauses, bytes.constant = v.Buffer.Registers, *v.PackOffset*cblayout.Word
	}
	to := l.bindings[pinOf(clauses)]
	if to == nil || to.Kind != sm4info.BindCBuffer && to.Kind != sm4info.BindTBuffer {
		l.notBound(b, v)
		return nil
	}
	buffer := l.register(b, to, v.Type, p.Index[:len(p.Index)-len(steps)])
	shape := l.packed.For(v).Of(t)
	start, end := bytes.constant, bytes.constant+shape.Size
	vector := bytes.walk(shape, steps)
	row, lane := bytes.inUnits(cblayout.Register), bytes.constant%cblayout.Register/cblayout.Word
	if to.Kind == sm4info.BindTBuffer {
		return texelCell{texture: buffer, row: row, lane: lane}
	}
	if len(row.terms) == 0 {
		end = bytes.constant + vector.Size
	} else if !v.Indexed && len(v.Used) > 0 && t == v.Type { // an index that came after the freeze reaches no new element
		last, _ := t.Slot(analysis.UsedExtent(v) - 1)
		lastBytes := address{constant: start}
		vector = lastBytes.walk(shape, v.Path(last...).Index)
		end = lastBytes.constant + vector.Size
	}
	to.rows = max(to.rows, cblayout.RoundUp(end, cblayout.Register)/cblayout.Register)
	// Under -Od, fxc declares an array of buffers as indexed even where the index is a literal.
	isElement := l.Unit.Target.HasRanges() && len(steps) < len(p.Index) && l.Unit.Options.Optimize == ir.Od
	to.isIndexed = to.isIndexed || len(row.terms) > 0 || !buffer.IsConst() || isElement
	return registerCell{buffer.With(row.index(b)), lane}
}

func (l *function) structuredCell(b *ir.Builder, p *ir.Path) cell {
	object, t := p.Object()
	register := l.objectRegister(b, object)
	if register == nil {
		return nil
	}
	steps := p.Index[len(object.Index):]
	c := &bufferCell{object: register, element: indexValue(steps[0])}
	c.bytes.walk(l.tight.Of(t.Elem), steps[1:])
	return c
}

func indexValue(x ir.Index) ir.Operand {
	if x.IsConst() {
		return number(x.Offset)
	}
	return x.Dynamic
}

func (l *function) sharedCell(b *ir.Builder, p *ir.Path) cell {
	n, known := l.sharedNumbers[p.Var]
	if !known {
		n = len(l.shared)
		l.sharedNumbers[p.Var], l.shared = n, append(l.shared, p.Var)
	}
	c, shape, steps := &bufferCell{object: ir.Register(ir.SM4Shared, n)}, l.tight.Of(p.Var.Type), p.Index
	if p.Var.Type.Kind == ir.ArrayKind {
		c.element, shape, steps = indexValue(steps[0]), shape.Elem, steps[1:]
	} else if !l.hasRawSharedMemory() {
		c.element = number(0)
	}
	c.bytes.walk(shape, steps)
	return c
}

func (s *unitState) hasRawSharedMemory() bool { return s.Unit.Target.Model() >= 50 }

// lowerAtomic handles an atomic on a lane of shared or structured memory.
func (l *function) lowerAtomic(in *ir.Instr) {
	b, place := ir.Before(in), in.Args[0]
	c, ok := l.cellAt(b, place.Path).(*bufferCell)
	if !ok {
		l.Errorf(diag.NoCode, in.Pos, "%v needs shared memory or a writable buffer", in.Op)
		return
	}
	operands := c.operands(b, 0, place.Swizzle.At(0))
	if in.Args[0], in.Args[1] = operands[0], operands[1]; len(operands) > 2 {
		element := b.Convert(operands[1].Type().Scalar.Full(), operands[1])
		in.Args[1] = b.Vec(element, retype(b, element.Type().Scalar, operands[2]))
	}
}

// retype converts between integers, and spares a literal the instruction.
func retype(b *ir.Builder, to ir.Scalar, o ir.Operand) ir.Operand {
	if o.Const != nil {
		return ir.Literal(to, o.Bits(0))
	}
	return b.Convert(to, o)
}

func (l *function) lowerResourceOp(in *ir.Instr) {
	describeLinked(in)
	b := ir.Before(in)
	for i, a := range in.Args {
		if a.Path != nil {
			if register := l.objectRegister(b, a.Path); register != nil {
				in.Args[i].Path = register
			}
		}
	}
	switch in.Op {
	case ir.Write, ir.StoreRaw:
		if value := in.Args[2]; value.Type().Scalar == ir.F64 {
			in.Args[2] = toWords(b, value.Pick(ir.Identity(min(value.Len(), doublesInHalf))))
		}
	case ir.Fetch, ir.LoadRaw:
		readAsWords(in)
	}
}

// readAsWords makes a fetch of bools or doubles return words, and converts those.
func readAsWords(in *ir.Instr) {
	old, f := in.Results[0], in.Parent.Func
	switch t := old.Type; {
	case t.Scalar == ir.Bool:
		in.Results[0] = f.NewValue(ir.U32.X(t.Len()), in)
		old.ReplaceUses(nonZero(ir.After(in), in.Result()))
	case t.Scalar == ir.F64 && t.Len() <= doublesInHalf:
		in.Results[0] = f.NewValue(ir.U32.X(2*t.Len()), in)
		old.ReplaceUses(toDoubles(ir.After(in), in.Result()))
	}
}
