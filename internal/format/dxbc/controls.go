package dxbc

import (
	"github.com/hlslpipe/hlslpipe/internal/format/wire"
	"github.com/hlslpipe/hlslpipe/ir"
)

// bitfields moves fields into a token or out of it, so that one description serves both ways.
type bitfields struct {
	word    uint32
	reading bool
}

func field[T ~uint8 | ~uint16 | ~uint32](b *bitfields, at, width int, x *T) {
	if mask := uint32(1)<<width - 1; b.reading {
		*x = T(b.word >> at & mask)
	} else {
		b.word |= uint32(*x) & mask << at
	}
}

// coded is a field that holds the position of x among its encodings.
func coded[T comparable](b *bitfields, at, width int, x *T, encodings []T) {
	n := code(encodings, *x)
	if field(b, at, width, &n); b.reading {
		*x = meaning(encodings, n)
	}
}

func (b *bitfields) flags(at int, flags ...*bool) {
	if b.reading {
		unpackFlags(b.word>>at, flags...)
	} else {
		b.word |= packFlags(flags...) << at
	}
}

var (
	declaredDims = [...]ir.Dim{ir.NoDim, ir.DimBuffer, ir.Dim1D, ir.Dim2D, ir.Dim2DMS, ir.Dim3D, ir.DimCube,
		ir.Dim1DArray, ir.Dim2DArray, ir.Dim2DMSArray, ir.DimCubeArray, ir.DimRaw, ir.DimStructured}
	inputPrimitives = [...]ir.Primitive{1: ir.Point, 2: ir.Line, 3: ir.Triangle, 6: ir.LineAdj, 7: ir.TriangleAdj}
	outputStrips    = [...]ir.Primitive{1: ir.Point, 3: ir.Line, 5: ir.Triangle}
	sampleInfoTypes = [...]ir.SM4InfoType{ir.InfoFloat, ir.InfoUint}
	zeroTests       = [...]bool{true, false}
)

// The layout of an opcode token.
const (
	opcodeMask  = 1<<controlsAt - 1
	controlsAt  = 11
	saturateAt  = 13
	testAt      = 18
	preciseAt   = 19
	lengthAt    = 24
	maxLength   = 127
	extendedBit = 1 << 31
)

// controls moves the attributes that an op keeps in its opcode token.
func (b *bitfields) controls(op ir.Op, a *ir.Attrs) {
	if !op.Is(ir.Declaration) {
		field(b, preciseAt, ir.MaxLanes, &a.PreciseLanes)
	}
	if isConditional(op) {
		coded(b, testAt, 1, &a.IfZero, zeroTests[:])
	}
	switch op {
	case ir.SM4ResInfo:
		field(b, controlsAt, 2, &a.InfoType)
	case ir.SM4SampleInfo:
		coded(b, controlsAt, 2, &a.InfoType, sampleInfoTypes[:])
	case ir.SM4Sync:
		b.flags(controlsAt, &a.GroupSync, &a.SharedFence, &a.GroupFence, &a.DeviceFence)
	case ir.SM4DclGlobalFlags:
		b.flags(controlsAt, globalFlagList(&a.SM4GlobalFlags)...)
	case ir.SM4DclResource:
		coded(b, controlsAt, 5, &a.Dim, declaredDims[:])
		field(b, 16, 7, &a.Samples)
	case ir.SM4DclUAVTyped:
		coded(b, controlsAt, 5, &a.Dim, declaredDims[:])
		b.flags(16, &a.Coherent, &a.Ordered)
	case ir.SM4DclUAVRaw:
		b.flags(16, &a.Coherent, &a.Ordered)
	case ir.SM4DclUAVStructured:
		b.flags(16, &a.Coherent, &a.Ordered)
		b.flags(23, &a.Counter)
	case ir.SM4DclSampler:
		b.flags(controlsAt, &a.Comparison)
	case ir.SM4DclConstantBuffer, ir.SM4DclInterface:
		b.flags(controlsAt, &a.DynamicIndexed)
	case ir.SM4DclInputPS, ir.SM4DclInputPSSGV, ir.SM4DclInputPSSIV:
		field(b, controlsAt, 4, &a.Interpolate)
	case ir.SM4DclInputPrimitive:
		b.inputPrimitive(a)
	case ir.SM4DclOutputTopology:
		coded(b, controlsAt, 6, &a.Primitive, outputStrips[:])
	case ir.SM4DclTessDomain:
		field(b, controlsAt, 2, &a.TessDomain)
	case ir.SM4DclTessPartitioning:
		field(b, controlsAt, 3, &a.Partitioning)
	case ir.SM4DclTessOutputPrimitive:
		field(b, controlsAt, 3, &a.TessTopology)
	}
}

func globalFlagList(g *ir.SM4GlobalFlags) []*bool {
	return []*bool{&g.RefactoringAllowed, &g.Doubles, &g.EarlyDepthStencil, &g.RawBuffers, &g.SkipOptimization,
		&g.MinimumPrecision, &g.DoubleExtensions, &g.ShaderExtensions, &g.AllResourcesBound}
}

// Patches are numbered after the other primitives.
const lastPrimitive = uint32(len(inputPrimitives) - 1)

func primitiveCode(a *ir.Attrs) uint32 {
	if a.PatchPoints > 0 {
		return lastPrimitive + uint32(a.PatchPoints)
	}
	return code(inputPrimitives[:], a.Primitive)
}

func (b *bitfields) inputPrimitive(a *ir.Attrs) {
	n := primitiveCode(a)
	if field(b, controlsAt, 6, &n); b.reading {
		a.Primitive, a.PatchPoints = meaning(inputPrimitives[:], n), uint8(max(n, lastPrimitive)-lastPrimitive)
	}
}

// The types of extended opcode token.
const (
	extendsOffset = iota + 1
	extendsDim
	extendsReturns
	extensionMask = 1<<extensionAt - 1
	extensionAt   = 6
)

// extension moves the attributes of an extended opcode token, whose type is already in it.
func (b *bitfields) extension(a *ir.Attrs) {
	switch b.word & extensionMask {
	case extendsOffset:
		for i, offset := range a.TexelOffset {
			nibble := uint8(offset)
			if field(b, 9+4*i, 4, &nibble); b.reading {
				a.TexelOffset[i] = int8(nibble<<4) >> 4
			}
		}
		if b.reading {
			a.ZeroOffset = a.TexelOffset == [3]int8{}
		}
	case extendsDim:
		coded(b, extensionAt, 5, &a.Dim, declaredDims[:])
		field(b, 11, 12, &a.Stride)
	case extendsReturns:
		b.returns(extensionAt, a)
	}
}

func (b *bitfields) returns(at int, a *ir.Attrs) {
	for i := range a.Returns {
		field(b, at+4*i, 4, &a.Returns[i])
	}
}

// trailer moves the attributes that follow an instruction's operands, and returns their words.
// When reading, it takes those from rest.
func trailer(op ir.Op, t ir.Target, a *ir.Attrs, rest wire.Fields, reading bool) (words wire.Fields) {
	each := func(fields func(*bitfields)) {
		b := bitfields{rest.Word(), reading}
		fields(&b)
		words = le.AppendUint32(words, b.word)
	}
	switch op {
	case ir.SM4DclResource, ir.SM4DclUAVTyped:
		each(func(b *bitfields) { b.returns(0, a) })
	case ir.SM4DclInputSGV, ir.SM4DclInputSIV, ir.SM4DclInputPSSGV, ir.SM4DclInputPSSIV, ir.SM4DclOutputSGV, ir.SM4DclOutputSIV:
		each(func(b *bitfields) { field(b, 0, 8, &a.SystemValue) })
	}
	if t.HasRanges() && declaresBinding(op) {
		each(func(b *bitfields) { field(b, 0, 32, &a.Space) })
	}
	return words
}
