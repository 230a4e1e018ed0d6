package dxbc

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/internal/work"
	"github.com/hlslpipe/hlslpipe/ir"
)

const (
	maxIndexNesting = 4
	maxCodeWords    = 1 << 23
)

// decoder reads a program. Every instruction that it yields fits its form.
type decoder struct {
	// attrs are those of the current instruction.
	attrs ir.Attrs
	*wire.Reader
	target ir.Target
	f      *ir.Func
	// rest is what is left of the current instruction, which starts at offset start.
	rest  wire.Fields
	start uint32
}

func decodeProgram(in *wire.Reader) *ir.Unit {
	header := in.Record(0, 8)
	version, length := header.Word(), header.Word()
	t := ir.Target{Stage: meaning(programTypes[:], version>>16), Major: uint8(version >> 4 & 15), Minor: uint8(version & 15)}
	if version>>16 >= uint32(len(programTypes)) || !isProfile(t) {
		in.Fail("version %#x is not that of a shader of models 4 to 5.1", version)
	}
	d := decoder{Reader: in, target: t, f: ir.NewFunc("main", ir.Entry), start: 8}
	if length > maxCodeWords {
		in.Fail("the code is larger than the limit of %d MiB", maxCodeWords*4>>20)
	}
	end := uint32(len(in.Take(4 * uint64(length))))
	for d.start < end {
		size := d.instruction()
		d.start += size
		if d.f.NumInstrs() > work.MaxDecoded {
			in.Fail("the code has more than the limit of %d instructions", work.MaxDecoded)
		}
	}
	return &ir.Unit{Target: t, Level: ir.Registers, Funcs: []*ir.Func{d.f}}
}

// isProfile reports whether a container can hold a shader for a target.
func isProfile(t ir.Target) bool { return t.Stage <= ir.Compute && !t.IsSM1() && target.Exists(t) }

func (d *decoder) malformed(format string, args ...any) {
	d.Fail("the instruction at offset %d "+format, append([]any{d.start}, args...)...)
}

func (d *decoder) next() uint32 {
	if len(d.rest) == 0 {
		d.malformed("ends too early")
	}
	return d.rest.Word()
}

func (d *decoder) more() bool { return len(d.rest) > 0 }

// instructionHeader returns an opcode token, the words in its instruction, and how many of them
// are its header: two if the length has a word of its own.
func instructionHeader(in *wire.Reader, at uint32) (token, length, header uint32) {
	token = in.Record(at, 4).Word()
	op := first + ir.Op(token&opcodeMask)
	if isTable := op == ir.SM4DclFunctionTable || op == ir.SM4DclInterface; token&opcodeMask == customOpcode || isTable && token&extendedBit != 0 {
		return token, in.Record(at+4, 4).Word(), 2
	}
	return token, token >> lengthAt & maxLength, 1
}

// instruction reads one instruction and returns its size in bytes.
func (d *decoder) instruction() uint32 {
	token, length, header := instructionHeader(d.Reader, d.start)
	op := first + ir.Op(token&opcodeMask)
	if op >= ir.SM4CustomData || !op.Exists() {
		d.malformed("has the unknown opcode %d", token&opcodeMask)
	} else if length < header {
		d.malformed("has no length")
	}
	d.rest = d.At(d.start + 4*header).Take(4 * uint64(length-header))
	in, a := d.f.NewInstr(op, ir.Pos{}), &d.attrs
	*a = ir.Attrs{}
	if token&opcodeMask == customOpcode {
		d.customData(in, token>>controlsAt, a)
	} else {
		d.ordinary(in, token, a)
	}
	if *a != (ir.Attrs{}) {
		in.Attrs = new(*a)
	}
	d.f.Body.Insert(in, nil)
	return 4 * length
}

func (d *decoder) ordinary(in *ir.Instr, token uint32, a *ir.Attrs) {
	(&bitfields{token, true}).controls(in.Op, a)
	if !in.Op.Is(ir.Declaration) {
		in.Saturate = in.Op != ir.SM4Sync && token>>saturateAt&1 != 0
		for last := token; last&extendedBit != 0; {
			last = d.next()
			(&bitfields{last, true}).extension(a)
		}
	}
	in.Args = d.operands(in.Op, token)
	trailer(in.Op, d.target, a, d.rest, true)
	if d.more() && !in.Op.Is(ir.Declaration) {
		a.Padding = new(d.next())
	}
	if a.PreciseLanes != 0 && a.PreciseLanes == writtenLanes(in) {
		in.Precise, a.PreciseLanes = true, 0
	}
}

func numberOperand(n uint32) ir.Operand {
	if n > math.MaxInt32 {
		return ir.Literal(ir.U32, uint64(n))
	}
	return ir.Literal(ir.I32, uint64(n))
}

func whole(file ir.RegisterFile, indices ...uint32) ir.Operand {
	p := &ir.Path{File: file}
	for _, n := range indices {
		p.Index = append(p.Index, ir.Index{Offset: int(int32(n))})
	}
	return p.Whole()
}

func (d *decoder) operands(op ir.Op, token uint32) []ir.Operand {
	switch op {
	case ir.SM4DclInputControlPointCount, ir.SM4DclOutputControlPointCount:
		return []ir.Operand{numberOperand(token >> controlsAt & 63)}
	case ir.SM4DclHSMaxTessFactor:
		return []ir.Operand{ir.Literal(ir.F32, uint64(d.next()))}
	case ir.SM4DclIndexableTemp:
		return []ir.Operand{whole(ir.SM4IndexableTemp, d.next(), d.next()), numberOperand(d.next())}
	case ir.SM4DclFunctionBody:
		return []ir.Operand{whole(ir.SM4FunctionBody, d.next())}
	case ir.SM4DclFunctionTable:
		return d.ids(whole(ir.SM4FunctionTable, d.next()), ir.SM4FunctionBody, d.next())
	case ir.SM4DclInterface:
		id, sites, sizes := d.next(), d.next(), d.next()
		return d.ids(whole(ir.SM4Interface, id, sizes>>16, sites), ir.SM4FunctionTable, sizes&math.MaxUint16)
	case ir.SM4FCall:
		site := numberOperand(d.next())
		return []ir.Operand{d.operand(op, interfaceSlot, 0), site}
	}
	list := operandsOf(op, d.target)
	args := make([]ir.Operand, len(list))
	for i := range args {
		args[i] = d.operand(op, list.at(i), 0)
	}
	return args
}

func (d *decoder) ids(head ir.Operand, file ir.RegisterFile, count uint32) []ir.Operand {
	args := []ir.Operand{head}
	for ; count > 0; count-- {
		args = append(args, whole(file, d.next()))
	}
	return args
}

func (d *decoder) customData(in *ir.Instr, class uint32, a *ir.Attrs) {
	switch class {
	case constantsClass:
		for d.more() {
			in.Args = append(in.Args, d.literal(ir.NoScalar, ir.MaxLanes))
		}
	case messageClass:
		in.Op = ir.SM4Message
		id, _, length, count, _ := d.next(), d.next(), d.next(), d.next(), d.next()
		for ; count > 0; count-- {
			in.Args = append(in.Args, d.operand(in.Op, source, 0))
		}
		a.IsError, a.Text = id == errorMessage, string(d.rest[:min(length, uint32(len(d.rest)))])
	default:
		in.Op, in.Args = ir.SM4CustomData, []ir.Operand{numberOperand(class)}
		for d.more() {
			in.Args = append(in.Args, numberOperand(d.next()))
		}
	}
}

func (d *decoder) operand(op ir.Op, k kind, depth int) ir.Operand {
	if k == number {
		return numberOperand(d.next())
	}
	token := d.next()
	var (
		o     ir.Operand
		mod   ir.Modifier
		notes ir.RegisterNotes
	)
	for last := token; last&extendedBit != 0; {
		last = d.next()
		(&bitfields{last, true}).operandExtension(&mod, &notes.SM4Notes)
	}
	isOne, isData := token&componentsMask == oneComponent, k.in(source, scalarSource) && depth == 0
	switch file := firstFile + ir.RegisterFile(token>>typeAt); {
	case file == firstFile+literal32 && isData && isOne:
		o = d.literal(literalScalar(op), 1)
	case file == firstFile+literal32 && isData:
		o = d.literal(literalScalar(op), ir.MaxLanes)
	case file == firstFile+literal64 && isData:
		o = d.doubles(isOne)
	case !isSM4File(file) || !k.accepts(file) || int(token>>indexCountAt&3) != indexCount(file, k, d.target):
		d.malformed("has the operand %#x, which %s cannot take", token, mnemonic(op))
	default:
		o = (&ir.Path{File: file, Index: d.indices(op, token, depth), Notes: notes}).Lanes(lanesOf(token, k))
	}
	o.Mod = mod
	return o
}

func lanesOf(token uint32, k kind) ir.Swizzle {
	bits := int(token >> lanesAt)
	switch {
	case token&componentsMask != fourComponents || k.isBinding():
		return 0
	case token&modeMask == selectMode:
		return ir.Pick(bits & 3)
	case token&modeMask == swizzleMode:
		return ir.Pick(bits&3, bits>>2&3, bits>>4&3, bits>>6&3)
	case k.isMasked():
		return ir.Mask(bits & 15).Swizzle()
	}
	return ir.Identity(ir.MaxLanes)
}

func (d *decoder) indices(op ir.Op, token uint32, depth int) []ir.Index {
	var indices []ir.Index
	for i := range token >> indexCountAt & 3 {
		var x ir.Index
		form := token >> (indexFormAt + indexFormBits*i) & (1<<indexFormBits - 1)
		if form != constantIndex && (form != relativeIndex && form != offsetIndex || depth == maxIndexNesting) {
			d.malformed("has a 64-bit index, or indices nested too deep")
		}
		if form != relativeIndex {
			x.Offset = int(int32(d.next()))
		}
		if form != constantIndex {
			if x.Dynamic = d.operand(op, scalarSource, depth+1); x.Dynamic.Len() > 1 {
				x.Dynamic = x.Dynamic.Lane(0)
			}
		}
		indices = append(indices, x)
	}
	return indices
}

// literalScalar is the type in which an op's literals read best; NoScalar leaves that to their bits.
func literalScalar(op ir.Op) ir.Scalar {
	switch on := op.Info().On; {
	case on == ir.F64, op == ir.SM4And, op == ir.SM4Or, op == ir.SM4Xor:
		return ir.NoScalar
	case on == ir.U32:
		return ir.I32
	default:
		return on
	}
}

// looksFloat guesses whether bits of no known type are a float: small integers would be denormal,
// and small negative ones NaNs.
func looksFloat(bits uint32) bool {
	const exponentAt, exponentMask = 23, 0xff
	exponent := bits >> exponentAt & exponentMask
	return exponent != 0 && exponent != exponentMask
}

func (d *decoder) literal(s ir.Scalar, lanes int) ir.Operand {
	var bits ir.Lanes
	floats, ints := false, false
	for i := range lanes {
		w := d.next()
		bits[i], floats, ints = uint64(w), floats || looksFloat(w), ints || w != 0 && !looksFloat(w)
	}
	if s == ir.NoScalar {
		if s = ir.I32; floats && !ints {
			s = ir.F32
		}
	}
	return ir.Literal(s, bits[:lanes]...)
}

func (d *decoder) doubles(isOne bool) ir.Operand {
	next := func() uint64 { return uint64(d.next()) | uint64(d.next())<<32 }
	if isOne {
		return ir.Literal(ir.F64, next())
	}
	return ir.Literal(ir.F64, next(), next())
}
