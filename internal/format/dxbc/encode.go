package dxbc

import (
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
)

// The layout of an operand token, and of its extension.
const (
	oneComponent   = 1
	fourComponents = 2
	componentsMask = 3
	maskMode       = 0 << 2
	swizzleMode    = 1 << 2
	selectMode     = 2 << 2
	modeMask       = 3 << 2
	lanesAt        = 4
	typeAt         = 12
	indexCountAt   = 20
	indexFormAt    = 22
	indexFormBits  = 3

	literal32 = 4
	literal64 = 5

	constantIndex = 0
	relativeIndex = 2
	offsetIndex   = 3

	modifierExtension = 1
	precisionAt       = 14
	nonUniformAt      = 17
)

// The classes of custom data, and the header of a message.
const (
	customOpcode   = uint32(ir.SM4DclImmediateConstantBuffer - first)
	constantsClass = 3
	messageClass   = 4
	plainMessage   = 0x00200102
	errorMessage   = 0x00200103
	printfFormat   = 1
)

var (
	programTypes = [...]ir.Stage{ir.Pixel, ir.Vertex, ir.Geometry, ir.Hull, ir.Domain, ir.Compute}
	precisions   = [...]ir.Scalar{1: ir.Min16F, 2: ir.Min10F, 4: ir.Min16I, 5: ir.Min16U}
)

// encoder writes instructions whose operands fit their forms.
type encoder struct {
	// attrs are those of the current instruction, kept here so that they are not allocated for each.
	attrs ir.Attrs
	wire.Writer
	target ir.Target
}

func encodeProgram(u *ir.Unit) []byte {
	f := u.Entry()
	e := encoder{Writer: wire.Writer{Data: make([]byte, 0, 32*f.NumInstrs()+8)}, target: u.Target}
	e.Words(code(programTypes[:], u.Target.Stage)<<16|uint32(u.Target.Major)<<4|uint32(u.Target.Minor), 0)
	for in := range f.Body.All() {
		e.instruction(in)
	}
	e.Set(4, e.Len()/4)
	return e.Data
}

func (e *encoder) instruction(in *ir.Instr) {
	if in.Op == ir.SM4DclImmediateConstantBuffer || in.Op >= ir.SM4CustomData {
		e.customData(in)
		return
	}
	a := &e.attrs
	*a = *in.Attr()
	a.PreciseLanes = preciseLanes(in)
	token := bitfields{word: uint32(in.Op - first)}
	token.controls(in.Op, a)
	token.word |= wire.Flag(in.Saturate, 1<<saturateAt)
	start := e.Len()
	e.Words(token.word)
	e.extensions(in.Op, a)
	e.operands(in)
	if a.Padding != nil {
		e.Words(*a.Padding)
	}
	e.Bytes(trailer(in.Op, e.target, a, nil, false)...)
	if length := (e.Len() - start) / 4; length <= maxLength {
		e.merge(start, length<<lengthAt)
	} else { // only a long table gets here; its length takes a word of its own
		e.Words(0)
		copy(e.Data[start+8:], e.Data[start+4:])
		e.Set(start, token.word|extendedBit, length+1)
	}
}

func (e *encoder) merge(at, bits uint32) { e.Set(at, le.Uint32(e.Data[at:])|bits) }

// preciseLanes returns the lanes that an instruction must compute as written.
func preciseLanes(in *ir.Instr) ir.Mask {
	if lanes := in.Attr().PreciseLanes; lanes != 0 || !in.Precise {
		return lanes
	}
	return writtenLanes(in)
}

func writtenLanes(in *ir.Instr) ir.Mask {
	var lanes ir.Mask
	for _, dst := range in.Args[:in.Op.Info().Dsts] {
		lanes |= dst.Swizzle.Mask()
		if fileFormOf(dst.Path.File).scalar {
			lanes |= 1
		}
	}
	return lanes
}

func hasOffset(a *ir.Attrs) bool { return a.ZeroOffset || a.TexelOffset != [3]int8{} }

func (e *encoder) extensions(op ir.Op, a *ir.Attrs) {
	if op.Is(ir.Declaration) {
		return
	}
	present := [...]bool{extendsOffset: hasOffset(a), extendsDim: a.Dim != ir.NoDim, extendsReturns: a.Returns != [4]ir.SM4Return{}}
	for what, needed := range present {
		if needed {
			e.merge(e.Len()-4, extendedBit)
			b := bitfields{word: uint32(what)}
			b.extension(a)
			e.Words(b.word)
		}
	}
}

func word(o ir.Operand) uint32 { return uint32(o.Bits(0)) }

// index returns the constant part of a register's index.
func index(o ir.Operand, i int) uint32 { return uint32(o.Path.Index[i].Offset) }

func (e *encoder) operands(in *ir.Instr) {
	args := in.Args
	switch in.Op {
	case ir.SM4DclInputControlPointCount, ir.SM4DclOutputControlPointCount:
		e.merge(e.Len()-4, word(args[0])<<controlsAt)
	case ir.SM4DclIndexableTemp:
		e.Words(index(args[0], 0), index(args[0], 1), word(args[1]))
	case ir.SM4DclFunctionBody:
		e.ids(args)
	case ir.SM4DclFunctionTable:
		e.Words(index(args[0], 0), uint32(len(args)-1))
		e.ids(args[1:])
	case ir.SM4DclInterface:
		e.Words(index(args[0], 0), index(args[0], 2), pair(uint16(len(args)-1), uint16(index(args[0], 1))))
		e.ids(args[1:])
	case ir.SM4FCall:
		e.Words(word(args[1]))
		e.operand(args[0], interfaceSlot)
	default:
		list := operandsOf(in.Op, e.target)
		for i, o := range args {
			e.operand(o, list.at(i))
		}
	}
}

func (e *encoder) ids(registers []ir.Operand) {
	for _, o := range registers {
		e.Words(index(o, 0))
	}
}

func (e *encoder) customData(in *ir.Instr) {
	start, args := e.Len(), in.Args
	e.Words(0, 0)
	class := uint32(constantsClass)
	switch in.Op {
	case ir.SM4Message:
		class, args = messageClass, nil
		e.message(in)
	case ir.SM4CustomData:
		class, args = word(args[0]), args[1:]
	}
	for _, o := range args {
		e.literalWords(o)
	}
	e.Set(start, class<<controlsAt|customOpcode, (e.Len()-start)/4)
}

func (e *encoder) message(in *ir.Instr) {
	id, text := uint32(plainMessage), in.Attr().Text
	if in.Attr().IsError {
		id = errorMessage
	}
	e.Words(id, printfFormat, uint32(len(text)), uint32(len(in.Args)), 0)
	start := e.Len()
	for _, o := range in.Args {
		e.operand(o, source)
	}
	e.Set(start-4, (e.Len()-start)/4)
	e.Data = append(append(e.Data, text...), make([]byte, 4-len(text)%4)...)
}

func (e *encoder) literalWords(o ir.Operand) {
	for i := range o.Len() {
		bits := o.Bits(i)
		if o.IsUndef(i) {
			bits = 0
		}
		if e.Words(uint32(bits)); o.Const.Scalar == ir.F64 {
			e.Words(uint32(bits >> 32))
		}
	}
}

func (e *encoder) operand(o ir.Operand, k kind) {
	switch {
	case k == number:
		e.literalWords(o)
	case o.Const != nil:
		token := uint32(literal32<<typeAt | fourComponents)
		if o.Const.Scalar == ir.F64 {
			token = literal64<<typeAt | fourComponents
			o = o.Pick(ir.Pick(0, o.Len()-1)) // drivers read one double as they read two
		} else if o.Len() == 1 {
			token = literal32<<typeAt | oneComponent
		}
		e.token(token, o.Mod, ir.SM4Notes{})
		e.literalWords(o)
	default:
		e.register(o, k)
	}
}

func (e *encoder) token(token uint32, mod ir.Modifier, notes ir.SM4Notes) {
	var b bitfields
	if b.operandExtension(&mod, &notes); b.word == 0 {
		e.Words(token)
	} else {
		e.Words(token|extendedBit, b.word|modifierExtension)
	}
}

func (b *bitfields) operandExtension(mod *ir.Modifier, notes *ir.SM4Notes) {
	field(b, extensionAt, 2, mod)
	coded(b, precisionAt, 3, &notes.Precision, precisions[:])
	b.flags(nonUniformAt, &notes.NonUniformIndex)
}

func (e *encoder) register(o ir.Operand, k kind) {
	p := o.Path
	token := e.components(o, k) | uint32(p.File-firstFile)<<typeAt | uint32(len(p.Index))<<indexCountAt
	for i, x := range p.Index {
		token |= indexForm(x) << (indexFormAt + indexFormBits*i)
	}
	e.token(token, o.Mod, p.Notes.SM4Notes)
	for _, x := range p.Index {
		if indexForm(x) != relativeIndex {
			e.Words(uint32(x.Offset))
		}
		if !x.IsConst() {
			e.operand(x.Dynamic, scalarSource)
		}
	}
}

func indexForm(x ir.Index) uint32 {
	switch {
	case x.IsConst():
		return constantIndex
	case x.Offset == 0:
		return relativeIndex
	}
	return offsetIndex
}

// components returns the bits of a register's token that give its lanes.
func (e *encoder) components(o ir.Operand, k kind) uint32 {
	const laneBits = 0xff
	file, lanes := fileFormOf(o.Path.File), o.Swizzle
	switch {
	case k == newBuffer, k.isBinding() && e.target.HasRanges():
		lanes = ir.Identity(ir.MaxLanes)
	case file.scalar && k.in(newInput, newOutput) && !file.sized:
		return 0
	case file.bare, file.scalar && (lanes == 0 || k.isMasked()):
		return oneComponent
	case lanes == 0, o.Path.File == ir.SM4Null:
		return 0
	}
	switch {
	case k.isMasked():
		return fourComponents | maskMode | uint32(lanes.Mask())<<lanesAt
	case lanes.Len() == 1:
		return fourComponents | selectMode | uint32(lanes.At(0))<<lanesAt
	}
	return fourComponents | swizzleMode | uint32(lanes&laneBits)<<lanesAt
}
