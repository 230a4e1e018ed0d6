package lower

import (
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/sm4/bind"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// The lanes of a this register, which say where a linked object is.
const (
	thisBuffer = iota
	thisRow
	thisTexture
	thisSampler
)

// linkedObject is a path through an interface, split at the element that it picks.
type linkedObject struct {
	slot    int
	element ir.Index
	class   *ir.Type
	steps   []ir.Index
}

func (l *function) linkedObject(b *ir.Builder, p *ir.Path) (o linkedObject, ok bool) {
	v := p.Var
	if len(v.Registers) != 1 || v.Registers[0].Set != bind.InterfaceSet || v.Registers[0].Index == nil {
		l.notBound(b, v)
		return o, false
	}
	o.slot, o.class, o.steps = *v.Registers[0].Index, v.Type, p.Index
	if v.Type.Kind == ir.ArrayKind && len(p.Index) > 0 {
		o.element, o.class, o.steps = p.Index[0], v.Type.Elem, p.Index[1:]
	}
	return o, true
}

func (o linkedObject) this(b *ir.Builder, lane int) ir.Operand {
	register := (&ir.Path{File: ir.SM4This}).With(ir.Index{Offset: o.slot + o.element.Offset, Dynamic: o.element.Dynamic})
	return b.Emit(ir.Load, ir.U32.X(1), register.Lanes(ir.Pick(lane)))
}

// linkedCell locates the selector of a call through an interface, or numbers of the linked object.
func (l *function) linkedCell(b *ir.Builder, p *ir.Path) cell {
	o, ok := l.linkedObject(b, p)
	switch {
	case !ok:
		return nil
	case p.Var.Interface != "":
		return registerCell{ir.Register(ir.SM4Interface, o.slot).With(o.element), 0}
	}
	var bytes address
	bytes.walk(l.packed.Of(o.class), o.steps)
	row := bytes.inUnits(cblayout.Register)
	row.terms = append(row.terms, term{o.this(b, thisRow), 1})
	register := (&ir.Path{File: ir.SM4ConstantBuffer}).With(ir.Index{Dynamic: o.this(b, thisBuffer)}, row.index(b))
	return registerCell{register, bytes.constant % cblayout.Register / cblayout.Word}
}

// linkedRegister locates a texture or sampler of a linked object. It is nil after an error.
func (l *function) linkedRegister(b *ir.Builder, object *ir.Path) *ir.Path {
	o, ok := l.linkedObject(b, object)
	if !ok {
		return nil
	}
	class, file, lane := object.Type().Object.Kind, ir.SM4Resource, thisTexture
	if class.IsSampler() {
		file, lane = ir.SM4Sampler, thisSampler
	} else if dim := class.Dim(); class.IsUAV() || dim == ir.DimStructured {
		l.Errorf(diag.NoCode, b.Pos, "a class that is linked to an interface cannot use a %v of its own", class)
		return nil
	}
	return (&ir.Path{File: file}).With(ir.Index{Offset: bind.ObjectOffset(o.class, o.steps), Dynamic: o.this(b, lane)})
}

// describeLinked notes on an instruction the kind of a linked resource, which has no declaration to say it.
func describeLinked(in *ir.Instr) {
	if p := in.Arg(0).Path; p != nil && p.Var != nil && p.Var.Link != 0 {
		attrs := *in.Attr()
		attrs.Dim, attrs.Returns = p.Type().Object.Kind.Dim(), cblayout.Returns(p.Type())
		in.Attrs = &attrs
	}
}

// coverInstances makes the declared size of each constant buffer include the objects that can be linked.
func (s *unitState) coverInstances() {
	classes := sm4info.Of(s.Unit).Classes
	if classes == nil {
		return
	}
	for _, instance := range classes.Instances {
		to := s.bindings[bindingKey{file: ir.SM4ConstantBuffer, slot: int(instance.Buffer)}]
		if to != nil {
			to.rows = max(to.rows, int(instance.Offset)+int(instance.Elements)*int(classes.Types[instance.Type].Stride))
		}
	}
}
