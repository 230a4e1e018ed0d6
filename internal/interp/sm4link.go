package interp

import (
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// The runtime links an object to each slot of an interface. Here each is in registers of its own,
// beyond those that a shader can declare.
const (
	firstLinkedRegister = 1 << 20
	registersPerSlot    = 1 << 10
)

// this returns the buffer, row, texture and sampler at which a slot's object starts.
func this(slot int) ir.Lanes {
	first := uint64(uint32(firstLinkedRegister + slot*registersPerSlot))
	return ir.Lanes{first, 0, first, first}
}

// linkedSlot reports whether a register is in a linked object, and which of its own it is.
func linkedSlot(r register) (slot, nth int, ok bool) {
	n := r.index[0] - firstLinkedRegister
	return n / registersPerSlot, n % registersPerSlot, n >= 0
}

// interfaceAt returns the variable that has a slot, and which of its elements that is.
func (s *sm4) interfaceAt(slot int) (name string, element int) {
	for _, b := range s.reflection.Buffers {
		for _, v := range b.Variables {
			if element = slot - int(v.Offset); b.Kind == sm4info.LayoutInterfaces && v.Used && element >= 0 && element < int(v.Size) {
				return v.Name, element
			}
		}
	}
	return "fp" + strconv.Itoa(slot), 0
}

// linkedClass returns the number of a slot's class, which like a uniform follows from its name.
// Any number past the last class means that one.
func (b *sm4Bank) linkedClass(slot int) int {
	name, element := b.interfaceAt(slot)
	return int(ir.Encode(ir.U32, b.run.uniform(name).element(element, 1).component(0, ir.U32)))
}

// method returns the function body that an fcall runs.
func (x *sm4Registers) method(in *ir.Instr) ir.Operand {
	r, site := x.t.register(in, registerOf(in, in.Args[0])), literalAt(in, 1)
	slot := r.index[0] + r.index[1]
	for _, dcl := range x.code.interfaces {
		if first, _ := declared(dcl); first.index[0] != r.index[0] || len(dcl.Args) < 2 {
			continue
		} else if r.index[1] < 0 || r.index[1] >= first.index[1] {
			x.t.undefine(in, "the interface's index is out of range")
		}
		tables := dcl.Args[1:]
		table := x.code.tables[x.t.register(dcl, registerOf(dcl, tables[min(x.linkedClass(slot), len(tables)-1)]))]
		if table == nil || site < 0 || site+1 >= len(table.Args) {
			diag.Abortf(in.Pos, "the function table has no entry %d", site)
		}
		return table.Args[site+1]
	}
	diag.Abortf(in.Pos, "interface slot %d is not declared, or has no class", slot)
	return ir.Operand{}
}

// instance is the content of a linked object.
type instance struct {
	numbers            []ir.Lanes
	textures, samplers []*object
	words              int // of numbers, so far
}

// linked returns a slot's object. Bytecode does not describe a class's members, so without the
// shader at level paths they are floats, and 2D textures.
func (b *sm4Bank) linked(in *ir.Instr, slot int) *instance {
	if b.instances[slot] != nil {
		return b.instances[slot]
	}
	name, element := b.interfaceAt(slot)
	o := &instance{}
	b.instances[slot] = o
	classes := b.run.source.classesOf(name)
	if len(classes) == 0 {
		classes = []*ir.Var{standInClass(name + "[" + strconv.Itoa(element) + "]")}
	}
	v := classes[min(b.linkedClass(slot), len(classes)-1)]
	t, next := v.Type, 0
	if t.Kind == ir.ArrayKind {
		t, next = t.Elem, min(element, t.Len-1)*t.Elem.Slots()
	}
	if t.Slots() > mostSlots {
		diag.Abortf(in.Pos, "the class %v is too large to run", t)
	}
	o.add(t, func() cell {
		next++
		return b.run.uniformCell(v, next-1)
	})
	return o
}

// classesOf returns the uniforms that stand for an interface's object as each class. p may be nil.
func (p *Program) classesOf(name string) (classes []*ir.Var) {
	link := 0
	for i := 0; p != nil && i < len(p.unit.Vars); i++ {
		if v := p.unit.Vars[i]; v.Interface != "" && v.Name == name {
			link = v.Link
		} else if link != 0 && v.Link == link {
			classes = append(classes, v)
		}
	}
	return classes
}

func standInClass(name string) *ir.Var {
	const members = 16
	numbers := ir.TypeOf(ir.F32.X(ir.MaxLanes))
	return &ir.Var{Name: name, Storage: ir.Uniform, Type: ir.StructOf("", []ir.Field{
		{Name: "numbers", Type: ir.ArrayOf(numbers, members)},
		{Name: "textures", Type: ir.ArrayOf(ir.ObjectOf(ir.Object{Kind: ir.Texture2D}, numbers), members)},
		{Name: "samplers", Type: ir.ArrayOf(ir.ObjectOf(ir.Object{Kind: ir.Sampler}, nil), members)},
	})}
}

// add packs a member as a constant buffer does. next gives its slots in order.
func (o *instance) add(t *ir.Type, next func() cell) {
	startRow := func() { o.words = len(o.numbers) * ir.MaxLanes }
	switch {
	case t.Kind == ir.ObjectKind && t.Object.Kind.IsSampler():
		o.samplers = append(o.samplers, next().object)
	case t.Kind == ir.ObjectKind:
		o.textures = append(o.textures, next().object)
	case t.Kind == ir.StructKind:
		startRow()
		for _, f := range t.Fields {
			o.add(f.Type, next)
		}
	case !t.IsValue():
		for range t.Len {
			if countNumbers(t) > 0 {
				startRow()
			}
			o.add(t.Elem, next)
		}
	default:
		s, value := t.Vector.Scalar, next().lanes
		size := wordsIn(s)
		if o.words += o.words % size; o.words%ir.MaxLanes+t.Vector.Len()*size > ir.MaxLanes {
			startRow()
		}
		for i := range t.Vector.Len() * size {
			if o.words == len(o.numbers)*ir.MaxLanes {
				o.numbers = append(o.numbers, ir.Lanes{})
			}
			o.numbers[o.words/ir.MaxLanes][o.words%ir.MaxLanes] = uint64(uint32(value[i/size] >> (i % size * 32)))
			o.words++
		}
	}
}

// linkedObject returns the texture or sampler in a register of a linked object, or nil for any other register.
func (b *sm4Bank) linkedObject(in *ir.Instr, r register) *object {
	slot, nth, ok := linkedSlot(r)
	if !ok {
		return nil
	}
	objects := b.linked(in, slot).textures
	if r.file == ir.SM4Sampler {
		objects = b.linked(in, slot).samplers
	}
	if nth >= len(objects) {
		diag.Abortf(in.Pos, "the linked object has no %s%d", r.file.Info().Name, nth)
	}
	return objects[nth]
}
