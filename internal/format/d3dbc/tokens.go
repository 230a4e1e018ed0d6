package d3dbc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Version, instruction and comment tokens.
const (
	vertexVersion = 0xfffe
	pixelVersion  = 0xffff
	minorX        = 1
	minorSoftware = 0xff

	phaseOpcode   = 0xfffd
	commentOpcode = 0xfffe
	endToken      = 0xffff

	controlShift   = 16
	controlProject = 1
	controlBias    = 2
	lengthShift    = 24
	predicatedBit  = 1 << 28
	coIssueBit     = 1 << 30

	maxCommentWords = 0x7fff
)

// Operand tokens.
const (
	operandBit    = 1 << 31
	indexBits     = 11
	relativeBit   = 1 << 13
	precisionAt   = 14 // at level 9
	laneShift     = 16 // of a mask or swizzle
	saturateBit   = 1 << 20
	partialBit    = 1 << 21
	centroidBit   = 1 << 22
	modifierShift = 24 // of a source's modifier, or a destination's shift

	usageIndexShift = 16
	maxUsageIndex   = 15
	dimShift        = 27
)

// IsShader reports whether data starts like Direct3D 9 shader bytecode.
func IsShader(data []byte) bool { return len(data) >= 4 && data[3] == 0xff && data[2] >= 0xfe }

func versionToken(t ir.Target) uint32 {
	kind, minor := uint32(vertexVersion), uint32(t.Minor)
	if t.Stage == ir.Pixel {
		kind = pixelVersion
	}
	switch t.Variant {
	case ir.Software:
		minor = minorSoftware
	case ir.VariantA, ir.VariantB, ir.VariantX:
		minor = minorX
	}
	return kind<<16 | uint32(t.Major)<<8 | minor
}

func targetOf(version uint32) (ir.Target, bool) {
	t := ir.Target{Major: uint8(version >> 8), Minor: uint8(version)}
	if version>>16 == pixelVersion {
		t.Stage = ir.Pixel
	}
	switch {
	case t.Minor == minorSoftware:
		t.Minor, t.Variant = 0, ir.Software
	case t.Minor == minorX && t.Major == 2:
		t.Minor, t.Variant = 0, ir.VariantX
	}
	return t, version>>16 >= vertexVersion && isProfile(t)
}

// fileCode is a register type. Some types pack several files, one register each, by index.
type fileCode struct {
	kind   uint32
	index  int
	single bool
}

var fileCodes = [...]fileCode{
	ir.SM1Temp: {kind: 0}, ir.SM1Input: {kind: 1}, ir.SM1Const: {kind: 2}, ir.SM1Address: {kind: 3}, ir.SM1Texture: {kind: 3},
	ir.SM1OutPosition: {4, 0, true}, ir.SM1OutFog: {4, 1, true}, ir.SM1OutPointSize: {4, 2, true},
	ir.SM1OutVertexColor: {kind: 5}, ir.SM1OutTexCoord: {kind: 6}, ir.SM1Output: {kind: 6}, ir.SM1IntConst: {kind: 7},
	ir.SM1OutColor: {kind: 8}, ir.SM1OutDepth: {9, 0, true}, ir.SM1Sampler: {kind: 10}, ir.SM1BoolConst: {kind: 14},
	ir.SM1LoopCounter: {15, 0, true}, ir.SM1Position: {17, 0, true}, ir.SM1Face: {17, 1, true},
	ir.SM1LabelFile: {kind: 18}, ir.SM1Predicate: {kind: 19},
}

// Float constants from 2048 on spill into three more register types.
const (
	secondConstKind = 11
	constBanks      = 4
)

func isSingle(file ir.RegisterFile) bool { return fileCodes[file].single }

// belongsTo tells apart the files that share a register type.
func belongsTo(file ir.RegisterFile, t ir.Target) bool {
	switch file {
	case ir.SM1Address:
		return t.Stage == ir.Vertex
	case ir.SM1Texture:
		return t.Stage == ir.Pixel
	case ir.SM1OutTexCoord:
		return t.Major < 3
	case ir.SM1Output:
		return t.Major == 3
	}
	return true
}

// hasUsage reports whether the dcl of a register names a semantic.
func hasUsage(file ir.RegisterFile, t ir.Target) bool {
	return file == ir.SM1Output || file == ir.SM1Input && (t.Stage == ir.Vertex || t.Major == 3)
}

func encodableRegisters(file ir.RegisterFile) int {
	if file == ir.SM1Const {
		return constBanks << indexBits
	}
	return 1 << indexBits
}

func (a address) token() uint32 {
	code := fileCodes[a.file]
	index := uint32(a.index + code.index)
	if bank := index >> indexBits; bank > 0 {
		code.kind = secondConstKind + bank - 1
	}
	token := operandBit | code.kind&7<<28 | code.kind>>3<<11 | index&(1<<indexBits-1)
	if a.relative != 0 {
		token |= relativeBit
	}
	return token
}

// precisions is indexed by D3DSHADER_MIN_PRECISION.
var precisions = [...]ir.Scalar{ir.NoScalar, ir.Min16F, ir.Min10F, ir.NoScalar}

func (r register) precisionBits() uint32 {
	return uint32(max(slices.Index(precisions[:], r.precision), 0)) << precisionAt
}

// addressOf is the inverse of token, but for relative addressing. An unknown register has no file.
func addressOf(token uint32, t ir.Target) address {
	kind, index := token>>28&7|token>>11&3<<3, int(token&(1<<indexBits-1))
	if bank := int(kind) - secondConstKind + 1; bank > 0 && bank < constBanks {
		return address{file: ir.SM1Const, index: bank<<indexBits + index}
	}
	for file := ir.SM1Temp; file <= ir.SM1Predicate; file++ {
		if code := fileCodes[file]; code.kind == kind && belongsTo(file, t) && (!code.single || code.index == index) {
			return address{file: file, index: index - code.index}
		}
	}
	return address{}
}

type sourceModifier struct {
	mod    ir.Modifier
	adjust ir.SM1Adjust
}

// sourceModifiers is indexed by D3DSHADER_PARAM_SRCMOD_TYPE.
var sourceModifiers = [...]sourceModifier{
	{}, {mod: ir.NegMod}, {adjust: ir.AdjustBias}, {ir.NegMod, ir.AdjustBias}, {adjust: ir.AdjustSigned}, {ir.NegMod, ir.AdjustSigned},
	{adjust: ir.AdjustComplement}, {adjust: ir.AdjustDouble}, {ir.NegMod, ir.AdjustDouble}, {adjust: ir.AdjustDivideZ},
	{adjust: ir.AdjustDivideW}, {mod: ir.AbsMod}, {mod: ir.AbsMod | ir.NegMod}, {mod: ir.NotMod},
}

// modifierCode is -1 for modifiers that do not go together.
func modifierCode(r register) int {
	return slices.Index(sourceModifiers[:], sourceModifier{r.mod, r.adjust})
}

// samplerDims is indexed by D3DSAMPLER_TEXTURE_TYPE.
var samplerDims = [...]ir.Dim{ir.NoDim, ir.Dim1D, ir.Dim2D, ir.DimCube, ir.Dim3D}

// dimCode is -1 for a dimension that no sampler has.
func dimCode(d ir.Dim) int { return slices.Index(samplerDims[:], d) }

func swizzleBits(s ir.Swizzle) uint32 { return uint32(s.At(0) | s.At(1)<<2 | s.At(2)<<4 | s.At(3)<<6) }

func swizzleOf(bits uint32) ir.Swizzle {
	return ir.Pick(int(bits&3), int(bits>>2&3), int(bits>>4&3), int(bits>>6&3))
}
