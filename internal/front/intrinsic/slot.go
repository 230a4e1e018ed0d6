package intrinsic

import (
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// slot is the rule for the type of a parameter or a result.
type slot uint8

const (
	void slot = iota

	// These have the arguments' common shape, their common components, or both.
	same
	sameOut
	bools
	ints
	uints
	uintsOut
	floats
	doubles
	scalar
	scalarOut
	vector3
	vector4

	bool1
	int2
	int4
	uint1
	uintVector // of one lane
	floatVector
	index
	address // or another word that may be no vector
	uint2
	uint3
	uint4
	uintOut
	countOut // of a buffer
	statusIn
	float1
	float2
	float3
	float4
	float1Out
	float2Out
	float3Out
	float4Out

	// These depend on a method's receiver, or on the dimension of a tex function.
	receiver
	sampler
	comparer
	coord
	scalarCoord
	packedCoord // four lanes, with a bias, level or divisor in the last
	gradient
	level // or a bias, or the reference of a comparison
	offset
	levelClamp
	status
	texel
	texelAndMip
	sampleIndex
	mip
	element
	gathered
	sizeOut
)

// The widths that are no plain count of lanes.
const (
	commonShape = iota
	byCoords    = ir.MaxLanes + iota
	byCoordsAndMip
	byAxes
)

type slotInfo struct {
	width int
	// scalar is NoScalar for the arguments' common components.
	scalar ir.Scalar
	mode   Mode
	// isStrict refuses a vector for a single lane, where other slots truncate it.
	isStrict bool
	// isExact refuses an argument of any other type.
	isExact bool
	// isVector makes a single lane a vector, which can be indexed.
	isVector bool
	// keepsPrecision leaves a half or a minimum-precision argument as it is.
	keepsPrecision bool
}

var slots = [...]slotInfo{
	same:      {},
	sameOut:   {mode: Out},
	bools:     {scalar: ir.Bool},
	ints:      {scalar: ir.I32},
	uints:     {scalar: ir.U32},
	uintsOut:  {scalar: ir.U32, mode: Out},
	floats:    {scalar: ir.F32},
	doubles:   {scalar: ir.F64},
	scalar:    {width: 1, isStrict: true},
	scalarOut: {width: 1, isStrict: true, mode: Out},
	vector3:   {width: 3},
	vector4:   {width: 4},

	bool1:       {width: 1, scalar: ir.Bool},
	int2:        {width: 2, scalar: ir.I32},
	int4:        {width: 4, scalar: ir.I32},
	uint1:       {width: 1, scalar: ir.U32},
	uintVector:  {width: 1, scalar: ir.U32, isVector: true},
	floatVector: {width: 1, scalar: ir.F32, isVector: true},
	index:       {width: 1, scalar: ir.I32, isStrict: true},
	address:     {width: 1, scalar: ir.U32, isStrict: true},
	uint2:       {width: 2, scalar: ir.U32},
	uint3:       {width: 3, scalar: ir.U32},
	uint4:       {width: 4, scalar: ir.U32},
	uintOut:     {width: 1, scalar: ir.U32, mode: Out, isStrict: true},
	countOut:    {width: 1, scalar: ir.U32, mode: Out, isExact: true},
	statusIn:    {width: 1, scalar: ir.U32, isExact: true},
	float1:      {width: 1, scalar: ir.F32},
	float2:      {width: 2, scalar: ir.F32},
	float3:      {width: 3, scalar: ir.F32},
	float4:      {width: 4, scalar: ir.F32},
	float1Out:   {width: 1, scalar: ir.F32, mode: Out},
	float2Out:   {width: 2, scalar: ir.F32, mode: Out},
	float3Out:   {width: 3, scalar: ir.F32, mode: Out},
	float4Out:   {width: 4, scalar: ir.F32, mode: Out},

	coord:       {width: byCoords, scalar: ir.F32, keepsPrecision: true},
	scalarCoord: {width: 1, scalar: ir.F32, keepsPrecision: true, isStrict: true},
	packedCoord: {width: 4, scalar: ir.F32, keepsPrecision: true},
	gradient:    {width: byAxes, scalar: ir.F32, keepsPrecision: true},
	level:       {width: 1, scalar: ir.F32, keepsPrecision: true},
	offset:      {width: byAxes, scalar: ir.I32},
	levelClamp:  {width: 1, scalar: ir.F32},
	status:      {width: 1, scalar: ir.U32, mode: Out, isExact: true},
	texel:       {width: byCoords, scalar: ir.I32},
	texelAndMip: {width: byCoordsAndMip, scalar: ir.I32},
	sampleIndex: {width: 1, scalar: ir.I32},
	mip:         {width: 1, scalar: ir.U32, isStrict: true},
	sizeOut:     {width: 1, mode: Out, isStrict: true},
}

// isNumeric reports whether the table of slots gives the type.
func (s slot) isNumeric() bool {
	return s != void && s != element && s != gathered && (s < receiver || s > comparer)
}

// family is the components that an overload computes in.
type family uint8

const (
	singles   family = iota // all else becomes float
	reals                   // doubles too
	numbers                 // bools become floats
	anything                // bools too
	words                   // float, half, int and uint; refuses all else
	integers                // uint, and int for all else
	onlyWide                // double; refuses all else
	onlyUints               // uint; refuses all else but integer literals
	sizeTypes               // uint, or float if all arguments are floats
)

// shapes limits the common shape of an overload's arguments.
type shapes uint8

const (
	anyShape shapes = iota
	vectors
	matrices
	squares
)

// classes is a set of receivers, with a bit for each object class.
type classes uint64

const (
	streams classes = 1 << 63

	flat2D      classes = 1<<ir.Texture2D | 1<<ir.Texture2DArray
	cubes       classes = 1<<ir.TextureCube | 1<<ir.TextureCubeArray
	comparables classes = 1<<ir.Texture1D | 1<<ir.Texture1DArray | flat2D | cubes
	mipmapped           = comparables | 1<<ir.Texture3D
	gatherables         = flat2D | cubes
	multisample classes = 1<<ir.Texture2DMS | 1<<ir.Texture2DMSArray

	rwTextures classes = 1<<ir.RWTexture1D | 1<<ir.RWTexture1DArray | 1<<ir.RWTexture2D | 1<<ir.RWTexture2DArray | 1<<ir.RWTexture3D |
		1<<ir.OrderedTexture1D | 1<<ir.OrderedTexture1DArray | 1<<ir.OrderedTexture2D | 1<<ir.OrderedTexture2DArray | 1<<ir.OrderedTexture3D
	typedBuffers classes = 1<<ir.TypedBuffer | 1<<ir.RWTypedBuffer | 1<<ir.OrderedTypedBuffer
	rwRaw        classes = 1<<ir.RWRawBuffer | 1<<ir.OrderedRawBuffer
	raw                  = 1<<ir.RawBuffer | rwRaw
	counted      classes = 1<<ir.RWStructuredBuffer | 1<<ir.OrderedStructuredBuffer
	structured           = 1<<ir.StructuredBuffer | counted
	queues       classes = 1<<ir.AppendBuffer | 1<<ir.ConsumeBuffer
)

func classOf(t *types.Type) classes {
	switch t.Kind {
	case types.Stream:
		return streams
	case types.Object:
		return 1 << t.Object.Kind
	}
	return 0
}
