package interp

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

const (
	wordBytes   = 4
	vectorBytes = wordBytes * ir.MaxLanes
)

// binding returns the name of the object or buffer in a register, and its entry in the reflection, if any.
func (s *sm4) binding(r register) (string, *sm4info.Binding) {
	for i := range s.reflection.Bindings {
		b := &s.reflection.Bindings[i]
		element := s.element(r, b)
		if b.Kind.File() == r.file && (!s.unit.Target.HasRanges() || int(b.ID) == r.index[0]) && element >= 0 && (element < int(b.Count) || b.Count == 0) {
			if b.Count == 1 { // which in shader model 5.0 may be named as an element
				return plainName(b.Name), b
			}
			return plainName(b.Name + "[" + strconv.Itoa(element) + "]"), b
		}
	}
	return numbered(r.file, s.slotOf(r)).name(), nil
}

// layout returns the buffer that a binding has. Those that share a name pair up in order, where the
// source does not say more.
func (s *sm4Bank) layout(binding *sm4info.Binding, kind sm4info.BufferKind) (found *sm4info.Buffer) {
	for i := range s.reflection.Buffers {
		if b := &s.reflection.Buffers[i]; b.Kind == kind && b.Name == binding.Name && s.run.reserves(b, binding) {
			return b
		}
	}
	earlier := 0
	for i := 0; &s.reflection.Bindings[i] != binding; i++ {
		if b := &s.reflection.Bindings[i]; b.Name == binding.Name && b.Kind == binding.Kind {
			earlier++
		}
	}
	for i := 0; i < len(s.reflection.Buffers) && earlier >= 0; i++ {
		if b := &s.reflection.Buffers[i]; b.Kind == kind && plainName(b.Name) == plainName(binding.Name) {
			found, earlier = b, earlier-1
		}
	}
	return found
}

// reserves reports whether the source gives a buffer the register of a binding.
func (r *run) reserves(layout *sm4info.Buffer, binding *sm4info.Binding) bool {
	if r.source == nil || len(layout.Variables) == 0 {
		return false
	}
	isThere := func(at ir.Reservation) bool {
		return at.Index != nil && *at.Index == int(binding.Slot) && at.Space == int(binding.Space)
	}
	return slices.ContainsFunc(r.source.unit.Vars, func(v *ir.Var) bool {
		return v.Buffer != nil && v.Name == layout.Variables[0].Name && slices.ContainsFunc(v.Buffer.Registers, isThere)
	})
}

// bufferImage returns the content of a constant or texture buffer, or of one of an array of them.
func (r *run) bufferImage(layout *sm4info.Buffer, element int) []ir.Lanes {
	image := make([]ir.Lanes, min(layout.Size/vectorBytes+1, mostSlots))
	for i := range image {
		image[i] = r.undefinedLanes(ir.NoScalar)
	}
	for i := range layout.Variables {
		v := &layout.Variables[i]
		w := typeWalker{padded: true, end: len(image) * vectorBytes}
		w.visit = func(offset int, s ir.Scalar, p part, component int) {
			bits := encode(s, p.component(component, s))
			if s == ir.Bool {
				bits &= 1
			}
			for word := offset / wordBytes; word < offset/wordBytes+wordsIn(s); word++ {
				image[word/ir.MaxLanes][word%ir.MaxLanes], bits = uint64(uint32(bits)), bits>>32
			}
		}
		w.walk(&v.Type, int(v.Offset), r.uniform(v.Name).element(element, reflectedNumbers(&v.Type)))
	}
	return image
}

// elementWords returns the type of each word of a structured buffer's element. layout may be nil.
func (r *run) elementWords(layout *sm4info.Buffer, stride int) []ir.Scalar {
	words := make([]ir.Scalar, min(max(stride/wordBytes, 1), mostSlots))
	for i := 0; layout != nil && i < len(layout.Variables); i++ {
		w := typeWalker{end: len(words) * wordBytes}
		w.visit = func(offset int, s ir.Scalar, _ part, _ int) {
			copy(words[offset/wordBytes:], repeat(s, wordsIn(s)))
		}
		w.walk(&layout.Variables[i].Type, int(layout.Variables[i].Offset), r.uniform(""))
	}
	return words
}

// typeWalker visits the numbers of a reflected type that lie before the byte offset end.
type typeWalker struct {
	// padded starts each element and stored vector on a new register, as a constant buffer does.
	padded bool
	end    int
	visit  func(offset int, s ir.Scalar, p part, component int)
}

// walk returns the offset at which the type ends.
func (w *typeWalker) walk(t *sm4info.Type, offset int, p part) int {
	count := max(int(t.Elements), 1)
	size := reflectedNumbers(t) / count
	for i := 0; i < count && offset >= 0 && offset < w.end && size > 0; i++ {
		if i > 0 {
			offset = w.align(offset, t)
		}
		start, element, skip := offset, p.element(i, size), 0
		for j := range t.Members { // in a hull shader's reflection, their offsets may all be shifted
			m := &t.Members[j]
			if n := reflectedNumbers(&m.Type); n > 0 {
				offset, skip = max(offset, w.walk(&m.Type, start+int(m.Offset-firstOffset(t)), element.field(m.Name, skip))), skip+n
			}
		}
		if t.Class <= sm4info.ColumnMajor {
			offset = w.walkNumbers(t, offset, element)
		}
	}
	return offset
}

func (w *typeWalker) walkNumbers(t *sm4info.Type, offset int, p part) int {
	s := cmp.Or(reflectedScalars[t.Base], ir.F32)
	layout := ir.MatrixOf(s, int(min(t.Rows, ir.MaxLanes)), int(min(t.Columns, ir.MaxLanes)), t.Class != sm4info.ColumnMajor)
	for vector := range layout.Len {
		if vector > 0 {
			offset = w.align(offset, t)
		}
		for lane := range layout.Vector.Len() {
			next := offset + wordBytes*wordsIn(s)
			if next <= w.end {
				w.visit(offset, s, p, layout.ComponentAt(vector, lane))
			}
			offset = next
		}
	}
	return offset
}

func (w *typeWalker) align(offset int, t *sm4info.Type) int {
	unit := wordBytes
	if w.padded {
		unit = vectorBytes
	} else if reflectsDouble(t) {
		unit = 2 * wordBytes
	}
	return (offset + unit - 1) / unit * unit
}

func reflectsDouble(t *sm4info.Type) bool {
	hasDouble := func(m sm4info.Member) bool { return reflectsDouble(&m.Type) }
	return t.Base == sm4info.Double || slices.ContainsFunc(t.Members, hasDouble)
}

func reflectedNumbers(t *sm4info.Type) int {
	n := 0
	if t.Class <= sm4info.ColumnMajor {
		n = int(min(t.Rows, ir.MaxLanes) * min(t.Columns, ir.MaxLanes))
	}
	for i := range t.Members {
		n += reflectedNumbers(&t.Members[i].Type)
	}
	return min(n, mostSlots/4) * max(int(t.Elements), 1)
}

// reflectedScalars has the base types that are no single floats.
var reflectedScalars = map[sm4info.Base]ir.Scalar{
	sm4info.Bool: ir.Bool,
	sm4info.Int:  ir.I32, sm4info.Min12Int: ir.I32, sm4info.Min16Int: ir.I32,
	sm4info.Uint: ir.U32, sm4info.Min16Uint: ir.U32,
	sm4info.Double: ir.F64,
}

// returned returns the type of a resource's texels, and their range.
func returned(r ir.SM4Return) (ir.Scalar, ir.Norm) {
	switch r {
	case ir.ReturnsSint:
		return ir.I32, ir.NoNorm
	case ir.ReturnsUint, ir.ReturnsMixed:
		return ir.U32, ir.NoNorm
	case ir.ReturnsDouble:
		return ir.F64, ir.NoNorm
	case ir.ReturnsUnorm:
		return ir.F32, ir.Unorm
	case ir.ReturnsSnorm:
		return ir.F32, ir.Snorm
	}
	return ir.F32, ir.NoNorm
}

// reflectedResource returns the resource that a binding describes.
func (b *sm4Bank) reflectedResource(name string, binding *sm4info.Binding, element int) *resource {
	dim := cmp.Or(binding.Dim, ir.Dim2D)
	switch binding.Kind {
	case sm4info.BindTBuffer:
		dim = ir.DimBuffer
	case sm4info.BindRaw, sm4info.BindRWRaw:
		dim = ir.DimRaw
	case sm4info.BindStructured, sm4info.BindRWStructured, sm4info.BindAppend, sm4info.BindConsume, sm4info.BindRWStructuredCounter:
		dim = ir.DimStructured
	}
	if int(dim) >= len(dim.Names()) {
		diag.Abortf(b.unit.Pos, "%s has an unknown dimension", name)
	}
	if binding.Kind == sm4info.BindTBuffer { // whose name need not be its own
		name += ":" + strconv.Itoa(int(binding.Slot))
	}
	return b.run.resource(name, dim, func() shape {
		s := shape{writable: binding.Kind.File() == ir.SM4UAV, samples: int(binding.Samples)}
		switch layout := b.layout(binding, sm4info.LayoutTBuffer); {
		case binding.Kind == sm4info.BindTBuffer && layout != nil:
			s.image, s.words = b.run.bufferImage(layout, element), repeat(ir.NoScalar, ir.MaxLanes)
			s.elements = len(s.image)
		case dim == ir.DimRaw:
			s.words = repeat(ir.NoScalar, 1)
		case dim == ir.DimStructured:
			s.words = b.run.elementWords(b.layout(binding, sm4info.LayoutElement), int(binding.Samples))
		default:
			scalar, norm := returned(binding.Returns)
			s.norm = norm
			s.words = repeat(scalar, max(min(int(binding.Lanes), ir.MaxLanes), wordsIn(scalar))/wordsIn(scalar)*wordsIn(scalar))
		}
		return s
	})
}

// declaredResource returns groupshared memory, or a resource of a program without reflection.
// Without a declaration, as at level offsets, it is as large as it can be.
func (b *sm4Bank) declaredResource(name string, r register, use *ir.Instr) *resource {
	const mostSharedWords = 8192
	dcl := b.declarations[numbered(r.file, r.index[0])]
	s := shape{writable: r.file != ir.SM4Resource, scratch: r.file == ir.SM4Shared, words: repeat(ir.NoScalar, 1)}
	dim, stride := ir.DimRaw, 0
	switch {
	case dcl == nil && !s.scratch:
		diag.Abortf(use.Pos, "%s is neither declared nor in the reflection", name)
	case dcl == nil:
		s.elements = mostSharedWords
		op := use.Op.Meaning()
		if op == ir.LoadStruct || op == ir.StoreStruct || (op.Is(ir.HasEffect) && use.Arg(1).Len() == 2) {
			dim, stride = ir.DimStructured, wordBytes*mostSharedWords
		}
	case dcl.Op == ir.SM4DclTGSMRaw:
		s.elements = literalAt(dcl, 1) / wordBytes
	case dcl.Op == ir.SM4DclTGSMStructured:
		dim, stride, s.elements = ir.DimStructured, literalAt(dcl, 1), literalAt(dcl, 2)
	case dcl.Op == ir.SM4DclResourceStructured, dcl.Op == ir.SM4DclUAVStructured:
		dim, stride = ir.DimStructured, literalAt(dcl, 1)
	case dcl.Op == ir.SM4DclResource, dcl.Op == ir.SM4DclUAVTyped:
		attrs := dcl.Attr()
		scalar, norm := returned(attrs.Returns[0])
		s.norm = norm
		dim, s.samples, s.words = cmp.Or(attrs.Dim, ir.Dim2D), int(attrs.Samples), repeat(scalar, ir.MaxLanes)
	}
	return b.run.resource(name, dim, func() shape {
		if dim == ir.DimStructured {
			s.words = b.run.elementWords(nil, stride)
		}
		return s
	})
}

// literalAt returns an operand of a declaration that is a number.
func literalAt(in *ir.Instr, i int) int {
	if in.Arg(i).Const == nil {
		diag.Abortf(in.Pos, "%v needs a number", in.Op)
	}
	return int(int32(in.Args[i].Bits(0)))
}
