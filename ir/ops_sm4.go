package ir

// The ops of shader models 4 to 5.1: FirstSM4Op plus the opcode. Operands are in the order of
// Direct3D assembly.
const (
	SM4Add = FirstSM4Op + iota
	SM4And
	SM4Break
	SM4BreakC
	SM4Call
	SM4CallC
	SM4Case
	SM4Continue
	SM4ContinueC
	SM4Cut
	SM4Default
	SM4DerivRtx
	SM4DerivRty
	SM4Discard
	SM4Div
	SM4Dp2
	SM4Dp3
	SM4Dp4
	SM4Else
	SM4Emit
	SM4EmitThenCut
	SM4EndIf
	SM4EndLoop
	SM4EndSwitch
	SM4Eq
	SM4Exp
	SM4Frc
	SM4FToI
	SM4FToU
	SM4Ge
	SM4IAdd
	SM4If
	SM4IEq
	SM4IGe
	SM4ILt
	SM4IMad
	SM4IMax
	SM4IMin
	SM4IMul // high, low
	SM4INe
	SM4INeg
	SM4IShl
	SM4IShr
	SM4IToF
	SM4Label
	SM4Ld
	SM4LdMS
	SM4Log
	SM4Loop
	SM4Lt
	SM4Mad
	SM4Min
	SM4Max
	SM4DclImmediateConstantBuffer // a literal of four lanes for each row
	SM4Mov
	SM4MovC
	SM4Mul
	SM4Ne
	SM4Nop
	SM4Not
	SM4Or
	SM4ResInfo
	SM4Ret
	SM4RetC
	SM4RoundNE
	SM4RoundNI
	SM4RoundPI
	SM4RoundZ
	SM4Rsq
	SM4Sample
	SM4SampleC
	SM4SampleCLZ
	SM4SampleL
	SM4SampleD
	SM4SampleB
	SM4Sqrt
	SM4Switch
	SM4SinCos // sine, cosine
	SM4UDiv   // quotient, remainder
	SM4ULt
	SM4UGe
	SM4UMul // high, low
	SM4UMad
	SM4UMax
	SM4UMin
	SM4UShr
	SM4UToF
	SM4Xor
	SM4DclResource
	SM4DclConstantBuffer // cb0[size]; in 5.1, cb0[first][last], size
	SM4DclSampler
	SM4DclIndexRange // v0.xy, count
	SM4DclOutputTopology
	SM4DclInputPrimitive
	SM4DclMaxOut
	SM4DclInput
	SM4DclInputSGV
	SM4DclInputSIV
	SM4DclInputPS
	SM4DclInputPSSGV
	SM4DclInputPSSIV
	SM4DclOutput
	SM4DclOutputSGV
	SM4DclOutputSIV
	SM4DclTemps
	SM4DclIndexableTemp // x0[size], lanes
	SM4DclGlobalFlags
	_
	SM4Lod
	SM4Gather4
	SM4SamplePos
	SM4SampleInfo
	_
	SM4HSDecls
	SM4HSControlPointPhase
	SM4HSForkPhase
	SM4HSJoinPhase
	SM4EmitStream
	SM4CutStream
	SM4EmitThenCutStream
	SM4FCall // fp0[element], call site
	SM4BufInfo
	SM4DerivRtxCoarse
	SM4DerivRtxFine
	SM4DerivRtyCoarse
	SM4DerivRtyFine
	SM4Gather4C
	SM4Gather4PO
	SM4Gather4POC
	SM4Rcp
	SM4F32ToF16
	SM4F16ToF32
	SM4UAddC // sum, carry
	SM4USubB // difference, borrow
	SM4CountBits
	SM4FirstBitHi
	SM4FirstBitLo
	SM4FirstBitSHi
	SM4UBfe
	SM4IBfe
	SM4Bfi
	SM4BfRev
	SM4SwapC
	SM4DclStream
	SM4DclFunctionBody
	SM4DclFunctionTable // ft0, fb0, fb1 ...
	SM4DclInterface     // fp0[elements][call sites], ft0, ft1 ...
	SM4DclInputControlPointCount
	SM4DclOutputControlPointCount
	SM4DclTessDomain
	SM4DclTessPartitioning
	SM4DclTessOutputPrimitive
	SM4DclHSMaxTessFactor
	SM4DclHSForkInstanceCount
	SM4DclHSJoinInstanceCount
	SM4DclThreadGroup
	SM4DclUAVTyped
	SM4DclUAVRaw
	SM4DclUAVStructured  // u0, stride
	SM4DclTGSMRaw        // g0, bytes
	SM4DclTGSMStructured // g0, stride, count
	SM4DclResourceRaw
	SM4DclResourceStructured // t0, stride
	SM4LdUAVTyped
	SM4StoreUAVTyped
	SM4LdRaw
	SM4StoreRaw
	SM4LdStructured
	SM4StoreStructured
	SM4AtomicAnd
	SM4AtomicOr
	SM4AtomicXor
	SM4AtomicCmpStore
	SM4AtomicIAdd
	SM4AtomicIMax
	SM4AtomicIMin
	SM4AtomicUMax
	SM4AtomicUMin
	SM4ImmAtomicAlloc
	SM4ImmAtomicConsume
	SM4ImmAtomicIAdd
	SM4ImmAtomicAnd
	SM4ImmAtomicOr
	SM4ImmAtomicXor
	SM4ImmAtomicExch
	SM4ImmAtomicCmpExch
	SM4ImmAtomicIMax
	SM4ImmAtomicIMin
	SM4ImmAtomicUMax
	SM4ImmAtomicUMin
	SM4Sync
	SM4DAdd
	SM4DMax
	SM4DMin
	SM4DMul
	SM4DEq
	SM4DGe
	SM4DLt
	SM4DNe
	SM4DMov
	SM4DMovC
	SM4DToF
	SM4FToD
	SM4EvalSnapped
	SM4EvalSampleIndex
	SM4EvalCentroid
	SM4DclGSInstances
	SM4Abort
	SM4DebugBreak
	_
	SM4DDiv
	SM4DFma
	SM4DRcp
	SM4Msad
	SM4DToI
	SM4DToU
	SM4IToD
	SM4UToD
	_
	SM4Gather4S // the second destination of an _s op is the status of a tiled resource
	SM4Gather4CS
	SM4Gather4POS
	SM4Gather4POCS
	SM4LdS
	SM4LdMSS
	SM4LdUAVTypedS
	SM4LdRawS
	SM4LdStructuredS
	SM4SampleLS
	SM4SampleCLZS
	SM4SampleClS
	SM4SampleBClS
	SM4SampleDClS
	SM4SampleCClS
	SM4CheckAccessMapped
	_
	SM4CustomData // class, words ...; this and the next have no opcode of their own
	SM4Message    // the values that Attrs.Text formats
)

const (
	sm4 = FirstSM4Op

	ps StageSet = 1 << Pixel
	gs StageSet = 1 << Geometry
	hs StageSet = 1 << Hull
	ds StageSet = 1 << Domain
	cs StageSet = 1 << Compute

	sm4Dcl   = Declaration | HasEffect
	sm4Store = WritesMemory | HasEffect
)

func dotInEachLane(on Scalar, n int, args []Lanes) Lanes {
	sum := dot(on, n, args)[0]
	return Lanes{sum, sum, sum, sum}
}

func sm4Dp2(on Scalar, _ int, args []Lanes) Lanes { return dotInEachLane(on, 2, args) }
func sm4Dp3(on Scalar, _ int, args []Lanes) Lanes { return dotInEachLane(on, 3, args) }
func sm4Dp4(on Scalar, _ int, args []Lanes) Lanes { return dotInEachLane(on, 4, args) }

// sm4Ops is all that the compiler knows of each op. The select pass finds an instruction by its Like,
// the interpreter runs it as that neutral op, and package dxbc encodes and validates it by its Kinds.
var sm4Ops = [...]OpInfo{
	// Moves. They have no On, as they carry any bits; their modifiers treat those as floats.
	SM4Mov - sm4:   {Name: "sm4.mov", Flags: alu, Dsts: 1, Args: 1, Like: Mov},
	SM4MovC - sm4:  {Name: "sm4.movc", Flags: alu, Dsts: 1, Args: 3, Like: Select},
	SM4SwapC - sm4: {Name: "sm4.swapc", Flags: alu, Dsts: 2, Args: 3, Since: 50},

	// Arithmetic on floats.
	SM4Add - sm4:     {Name: "sm4.add", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Add, On: F32},
	SM4Div - sm4:     {Name: "sm4.div", Flags: alu, Dsts: 1, Args: 2, Like: Div, On: F32},
	SM4Dp2 - sm4:     {Name: "sm4.dp2", Flags: Pure | Commutes, Dsts: 1, Args: 2, Like: Dot, On: F32, Whole: sm4Dp2},
	SM4Dp3 - sm4:     {Name: "sm4.dp3", Flags: Pure | Commutes, Dsts: 1, Args: 2, Like: Dot, On: F32, Whole: sm4Dp3},
	SM4Dp4 - sm4:     {Name: "sm4.dp4", Flags: Pure | Commutes, Dsts: 1, Args: 2, Like: Dot, On: F32, Whole: sm4Dp4},
	SM4Eq - sm4:      {Name: "sm4.eq", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Eq, On: F32, To: Bool},
	SM4Exp - sm4:     {Name: "sm4.exp", Flags: alu, Dsts: 1, Args: 1, Like: Exp2, On: F32},
	SM4Frc - sm4:     {Name: "sm4.frc", Flags: alu, Dsts: 1, Args: 1, Like: Frac, On: F32},
	SM4Ge - sm4:      {Name: "sm4.ge", Flags: alu, Dsts: 1, Args: 2, Like: Ge, On: F32, To: Bool},
	SM4Log - sm4:     {Name: "sm4.log", Flags: alu, Dsts: 1, Args: 1, Like: Log2, On: F32},
	SM4Lt - sm4:      {Name: "sm4.lt", Flags: alu, Dsts: 1, Args: 2, Like: Lt, On: F32, To: Bool},
	SM4Mad - sm4:     {Name: "sm4.mad", Flags: alu | Commutes, Dsts: 1, Args: 3, Like: Mad, On: F32},
	SM4Min - sm4:     {Name: "sm4.min", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Min, On: F32},
	SM4Max - sm4:     {Name: "sm4.max", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Max, On: F32},
	SM4Mul - sm4:     {Name: "sm4.mul", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Mul, On: F32},
	SM4Ne - sm4:      {Name: "sm4.ne", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Ne, On: F32, To: Bool},
	SM4RoundNE - sm4: {Name: "sm4.round_ne", Flags: alu, Dsts: 1, Args: 1, Like: Round, On: F32},
	SM4RoundNI - sm4: {Name: "sm4.round_ni", Flags: alu, Dsts: 1, Args: 1, Like: Floor, On: F32},
	SM4RoundPI - sm4: {Name: "sm4.round_pi", Flags: alu, Dsts: 1, Args: 1, Like: Ceil, On: F32},
	SM4RoundZ - sm4:  {Name: "sm4.round_z", Flags: alu, Dsts: 1, Args: 1, Like: Trunc, On: F32},
	SM4Rsq - sm4:     {Name: "sm4.rsq", Flags: alu, Dsts: 1, Args: 1, Like: Rsq, On: F32},
	SM4Sqrt - sm4:    {Name: "sm4.sqrt", Flags: alu, Dsts: 1, Args: 1, Like: Sqrt, On: F32},
	SM4SinCos - sm4:  {Name: "sm4.sincos", Flags: alu, Dsts: 2, Args: 1, Pair: [2]Op{Sin, Cos}, On: F32},
	SM4Rcp - sm4:     {Name: "sm4.rcp", Flags: alu, Dsts: 1, Args: 1, Like: Rcp, On: F32, Since: 50},

	// Arithmetic on integers.
	SM4And - sm4:         {Name: "sm4.and", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: And, On: U32},
	SM4IAdd - sm4:        {Name: "sm4.iadd", Flags: alu | Commutes | NegatesInts, Dsts: 1, Args: 2, Like: Add, On: I32},
	SM4IEq - sm4:         {Name: "sm4.ieq", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Eq, On: I32, To: Bool},
	SM4IGe - sm4:         {Name: "sm4.ige", Flags: alu, Dsts: 1, Args: 2, Like: Ge, On: I32, To: Bool},
	SM4ILt - sm4:         {Name: "sm4.ilt", Flags: alu, Dsts: 1, Args: 2, Like: Lt, On: I32, To: Bool},
	SM4IMad - sm4:        {Name: "sm4.imad", Flags: alu | Commutes | NegatesInts, Dsts: 1, Args: 3, Like: Mad, On: I32},
	SM4IMax - sm4:        {Name: "sm4.imax", Flags: alu | Commutes | NegatesInts, Dsts: 1, Args: 2, Like: Max, On: I32},
	SM4IMin - sm4:        {Name: "sm4.imin", Flags: alu | Commutes | NegatesInts, Dsts: 1, Args: 2, Like: Min, On: I32},
	SM4INe - sm4:         {Name: "sm4.ine", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Ne, On: I32, To: Bool},
	SM4INeg - sm4:        {Name: "sm4.ineg", Flags: alu, Dsts: 1, Args: 1, Like: Neg, On: I32},
	SM4IShl - sm4:        {Name: "sm4.ishl", Flags: alu, Dsts: 1, Args: 2, Like: Shl, On: I32},
	SM4IShr - sm4:        {Name: "sm4.ishr", Flags: alu, Dsts: 1, Args: 2, Like: Shr, On: I32},
	SM4Not - sm4:         {Name: "sm4.not", Flags: alu, Dsts: 1, Args: 1, Like: Not, On: U32},
	SM4Or - sm4:          {Name: "sm4.or", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Or, On: U32},
	SM4UDiv - sm4:        {Name: "sm4.udiv", Flags: alu, Dsts: 2, Args: 2, Pair: [2]Op{Div, Rem}, On: U32},
	SM4ULt - sm4:         {Name: "sm4.ult", Flags: alu, Dsts: 1, Args: 2, Like: Lt, On: U32, To: Bool},
	SM4UGe - sm4:         {Name: "sm4.uge", Flags: alu, Dsts: 1, Args: 2, Like: Ge, On: U32, To: Bool},
	SM4UMul - sm4:        {Name: "sm4.umul", Flags: alu | Commutes, Dsts: 2, Args: 2, Pair: [2]Op{MulHigh, Mul}, On: U32},
	SM4UMad - sm4:        {Name: "sm4.umad", Flags: alu | Commutes, Dsts: 1, Args: 3, Like: Mad, On: U32},
	SM4UMax - sm4:        {Name: "sm4.umax", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Max, On: U32},
	SM4UMin - sm4:        {Name: "sm4.umin", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Min, On: U32},
	SM4UShr - sm4:        {Name: "sm4.ushr", Flags: alu, Dsts: 1, Args: 2, Like: Shr, On: U32},
	SM4Xor - sm4:         {Name: "sm4.xor", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Xor, On: U32},
	SM4UAddC - sm4:       {Name: "sm4.uaddc", Flags: alu | Commutes, Dsts: 2, Args: 2, On: U32, Since: 50},
	SM4USubB - sm4:       {Name: "sm4.usubb", Flags: alu, Dsts: 2, Args: 2, On: U32, Since: 50},
	SM4CountBits - sm4:   {Name: "sm4.countbits", Flags: alu, Dsts: 1, Args: 1, Like: CountBits, On: U32, Since: 50},
	SM4FirstBitHi - sm4:  {Name: "sm4.firstbit_hi", Flags: alu, Dsts: 1, Args: 1, Like: FirstBitHigh, On: U32, Since: 50},
	SM4FirstBitLo - sm4:  {Name: "sm4.firstbit_lo", Flags: alu, Dsts: 1, Args: 1, Like: FirstBitLow, On: U32, Since: 50},
	SM4FirstBitSHi - sm4: {Name: "sm4.firstbit_shi", Flags: alu, Dsts: 1, Args: 1, Like: FirstBitHigh, On: I32, Since: 50},
	SM4UBfe - sm4:        {Name: "sm4.ubfe", Flags: alu, Dsts: 1, Args: 3, Like: ExtractBits, On: U32, Since: 50},
	SM4IBfe - sm4:        {Name: "sm4.ibfe", Flags: alu, Dsts: 1, Args: 3, Like: ExtractBits, On: I32, Since: 50},
	SM4Bfi - sm4:         {Name: "sm4.bfi", Flags: alu, Dsts: 1, Args: 4, Like: InsertBits, On: U32, Since: 50},
	SM4BfRev - sm4:       {Name: "sm4.bfrev", Flags: alu, Dsts: 1, Args: 1, Like: ReverseBits, On: U32, Since: 50},
	SM4Msad - sm4:        {Name: "sm4.msad", Flags: alu, Dsts: 1, Args: 3, Like: Msad, On: U32, Since: 50},
	SM4IMul - sm4: {Name: "sm4.imul", Flags: alu | Commutes | NegatesInts, Dsts: 2, Args: 2,
		Pair: [2]Op{MulHigh, Mul}, On: I32},

	// Conversions.
	SM4FToI - sm4:     {Name: "sm4.ftoi", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F32, To: I32},
	SM4FToU - sm4:     {Name: "sm4.ftou", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F32, To: U32},
	SM4IToF - sm4:     {Name: "sm4.itof", Flags: alu | NegatesInts, Dsts: 1, Args: 1, Like: Convert, On: I32, To: F32},
	SM4UToF - sm4:     {Name: "sm4.utof", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: U32, To: F32},
	SM4F32ToF16 - sm4: {Name: "sm4.f32tof16", Flags: alu, Dsts: 1, Args: 1, Like: F32ToF16, On: F32, To: U32, Since: 50},
	SM4F16ToF32 - sm4: {Name: "sm4.f16tof32", Flags: alu, Dsts: 1, Args: 1, Like: F16ToF32, On: U32, To: F32, Since: 50},
	SM4CheckAccessMapped - sm4: {Name: "sm4.check_access_fully_mapped", Flags: alu, Dsts: 1, Args: 1,
		Like: AccessMapped, On: U32, To: Bool, Since: 50},

	// Doubles. In a register, each takes two lanes.
	SM4DAdd - sm4:  {Name: "sm4.dadd", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Add, On: F64, Since: 50},
	SM4DMax - sm4:  {Name: "sm4.dmax", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Max, On: F64, Since: 50},
	SM4DMin - sm4:  {Name: "sm4.dmin", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Min, On: F64, Since: 50},
	SM4DMul - sm4:  {Name: "sm4.dmul", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Mul, On: F64, Since: 50},
	SM4DEq - sm4:   {Name: "sm4.deq", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Eq, On: F64, To: Bool, Since: 50},
	SM4DGe - sm4:   {Name: "sm4.dge", Flags: alu, Dsts: 1, Args: 2, Like: Ge, On: F64, To: Bool, Since: 50},
	SM4DLt - sm4:   {Name: "sm4.dlt", Flags: alu, Dsts: 1, Args: 2, Like: Lt, On: F64, To: Bool, Since: 50},
	SM4DNe - sm4:   {Name: "sm4.dne", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Ne, On: F64, To: Bool, Since: 50},
	SM4DMov - sm4:  {Name: "sm4.dmov", Flags: alu, Dsts: 1, Args: 1, Like: Mov, On: F64, Since: 50},
	SM4DMovC - sm4: {Name: "sm4.dmovc", Flags: alu, Dsts: 1, Args: 3, Like: Select, On: F64, Since: 50},
	SM4DToF - sm4:  {Name: "sm4.dtof", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F64, To: F32, Since: 50},
	SM4FToD - sm4:  {Name: "sm4.ftod", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F32, To: F64, Since: 50},
	SM4DDiv - sm4:  {Name: "sm4.ddiv", Flags: alu, Dsts: 1, Args: 2, Like: Div, On: F64, Since: 50},
	SM4DFma - sm4:  {Name: "sm4.dfma", Flags: alu | Commutes, Dsts: 1, Args: 3, Like: Fma, On: F64, Since: 50},
	SM4DRcp - sm4:  {Name: "sm4.drcp", Flags: alu, Dsts: 1, Args: 1, Like: Rcp, On: F64, Since: 50},
	SM4DToI - sm4:  {Name: "sm4.dtoi", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F64, To: I32, Since: 50},
	SM4DToU - sm4:  {Name: "sm4.dtou", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F64, To: U32, Since: 50},
	SM4IToD - sm4:  {Name: "sm4.itod", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: I32, To: F64, Since: 50},
	SM4UToD - sm4:  {Name: "sm4.utod", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: U32, To: F64, Since: 50},

	// Derivatives.
	SM4DerivRtx - sm4: {Name: "sm4.deriv_rtx", Flags: alu | Derivative, Dsts: 1, Args: 1, Like: Ddx, On: F32, Stages: ps},
	SM4DerivRty - sm4: {Name: "sm4.deriv_rty", Flags: alu | Derivative, Dsts: 1, Args: 1, Like: Ddy, On: F32, Stages: ps},
	SM4DerivRtxCoarse - sm4: {Name: "sm4.deriv_rtx_coarse", Flags: alu | Derivative, Dsts: 1, Args: 1,
		Like: DdxCoarse, On: F32, Since: 50, Stages: ps},
	SM4DerivRtxFine - sm4: {Name: "sm4.deriv_rtx_fine", Flags: alu | Derivative, Dsts: 1, Args: 1,
		Like: DdxFine, On: F32, Since: 50, Stages: ps},
	SM4DerivRtyCoarse - sm4: {Name: "sm4.deriv_rty_coarse", Flags: alu | Derivative, Dsts: 1, Args: 1,
		Like: DdyCoarse, On: F32, Since: 50, Stages: ps},
	SM4DerivRtyFine - sm4: {Name: "sm4.deriv_rty_fine", Flags: alu | Derivative, Dsts: 1, Args: 1,
		Like: DdyFine, On: F32, Since: 50, Stages: ps},

	// Reads through a sampler.
	SM4Sample - sm4: {Name: "sm4.sample", Flags: Pure | Derivative, Dsts: 1, Args: 3, Kinds: "dstS",
		Like: Sample, From: "201", On: F32, Stages: ps},
	SM4SampleC - sm4: {Name: "sm4.sample_c", Flags: Pure | Derivative, Dsts: 1, Args: 4, Kinds: "dstSc",
		Like: SampleCmp, From: "2013", On: F32, Stages: ps},
	SM4SampleCLZ - sm4: {Name: "sm4.sample_c_lz", Flags: Pure, Dsts: 1, Args: 4, Kinds: "dstSc",
		Like: SampleCmpZero, From: "2013", On: F32},
	SM4SampleL - sm4: {Name: "sm4.sample_l", Flags: Pure, Dsts: 1, Args: 4, Kinds: "dstSc",
		Like: SampleLevel, From: "2013", On: F32},
	SM4SampleD - sm4: {Name: "sm4.sample_d", Flags: Pure, Dsts: 1, Args: 5, Kinds: "dstSss",
		Like: SampleGrad, From: "20134", On: F32},
	SM4SampleB - sm4: {Name: "sm4.sample_b", Flags: Pure | Derivative, Dsts: 1, Args: 4, Kinds: "dstSc",
		Like: SampleBias, From: "2013", On: F32, Stages: ps},
	SM4Lod - sm4: {Name: "sm4.lod", Flags: Pure | Derivative, Dsts: 1, Args: 3, Kinds: "dstS",
		Like: Lod, From: "201", On: F32, Since: 41, Stages: ps},
	SM4Gather4 - sm4: {Name: "sm4.gather4", Flags: Pure, Dsts: 1, Args: 3, Kinds: "dstS",
		Like: Gather, From: "201", On: F32, Since: 41},
	SM4Gather4C - sm4: {Name: "sm4.gather4_c", Flags: Pure, Dsts: 1, Args: 4, Kinds: "dstSc",
		Like: GatherCmp, From: "2013", On: F32, Since: 50},
	SM4Gather4PO - sm4: {Name: "sm4.gather4_po", Flags: Pure, Dsts: 1, Args: 4, Kinds: "dsstS",
		Like: Gather, From: "2301", Since: 50},
	SM4Gather4POC - sm4: {Name: "sm4.gather4_po_c", Flags: Pure, Dsts: 1, Args: 5, Kinds: "dsstSc",
		Like: GatherCmp, From: "24013", Since: 50},
	SM4Gather4S - sm4: {Name: "sm4.gather4_s", Flags: Pure, Dsts: 2, Args: 3, Kinds: "ddstS",
		Like: Gather, From: "201", On: F32, Since: 50},
	SM4Gather4CS - sm4: {Name: "sm4.gather4_c_s", Flags: Pure, Dsts: 2, Args: 4, Kinds: "ddstSc",
		Like: GatherCmp, From: "2013", On: F32, Since: 50},
	SM4Gather4POS - sm4: {Name: "sm4.gather4_po_s", Flags: Pure, Dsts: 2, Args: 4, Kinds: "ddsstS",
		Like: Gather, From: "2301", Since: 50},
	SM4Gather4POCS - sm4: {Name: "sm4.gather4_po_c_s", Flags: Pure, Dsts: 2, Args: 5, Kinds: "ddsstSc",
		Like: GatherCmp, From: "24013", Since: 50},
	SM4SampleLS - sm4: {Name: "sm4.sample_l_s", Flags: Pure, Dsts: 2, Args: 4, Kinds: "ddstSc",
		Like: SampleLevel, From: "2013", On: F32, Since: 50},
	SM4SampleCLZS - sm4: {Name: "sm4.sample_c_lz_s", Flags: Pure, Dsts: 2, Args: 4, Kinds: "ddstSc",
		Like: SampleCmpZero, From: "2013", On: F32, Since: 50},
	SM4SampleClS - sm4: {Name: "sm4.sample_cl_s", Flags: Pure | Derivative, Dsts: 2, Args: 4, Kinds: "ddstSc",
		Like: Sample, From: "2014", On: F32, Since: 50, Stages: ps},
	SM4SampleBClS - sm4: {Name: "sm4.sample_b_cl_s", Flags: Pure | Derivative, Dsts: 2, Args: 5, Kinds: "ddstScc",
		Like: SampleBias, From: "20135", On: F32, Since: 50, Stages: ps},
	SM4SampleDClS - sm4: {Name: "sm4.sample_d_cl_s", Flags: Pure, Dsts: 2, Args: 6, Kinds: "ddstSssc",
		Like: SampleGrad, From: "201346", On: F32, Since: 50},
	SM4SampleCClS - sm4: {Name: "sm4.sample_c_cl_s", Flags: Pure | Derivative, Dsts: 2, Args: 5, Kinds: "ddstScc",
		Like: SampleCmp, From: "20135", On: F32, Since: 50, Stages: ps},

	// Other accesses to resources and inputs.
	SM4Ld - sm4:      {Name: "sm4.ld", Flags: Pure, Dsts: 1, Args: 2, Kinds: "dst", Like: Fetch, From: "10", On: I32},
	SM4LdMS - sm4:    {Name: "sm4.ldms", Flags: Pure, Dsts: 1, Args: 3, Kinds: "dstc", Like: Fetch, From: "102", On: I32},
	SM4ResInfo - sm4: {Name: "sm4.resinfo", Flags: Pure, Dsts: 1, Args: 2, Kinds: "dcT", Like: Size, From: "10", On: I32},
	SM4BufInfo - sm4: {Name: "sm4.bufinfo", Flags: Pure, Dsts: 1, Args: 1, Kinds: "dT",
		Like: BufferSize, From: "0", Since: 50},
	SM4SamplePos - sm4: {Name: "sm4.samplepos", Flags: Pure, Dsts: 1, Args: 2, Kinds: "dRc",
		Like: SamplePos, From: "01", On: I32, Since: 41},
	SM4SampleInfo - sm4: {Name: "sm4.sampleinfo", Flags: Pure, Dsts: 1, Args: 1, Kinds: "dR",
		Like: SampleCount, From: "0", Since: 41},
	SM4LdUAVTyped - sm4: {Name: "sm4.ld_uav_typed", Flags: ReadsMemory, Dsts: 1, Args: 2, Kinds: "dsU",
		Like: Fetch, From: "10", On: I32, Since: 50},
	SM4StoreUAVTyped - sm4: {Name: "sm4.store_uav_typed", Flags: sm4Store, Dsts: 1, Args: 2, Kinds: "wss",
		Like: Write, From: "012", Since: 50},
	SM4LdRaw - sm4: {Name: "sm4.ld_raw", Flags: ReadsMemory, Dsts: 1, Args: 2, Kinds: "dcm",
		Like: LoadRaw, From: "10", On: I32},
	SM4StoreRaw - sm4: {Name: "sm4.store_raw", Flags: sm4Store, Dsts: 1, Args: 2, Kinds: "wcs",
		Like: StoreRaw, From: "012"},
	SM4LdStructured - sm4: {Name: "sm4.ld_structured", Flags: ReadsMemory, Dsts: 1, Args: 3, Kinds: "dccm",
		Like: LoadStruct, From: "120", On: I32},
	SM4StoreStructured - sm4: {Name: "sm4.store_structured", Flags: sm4Store, Dsts: 1, Args: 3, Kinds: "wccs",
		Like: StoreStruct, From: "0123"},
	SM4EvalSnapped - sm4: {Name: "sm4.eval_snapped", Flags: Pure, Dsts: 1, Args: 2, Kinds: "dis",
		Like: EvalSnapped, From: "01", On: I32, Since: 50, Stages: ps},
	SM4EvalSampleIndex - sm4: {Name: "sm4.eval_sample_index", Flags: Pure, Dsts: 1, Args: 2, Kinds: "dic",
		Like: EvalSample, From: "01", On: I32, Since: 50, Stages: ps},
	SM4EvalCentroid - sm4: {Name: "sm4.eval_centroid", Flags: Pure, Dsts: 1, Args: 1, Kinds: "di",
		Like: EvalCentroid, From: "0", Since: 50, Stages: ps},
	SM4LdS - sm4: {Name: "sm4.ld_s", Flags: Pure, Dsts: 2, Args: 2, Kinds: "ddst",
		Like: Fetch, From: "10", On: I32, Since: 50},
	SM4LdMSS - sm4: {Name: "sm4.ldms_s", Flags: Pure, Dsts: 2, Args: 3, Kinds: "ddstc",
		Like: Fetch, From: "102", On: I32, Since: 50},
	SM4LdUAVTypedS - sm4: {Name: "sm4.ld_uav_typed_s", Flags: ReadsMemory, Dsts: 2, Args: 2, Kinds: "ddsU",
		Like: Fetch, From: "10", On: I32, Since: 50},
	SM4LdRawS - sm4: {Name: "sm4.ld_raw_s", Flags: ReadsMemory, Dsts: 2, Args: 2, Kinds: "ddcm",
		Like: LoadRaw, From: "10", On: I32, Since: 50},
	SM4LdStructuredS - sm4: {Name: "sm4.ld_structured_s", Flags: ReadsMemory, Dsts: 2, Args: 3, Kinds: "ddccm",
		Like: LoadStruct, From: "120", On: I32, Since: 50},

	// Atomics.
	SM4AtomicAnd - sm4: {Name: "sm4.atomic_and", Flags: atomic, Dsts: 1, Args: 2, Kinds: "asc",
		Like: AtomicAnd, From: "012", On: U32, Since: 50},
	SM4AtomicOr - sm4: {Name: "sm4.atomic_or", Flags: atomic, Dsts: 1, Args: 2, Kinds: "asc",
		Like: AtomicOr, From: "012", On: U32, Since: 50},
	SM4AtomicXor - sm4: {Name: "sm4.atomic_xor", Flags: atomic, Dsts: 1, Args: 2, Kinds: "asc",
		Like: AtomicXor, From: "012", On: U32, Since: 50},
	SM4AtomicCmpStore - sm4: {Name: "sm4.atomic_cmp_store", Flags: atomic, Dsts: 1, Args: 3, Kinds: "ascc",
		Like: AtomicCmpExchange, From: "0123", On: I32, Since: 50},
	SM4AtomicIAdd - sm4: {Name: "sm4.atomic_iadd", Flags: atomic, Dsts: 1, Args: 2, Kinds: "asc",
		Like: AtomicAdd, From: "012", On: I32, Since: 50},
	SM4AtomicIMax - sm4: {Name: "sm4.atomic_imax", Flags: atomic, Dsts: 1, Args: 2, Kinds: "asc",
		Like: AtomicMax, From: "012", On: I32, Since: 50},
	SM4AtomicIMin - sm4: {Name: "sm4.atomic_imin", Flags: atomic, Dsts: 1, Args: 2, Kinds: "asc",
		Like: AtomicMin, From: "012", On: I32, Since: 50},
	SM4AtomicUMax - sm4: {Name: "sm4.atomic_umax", Flags: atomic, Dsts: 1, Args: 2, Kinds: "asc",
		Like: AtomicMax, From: "012", On: U32, Since: 50},
	SM4AtomicUMin - sm4: {Name: "sm4.atomic_umin", Flags: atomic, Dsts: 1, Args: 2, Kinds: "asc",
		Like: AtomicMin, From: "012", On: U32, Since: 50},
	SM4ImmAtomicAlloc - sm4: {Name: "sm4.imm_atomic_alloc", Flags: atomic, Dsts: 2, Kinds: "da",
		Like: CounterInc, From: "0", Since: 50},
	SM4ImmAtomicConsume - sm4: {Name: "sm4.imm_atomic_consume", Flags: atomic, Dsts: 2, Kinds: "da",
		Like: CounterDec, From: "0", Since: 50},
	SM4ImmAtomicIAdd - sm4: {Name: "sm4.imm_atomic_iadd", Flags: atomic, Dsts: 2, Args: 2, Kinds: "dasc",
		Like: AtomicAdd, From: "012", On: I32, Since: 50},
	SM4ImmAtomicAnd - sm4: {Name: "sm4.imm_atomic_and", Flags: atomic, Dsts: 2, Args: 2, Kinds: "dasc",
		Like: AtomicAnd, From: "012", On: U32, Since: 50},
	SM4ImmAtomicOr - sm4: {Name: "sm4.imm_atomic_or", Flags: atomic, Dsts: 2, Args: 2, Kinds: "dasc",
		Like: AtomicOr, From: "012", On: U32, Since: 50},
	SM4ImmAtomicXor - sm4: {Name: "sm4.imm_atomic_xor", Flags: atomic, Dsts: 2, Args: 2, Kinds: "dasc",
		Like: AtomicXor, From: "012", On: U32, Since: 50},
	SM4ImmAtomicExch - sm4: {Name: "sm4.imm_atomic_exch", Flags: atomic, Dsts: 2, Args: 2, Kinds: "dasc",
		Like: AtomicExchange, From: "012", On: I32, Since: 50},
	SM4ImmAtomicCmpExch - sm4: {Name: "sm4.imm_atomic_cmp_exch", Flags: atomic, Dsts: 2, Args: 3, Kinds: "dascc",
		Like: AtomicCmpExchange, From: "0123", On: I32, Since: 50},
	SM4ImmAtomicIMax - sm4: {Name: "sm4.imm_atomic_imax", Flags: atomic, Dsts: 2, Args: 2, Kinds: "dasc",
		Like: AtomicMax, From: "012", On: I32, Since: 50},
	SM4ImmAtomicIMin - sm4: {Name: "sm4.imm_atomic_imin", Flags: atomic, Dsts: 2, Args: 2, Kinds: "dasc",
		Like: AtomicMin, From: "012", On: I32, Since: 50},
	SM4ImmAtomicUMax - sm4: {Name: "sm4.imm_atomic_umax", Flags: atomic, Dsts: 2, Args: 2, Kinds: "dasc",
		Like: AtomicMax, From: "012", On: U32, Since: 50},
	SM4ImmAtomicUMin - sm4: {Name: "sm4.imm_atomic_umin", Flags: atomic, Dsts: 2, Args: 2, Kinds: "dasc",
		Like: AtomicMin, From: "012", On: U32, Since: 50},

	// Control flow and other effects.
	SM4Break - sm4:       {Name: "sm4.break", Flags: HasEffect},
	SM4BreakC - sm4:      {Name: "sm4.breakc", Flags: HasEffect, Args: 1, Kinds: "c", On: I32},
	SM4Call - sm4:        {Name: "sm4.call", Flags: HasEffect, Args: 1, Kinds: "l"},
	SM4CallC - sm4:       {Name: "sm4.callc", Flags: HasEffect, Args: 2, Kinds: "cl", On: I32},
	SM4Case - sm4:        {Name: "sm4.case", Flags: HasEffect, Args: 1, Kinds: "c", On: I32},
	SM4Continue - sm4:    {Name: "sm4.continue", Flags: HasEffect},
	SM4ContinueC - sm4:   {Name: "sm4.continuec", Flags: HasEffect, Args: 1, Kinds: "c", On: I32},
	SM4Cut - sm4:         {Name: "sm4.cut", Flags: HasEffect, Like: Cut, Stages: gs},
	SM4Default - sm4:     {Name: "sm4.default", Flags: HasEffect},
	SM4Discard - sm4:     {Name: "sm4.discard", Flags: HasEffect, Args: 1, Kinds: "c", Like: Discard, On: I32, Stages: ps},
	SM4Else - sm4:        {Name: "sm4.else", Flags: HasEffect},
	SM4Emit - sm4:        {Name: "sm4.emit", Flags: HasEffect, Like: Emit, Stages: gs},
	SM4EmitThenCut - sm4: {Name: "sm4.emit_then_cut", Flags: HasEffect, Like: Emit, Stages: gs},
	SM4EndIf - sm4:       {Name: "sm4.endif", Flags: HasEffect},
	SM4EndLoop - sm4:     {Name: "sm4.endloop", Flags: HasEffect},
	SM4EndSwitch - sm4:   {Name: "sm4.endswitch", Flags: HasEffect},
	SM4If - sm4:          {Name: "sm4.if", Flags: HasEffect, Args: 1, Kinds: "c", On: I32},
	SM4Label - sm4:       {Name: "sm4.label", Flags: HasEffect, Args: 1, Kinds: "l"},
	SM4Loop - sm4:        {Name: "sm4.loop", Flags: HasEffect},
	SM4Nop - sm4:         {Name: "sm4.nop", Flags: HasEffect},
	SM4Ret - sm4:         {Name: "sm4.ret", Flags: HasEffect},
	SM4RetC - sm4:        {Name: "sm4.retc", Flags: HasEffect, Args: 1, Kinds: "c", On: I32},
	SM4Switch - sm4:      {Name: "sm4.switch", Flags: HasEffect, Args: 1, Kinds: "c", On: I32},
	SM4FCall - sm4:       {Name: "sm4.fcall", Flags: HasEffect, Args: 2, Kinds: "Fn", On: U32, Since: 50},
	SM4Sync - sm4:        {Name: "sm4.sync", Flags: HasEffect, Like: Barrier},
	SM4Abort - sm4:       {Name: "sm4.abort", Flags: HasEffect, Like: Abort},
	SM4DebugBreak - sm4:  {Name: "sm4.debug_break", Flags: HasEffect},
	SM4Message - sm4:     {Name: "sm4.message", Flags: HasEffect, Args: -1, Kinds: "s*"},
	SM4EmitStream - sm4: {Name: "sm4.emit_stream", Flags: HasEffect, Args: 1, Kinds: "M",
		Like: Emit, Since: 50, Stages: gs},
	SM4CutStream - sm4: {Name: "sm4.cut_stream", Flags: HasEffect, Args: 1, Kinds: "M",
		Like: Cut, Since: 50, Stages: gs},
	SM4EmitThenCutStream - sm4: {Name: "sm4.emit_then_cut_stream", Flags: HasEffect, Args: 1, Kinds: "M",
		Like: Emit, Since: 50, Stages: gs},

	// Declarations.
	SM4DclImmediateConstantBuffer - sm4: {Name: "sm4.dcl_immediateConstantBuffer", Flags: sm4Dcl, Args: -1, Kinds: "q*"},
	SM4DclResource - sm4:                {Name: "sm4.dcl_resource", Flags: sm4Dcl, Args: 1, Kinds: "e"},
	SM4DclConstantBuffer - sm4:          {Name: "sm4.dcl_constantbuffer", Flags: sm4Dcl, Args: -1, Kinds: "k", On: U32},
	SM4DclSampler - sm4:                 {Name: "sm4.dcl_sampler", Flags: sm4Dcl, Args: 1, Kinds: "p"},
	SM4DclOutputTopology - sm4:          {Name: "sm4.dcl_outputtopology", Flags: sm4Dcl, Stages: gs},
	SM4DclInputPrimitive - sm4:          {Name: "sm4.dcl_inputprimitive", Flags: sm4Dcl, Stages: gs},
	SM4DclMaxOut - sm4:                  {Name: "sm4.dcl_maxout", Flags: sm4Dcl, Args: 1, Kinds: "n", On: U32, Stages: gs},
	SM4DclInput - sm4:                   {Name: "sm4.dcl_input", Flags: sm4Dcl, Dsts: 1, Kinds: "I"},
	SM4DclInputSGV - sm4:                {Name: "sm4.dcl_input_sgv", Flags: sm4Dcl, Dsts: 1, Kinds: "I"},
	SM4DclInputSIV - sm4:                {Name: "sm4.dcl_input_siv", Flags: sm4Dcl, Dsts: 1, Kinds: "I"},
	SM4DclInputPS - sm4:                 {Name: "sm4.dcl_input_ps", Flags: sm4Dcl, Dsts: 1, Kinds: "I", Stages: ps},
	SM4DclInputPSSGV - sm4:              {Name: "sm4.dcl_input_ps_sgv", Flags: sm4Dcl, Dsts: 1, Kinds: "I", Stages: ps},
	SM4DclInputPSSIV - sm4:              {Name: "sm4.dcl_input_ps_siv", Flags: sm4Dcl, Dsts: 1, Kinds: "I", Stages: ps},
	SM4DclOutput - sm4:                  {Name: "sm4.dcl_output", Flags: sm4Dcl, Dsts: 1, Kinds: "O"},
	SM4DclOutputSGV - sm4:               {Name: "sm4.dcl_output_sgv", Flags: sm4Dcl, Dsts: 1, Kinds: "O"},
	SM4DclOutputSIV - sm4:               {Name: "sm4.dcl_output_siv", Flags: sm4Dcl, Dsts: 1, Kinds: "O"},
	SM4DclTemps - sm4:                   {Name: "sm4.dcl_temps", Flags: sm4Dcl, Args: 1, Kinds: "n", On: U32},
	SM4DclIndexableTemp - sm4:           {Name: "sm4.dcl_indexableTemp", Flags: sm4Dcl, Args: 2, Kinds: "xn", On: U32},
	SM4DclGlobalFlags - sm4:             {Name: "sm4.dcl_globalFlags", Flags: sm4Dcl},
	SM4DclFunctionBody - sm4:            {Name: "sm4.dcl_function_body", Flags: sm4Dcl, Args: 1, Kinds: "b", Since: 50},
	SM4DclInterface - sm4:               {Name: "sm4.dcl_interface", Flags: sm4Dcl, Args: -1, Kinds: "Ff*", Since: 50},
	SM4DclUAVTyped - sm4:                {Name: "sm4.dcl_uav_typed", Flags: sm4Dcl, Args: 1, Kinds: "u", Since: 50},
	SM4DclUAVRaw - sm4:                  {Name: "sm4.dcl_uav_raw", Flags: sm4Dcl, Args: 1, Kinds: "u"},
	SM4DclUAVStructured - sm4:           {Name: "sm4.dcl_uav_structured", Flags: sm4Dcl, Args: 2, Kinds: "un", On: U32},
	SM4DclResourceRaw - sm4:             {Name: "sm4.dcl_resource_raw", Flags: sm4Dcl, Args: 1, Kinds: "e"},
	SM4CustomData - sm4:                 {Name: "sm4.customdata", Flags: sm4Dcl, Args: -1, Kinds: "nn*", On: U32},
	SM4DclIndexRange - sm4: {Name: "sm4.dcl_indexrange", Flags: sm4Dcl, Dsts: 1, Args: 1, Kinds: "Xn",
		On: U32},
	SM4DclStream - sm4: {Name: "sm4.dcl_stream", Flags: sm4Dcl, Args: 1, Kinds: "M",
		Since: 50, Stages: gs},
	SM4DclFunctionTable - sm4: {Name: "sm4.dcl_function_table", Flags: sm4Dcl, Args: -1, Kinds: "fb*",
		Since: 50},
	SM4DclThreadGroup - sm4: {Name: "sm4.dcl_thread_group", Flags: sm4Dcl, Args: 3, Kinds: "nnn",
		On: U32, Stages: cs},
	SM4DclTGSMRaw - sm4: {Name: "sm4.dcl_tgsm_raw", Flags: sm4Dcl, Args: 2, Kinds: "gn",
		On: U32, Since: 50, Stages: cs},
	SM4DclTGSMStructured - sm4: {Name: "sm4.dcl_tgsm_structured", Flags: sm4Dcl, Args: 3, Kinds: "gnn",
		On: U32, Stages: cs},
	SM4DclResourceStructured - sm4: {Name: "sm4.dcl_resource_structured", Flags: sm4Dcl, Args: 2, Kinds: "en",
		On: U32},
	SM4DclGSInstances - sm4: {Name: "sm4.dcl_gsinstances", Flags: sm4Dcl, Args: 1, Kinds: "n",
		On: U32, Since: 50, Stages: gs},

	// The phases and declarations of tessellation.
	SM4HSDecls - sm4:                {Name: "sm4.hs_decls", Flags: sm4Dcl, Since: 50, Stages: hs},
	SM4HSControlPointPhase - sm4:    {Name: "sm4.hs_control_point_phase", Flags: sm4Dcl, Since: 50, Stages: hs},
	SM4HSForkPhase - sm4:            {Name: "sm4.hs_fork_phase", Flags: sm4Dcl, Since: 50, Stages: hs},
	SM4HSJoinPhase - sm4:            {Name: "sm4.hs_join_phase", Flags: sm4Dcl, Since: 50, Stages: hs},
	SM4DclTessDomain - sm4:          {Name: "sm4.dcl_tessellator_domain", Flags: sm4Dcl, Since: 50, Stages: hs | ds},
	SM4DclTessPartitioning - sm4:    {Name: "sm4.dcl_tessellator_partitioning", Flags: sm4Dcl, Since: 50, Stages: hs},
	SM4DclTessOutputPrimitive - sm4: {Name: "sm4.dcl_tessellator_output_primitive", Flags: sm4Dcl, Since: 50, Stages: hs},
	SM4DclInputControlPointCount - sm4: {Name: "sm4.dcl_input_control_point_count", Flags: sm4Dcl, Args: 1, Kinds: "n",
		On: U32, Since: 50, Stages: hs | ds},
	SM4DclOutputControlPointCount - sm4: {Name: "sm4.dcl_output_control_point_count", Flags: sm4Dcl, Args: 1, Kinds: "n",
		On: U32, Since: 50, Stages: hs},
	SM4DclHSMaxTessFactor - sm4: {Name: "sm4.dcl_hs_max_tessfactor", Flags: sm4Dcl, Args: 1, Kinds: "n",
		On: F32, Since: 50, Stages: hs},
	SM4DclHSForkInstanceCount - sm4: {Name: "sm4.dcl_hs_fork_phase_instance_count", Flags: sm4Dcl, Args: 1, Kinds: "n",
		On: U32, Since: 50, Stages: hs},
	SM4DclHSJoinInstanceCount - sm4: {Name: "sm4.dcl_hs_join_phase_instance_count", Flags: sm4Dcl, Args: 1, Kinds: "n",
		On: U32, Since: 50, Stages: hs},
}
