package ir

import (
	"math"
	"math/bits"
)

// The target-neutral ops. The table below gives their operands and meaning.
const (
	NoOp Op = iota

	If       // cond; blocks: then, else; results come from yield
	Switch   // selector; a block for each case, none falls through; results come from break
	Loop     // initial values; one block with parameters; results come from break
	Yield    // ends an arm of an if
	Break    // leaves the innermost loop or switch
	Continue // starts the next iteration of the innermost loop
	Return
	Call // a value or a path for each parameter of Callee

	Load  // path with lanes
	Store // path with lanes, value
	Copy  // destination path, source path

	Mov
	Vec // concatenates its operands
	Neg
	Abs
	Sat
	Add
	Sub
	Mul
	Div
	Rem // takes the sign of the dividend
	Mad
	Fma
	MulHigh
	Min
	Max
	Rcp
	Rsq
	Sqrt
	Exp2
	Log2
	Pow
	Sin
	Cos
	Floor
	Ceil
	Trunc
	Round // to nearest, ties to even
	Frac
	Dot
	Lit // Direct3D 9's, of (diffuse, specular, unused, power); only its vertex shaders have it
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	And
	Or
	Xor
	Not
	Shl
	Shr // arithmetic for signed integers
	Select
	Convert
	Bitcast // between 32-bit scalars
	CountBits
	FirstBitLow
	FirstBitHigh // counts from the top bit, as in bytecode; all ones if there is none
	ReverseBits
	ExtractBits // width, offset, value
	InsertBits  // width, offset, inserted, base
	Msad        // reference, source, accumulator
	F32ToF16
	F16ToF32
	MakeDouble // low, high
	DoubleLow
	DoubleHigh
	NonUniform // its operand, as a resource index that may vary
	AccessMapped

	Ddx
	Ddy
	DdxCoarse
	DdyCoarse
	DdxFine
	DdyFine

	Sample
	SampleProj // a combined sampler's coordinate of four lanes, divided by w
	SampleBias
	SampleLevel
	SampleGrad
	SampleCmp
	SampleCmpZero
	Gather
	GatherCmp
	Lod
	LodUnclamped
	Fetch // a texel or element of a typed resource
	Write // a texel or element of a typed UAV
	LoadRaw
	StoreRaw
	LoadStruct // with offsets; with paths, a structured buffer is indexed like an array
	StoreStruct
	Size       // width, height, depth or layers, mip count, as resinfo has them; u32 or f32
	BufferSize // elements, or bytes of a raw buffer
	SampleCount
	SamplePos
	CounterInc // gives the count before
	CounterDec // gives the count after
	AtomicAdd
	AtomicAnd
	AtomicOr
	AtomicXor
	AtomicMin
	AtomicMax
	AtomicExchange
	AtomicCmpExchange
	EvalCentroid
	EvalSample
	EvalSnapped

	Discard // if any lane of its bool operand is true
	Barrier
	Emit // the outputs of Attrs.Stream, which are undefined afterwards
	Cut
	Abort
	// MissingReturn marks the end of a function that had to return a value. It is an error unless it folds away.
	MissingReturn
	// Refuse stands for code that the profile lacks. It is the error in its attributes unless it folds away.
	Refuse
	neutralOpCount
)

// OperandRole is what an operand of a Resource op stands for.
type OperandRole uint8

// The roles.
const (
	// ResourceRole is the path to an object. It is absent for a combined sampler, and for the
	// render target in sample_count and sample_pos.
	ResourceRole OperandRole = iota
	SamplerRole
	// PlaceRole is what an atomic changes: the path to one lane of shared or structured memory,
	// or else a resource, and then AddressRole is present.
	PlaceRole
	// AddressRole is a texel's coordinate, a byte address, or a structure's index and byte offset.
	AddressRole
	CoordRole    // floats, Dim.Coords of them
	TexelRole    // integers, Dim.Coords of them
	OffsetRole   // integers, Dim.Axes of them
	GradientRole // floats, Dim.Axes of them
	FloatRole    // one float: a bias, level, reference or clamp
	IntRole      // one integer: a mip level, sample, index or byte offset
	ValueRole    // any value
)

const (
	alu     = Pure | PerLane
	sampled = Pure | Derivative | HasStatus
	atomic  = ReadsMemory | WritesMemory | HasEffect
)

type roles = []OperandRole

var atomicRoles = roles{PlaceRole, AddressRole, ValueRole}

var neutralOps = [neutralOpCount]OpInfo{
	If:       {Name: "if"},
	Switch:   {Name: "switch"},
	Loop:     {Name: "loop"},
	Yield:    {Name: "yield", Flags: Terminator},
	Break:    {Name: "break", Flags: Terminator},
	Continue: {Name: "continue", Flags: Terminator},
	Return:   {Name: "return", Flags: Terminator},
	Call:     {Name: "call", Flags: ReadsMemory | WritesMemory | HasEffect},
	Load:     {Name: "load", Flags: ReadsMemory | HasStatus},
	Store:    {Name: "store", Flags: WritesMemory},
	Copy:     {Name: "copy", Flags: ReadsMemory | WritesMemory},

	Mov: {Name: "mov", Flags: alu, Form: Same, Args: 1, Types: AnyScalar, Bits: func(a, _, _ uint64) uint64 { return a }},
	Vec: {Name: "vec", Flags: Pure},
	Neg: {Name: "neg", Flags: alu, Form: Same, Args: 1, Types: Numbers,
		F64: func(a, _, _ float64) float64 { return -a }, Uint: func(a, _, _, _ uint32) uint32 { return -a }},
	Abs: {Name: "abs", Flags: alu, Form: Same, Args: 1, Types: Floats | Signed,
		F64: func(a, _, _ float64) float64 { return math.Abs(a) }, Int: func(a, _, _ int32) int32 { return max(a, -a) }},
	Sat: {Name: "sat", Flags: alu, Form: Same, Args: 1, Types: Floats,
		F64: func(a, _, _ float64) float64 { return minNumber(maxNumber(0, a), 1) }},
	Add: {Name: "add", Flags: alu | Commutes, Form: Same, Args: 2, Types: Numbers,
		F64: func(a, b, _ float64) float64 { return a + b }, Uint: func(a, b, _, _ uint32) uint32 { return a + b }},
	Sub: {Name: "sub", Flags: alu, Form: Same, Args: 2, Types: Numbers,
		F64: func(a, b, _ float64) float64 { return a - b }, Uint: func(a, b, _, _ uint32) uint32 { return a - b }},
	Mul: {Name: "mul", Flags: alu | Commutes, Form: Same, Args: 2, Types: Numbers,
		F64: func(a, b, _ float64) float64 { return a * b }, Uint: func(a, b, _, _ uint32) uint32 { return a * b }},
	Div: {Name: "div", Flags: alu, Form: Same, Args: 2, Types: Numbers,
		F64: func(a, b, _ float64) float64 { return a / b }, Int: signedDiv, Uint: unsignedDiv},
	Rem: {Name: "rem", Flags: alu, Form: Same, Args: 2, Types: Ints, Int: signedRem, Uint: unsignedRem},
	// The conversions stop Go from fusing, so that every host folds to the same bits.
	Mad: {Name: "mad", Flags: alu | Commutes, Form: Same, Args: 3, Types: Numbers,
		F32:  func(a, b, c float32) float32 { return float32(a*b) + c },
		F64:  func(a, b, c float64) float64 { return float64(a*b) + c },
		Uint: func(a, b, c, _ uint32) uint32 { return a*b + c }},
	Fma: {Name: "fma", Flags: alu | Commutes, Form: Same, Args: 3, Types: Doubles, F64: math.FMA},
	MulHigh: {Name: "mul_high", Flags: alu | Commutes, Form: Same, Args: 2, Types: Ints,
		Int:  func(a, b, _ int32) int32 { return int32(int64(a) * int64(b) >> 32) },
		Uint: func(a, b, _, _ uint32) uint32 { return uint32(uint64(a) * uint64(b) >> 32) }},
	Min: {Name: "min", Flags: alu | Commutes, Form: Same, Args: 2, Types: Numbers,
		F64: func(a, b, _ float64) float64 { return minNumber(a, b) },
		Int: func(a, b, _ int32) int32 { return min(a, b) }, Uint: func(a, b, _, _ uint32) uint32 { return min(a, b) }},
	Max: {Name: "max", Flags: alu | Commutes, Form: Same, Args: 2, Types: Numbers,
		F64: func(a, b, _ float64) float64 { return maxNumber(a, b) },
		Int: func(a, b, _ int32) int32 { return max(a, b) }, Uint: func(a, b, _, _ uint32) uint32 { return max(a, b) }},
	Rcp:   {Name: "rcp", Flags: alu, Form: Same, Args: 1, Types: Floats, F64: func(a, _, _ float64) float64 { return 1 / a }},
	Rsq:   {Name: "rsq", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return 1 / math.Sqrt(a) }},
	Sqrt:  {Name: "sqrt", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return math.Sqrt(a) }},
	Exp2:  {Name: "exp2", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return exp2(a) }},
	Log2:  {Name: "log2", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return log2(a) }},
	Pow:   {Name: "pow", Flags: alu, Form: Same, Args: 2, Types: Singles, F64: func(a, b, _ float64) float64 { return pow(a, b) }},
	Sin:   {Name: "sin", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return sine(a, 0) }},
	Cos:   {Name: "cos", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return sine(a, 1) }},
	Floor: {Name: "floor", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return math.Floor(a) }},
	Ceil:  {Name: "ceil", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return math.Ceil(a) }},
	Trunc: {Name: "trunc", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return math.Trunc(a) }},
	Round: {Name: "round", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return math.RoundToEven(a) }},
	Frac:  {Name: "frac", Flags: alu, Form: Same, Args: 1, Types: Singles, F64: func(a, _, _ float64) float64 { return a - math.Floor(a) }},
	Dot:   {Name: "dot", Flags: Pure | Commutes, Form: Reduces, Args: 2, Types: Singles, Whole: dot},
	Lit:   {Name: "lit", Flags: Pure, Form: Same, Args: 1, Types: Singles, Whole: sm1Lit},

	Eq: {Name: "eq", Flags: alu | Commutes, Form: Compares, Args: 2, Types: AnyScalar, Test: func(a, b float64) bool { return a == b }},
	Ne: {Name: "ne", Flags: alu | Commutes, Form: Compares, Args: 2, Types: AnyScalar, Test: func(a, b float64) bool { return a != b }},
	Lt: {Name: "lt", Flags: alu, Form: Compares, Args: 2, Types: Numbers, Test: func(a, b float64) bool { return a < b }},
	Le: {Name: "le", Flags: alu, Form: Compares, Args: 2, Types: Numbers, Test: func(a, b float64) bool { return a <= b }},
	Gt: {Name: "gt", Flags: alu, Form: Compares, Args: 2, Types: Numbers, Test: func(a, b float64) bool { return a > b }},
	Ge: {Name: "ge", Flags: alu, Form: Compares, Args: 2, Types: Numbers, Test: func(a, b float64) bool { return a >= b }},

	And: {Name: "and", Flags: alu | Commutes, Form: Same, Args: 2, Types: Ints | Bools, Uint: func(a, b, _, _ uint32) uint32 { return a & b }},
	Or:  {Name: "or", Flags: alu | Commutes, Form: Same, Args: 2, Types: Ints | Bools, Uint: func(a, b, _, _ uint32) uint32 { return a | b }},
	Xor: {Name: "xor", Flags: alu | Commutes, Form: Same, Args: 2, Types: Ints | Bools, Uint: func(a, b, _, _ uint32) uint32 { return a ^ b }},
	Not: {Name: "not", Flags: alu, Form: Same, Args: 1, Types: Ints | Bools, Uint: func(a, _, _, _ uint32) uint32 { return ^a }},
	Shl: {Name: "shl", Flags: alu, Form: Shifts, Args: 2, Types: Ints, Uint: func(a, b, _, _ uint32) uint32 { return a << (b & 31) }},
	Shr: {Name: "shr", Flags: alu, Form: Shifts, Args: 2, Types: Ints,
		Int: func(a, b, _ int32) int32 { return a >> (b & 31) }, Uint: func(a, b, _, _ uint32) uint32 { return a >> (b & 31) }},

	Select:  {Name: "select", Flags: alu, Form: Selects, Args: 3, Types: AnyScalar, Bits: choose},
	Convert: {Name: "convert", Flags: alu, Form: Converts, Args: 1, Types: AnyScalar, Yields: AnyScalar},
	Bitcast: {Name: "bitcast", Flags: alu, Form: Converts, Args: 1, Types: Singles | Ints | Bools, Yields: Singles | Ints,
		Bits: func(a, _, _ uint64) uint64 { return a }},

	CountBits: {Name: "count_bits", Flags: alu, Form: Same, Args: 1, Types: Ints,
		Uint: func(a, _, _, _ uint32) uint32 { return uint32(bits.OnesCount32(a)) }},
	FirstBitLow: {Name: "first_bit_low", Flags: alu, Form: Same, Args: 1, Types: Ints,
		Uint: func(a, _, _, _ uint32) uint32 { return bitPosition(bits.TrailingZeros32(a)) }},
	FirstBitHigh: {Name: "first_bit_high", Flags: alu, Form: Same, Args: 1, Types: Ints,
		Int:  func(a, _, _ int32) int32 { return int32(bitPosition(bits.LeadingZeros32(uint32(a ^ a>>31)))) },
		Uint: func(a, _, _, _ uint32) uint32 { return bitPosition(bits.LeadingZeros32(a)) }},
	ReverseBits: {Name: "reverse_bits", Flags: alu, Form: Same, Args: 1, Types: Ints,
		Uint: func(a, _, _, _ uint32) uint32 { return bits.Reverse32(a) }},
	ExtractBits: {Name: "extract_bits", Flags: alu, Form: Same, Args: 3, Types: Ints,
		Int:  func(a, b, c int32) int32 { return extractBits(a, b, c) },
		Uint: func(a, b, c, _ uint32) uint32 { return extractBits(a, b, c) }},
	InsertBits: {Name: "insert_bits", Flags: alu, Form: Same, Args: 4, Types: Ints, Uint: insertBits},
	Msad:       {Name: "msad", Flags: alu, Form: Same, Args: 3, Types: Unsigned, Uint: msad},
	F32ToF16:   {Name: "f32tof16", Flags: alu, Form: Converts, Args: 1, Types: Singles, Yields: Unsigned, Bits: toFloat16},
	F16ToF32:   {Name: "f16tof32", Flags: alu, Form: Converts, Args: 1, Types: Unsigned, Yields: Singles, Bits: fromFloat16},
	MakeDouble: {Name: "make_double", Flags: alu, Form: Converts, Args: 2, Types: Unsigned, Yields: Doubles,
		Bits: func(a, b, _ uint64) uint64 { return a | b<<32 }},
	DoubleLow: {Name: "double_low", Flags: alu, Form: Converts, Args: 1, Types: Doubles, Yields: Unsigned,
		Bits: func(a, _, _ uint64) uint64 { return uint64(uint32(a)) }},
	DoubleHigh: {Name: "double_high", Flags: alu, Form: Converts, Args: 1, Types: Doubles, Yields: Unsigned,
		Bits: func(a, _, _ uint64) uint64 { return a >> 32 }},
	NonUniform: {Name: "nonuniform", Flags: alu, Form: Same, Args: 1, Types: Ints, Bits: func(a, _, _ uint64) uint64 { return a }},
	AccessMapped: {Name: "access_mapped", Flags: alu, Form: Converts, Args: 1, Types: Unsigned, Yields: Bools,
		Bits: func(a, _, _ uint64) uint64 { return boolBits(a != 0) }},

	Ddx:       {Name: "ddx", Flags: alu | Derivative, Form: Same, Args: 1, Types: Singles},
	Ddy:       {Name: "ddy", Flags: alu | Derivative, Form: Same, Args: 1, Types: Singles},
	DdxCoarse: {Name: "ddx_coarse", Flags: alu | Derivative, Form: Same, Args: 1, Types: Singles},
	DdyCoarse: {Name: "ddy_coarse", Flags: alu | Derivative, Form: Same, Args: 1, Types: Singles},
	DdxFine:   {Name: "ddx_fine", Flags: alu | Derivative, Form: Same, Args: 1, Types: Singles},
	DdyFine:   {Name: "ddy_fine", Flags: alu | Derivative, Form: Same, Args: 1, Types: Singles},

	// A resource op's result is the first lanes of what the resource returns.
	// The float after a sample's offset is its level clamp.
	Sample:        {Name: "sample", Flags: sampled, Form: Resource, Required: 3, Operands: roles{ResourceRole, SamplerRole, CoordRole, OffsetRole, FloatRole}},
	SampleProj:    {Name: "sample_proj", Flags: sampled, Form: Resource, Required: 3, Operands: roles{ResourceRole, SamplerRole, ValueRole}},
	SampleBias:    {Name: "sample_bias", Flags: sampled, Form: Resource, Required: 4, Operands: roles{ResourceRole, SamplerRole, CoordRole, FloatRole, OffsetRole, FloatRole}},
	SampleLevel:   {Name: "sample_level", Flags: Pure | HasStatus, Form: Resource, Required: 4, Operands: roles{ResourceRole, SamplerRole, CoordRole, FloatRole, OffsetRole}},
	SampleGrad:    {Name: "sample_grad", Flags: Pure | HasStatus, Form: Resource, Required: 5, Operands: roles{ResourceRole, SamplerRole, CoordRole, GradientRole, GradientRole, OffsetRole, FloatRole}},
	SampleCmp:     {Name: "sample_cmp", Flags: sampled, Form: Resource, Required: 4, Operands: roles{ResourceRole, SamplerRole, CoordRole, FloatRole, OffsetRole, FloatRole}},
	SampleCmpZero: {Name: "sample_cmp_zero", Flags: Pure | HasStatus, Form: Resource, Required: 4, Operands: roles{ResourceRole, SamplerRole, CoordRole, FloatRole, OffsetRole}},
	Gather:        {Name: "gather", Flags: Pure | HasStatus, Form: Resource, Required: 3, Operands: roles{ResourceRole, SamplerRole, CoordRole, OffsetRole}},
	GatherCmp:     {Name: "gather_cmp", Flags: Pure | HasStatus, Form: Resource, Required: 4, Operands: roles{ResourceRole, SamplerRole, CoordRole, FloatRole, OffsetRole}},
	Lod:           {Name: "lod", Flags: Pure | Derivative, Form: Resource, Required: 3, Operands: roles{ResourceRole, SamplerRole, GradientRole}},
	LodUnclamped:  {Name: "lod_unclamped", Flags: Pure | Derivative, Form: Resource, Required: 3, Operands: roles{ResourceRole, SamplerRole, GradientRole}},
	// The integer is the mip level, or the sample of a multisampled texture; buffers and UAVs have none.
	Fetch:       {Name: "fetch", Flags: ReadsMemory | HasStatus, Form: Resource, Required: 2, Operands: roles{ResourceRole, TexelRole, IntRole, OffsetRole}},
	Write:       {Name: "write", Flags: WritesMemory | HasEffect, Form: Resource, Required: 3, Operands: roles{ResourceRole, TexelRole, ValueRole}},
	LoadRaw:     {Name: "load_raw", Flags: ReadsMemory | HasStatus, Form: Resource, Required: 2, Operands: roles{ResourceRole, IntRole}},
	StoreRaw:    {Name: "store_raw", Flags: WritesMemory | HasEffect, Form: Resource, Required: 3, Operands: roles{ResourceRole, IntRole, ValueRole}},
	LoadStruct:  {Name: "load_struct", Flags: ReadsMemory | HasStatus, Form: Resource, Required: 3, Operands: roles{ResourceRole, IntRole, IntRole}},
	StoreStruct: {Name: "store_struct", Flags: WritesMemory | HasEffect, Form: Resource, Required: 4, Operands: roles{ResourceRole, IntRole, IntRole, ValueRole}},
	Size:        {Name: "size", Flags: Pure, Form: Resource, Required: 2, Operands: roles{ResourceRole, IntRole}},
	BufferSize:  {Name: "buffer_size", Flags: Pure, Form: Resource, Required: 1, Operands: roles{ResourceRole}},
	SampleCount: {Name: "sample_count", Flags: Pure, Form: Resource, Operands: roles{ResourceRole}},
	SamplePos:   {Name: "sample_pos", Flags: Pure, Form: Resource, Required: 2, Operands: roles{ResourceRole, IntRole}},
	CounterInc:  {Name: "counter_inc", Flags: atomic, Form: Resource, Required: 1, Operands: roles{ResourceRole}},
	CounterDec:  {Name: "counter_dec", Flags: atomic, Form: Resource, Required: 1, Operands: roles{ResourceRole}},

	// An atomic's optional result is the value before. Like says how it combines the two.
	AtomicAdd:      {Name: "atomic_add", Flags: atomic, Form: Resource, Required: 3, Operands: atomicRoles, Like: Add},
	AtomicAnd:      {Name: "atomic_and", Flags: atomic, Form: Resource, Required: 3, Operands: atomicRoles, Like: And},
	AtomicOr:       {Name: "atomic_or", Flags: atomic, Form: Resource, Required: 3, Operands: atomicRoles, Like: Or},
	AtomicXor:      {Name: "atomic_xor", Flags: atomic, Form: Resource, Required: 3, Operands: atomicRoles, Like: Xor},
	AtomicMin:      {Name: "atomic_min", Flags: atomic, Form: Resource, Required: 3, Operands: atomicRoles, Like: Min},
	AtomicMax:      {Name: "atomic_max", Flags: atomic, Form: Resource, Required: 3, Operands: atomicRoles, Like: Max},
	AtomicExchange: {Name: "atomic_exchange", Flags: atomic, Form: Resource, Required: 3, Operands: atomicRoles},
	// The value to compare with comes before the one to store.
	AtomicCmpExchange: {Name: "atomic_cmp_exchange", Flags: atomic, Form: Resource, Required: 4, Operands: roles{PlaceRole, AddressRole, ValueRole, ValueRole}},

	// By the time a back end sees it, each lane of the first operand must be a load of an input.
	EvalCentroid: {Name: "eval_centroid", Flags: Pure, Form: Resource, Required: 1, Operands: roles{ValueRole}},
	EvalSample:   {Name: "eval_sample", Flags: Pure, Form: Resource, Required: 2, Operands: roles{ValueRole, IntRole}},
	EvalSnapped:  {Name: "eval_snapped", Flags: Pure, Form: Resource, Required: 2, Operands: roles{ValueRole, ValueRole}},

	Discard: {Name: "discard", Flags: HasEffect},
	Barrier: {Name: "barrier", Flags: HasEffect, Form: Resource},
	Emit:    {Name: "emit", Flags: HasEffect, Form: Resource},
	Cut:     {Name: "cut", Flags: HasEffect, Form: Resource},
	Abort:   {Name: "abort", Flags: HasEffect, Form: Resource},

	MissingReturn: {Name: "missing_return", Flags: HasEffect},
	Refuse:        {Name: "refuse", Flags: HasEffect},
}
