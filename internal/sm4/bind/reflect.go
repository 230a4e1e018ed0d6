package bind

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

const creator = "hlslpipe HLSL Shader Compiler"

func (b *binder) reflect() {
	r := &sm4info.Reflection{Creator: creator, Flags: target.CompileFlags(b.Unit)}
	structs := describedStructs{}
	mayShift := b.Unit.Target.Stage == ir.Hull && b.shiftsMembers()
	// The buffers that fxc would not bind come behind the others.
	for _, f := range moveLast(slices.Clone(b.buffers), func(f *buffer) bool { return f.claim.isExtra() }) {
		d := b.reflectBuffer(f)
		shifts := f.patchOnly && mayShift
		for i := 0; i < len(d.Variables) && b.Unit.Target.Stage == ir.Hull; i++ {
			structs.shiftMembers(&d.Variables[i].Type, d.Variables[i].Offset, shifts, false)
		}
		r.Buffers = append(r.Buffers, d)
	}
	var ids [setCount]uint32
	for _, p := range b.boundParts() {
		binding := b.reflectBinding(p)
		if b.model > 50 {
			binding.Space, binding.ID = uint32(p.claim.space), ids[p.claim.set]
			ids[p.claim.set]++
		}
		r.Bindings = append(r.Bindings, binding)
		if p.buffer == nil && p.variable.Type.Innermost().Object.Kind.Dim() == ir.DimStructured {
			r.Buffers = append(r.Buffers, b.reflectElement(p))
		}
	}
	if sm4info.Of(b.Unit) == nil {
		b.Unit.Container = &sm4info.Info{}
	}
	sm4info.Of(b.Unit).Reflection = r
}

// boundParts lists all parts by set, space and slot.
func (b *binder) boundParts() []*part {
	var parts []*part
	for _, c := range b.claims {
		parts = append(parts, c.parts...)
	}
	slices.SortStableFunc(parts, func(p, q *part) int {
		return cmp.Or(cmp.Compare(p.claim.set, q.claim.set), cmp.Compare(p.claim.space, q.claim.space), cmp.Compare(p.slot(), q.slot()))
	})
	return parts
}

func (b *binder) reflectBinding(p *part) sm4info.Binding {
	d := sm4info.Binding{Name: p.name, Slot: uint32(p.slot()), Count: uint32(p.count)}
	d.UserPacked = p.claim.isExplicit && (b.model <= 50 || p.buffer != nil && p.buffer.wrapped == nil)
	if p.buffer != nil {
		if p.buffer.Kind == ir.TBuffer {
			d.Kind = sm4info.BindTBuffer
		}
		if p.count == 0 {
			d.Count = math.MaxUint32
		}
		return d
	}
	t := p.variable.Type.Innermost()
	class := t.Object.Kind
	if d.Kind = bindingKind(class, p.hasCounter); class.IsSampler() {
		d.Comparison = class == ir.ComparisonSampler
		return d
	}
	d.Returns, d.Dim = cblayout.Returns(t)[0], class.Dim()
	switch d.Dim {
	case ir.DimRaw:
		d.Dim = ir.DimBuffer
		return d
	case ir.DimStructured:
		d.Dim, d.Samples = ir.DimBuffer, int32(b.tight.Of(t.Elem).Size)
		return d
	case ir.Dim2DMS, ir.Dim2DMSArray:
		d.Samples = int32(t.Object.Samples)
	default:
		d.Samples = -1
	}
	if d.Lanes = ir.MaxLanes; t.Elem != nil {
		d.Lanes = uint8(min(t.Elem.Components(), ir.MaxLanes))
	}
	return d
}

func bindingKind(class ir.ObjectClass, hasCounter bool) sm4info.BindingKind {
	readOnly, writable := sm4info.BindTexture, sm4info.BindRWTyped
	switch {
	case class.IsSampler():
		return sm4info.BindSampler
	case class == ir.AppendBuffer:
		return sm4info.BindAppend
	case class == ir.ConsumeBuffer:
		return sm4info.BindConsume
	case hasCounter:
		return sm4info.BindRWStructuredCounter
	case class.Dim() == ir.DimRaw:
		readOnly, writable = sm4info.BindRaw, sm4info.BindRWRaw
	case class.Dim() == ir.DimStructured:
		readOnly, writable = sm4info.BindStructured, sm4info.BindRWStructured
	}
	if class.IsUAV() {
		return writable
	}
	return readOnly
}

func (b *binder) reflectBuffer(f *buffer) sm4info.Buffer {
	d := sm4info.Buffer{Name: f.Name, Size: uint32(f.size)}
	if f.Kind == ir.TBuffer {
		if d.Kind = sm4info.LayoutTBuffer; f.wrapped != nil {
			d.Name = "$$" + d.Name
		}
	}
	for _, m := range f.members {
		t, rules := m.StoredType(), b.packed.For(m.Var)
		if !t.HasNumbers() {
			continue
		}
		v := sm4info.Variable{
			Name: m.Name, Offset: uint32(m.Offset), Size: uint32(rules.Of(t).Size), Used: usesNumbers(m.Var),
			Type: rules.Reflect(t, m.TypeName, b.model >= 50),
		}
		if f.Kind == ir.CBuffer {
			v.Textures, v.Samplers = b.objectRange(m.Var, textureSet), b.objectRange(m.Var, samplerSet)
		}
		if t != m.Type {
			v.Type.Elements = 1
		}
		if len(m.Init) > 0 {
			v.Default = rules.Default(t, m.Init)
		}
		d.Variables = append(d.Variables, v)
	}
	return d
}

// objectRange returns the slots of a struct's objects up to the last used one, or nil.
func (b *binder) objectRange(v *ir.Var, set registerSet) *sm4info.Range {
	for _, p := range b.parts[v.ID] {
		if p.claim.set == set {
			return &sm4info.Range{First: uint32(p.claim.slot), Count: uint32(p.claim.usedSize())}
		}
	}
	return nil
}

// reflectElement describes what a structured buffer holds. An array is named after its first used element.
func (b *binder) reflectElement(p *part) sm4info.Buffer {
	name, first := p.name, 0
	if b.model < 50 {
		first = p.variable.Used[0].First
	}
	steps, t := p.variable.Type.Slot(first)
	for _, step := range steps {
		name += "[" + strconv.Itoa(step) + "]"
	}
	size := uint32(b.tight.Of(t.Elem).Size)
	element := sm4info.Variable{Name: "$Element", Size: size, Used: true, Type: b.tight.Reflect(t.Elem, p.variable.TypeName, b.model >= 50)}
	return sm4info.Buffer{Name: name, Kind: sm4info.LayoutElement, Size: size, Variables: []sm4info.Variable{element}}
}
