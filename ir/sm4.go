package ir

// The register files of shader models 4 to 5.1: SM4Temp plus the operand type in bytecode.
//
// A destination's swizzle is its mask. A source has four lanes, one, or none if it is a sampler
// or a register that holds one scalar. In shader model 5.1, t, s, u and cb take a range's ID and
// then the absolute register, t0[r0.x + 4], and are declared as t0[first][last].
const (
	SM4Temp = firstSM4File + iota
	SM4Input
	SM4Output
	SM4IndexableTemp
	_ // literals
	_
	SM4Sampler
	SM4Resource
	SM4ConstantBuffer
	SM4ImmediateBuffer
	SM4LabelFile
	SM4PrimitiveID
	SM4Depth
	SM4Null
	SM4Rasterizer
	SM4OutputCoverage
	SM4Stream
	SM4FunctionBody
	SM4FunctionTable
	SM4Interface
	_ // the parameters of library functions
	_
	SM4OutputPointID
	SM4ForkInstanceID
	SM4JoinInstanceID
	SM4InputPoint
	SM4OutputPoint
	SM4PatchConstant
	SM4DomainPoint
	SM4This
	SM4UAV
	SM4Shared
	SM4ThreadID
	SM4GroupID
	SM4ThreadInGroup
	SM4InputCoverage
	SM4ThreadIndex
	SM4GSInstanceID
	SM4DepthGE
	SM4DepthLE
	SM4CycleCounter
	SM4StencilRef
	SM4InnerCoverage
)

var sm4Files = [...]RegisterFileInfo{
	0:                            {Name: "r"},
	SM4Input - SM4Temp:           {Name: "v", Bracketed: true, ReadOnly: true},
	SM4Output - SM4Temp:          {Name: "o"},
	SM4IndexableTemp - SM4Temp:   {Name: "x"},
	SM4Sampler - SM4Temp:         {Name: "s", ReadOnly: true},
	SM4Resource - SM4Temp:        {Name: "t", ReadOnly: true},
	SM4ConstantBuffer - SM4Temp:  {Name: "cb", ReadOnly: true},
	SM4ImmediateBuffer - SM4Temp: {Name: "icb", ReadOnly: true},
	SM4LabelFile - SM4Temp:       {Name: "l", ReadOnly: true},
	SM4PrimitiveID - SM4Temp:     {Name: "vPrim", ReadOnly: true},
	SM4Depth - SM4Temp:           {Name: "oDepth"},
	SM4Null - SM4Temp:            {Name: "null"},
	SM4Rasterizer - SM4Temp:      {Name: "rasterizer", ReadOnly: true},
	SM4OutputCoverage - SM4Temp:  {Name: "oMask"},
	SM4Stream - SM4Temp:          {Name: "m", ReadOnly: true},
	SM4FunctionBody - SM4Temp:    {Name: "fb", ReadOnly: true},
	SM4FunctionTable - SM4Temp:   {Name: "ft", ReadOnly: true},
	SM4Interface - SM4Temp:       {Name: "fp", ReadOnly: true},
	SM4OutputPointID - SM4Temp:   {Name: "vOutputControlPointID", ReadOnly: true},
	SM4ForkInstanceID - SM4Temp:  {Name: "vForkInstanceID", ReadOnly: true},
	SM4JoinInstanceID - SM4Temp:  {Name: "vJoinInstanceID", ReadOnly: true},
	SM4InputPoint - SM4Temp:      {Name: "vicp", Bracketed: true, ReadOnly: true},
	SM4OutputPoint - SM4Temp:     {Name: "vocp", Bracketed: true, ReadOnly: true},
	SM4PatchConstant - SM4Temp:   {Name: "vpc", ReadOnly: true},
	SM4DomainPoint - SM4Temp:     {Name: "vDomain", ReadOnly: true},
	SM4This - SM4Temp:            {Name: "this", ReadOnly: true},
	SM4UAV - SM4Temp:             {Name: "u", Shared: true},
	SM4Shared - SM4Temp:          {Name: "g", Shared: true},
	SM4ThreadID - SM4Temp:        {Name: "vThreadID", ReadOnly: true},
	SM4GroupID - SM4Temp:         {Name: "vThreadGroupID", ReadOnly: true},
	SM4ThreadInGroup - SM4Temp:   {Name: "vThreadIDInGroup", ReadOnly: true},
	SM4InputCoverage - SM4Temp:   {Name: "vCoverage", ReadOnly: true},
	SM4ThreadIndex - SM4Temp:     {Name: "vThreadIDInGroupFlattened", ReadOnly: true},
	SM4GSInstanceID - SM4Temp:    {Name: "vGSInstanceID", ReadOnly: true},
	SM4DepthGE - SM4Temp:         {Name: "oDepthGE"},
	SM4DepthLE - SM4Temp:         {Name: "oDepthLE"},
	SM4CycleCounter - SM4Temp:    {Name: "vCycleCounter"},
	SM4StencilRef - SM4Temp:      {Name: "oStencilRef"},
	SM4InnerCoverage - SM4Temp:   {Name: "vInnerCoverage", ReadOnly: true},
}

// SM4Notes holds what an SM4 register operand encodes beside its indices and lanes.
type SM4Notes struct {
	// Precision is Min16F, Min10F, Min16I or Min16U. Literals have none.
	Precision       Scalar `ir:"precision"`
	NonUniformIndex bool   `ir:"nonuniform"`
}

// SM4Attrs holds what an SM4 instruction encodes beside its operands. A resource's dimension
// and the flags of a sync are those of [Attrs].
type SM4Attrs struct {
	// IfZero turns a test around: if_z, breakc_z, discard_z and their kin.
	IfZero bool `ir:"z"`
	// PreciseLanes is set where only some lanes are precise. [Instr.Precise] covers all that are written.
	PreciseLanes Mask    `ir:"precise_lanes"`
	TexelOffset  [3]int8 `ir:"aoffimmi"`
	// ZeroOffset spells out an offset of zero, as fxc does where the source has one.
	ZeroOffset bool `ir:"aoffimmi_zero"`
	// Padding is a word after the operands, which means nothing. fxc leaves one in some instructions.
	Padding *uint32 `ir:"padding,hex"`
	// Dim and Returns describe a typed resource where it is declared. From shader model 5 on,
	// an instruction that reads any resource may repeat them, with a structure's Stride.
	Returns [4]SM4Return `ir:"returns"`
	Stride  uint16       `ir:"stride"`
	Samples uint8        `ir:"samples"`
	// InfoType is the result of resinfo and sampleinfo.
	InfoType SM4InfoType `ir:"result"`

	Space          uint32 `ir:"space"`
	Comparison     bool   `ir:"comparison"`      // of a sampler
	DynamicIndexed bool   `ir:"dynamic_indexed"` // of a constant buffer or interface
	Coherent       bool   `ir:"glc"`
	Ordered        bool   `ir:"rov"`
	Counter        bool   `ir:"opc"`

	Interpolate SM4Interpolation `ir:"interpolate"`
	SystemValue SM4Name          `ir:"system"`
	// Primitive is that of dcl_inputprimitive, or whose strip dcl_outputtopology declares.
	// An input patch is PatchPoints in its place.
	Primitive    Primitive    `ir:"primitive"`
	PatchPoints  uint8        `ir:"patch"`
	TessDomain   TessDomain   `ir:"domain"`
	Partitioning Partitioning `ir:"partitioning"`
	TessTopology TessTopology `ir:"topology"`
	SM4GlobalFlags

	// Text is the format of a message, which IsError tells from a plain one.
	Text    string `ir:"text"`
	IsError bool   `ir:"error"`
}

// SM4GlobalFlags are the attributes of dcl_globalFlags.
type SM4GlobalFlags struct {
	RefactoringAllowed bool `ir:"refactoringAllowed"`
	Doubles            bool `ir:"enableDoublePrecisionFloatOps"`
	EarlyDepthStencil  bool `ir:"forceEarlyDepthStencil"`
	RawBuffers         bool `ir:"enableRawAndStructuredBuffers"`
	SkipOptimization   bool `ir:"skipOptimization"`
	MinimumPrecision   bool `ir:"enableMinimumPrecision"`
	DoubleExtensions   bool `ir:"enable11_1DoubleExtensions"`
	ShaderExtensions   bool `ir:"enable11_1ShaderExtensions"`
	AllResourcesBound  bool `ir:"allResourcesBound"`
}

// SM4Return is what a lane of a resource returns, numbered as in bytecode.
type SM4Return uint8

// The return types.
const (
	ReturnsUnorm SM4Return = iota + 1
	ReturnsSnorm
	ReturnsSint
	ReturnsUint
	ReturnsFloat
	ReturnsMixed
	ReturnsDouble
	ReturnsContinued
	ReturnsUnused
)

// Names implements [Enum].
func (SM4Return) Names() []string {
	return []string{"none", "unorm", "snorm", "sint", "uint", "float", "mixed", "double", "continued", "unused"}
}

// SM4InfoType is the type in which resinfo and sampleinfo answer.
type SM4InfoType uint8

// The types.
const (
	InfoFloat SM4InfoType = iota
	InfoRcpFloat
	InfoUint
)

// Names implements [Enum].
func (SM4InfoType) Names() []string { return []string{"float", "rcpFloat", "uint"} }

// SM4Interpolation is how a pixel shader's input is interpolated, numbered as in bytecode.
type SM4Interpolation uint8

// The modes.
const (
	SM4Constant SM4Interpolation = iota + 1
	SM4Linear
	SM4LinearCentroid
	SM4NoPerspective
	SM4NoPerspectiveCentroid
	SM4LinearSample
	SM4NoPerspectiveSample
)

// Names implements [Enum].
func (SM4Interpolation) Names() []string {
	return []string{"none", "constant", "linear", "linear_centroid", "linear_noperspective",
		"linear_noperspective_centroid", "linear_sample", "linear_noperspective_sample"}
}

// SM4Name is the system value of a declaration, numbered as in bytecode.
type SM4Name uint8

// The system values. Each tessellation factor has a name of its own: the first of its kind plus its index.
const (
	NamePosition SM4Name = iota + 1
	NameClipDistance
	NameCullDistance
	NameRenderTargetIndex
	NameViewportIndex
	NameVertexID
	NamePrimitiveID
	NameInstanceID
	NameIsFrontFace
	NameSampleIndex
	NameQuadEdge
	_
	_
	_
	NameQuadInside
	_
	NameTriEdge
	_
	_
	NameTriInside
	NameLineDetail
	NameLineDensity
)

// Names implements [Enum].
func (SM4Name) Names() []string {
	return []string{"undefined", "position", "clip_distance", "cull_distance", "rendertarget_array_index",
		"viewport_array_index", "vertex_id", "primitive_id", "instance_id", "is_front_face", "sampleIndex",
		"finalQuadUeq0EdgeTessFactor", "finalQuadVeq0EdgeTessFactor", "finalQuadUeq1EdgeTessFactor",
		"finalQuadVeq1EdgeTessFactor", "finalQuadUInsideTessFactor", "finalQuadVInsideTessFactor",
		"finalTriUeq0EdgeTessFactor", "finalTriVeq0EdgeTessFactor", "finalTriWeq0EdgeTessFactor",
		"finalTriInsideTessFactor", "finalLineDetailTessFactor", "finalLineDensityTessFactor"}
}
