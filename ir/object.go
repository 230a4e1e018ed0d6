package ir

// Object describes a texture, buffer, sampler or effect object.
type Object struct {
	Kind    ObjectClass
	Norm    Norm
	Samples int // as declared for a multisampled texture; zero if left open
}

// Norm is the unorm or snorm modifier of an object's element.
type Norm uint8

// The modifiers.
const (
	NoNorm Norm = iota
	Unorm
	Snorm
)

// Dim is how a resource is addressed.
type Dim uint8

// The dimensions.
const (
	NoDim Dim = iota
	Dim1D
	Dim1DArray
	Dim2D
	Dim2DArray
	Dim2DMS
	Dim2DMSArray
	Dim3D
	DimCube
	DimCubeArray
	DimBuffer
	DimRaw
	DimStructured
)

var dimNames = [...]string{
	"none", "1d", "1darray", "2d", "2darray", "2dms", "2dmsarray", "3d", "cube", "cubearray", "buffer", "raw", "structured",
}

// Names implements [Enum].
func (Dim) Names() []string { return dimNames[:] }

// Coords counts the lanes of a coordinate, the array layer included.
func (d Dim) Coords() int { return [...]int{0, 1, 2, 2, 3, 2, 3, 3, 3, 4, 1, 1, 1}[d] }

// Axes counts the lanes of a gradient or a texel offset.
func (d Dim) Axes() int { return [...]int{0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 1, 1, 1}[d] }

// ObjectClass names an HLSL object type.
type ObjectClass uint8

// The object classes.
const (
	NoObject ObjectClass = iota
	Sampler
	Sampler1D
	Sampler2D
	Sampler3D
	SamplerCube
	ComparisonSampler
	UntypedTexture
	Texture1D
	Texture1DArray
	Texture2D
	Texture2DArray
	Texture2DMS
	Texture2DMSArray
	Texture3D
	TextureCube
	TextureCubeArray
	TypedBuffer
	RawBuffer
	StructuredBuffer
	RWTexture1D
	RWTexture1DArray
	RWTexture2D
	RWTexture2DArray
	RWTexture3D
	RWTypedBuffer
	RWRawBuffer
	RWStructuredBuffer
	AppendBuffer
	ConsumeBuffer
	OrderedTexture1D
	OrderedTexture1DArray
	OrderedTexture2D
	OrderedTexture2DArray
	OrderedTexture3D
	OrderedTypedBuffer
	OrderedRawBuffer
	OrderedStructuredBuffer
	String
	VertexShader
	PixelShader
	GeometryShader
	HullShader
	DomainShader
	ComputeShader
	BlendState
	DepthStencilState
	RasterizerState
	RenderTargetView
	DepthStencilView
	StateBlock
	objectClassCount
)

var objectClassNames = [objectClassCount]string{
	"none", "sampler", "sampler1d", "sampler2d", "sampler3d", "samplercube", "comparison_sampler", "texture",
	"texture1d", "texture1darray", "texture2d", "texture2darray", "texture2dms", "texture2dmsarray", "texture3d",
	"texturecube", "texturecubearray", "typed_buffer", "raw_buffer", "structured_buffer",
	"rw_texture1d", "rw_texture1darray", "rw_texture2d", "rw_texture2darray", "rw_texture3d",
	"rw_typed_buffer", "rw_raw_buffer", "rw_structured_buffer", "append_buffer", "consume_buffer",
	"ordered_texture1d", "ordered_texture1darray", "ordered_texture2d", "ordered_texture2darray", "ordered_texture3d",
	"ordered_typed_buffer", "ordered_raw_buffer", "ordered_structured_buffer",
	"string", "vertex_shader", "pixel_shader", "geometry_shader", "hull_shader", "domain_shader", "compute_shader",
	"blend_state", "depth_stencil_state", "rasterizer_state", "render_target_view", "depth_stencil_view", "state_block",
}

var objectDims = [objectClassCount]Dim{
	Sampler1D: Dim1D, Dim2D, Dim3D, DimCube,
	Texture1D: Dim1D, Dim1DArray, Dim2D, Dim2DArray, Dim2DMS, Dim2DMSArray, Dim3D, DimCube, DimCubeArray, DimBuffer, DimRaw, DimStructured,
	RWTexture1D: Dim1D, Dim1DArray, Dim2D, Dim2DArray, Dim3D, DimBuffer, DimRaw, DimStructured, DimStructured, DimStructured,
	OrderedTexture1D: Dim1D, Dim1DArray, Dim2D, Dim2DArray, Dim3D, DimBuffer, DimRaw, DimStructured,
}

// Names implements [Enum].
func (ObjectClass) Names() []string { return objectClassNames[:] }

func (c ObjectClass) String() string { return objectClassNames[c] }

// Dim returns how the object is addressed, or NoDim.
func (c ObjectClass) Dim() Dim { return objectDims[c] }

// IsSampler reports whether c is a sampler of any style.
func (c ObjectClass) IsSampler() bool { return c >= Sampler && c <= ComparisonSampler }

// IsSRV reports whether c is a read-only texture or buffer.
func (c ObjectClass) IsSRV() bool { return c >= UntypedTexture && c <= StructuredBuffer }

// IsUAV reports whether c is a writable texture or buffer.
func (c ObjectClass) IsUAV() bool { return c >= RWTexture1D && c <= OrderedStructuredBuffer }

// IsOrdered reports whether c is a rasteriser-ordered view.
func (c ObjectClass) IsOrdered() bool { return c >= OrderedTexture1D && c <= OrderedStructuredBuffer }
