package syntax

import (
	"math/bits"
	"strings"
	"sync"

	"github.com/hlslpipe/hlslpipe/ir"
)

// Modifiers is a set of the words that may precede a type.
type Modifiers uint32

// The modifiers.
const (
	Const Modifiers = 1 << iota
	RowMajor
	ColumnMajor
	Unorm
	Snorm
	Unsigned
	Static
	Uniform
	Extern
	Shared
	GroupShared
	Volatile
	Inline
	Export
	Precise
	Single
	GloballyCoherent
	NoInterpolation
	Linear
	Center // the default, which every other interpolation overrides
	Centroid
	NoPerspective
	Sample
	In
	Out
	Point
	Line
	Triangle
	LineAdj
	TriangleAdj

	// Primitives are the geometry shader's input primitives.
	Primitives = Point | Line | Triangle | LineAdj | TriangleAdj
)

var modifierNames = [...]string{
	"const", "row_major", "column_major", "unorm", "snorm", "unsigned", "static", "uniform", "extern", "shared",
	"groupshared", "volatile", "inline", "export", "precise", "single", "globallycoherent", "nointerpolation", "linear", "center",
	"centroid", "noperspective", "sample", "in", "out", "point", "line", "triangle", "lineadj", "triangleadj",
}

// Has reports whether m has any of the modifiers.
func (m Modifiers) Has(set Modifiers) bool { return m&set != 0 }

// String spells the first modifier of a set.
func (m Modifiers) String() string { return modifierNames[bits.TrailingZeros32(uint32(m))] }

// Primitive returns the input primitive among the modifiers, if there is one.
func (m Modifiers) Primitive() ir.Primitive {
	return ir.Primitive(bits.Len32(uint32(m & Primitives / Point)))
}

// TypeForm says what a type keyword makes, and which template arguments it takes.
type TypeForm uint8

// The forms.
const (
	VoidForm           TypeForm = iota
	ObjectForm                  // no arguments
	TexelForm                   // <T>, float4 if left out
	MultisampleForm             // <T> or <T, samples>
	ElementForm                 // <T>
	VectorForm                  // <T, lanes>, or none
	MatrixForm                  // <T, rows, columns>, or none
	InputPatchForm              // <T, points>
	OutputPatchForm             // <T, points>
	StreamForm                  // <T>
	ConstantBufferForm          // <T>
	TextureBufferForm           // <T>
)

// templates gives the number of sizes after each form's element type, and whether it may go without arguments.
var templates = [...]struct {
	least, most int
	optional    bool
}{
	TexelForm: {optional: true}, MultisampleForm: {most: 1}, VectorForm: {1, 1, true}, MatrixForm: {2, 2, true},
	InputPatchForm: {least: 1, most: 1}, OutputPatchForm: {least: 1, most: 1}, TextureBufferForm: {},
}

// TypeKeyword is a reserved word that names a type.
type TypeKeyword struct {
	Text      string
	Form      TypeForm
	Class     ir.ObjectClass
	Primitive ir.Primitive // of a stream
}

var typeKeywords = [...]TypeKeyword{
	{Text: "void"},
	{Text: "vector", Form: VectorForm},
	{Text: "matrix", Form: MatrixForm},
	{Text: "InputPatch", Form: InputPatchForm},
	{Text: "OutputPatch", Form: OutputPatchForm},
	{Text: "ConstantBuffer", Form: ConstantBufferForm},
	{Text: "TextureBuffer", Form: TextureBufferForm},
	{Text: "PointStream", Form: StreamForm, Primitive: ir.Point},
	{Text: "LineStream", Form: StreamForm, Primitive: ir.Line},
	{Text: "TriangleStream", Form: StreamForm, Primitive: ir.Triangle},
	{Text: "SamplerState", Form: ObjectForm, Class: ir.Sampler},
	{Text: "sampler", Form: ObjectForm, Class: ir.Sampler},
	{Text: "sampler1D", Form: ObjectForm, Class: ir.Sampler1D},
	{Text: "sampler2D", Form: ObjectForm, Class: ir.Sampler2D},
	{Text: "sampler3D", Form: ObjectForm, Class: ir.Sampler3D},
	{Text: "samplerCUBE", Form: ObjectForm, Class: ir.SamplerCube},
	{Text: "SamplerComparisonState", Form: ObjectForm, Class: ir.ComparisonSampler},
	{Text: "texture", Form: ObjectForm, Class: ir.UntypedTexture},
	{Text: "Texture1D", Form: TexelForm, Class: ir.Texture1D},
	{Text: "Texture1DArray", Form: TexelForm, Class: ir.Texture1DArray},
	{Text: "Texture2D", Form: TexelForm, Class: ir.Texture2D},
	{Text: "Texture2DArray", Form: TexelForm, Class: ir.Texture2DArray},
	{Text: "Texture2DMS", Form: MultisampleForm, Class: ir.Texture2DMS},
	{Text: "Texture2DMSArray", Form: MultisampleForm, Class: ir.Texture2DMSArray},
	{Text: "Texture3D", Form: TexelForm, Class: ir.Texture3D},
	{Text: "TextureCube", Form: TexelForm, Class: ir.TextureCube},
	{Text: "TextureCubeArray", Form: TexelForm, Class: ir.TextureCubeArray},
	{Text: "texture1D", Form: TexelForm, Class: ir.Texture1D},
	{Text: "texture2D", Form: TexelForm, Class: ir.Texture2D},
	{Text: "texture3D", Form: TexelForm, Class: ir.Texture3D},
	{Text: "textureCUBE", Form: TexelForm, Class: ir.TextureCube},
	{Text: "Buffer", Form: TexelForm, Class: ir.TypedBuffer},
	{Text: "ByteAddressBuffer", Form: ObjectForm, Class: ir.RawBuffer},
	{Text: "StructuredBuffer", Form: ElementForm, Class: ir.StructuredBuffer},
	{Text: "RWTexture1D", Form: ElementForm, Class: ir.RWTexture1D},
	{Text: "RWTexture1DArray", Form: ElementForm, Class: ir.RWTexture1DArray},
	{Text: "RWTexture2D", Form: ElementForm, Class: ir.RWTexture2D},
	{Text: "RWTexture2DArray", Form: ElementForm, Class: ir.RWTexture2DArray},
	{Text: "RWTexture3D", Form: ElementForm, Class: ir.RWTexture3D},
	{Text: "RWBuffer", Form: ElementForm, Class: ir.RWTypedBuffer},
	{Text: "RWByteAddressBuffer", Form: ObjectForm, Class: ir.RWRawBuffer},
	{Text: "RWStructuredBuffer", Form: ElementForm, Class: ir.RWStructuredBuffer},
	{Text: "AppendStructuredBuffer", Form: ElementForm, Class: ir.AppendBuffer},
	{Text: "ConsumeStructuredBuffer", Form: ElementForm, Class: ir.ConsumeBuffer},
	{Text: "RasterizerOrderedTexture1D", Form: ElementForm, Class: ir.OrderedTexture1D},
	{Text: "RasterizerOrderedTexture1DArray", Form: ElementForm, Class: ir.OrderedTexture1DArray},
	{Text: "RasterizerOrderedTexture2D", Form: ElementForm, Class: ir.OrderedTexture2D},
	{Text: "RasterizerOrderedTexture2DArray", Form: ElementForm, Class: ir.OrderedTexture2DArray},
	{Text: "RasterizerOrderedTexture3D", Form: ElementForm, Class: ir.OrderedTexture3D},
	{Text: "RasterizerOrderedBuffer", Form: ElementForm, Class: ir.OrderedTypedBuffer},
	{Text: "RasterizerOrderedByteAddressBuffer", Form: ObjectForm, Class: ir.OrderedRawBuffer},
	{Text: "RasterizerOrderedStructuredBuffer", Form: ElementForm, Class: ir.OrderedStructuredBuffer},
	{Text: "string", Form: ObjectForm, Class: ir.String},
	{Text: "String", Form: ObjectForm, Class: ir.String},
	{Text: "VertexShader", Form: ObjectForm, Class: ir.VertexShader},
	{Text: "vertexshader", Form: ObjectForm, Class: ir.VertexShader},
	{Text: "PixelShader", Form: ObjectForm, Class: ir.PixelShader},
	{Text: "pixelshader", Form: ObjectForm, Class: ir.PixelShader},
	{Text: "GeometryShader", Form: ObjectForm, Class: ir.GeometryShader},
	{Text: "HullShader", Form: ObjectForm, Class: ir.HullShader},
	{Text: "DomainShader", Form: ObjectForm, Class: ir.DomainShader},
	{Text: "ComputeShader", Form: ObjectForm, Class: ir.ComputeShader},
	{Text: "stateblock", Form: ObjectForm, Class: ir.StateBlock},
	{Text: "BlendState", Form: ObjectForm, Class: ir.BlendState},
	{Text: "DepthStencilState", Form: ObjectForm, Class: ir.DepthStencilState},
	{Text: "RasterizerState", Form: ObjectForm, Class: ir.RasterizerState},
	{Text: "RenderTargetView", Form: ObjectForm, Class: ir.RenderTargetView},
	{Text: "DepthStencilView", Form: ObjectForm, Class: ir.DepthStencilView},
}

// ClassName returns the keyword for a class of objects.
func ClassName(class ir.ObjectClass) string {
	for _, k := range typeKeywords {
		if k.Class == class {
			return k.Text
		}
	}
	return ""
}

const otherKeywords = "NULL asm break case cbuffer class compile CompileShader continue default discard do else false for " +
	"fxgroup if interface namespace packoffset pass register return sampler_state stateblock_state struct switch " +
	"tbuffer technique technique10 technique11 true typedef while " + unusedKeywords

// unusedKeywords are reserved, and mean nothing.
const unusedKeywords = "asm_fragment auto catch compile_fragment const_cast delete dynamic_cast enum explicit friend goto " +
	"mutable new operator private protected public reinterpret_cast sizeof static_cast template throw try " +
	"typename union using virtual signed decl vertexfragment pixelfragment"

// keyword is what a reserved word means. Both fields are zero for those of otherKeywords.
type keyword struct {
	modifiers Modifiers
	typ       *TypeKeyword
}

// isOldObject reports whether k is a resource's type or a shader's of Direct3D 9, which a state may take for its value.
func (k *keyword) isOldObject() bool {
	if k.typ == nil || k.typ.Class == ir.NoObject {
		return false
	}
	return k.typ.Class < ir.String || k.typ.Class == ir.VertexShader || k.typ.Class == ir.PixelShader
}

var keywordIndex struct {
	once  sync.Once
	index map[string]*keyword
}

func keywords() map[string]*keyword {
	keywordIndex.once.Do(func() {
		index := make(map[string]*keyword, 2*len(typeKeywords))
		for i, name := range modifierNames {
			index[name] = &keyword{modifiers: 1 << i}
		}
		index["inout"] = &keyword{modifiers: In | Out}
		for i := range typeKeywords {
			index[typeKeywords[i].Text] = &keyword{typ: &typeKeywords[i]}
		}
		other := &keyword{}
		for name := range strings.FieldsSeq(otherKeywords) {
			index[name] = other
		}
		keywordIndex.index = index
	})
	return keywordIndex.index
}

var scalarNames = [...]struct {
	text   string
	scalar ir.Scalar
}{
	{"float", ir.F32}, {"int", ir.I32}, {"uint", ir.U32}, {"bool", ir.Bool}, {"half", ir.Half}, {"double", ir.F64},
	{"dword", ir.U32}, {"min16float", ir.Min16F}, {"min10float", ir.Min10F}, {"min16int", ir.Min16I},
	{"min12int", ir.Min12I}, {"min16uint", ir.Min16U},
}

// NumericName reads a predefined name such as float, int3 or half4x3. A size that it lacks is zero.
func NumericName(name string) (scalar ir.Scalar, rows, cols int, ok bool) {
	isSize := func(c byte) bool { return c >= '1' && c <= '4' }
	for _, s := range scalarNames {
		switch size, found := strings.CutPrefix(name, s.text); {
		case !found:
		case size == "":
			return s.scalar, 0, 0, true
		case s.text == "dword": // it has no vectors or matrices
		case len(size) == 1 && isSize(size[0]):
			return s.scalar, 0, int(size[0] - '0'), true
		case len(size) == 3 && isSize(size[0]) && size[1] == 'x' && isSize(size[2]):
			return s.scalar, int(size[0] - '0'), int(size[2] - '0'), true
		}
	}
	return ir.NoScalar, 0, 0, false
}

// ScalarName returns HLSL's name for a scalar.
func ScalarName(scalar ir.Scalar) string {
	for _, s := range scalarNames {
		if s.scalar == scalar {
			return s.text
		}
	}
	return "void"
}
