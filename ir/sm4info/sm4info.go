// Package sm4info holds the records for the signatures, reflection and other chunks of a DXBC container.
package sm4info

import "github.com/hlslpipe/hlslpipe/ir"

// Info is what a DXBC container holds beside its instructions. Its root signature is that of
// [ir.UnitAttrs], and its statistics are counted from the code.
type Info struct {
	Inputs         []Element   `ir:"input"`
	Outputs        []Element   `ir:"output"`
	PatchConstants []Element   `ir:"patch_constant"`
	Features       Features    `ir:"features"`
	Reflection     *Reflection `ir:"reflection,block"`
	Classes        *Classes    `ir:"classes,block"`
	// OldLevel9 is where the first release kept the tables of the Direct3D 9 half. A tool moves them there.
	OldLevel9 *Level9 `ir:"level9,block"`

	NoStatistics bool `ir:"no_statistics"`
	// Miscounts are where another compiler's statistics differ from a count of its code.
	Miscounts []Miscount `ir:"miscount"`
	// Order lists the tags of all chunks, with spaces between, where they are not in fxc's order.
	Order string `ir:"order"`
	// Chunks are those that have no record. One that has a record is another compiler's layout
	// of it, which is written for as long as the two agree.
	Chunks []Chunk `ir:"chunk"`
}

// IsContainer implements [ir.Container].
func (*Info) IsContainer() {}

// Of returns a unit's record, or nil if it has none of this kind.
func Of(u *ir.Unit) *Info {
	info, _ := u.Container.(*Info)
	return info
}

// Chunk is an undecoded chunk.
type Chunk struct {
	Tag  string `ir:"tag"`
	Data []byte `ir:"data"`
}

// Miscount is added to one word of the statistics.
type Miscount struct {
	Word int   `ir:"word"`
	By   int32 `ir:"by"`
}

// Element is a row of a signature.
type Element struct {
	Semantic    string      `ir:"semantic"` // without its index
	Index       uint32      `ir:"index"`
	SystemValue SystemValue `ir:"system"`
	// Type is F32, I32, U32, Min16F, Min10F, Min16I or Min16U.
	Type ir.Scalar `ir:"type"`
	// Register is -1 for a value that has a register file of its own, such as oDepth.
	Register int32   `ir:"register"`
	Mask     ir.Mask `ir:"mask"`
	// Used holds the lanes that are read, or of an output, written.
	Used   ir.Mask `ir:"used"`
	Stream uint32  `ir:"stream"`
}

// SystemValue is the system value of a signature's row, numbered as in bytecode.
// Up to SystemSampleIndex it equals the [ir.SM4Name].
type SystemValue uint8

// The system values. fxc leaves a pixel shader's outputs without one.
const (
	SystemPosition SystemValue = iota + 1
	SystemClipDistance
	SystemCullDistance
	SystemRenderTargetIndex
	SystemViewportIndex
	SystemVertexID
	SystemPrimitiveID
	SystemInstanceID
	SystemIsFrontFace
	SystemSampleIndex
	SystemQuadEdge
	SystemQuadInside
	SystemTriEdge
	SystemTriInside
	SystemLineDetail
	SystemLineDensity
)

// Names implements [ir.Enum].
func (SystemValue) Names() []string {
	return []string{"none", "position", "clip_distance", "cull_distance", "rendertarget_array_index",
		"viewport_array_index", "vertex_id", "primitive_id", "instance_id", "is_front_face", "sample_index",
		"quad_edge", "quad_inside", "tri_edge", "tri_inside", "line_detail", "line_density"}
}

// Features are the optional features that a shader needs of its device.
type Features struct {
	Doubles            bool `ir:"doubles"`
	RawBuffers         bool `ir:"raw_buffers"` // in shader model 4
	UAVsAtEveryStage   bool `ir:"uavs_at_every_stage"`
	ManyUAVs           bool `ir:"many_uavs"` // more than eight
	MinimumPrecision   bool `ir:"minimum_precision"`
	DoubleExtensions   bool `ir:"double_extensions"`
	ShaderExtensions   bool `ir:"shader_extensions"`
	Level9Comparison   bool `ir:"level9_comparison"`
	TiledResources     bool `ir:"tiled_resources"`
	StencilRef         bool `ir:"stencil_ref"`
	InnerCoverage      bool `ir:"inner_coverage"`
	TypedUAVLoads      bool `ir:"typed_uav_loads"`
	OrderedViews       bool `ir:"ordered_views"`
	ArrayIndexAnyStage bool `ir:"array_index_at_any_stage"`
}

// Reflection describes a shader's resources and the variables in its buffers.
type Reflection struct {
	Creator string `ir:"creator"`
	// Flags are the D3DCOMPILE flags that the shader was compiled with.
	Flags          uint32    `ir:"flags,hex"`
	InterfaceSlots uint32    `ir:"interface_slots"`
	Bindings       []Binding `ir:"binding"`
	Buffers        []Buffer  `ir:"buffer,block"`
}

// Binding is a resource and its registers.
type Binding struct {
	Name    string       `ir:"name"`
	Kind    BindingKind  `ir:"kind"`
	Returns ir.SM4Return `ir:"returns"`
	// Dim is DimBuffer for raw and structured buffers too.
	Dim ir.Dim `ir:"dim"`
	// Samples is a structured buffer's stride, and -1 for a typed resource that is not multisampled.
	Samples int32  `ir:"samples"`
	Slot    uint32 `ir:"slot"`
	Count   uint32 `ir:"count"` // zero if unbounded
	// Space and ID, the first index of its operands, exist from shader model 5.1 on.
	Space uint32 `ir:"space"`
	ID    uint32 `ir:"id"`
	// Lanes is the width of a typed resource's element; zero counts as one.
	Lanes      uint8 `ir:"lanes"`
	UserPacked bool  `ir:"userpacked"`
	Comparison bool  `ir:"comparison"`
	Unused     bool  `ir:"unused"`
}

// BindingKind is D3D_SHADER_INPUT_TYPE.
type BindingKind uint8

// The kinds.
const (
	BindCBuffer BindingKind = iota
	BindTBuffer
	BindTexture
	BindSampler
	BindRWTyped
	BindStructured
	BindRWStructured
	BindRaw
	BindRWRaw
	BindAppend
	BindConsume
	BindRWStructuredCounter
)

// Names implements [ir.Enum].
func (BindingKind) Names() []string {
	return []string{"cbuffer", "tbuffer", "texture", "sampler", "rw_typed", "structured", "rw_structured",
		"raw", "rw_raw", "append", "consume", "rw_structured_counter"}
}

// File returns the register file that the kind binds to.
func (k BindingKind) File() ir.RegisterFile {
	switch k {
	case BindCBuffer:
		return ir.SM4ConstantBuffer
	case BindSampler:
		return ir.SM4Sampler
	case BindTBuffer, BindTexture, BindStructured, BindRaw:
		return ir.SM4Resource
	}
	return ir.SM4UAV
}

// Buffer is the layout of a constant buffer, or of a structured buffer's element.
type Buffer struct {
	Name       string     `ir:"name"`
	Kind       BufferKind `ir:"kind"`
	Size       uint32     `ir:"size"`
	UserPacked bool       `ir:"userpacked"`
	Variables  []Variable `ir:"variable"`
}

// BufferKind is D3D_CBUFFER_TYPE.
type BufferKind uint8

// The kinds.
const (
	LayoutCBuffer BufferKind = iota
	LayoutTBuffer
	LayoutInterfaces
	LayoutElement
)

// Names implements [ir.Enum].
func (BufferKind) Names() []string {
	return []string{"cbuffer", "tbuffer", "interfaces", "element"}
}

// Variable is a member of a buffer. Offsets and sizes are in bytes.
type Variable struct {
	Name               string `ir:"name"`
	Offset             uint32 `ir:"offset"`
	Size               uint32 `ir:"size"`
	Used               bool   `ir:"used"`
	UserPacked         bool   `ir:"userpacked"`
	InterfacePointer   bool   `ir:"interface_pointer"`
	InterfaceParameter bool   `ir:"interface_parameter"`
	Type               Type   `ir:"type"`
	// Default is empty, or has a word for every four bytes of Size, padding included.
	Default []uint32 `ir:"default,hex"`
	// Textures and Samplers are the slots of the objects inside it, from shader model 5 on.
	Textures *Range `ir:"textures"`
	Samplers *Range `ir:"samplers"`
}

// Range is a run of slots.
type Range struct {
	First uint32 `ir:"first"`
	Count uint32 `ir:"count"`
}

// Type is a type with its layout. Name and the fields after Members exist from shader model 5 on.
type Type struct {
	Name       string   `ir:"name"`
	Class      Class    `ir:"class"`
	Base       Base     `ir:"base"`
	Rows       uint16   `ir:"rows"`
	Columns    uint16   `ir:"columns"`
	Elements   uint16   `ir:"elements"`
	Members    []Member `ir:"member"`
	SubType    *Type    `ir:"subtype"`
	Parent     *Type    `ir:"parent"`
	Interfaces []Type   `ir:"implements"`
	// Copy tells apart equal types that are stored separately. It changes no meaning.
	Copy int `ir:"copy"`
}

// Member is a field of a struct.
type Member struct {
	Name   string `ir:"name"`
	Offset uint32 `ir:"offset"`
	Type   Type   `ir:"type"`
}

// Class is D3D_SHADER_VARIABLE_CLASS.
type Class uint8

// The classes.
const (
	Scalar Class = iota
	Vector
	RowMajor
	ColumnMajor
	Object
	Struct
	InterfaceClass
	InterfacePointer
)

// Names implements [ir.Enum].
func (Class) Names() []string {
	return []string{"scalar", "vector", "row_major", "column_major", "object", "struct", "interface_class", "interface_pointer"}
}

// Base is D3D_SHADER_VARIABLE_TYPE.
type Base uint8

// The numeric types, and that of an interface.
const (
	Void       Base = 0
	Bool       Base = 1
	Int        Base = 2
	Float      Base = 3
	Uint       Base = 19
	Interface  Base = 37
	Double     Base = 39
	Min10Float Base = 53
	Min16Float Base = 54
	Min12Int   Base = 55
	Min16Int   Base = 56
	Min16Uint  Base = 57
)

var baseNames = [...]string{"void", "bool", "int", "float", "string", "texture", "Texture1D", "Texture2D",
	"Texture3D", "TextureCube", "SamplerState", "sampler1D", "sampler2D", "sampler3D", "samplerCUBE", "PixelShader",
	"VertexShader", "pixelfragment", "vertexfragment", "uint", "uint8", "GeometryShader", "RasterizerState",
	"DepthStencilState", "BlendState", "Buffer", "cbuffer", "tbuffer", "Texture1DArray", "Texture2DArray",
	"RenderTargetView", "DepthStencilView", "Texture2DMS", "Texture2DMSArray", "TextureCubeArray", "HullShader",
	"DomainShader", "interface", "ComputeShader", "double", "RWTexture1D", "RWTexture1DArray", "RWTexture2D",
	"RWTexture2DArray", "RWTexture3D", "RWBuffer", "ByteAddressBuffer", "RWByteAddressBuffer", "StructuredBuffer",
	"RWStructuredBuffer", "AppendStructuredBuffer", "ConsumeStructuredBuffer", "min8float", "min10float",
	"min16float", "min12int", "min16int", "min16uint"}

// Names implements [ir.Enum].
func (Base) Names() []string { return baseNames[:] }

// Classes lists what can be linked to a shader's interfaces.
type Classes struct {
	Types     []ClassType     `ir:"class"`
	Instances []ClassInstance `ir:"instance"`
	Slots     []InterfaceSlot `ir:"slot"`
}

// ClassType is a class, with how much of each resource an instance takes.
type ClassType struct {
	Name     string `ir:"name"`
	ID       uint16 `ir:"id"`
	Stride   uint16 `ir:"stride"`
	Textures uint16 `ir:"textures"`
	Samplers uint16 `ir:"samplers"`
}

// ClassInstance is a uniform of a class type. A place that it lacks is -1.
type ClassInstance struct {
	Name     string `ir:"name"`
	Type     uint16 `ir:"class"`
	Elements uint16 `ir:"elements"`
	Buffer   int16  `ir:"buffer"`
	Offset   int16  `ir:"offset"`
	Texture  int16  `ir:"texture"`
	Sampler  int16  `ir:"sampler"`
}

// InterfaceSlot is a run of interface slots, with the function table for each class that fits them.
type InterfaceSlot struct {
	Count  uint32   `ir:"count"`
	Types  []uint16 `ir:"classes"`
	Tables []uint32 `ir:"tables"`
}

// Level9 tells the runtime how to feed the Direct3D 9 half of a level-9 shader, which is the next unit.
type Level9 struct {
	Constants []Level9Constants `ir:"constants"`
	Loops     []Level9Loop      `ir:"loop"`
	Bools     []Level9Loop      `ir:"bool"`
	Samplers  []Level9Sampler   `ir:"sampler"`
	Runtime   []Level9Runtime   `ir:"runtime"`
}

// Level9Constants copies vectors of a constant buffer to c registers. From Target 0x1000 on, they
// go to the clip planes.
type Level9Constants struct {
	Buffer uint16 `ir:"cb"`
	First  uint16 `ir:"first"`
	Count  uint16 `ir:"count"`
	Target uint16 `ir:"c"`
	// From says how each lane becomes a float.
	From [4]Level9Conversion `ir:"from"`
}

// Level9Conversion is the type of a lane in a constant buffer.
type Level9Conversion uint8

// The types.
const (
	FromFloat Level9Conversion = iota
	FromBool
	FromInt
	FromUint
)

// Names implements [ir.Enum].
func (Level9Conversion) Names() []string { return []string{"float", "bool", "int", "uint"} }

// Level9Loop copies one lane of a constant buffer to an i register, as a loop's count, or to a b register.
type Level9Loop struct {
	Buffer uint16 `ir:"cb"`
	Vector uint16 `ir:"vector"`
	Lane   uint16 `ir:"lane"`
	Target uint16 `ir:"to"`
}

// Level9Sampler combines a texture and a sampler into a Direct3D 9 sampler.
type Level9Sampler struct {
	Texture uint8 `ir:"t"`
	Sampler uint8 `ir:"s"`
	Target  uint8 `ir:"to"`
}

// Level9Runtime is a c register that the runtime fills. Kind zero is a vertex shader's position offset.
type Level9Runtime struct {
	Kind   uint16 `ir:"kind"`
	Target uint16 `ir:"c"`
}
