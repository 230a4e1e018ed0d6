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
	sm4Dcl   = Declaration | HasEffect
	sm4Store = WritesMemory | HasEffect
)

func sm4Dp2(on Scalar, _ int, args []Lanes) Lanes { return dot(on, 2, args) }
func sm4Dp3(on Scalar, _ int, args []Lanes) Lanes { return dot(on, 3, args) }
func sm4Dp4(on Scalar, _ int, args []Lanes) Lanes { return dot(on, 4, args) }

// The moves have no On, as they carry any bits; their modifiers treat those as floats.
// In a register, a double takes two lanes.
var sm4Ops = [...]OpInfo{
	SM4Add - FirstSM4Op:                        {Name: "sm4.add", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Add, On: F32},
	SM4And - FirstSM4Op:                        {Name: "sm4.and", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: And, On: U32},
	SM4Break - FirstSM4Op:                      {Name: "sm4.break", Flags: HasEffect},
	SM4BreakC - FirstSM4Op:                     {Name: "sm4.breakc", Flags: HasEffect, Args: 1, On: I32},
	SM4Call - FirstSM4Op:                       {Name: "sm4.call", Flags: HasEffect, Args: 1},
	SM4CallC - FirstSM4Op:                      {Name: "sm4.callc", Flags: HasEffect, Args: 2, On: I32},
	SM4Case - FirstSM4Op:                       {Name: "sm4.case", Flags: HasEffect, Args: 1, On: I32},
	SM4Continue - FirstSM4Op:                   {Name: "sm4.continue", Flags: HasEffect},
	SM4ContinueC - FirstSM4Op:                  {Name: "sm4.continuec", Flags: HasEffect, Args: 1, On: I32},
	SM4Cut - FirstSM4Op:                        {Name: "sm4.cut", Flags: HasEffect},
	SM4Default - FirstSM4Op:                    {Name: "sm4.default", Flags: HasEffect},
	SM4DerivRtx - FirstSM4Op:                   {Name: "sm4.deriv_rtx", Flags: alu | Derivative, Dsts: 1, Args: 1, Like: Ddx, On: F32},
	SM4DerivRty - FirstSM4Op:                   {Name: "sm4.deriv_rty", Flags: alu | Derivative, Dsts: 1, Args: 1, Like: Ddy, On: F32},
	SM4Discard - FirstSM4Op:                    {Name: "sm4.discard", Flags: HasEffect, Args: 1, On: I32},
	SM4Div - FirstSM4Op:                        {Name: "sm4.div", Flags: alu, Dsts: 1, Args: 2, Like: Div, On: F32},
	SM4Dp2 - FirstSM4Op:                        {Name: "sm4.dp2", Flags: Pure | Commutes, Dsts: 1, Args: 2, Like: Dot, On: F32, Whole: sm4Dp2},
	SM4Dp3 - FirstSM4Op:                        {Name: "sm4.dp3", Flags: Pure | Commutes, Dsts: 1, Args: 2, Like: Dot, On: F32, Whole: sm4Dp3},
	SM4Dp4 - FirstSM4Op:                        {Name: "sm4.dp4", Flags: Pure | Commutes, Dsts: 1, Args: 2, Like: Dot, On: F32, Whole: sm4Dp4},
	SM4Else - FirstSM4Op:                       {Name: "sm4.else", Flags: HasEffect},
	SM4Emit - FirstSM4Op:                       {Name: "sm4.emit", Flags: HasEffect},
	SM4EmitThenCut - FirstSM4Op:                {Name: "sm4.emit_then_cut", Flags: HasEffect},
	SM4EndIf - FirstSM4Op:                      {Name: "sm4.endif", Flags: HasEffect},
	SM4EndLoop - FirstSM4Op:                    {Name: "sm4.endloop", Flags: HasEffect},
	SM4EndSwitch - FirstSM4Op:                  {Name: "sm4.endswitch", Flags: HasEffect},
	SM4Eq - FirstSM4Op:                         {Name: "sm4.eq", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Eq, On: F32, To: Bool},
	SM4Exp - FirstSM4Op:                        {Name: "sm4.exp", Flags: alu, Dsts: 1, Args: 1, Like: Exp2, On: F32},
	SM4Frc - FirstSM4Op:                        {Name: "sm4.frc", Flags: alu, Dsts: 1, Args: 1, Like: Frac, On: F32},
	SM4FToI - FirstSM4Op:                       {Name: "sm4.ftoi", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F32, To: I32},
	SM4FToU - FirstSM4Op:                       {Name: "sm4.ftou", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F32, To: U32},
	SM4Ge - FirstSM4Op:                         {Name: "sm4.ge", Flags: alu, Dsts: 1, Args: 2, Like: Ge, On: F32, To: Bool},
	SM4IAdd - FirstSM4Op:                       {Name: "sm4.iadd", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Add, On: I32},
	SM4If - FirstSM4Op:                         {Name: "sm4.if", Flags: HasEffect, Args: 1, On: I32},
	SM4IEq - FirstSM4Op:                        {Name: "sm4.ieq", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Eq, On: I32, To: Bool},
	SM4IGe - FirstSM4Op:                        {Name: "sm4.ige", Flags: alu, Dsts: 1, Args: 2, Like: Ge, On: I32, To: Bool},
	SM4ILt - FirstSM4Op:                        {Name: "sm4.ilt", Flags: alu, Dsts: 1, Args: 2, Like: Lt, On: I32, To: Bool},
	SM4IMad - FirstSM4Op:                       {Name: "sm4.imad", Flags: alu | Commutes, Dsts: 1, Args: 3, Like: Mad, On: I32},
	SM4IMax - FirstSM4Op:                       {Name: "sm4.imax", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Max, On: I32},
	SM4IMin - FirstSM4Op:                       {Name: "sm4.imin", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Min, On: I32},
	SM4IMul - FirstSM4Op:                       {Name: "sm4.imul", Flags: alu | Commutes, Dsts: 2, Args: 2, On: I32},
	SM4INe - FirstSM4Op:                        {Name: "sm4.ine", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Ne, On: I32, To: Bool},
	SM4INeg - FirstSM4Op:                       {Name: "sm4.ineg", Flags: alu, Dsts: 1, Args: 1, Like: Neg, On: I32},
	SM4IShl - FirstSM4Op:                       {Name: "sm4.ishl", Flags: alu, Dsts: 1, Args: 2, Like: Shl, On: I32},
	SM4IShr - FirstSM4Op:                       {Name: "sm4.ishr", Flags: alu, Dsts: 1, Args: 2, Like: Shr, On: I32},
	SM4IToF - FirstSM4Op:                       {Name: "sm4.itof", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: I32, To: F32},
	SM4Label - FirstSM4Op:                      {Name: "sm4.label", Flags: HasEffect, Args: 1},
	SM4Ld - FirstSM4Op:                         {Name: "sm4.ld", Flags: Pure, Dsts: 1, Args: 2, On: I32},
	SM4LdMS - FirstSM4Op:                       {Name: "sm4.ldms", Flags: Pure, Dsts: 1, Args: 3, On: I32},
	SM4Log - FirstSM4Op:                        {Name: "sm4.log", Flags: alu, Dsts: 1, Args: 1, Like: Log2, On: F32},
	SM4Loop - FirstSM4Op:                       {Name: "sm4.loop", Flags: HasEffect},
	SM4Lt - FirstSM4Op:                         {Name: "sm4.lt", Flags: alu, Dsts: 1, Args: 2, Like: Lt, On: F32, To: Bool},
	SM4Mad - FirstSM4Op:                        {Name: "sm4.mad", Flags: alu | Commutes, Dsts: 1, Args: 3, Like: Mad, On: F32},
	SM4Min - FirstSM4Op:                        {Name: "sm4.min", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Min, On: F32},
	SM4Max - FirstSM4Op:                        {Name: "sm4.max", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Max, On: F32},
	SM4DclImmediateConstantBuffer - FirstSM4Op: {Name: "sm4.dcl_immediateConstantBuffer", Flags: sm4Dcl, Args: -1},
	SM4Mov - FirstSM4Op:                        {Name: "sm4.mov", Flags: alu, Dsts: 1, Args: 1, Like: Mov},
	SM4MovC - FirstSM4Op:                       {Name: "sm4.movc", Flags: alu, Dsts: 1, Args: 3, Like: Select},
	SM4Mul - FirstSM4Op:                        {Name: "sm4.mul", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Mul, On: F32},
	SM4Ne - FirstSM4Op:                         {Name: "sm4.ne", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Ne, On: F32, To: Bool},
	SM4Nop - FirstSM4Op:                        {Name: "sm4.nop", Flags: HasEffect},
	SM4Not - FirstSM4Op:                        {Name: "sm4.not", Flags: alu, Dsts: 1, Args: 1, Like: Not, On: U32},
	SM4Or - FirstSM4Op:                         {Name: "sm4.or", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Or, On: U32},
	SM4ResInfo - FirstSM4Op:                    {Name: "sm4.resinfo", Flags: Pure, Dsts: 1, Args: 2, On: I32},
	SM4Ret - FirstSM4Op:                        {Name: "sm4.ret", Flags: HasEffect},
	SM4RetC - FirstSM4Op:                       {Name: "sm4.retc", Flags: HasEffect, Args: 1, On: I32},
	SM4RoundNE - FirstSM4Op:                    {Name: "sm4.round_ne", Flags: alu, Dsts: 1, Args: 1, Like: Round, On: F32},
	SM4RoundNI - FirstSM4Op:                    {Name: "sm4.round_ni", Flags: alu, Dsts: 1, Args: 1, Like: Floor, On: F32},
	SM4RoundPI - FirstSM4Op:                    {Name: "sm4.round_pi", Flags: alu, Dsts: 1, Args: 1, Like: Ceil, On: F32},
	SM4RoundZ - FirstSM4Op:                     {Name: "sm4.round_z", Flags: alu, Dsts: 1, Args: 1, Like: Trunc, On: F32},
	SM4Rsq - FirstSM4Op:                        {Name: "sm4.rsq", Flags: alu, Dsts: 1, Args: 1, Like: Rsq, On: F32},
	SM4Sample - FirstSM4Op:                     {Name: "sm4.sample", Flags: Pure | Derivative, Dsts: 1, Args: 3, On: F32},
	SM4SampleC - FirstSM4Op:                    {Name: "sm4.sample_c", Flags: Pure | Derivative, Dsts: 1, Args: 4, On: F32},
	SM4SampleCLZ - FirstSM4Op:                  {Name: "sm4.sample_c_lz", Flags: Pure, Dsts: 1, Args: 4, On: F32},
	SM4SampleL - FirstSM4Op:                    {Name: "sm4.sample_l", Flags: Pure, Dsts: 1, Args: 4, On: F32},
	SM4SampleD - FirstSM4Op:                    {Name: "sm4.sample_d", Flags: Pure, Dsts: 1, Args: 5, On: F32},
	SM4SampleB - FirstSM4Op:                    {Name: "sm4.sample_b", Flags: Pure | Derivative, Dsts: 1, Args: 4, On: F32},
	SM4Sqrt - FirstSM4Op:                       {Name: "sm4.sqrt", Flags: alu, Dsts: 1, Args: 1, Like: Sqrt, On: F32},
	SM4Switch - FirstSM4Op:                     {Name: "sm4.switch", Flags: HasEffect, Args: 1, On: I32},
	SM4SinCos - FirstSM4Op:                     {Name: "sm4.sincos", Flags: alu, Dsts: 2, Args: 1, On: F32},
	SM4UDiv - FirstSM4Op:                       {Name: "sm4.udiv", Flags: alu, Dsts: 2, Args: 2, On: U32},
	SM4ULt - FirstSM4Op:                        {Name: "sm4.ult", Flags: alu, Dsts: 1, Args: 2, Like: Lt, On: U32, To: Bool},
	SM4UGe - FirstSM4Op:                        {Name: "sm4.uge", Flags: alu, Dsts: 1, Args: 2, Like: Ge, On: U32, To: Bool},
	SM4UMul - FirstSM4Op:                       {Name: "sm4.umul", Flags: alu | Commutes, Dsts: 2, Args: 2, On: U32},
	SM4UMad - FirstSM4Op:                       {Name: "sm4.umad", Flags: alu | Commutes, Dsts: 1, Args: 3, Like: Mad, On: U32},
	SM4UMax - FirstSM4Op:                       {Name: "sm4.umax", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Max, On: U32},
	SM4UMin - FirstSM4Op:                       {Name: "sm4.umin", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Min, On: U32},
	SM4UShr - FirstSM4Op:                       {Name: "sm4.ushr", Flags: alu, Dsts: 1, Args: 2, Like: Shr, On: U32},
	SM4UToF - FirstSM4Op:                       {Name: "sm4.utof", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: U32, To: F32},
	SM4Xor - FirstSM4Op:                        {Name: "sm4.xor", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Xor, On: U32},
	SM4DclResource - FirstSM4Op:                {Name: "sm4.dcl_resource", Flags: sm4Dcl, Args: 1},
	SM4DclConstantBuffer - FirstSM4Op:          {Name: "sm4.dcl_constantbuffer", Flags: sm4Dcl, Args: -1, On: U32},
	SM4DclSampler - FirstSM4Op:                 {Name: "sm4.dcl_sampler", Flags: sm4Dcl, Args: 1},
	SM4DclIndexRange - FirstSM4Op:              {Name: "sm4.dcl_indexrange", Flags: sm4Dcl, Dsts: 1, Args: 1, On: U32},
	SM4DclOutputTopology - FirstSM4Op:          {Name: "sm4.dcl_outputtopology", Flags: sm4Dcl},
	SM4DclInputPrimitive - FirstSM4Op:          {Name: "sm4.dcl_inputprimitive", Flags: sm4Dcl},
	SM4DclMaxOut - FirstSM4Op:                  {Name: "sm4.dcl_maxout", Flags: sm4Dcl, Args: 1, On: U32},
	SM4DclInput - FirstSM4Op:                   {Name: "sm4.dcl_input", Flags: sm4Dcl, Dsts: 1},
	SM4DclInputSGV - FirstSM4Op:                {Name: "sm4.dcl_input_sgv", Flags: sm4Dcl, Dsts: 1},
	SM4DclInputSIV - FirstSM4Op:                {Name: "sm4.dcl_input_siv", Flags: sm4Dcl, Dsts: 1},
	SM4DclInputPS - FirstSM4Op:                 {Name: "sm4.dcl_input_ps", Flags: sm4Dcl, Dsts: 1},
	SM4DclInputPSSGV - FirstSM4Op:              {Name: "sm4.dcl_input_ps_sgv", Flags: sm4Dcl, Dsts: 1},
	SM4DclInputPSSIV - FirstSM4Op:              {Name: "sm4.dcl_input_ps_siv", Flags: sm4Dcl, Dsts: 1},
	SM4DclOutput - FirstSM4Op:                  {Name: "sm4.dcl_output", Flags: sm4Dcl, Dsts: 1},
	SM4DclOutputSGV - FirstSM4Op:               {Name: "sm4.dcl_output_sgv", Flags: sm4Dcl, Dsts: 1},
	SM4DclOutputSIV - FirstSM4Op:               {Name: "sm4.dcl_output_siv", Flags: sm4Dcl, Dsts: 1},
	SM4DclTemps - FirstSM4Op:                   {Name: "sm4.dcl_temps", Flags: sm4Dcl, Args: 1, On: U32},
	SM4DclIndexableTemp - FirstSM4Op:           {Name: "sm4.dcl_indexableTemp", Flags: sm4Dcl, Args: 2, On: U32},
	SM4DclGlobalFlags - FirstSM4Op:             {Name: "sm4.dcl_globalFlags", Flags: sm4Dcl},
	SM4Lod - FirstSM4Op:                        {Name: "sm4.lod", Flags: Pure | Derivative, Dsts: 1, Args: 3, On: F32},
	SM4Gather4 - FirstSM4Op:                    {Name: "sm4.gather4", Flags: Pure, Dsts: 1, Args: 3, On: F32},
	SM4SamplePos - FirstSM4Op:                  {Name: "sm4.samplepos", Flags: Pure, Dsts: 1, Args: 2, On: I32},
	SM4SampleInfo - FirstSM4Op:                 {Name: "sm4.sampleinfo", Flags: Pure, Dsts: 1, Args: 1},
	SM4HSDecls - FirstSM4Op:                    {Name: "sm4.hs_decls", Flags: sm4Dcl},
	SM4HSControlPointPhase - FirstSM4Op:        {Name: "sm4.hs_control_point_phase", Flags: sm4Dcl},
	SM4HSForkPhase - FirstSM4Op:                {Name: "sm4.hs_fork_phase", Flags: sm4Dcl},
	SM4HSJoinPhase - FirstSM4Op:                {Name: "sm4.hs_join_phase", Flags: sm4Dcl},
	SM4EmitStream - FirstSM4Op:                 {Name: "sm4.emit_stream", Flags: HasEffect, Args: 1},
	SM4CutStream - FirstSM4Op:                  {Name: "sm4.cut_stream", Flags: HasEffect, Args: 1},
	SM4EmitThenCutStream - FirstSM4Op:          {Name: "sm4.emit_then_cut_stream", Flags: HasEffect, Args: 1},
	SM4FCall - FirstSM4Op:                      {Name: "sm4.fcall", Flags: HasEffect, Args: 2, On: U32},
	SM4BufInfo - FirstSM4Op:                    {Name: "sm4.bufinfo", Flags: Pure, Dsts: 1, Args: 1},
	SM4DerivRtxCoarse - FirstSM4Op:             {Name: "sm4.deriv_rtx_coarse", Flags: alu | Derivative, Dsts: 1, Args: 1, Like: DdxCoarse, On: F32},
	SM4DerivRtxFine - FirstSM4Op:               {Name: "sm4.deriv_rtx_fine", Flags: alu | Derivative, Dsts: 1, Args: 1, Like: DdxFine, On: F32},
	SM4DerivRtyCoarse - FirstSM4Op:             {Name: "sm4.deriv_rty_coarse", Flags: alu | Derivative, Dsts: 1, Args: 1, Like: DdyCoarse, On: F32},
	SM4DerivRtyFine - FirstSM4Op:               {Name: "sm4.deriv_rty_fine", Flags: alu | Derivative, Dsts: 1, Args: 1, Like: DdyFine, On: F32},
	SM4Gather4C - FirstSM4Op:                   {Name: "sm4.gather4_c", Flags: Pure, Dsts: 1, Args: 4, On: F32},
	SM4Gather4PO - FirstSM4Op:                  {Name: "sm4.gather4_po", Flags: Pure, Dsts: 1, Args: 4},
	SM4Gather4POC - FirstSM4Op:                 {Name: "sm4.gather4_po_c", Flags: Pure, Dsts: 1, Args: 5},
	SM4Rcp - FirstSM4Op:                        {Name: "sm4.rcp", Flags: alu, Dsts: 1, Args: 1, Like: Rcp, On: F32},
	SM4F32ToF16 - FirstSM4Op:                   {Name: "sm4.f32tof16", Flags: alu, Dsts: 1, Args: 1, Like: F32ToF16, On: F32, To: U32},
	SM4F16ToF32 - FirstSM4Op:                   {Name: "sm4.f16tof32", Flags: alu, Dsts: 1, Args: 1, Like: F16ToF32, On: U32, To: F32},
	SM4UAddC - FirstSM4Op:                      {Name: "sm4.uaddc", Flags: alu | Commutes, Dsts: 2, Args: 2, On: U32},
	SM4USubB - FirstSM4Op:                      {Name: "sm4.usubb", Flags: alu, Dsts: 2, Args: 2, On: U32},
	SM4CountBits - FirstSM4Op:                  {Name: "sm4.countbits", Flags: alu, Dsts: 1, Args: 1, Like: CountBits, On: U32},
	SM4FirstBitHi - FirstSM4Op:                 {Name: "sm4.firstbit_hi", Flags: alu, Dsts: 1, Args: 1, Like: FirstBitHigh, On: U32},
	SM4FirstBitLo - FirstSM4Op:                 {Name: "sm4.firstbit_lo", Flags: alu, Dsts: 1, Args: 1, Like: FirstBitLow, On: U32},
	SM4FirstBitSHi - FirstSM4Op:                {Name: "sm4.firstbit_shi", Flags: alu, Dsts: 1, Args: 1, Like: FirstBitHigh, On: I32},
	SM4UBfe - FirstSM4Op:                       {Name: "sm4.ubfe", Flags: alu, Dsts: 1, Args: 3, Like: ExtractBits, On: U32},
	SM4IBfe - FirstSM4Op:                       {Name: "sm4.ibfe", Flags: alu, Dsts: 1, Args: 3, Like: ExtractBits, On: I32},
	SM4Bfi - FirstSM4Op:                        {Name: "sm4.bfi", Flags: alu, Dsts: 1, Args: 4, Like: InsertBits, On: U32},
	SM4BfRev - FirstSM4Op:                      {Name: "sm4.bfrev", Flags: alu, Dsts: 1, Args: 1, Like: ReverseBits, On: U32},
	SM4SwapC - FirstSM4Op:                      {Name: "sm4.swapc", Flags: alu, Dsts: 2, Args: 3},
	SM4DclStream - FirstSM4Op:                  {Name: "sm4.dcl_stream", Flags: sm4Dcl, Args: 1},
	SM4DclFunctionBody - FirstSM4Op:            {Name: "sm4.dcl_function_body", Flags: sm4Dcl, Args: 1},
	SM4DclFunctionTable - FirstSM4Op:           {Name: "sm4.dcl_function_table", Flags: sm4Dcl, Args: -1},
	SM4DclInterface - FirstSM4Op:               {Name: "sm4.dcl_interface", Flags: sm4Dcl, Args: -1},
	SM4DclInputControlPointCount - FirstSM4Op:  {Name: "sm4.dcl_input_control_point_count", Flags: sm4Dcl, Args: 1, On: U32},
	SM4DclOutputControlPointCount - FirstSM4Op: {Name: "sm4.dcl_output_control_point_count", Flags: sm4Dcl, Args: 1, On: U32},
	SM4DclTessDomain - FirstSM4Op:              {Name: "sm4.dcl_tessellator_domain", Flags: sm4Dcl},
	SM4DclTessPartitioning - FirstSM4Op:        {Name: "sm4.dcl_tessellator_partitioning", Flags: sm4Dcl},
	SM4DclTessOutputPrimitive - FirstSM4Op:     {Name: "sm4.dcl_tessellator_output_primitive", Flags: sm4Dcl},
	SM4DclHSMaxTessFactor - FirstSM4Op:         {Name: "sm4.dcl_hs_max_tessfactor", Flags: sm4Dcl, Args: 1, On: F32},
	SM4DclHSForkInstanceCount - FirstSM4Op:     {Name: "sm4.dcl_hs_fork_phase_instance_count", Flags: sm4Dcl, Args: 1, On: U32},
	SM4DclHSJoinInstanceCount - FirstSM4Op:     {Name: "sm4.dcl_hs_join_phase_instance_count", Flags: sm4Dcl, Args: 1, On: U32},
	SM4DclThreadGroup - FirstSM4Op:             {Name: "sm4.dcl_thread_group", Flags: sm4Dcl, Args: 3, On: U32},
	SM4DclUAVTyped - FirstSM4Op:                {Name: "sm4.dcl_uav_typed", Flags: sm4Dcl, Args: 1},
	SM4DclUAVRaw - FirstSM4Op:                  {Name: "sm4.dcl_uav_raw", Flags: sm4Dcl, Args: 1},
	SM4DclUAVStructured - FirstSM4Op:           {Name: "sm4.dcl_uav_structured", Flags: sm4Dcl, Args: 2, On: U32},
	SM4DclTGSMRaw - FirstSM4Op:                 {Name: "sm4.dcl_tgsm_raw", Flags: sm4Dcl, Args: 2, On: U32},
	SM4DclTGSMStructured - FirstSM4Op:          {Name: "sm4.dcl_tgsm_structured", Flags: sm4Dcl, Args: 3, On: U32},
	SM4DclResourceRaw - FirstSM4Op:             {Name: "sm4.dcl_resource_raw", Flags: sm4Dcl, Args: 1},
	SM4DclResourceStructured - FirstSM4Op:      {Name: "sm4.dcl_resource_structured", Flags: sm4Dcl, Args: 2, On: U32},
	SM4LdUAVTyped - FirstSM4Op:                 {Name: "sm4.ld_uav_typed", Flags: ReadsMemory, Dsts: 1, Args: 2, On: I32},
	SM4StoreUAVTyped - FirstSM4Op:              {Name: "sm4.store_uav_typed", Flags: sm4Store, Dsts: 1, Args: 2},
	SM4LdRaw - FirstSM4Op:                      {Name: "sm4.ld_raw", Flags: ReadsMemory, Dsts: 1, Args: 2, On: I32},
	SM4StoreRaw - FirstSM4Op:                   {Name: "sm4.store_raw", Flags: sm4Store, Dsts: 1, Args: 2},
	SM4LdStructured - FirstSM4Op:               {Name: "sm4.ld_structured", Flags: ReadsMemory, Dsts: 1, Args: 3, On: I32},
	SM4StoreStructured - FirstSM4Op:            {Name: "sm4.store_structured", Flags: sm4Store, Dsts: 1, Args: 3},
	SM4AtomicAnd - FirstSM4Op:                  {Name: "sm4.atomic_and", Flags: atomic, Dsts: 1, Args: 2, Like: And, On: U32},
	SM4AtomicOr - FirstSM4Op:                   {Name: "sm4.atomic_or", Flags: atomic, Dsts: 1, Args: 2, Like: Or, On: U32},
	SM4AtomicXor - FirstSM4Op:                  {Name: "sm4.atomic_xor", Flags: atomic, Dsts: 1, Args: 2, Like: Xor, On: U32},
	SM4AtomicCmpStore - FirstSM4Op:             {Name: "sm4.atomic_cmp_store", Flags: atomic, Dsts: 1, Args: 3, On: I32},
	SM4AtomicIAdd - FirstSM4Op:                 {Name: "sm4.atomic_iadd", Flags: atomic, Dsts: 1, Args: 2, Like: Add, On: I32},
	SM4AtomicIMax - FirstSM4Op:                 {Name: "sm4.atomic_imax", Flags: atomic, Dsts: 1, Args: 2, Like: Max, On: I32},
	SM4AtomicIMin - FirstSM4Op:                 {Name: "sm4.atomic_imin", Flags: atomic, Dsts: 1, Args: 2, Like: Min, On: I32},
	SM4AtomicUMax - FirstSM4Op:                 {Name: "sm4.atomic_umax", Flags: atomic, Dsts: 1, Args: 2, Like: Max, On: U32},
	SM4AtomicUMin - FirstSM4Op:                 {Name: "sm4.atomic_umin", Flags: atomic, Dsts: 1, Args: 2, Like: Min, On: U32},
	SM4ImmAtomicAlloc - FirstSM4Op:             {Name: "sm4.imm_atomic_alloc", Flags: atomic, Dsts: 2},
	SM4ImmAtomicConsume - FirstSM4Op:           {Name: "sm4.imm_atomic_consume", Flags: atomic, Dsts: 2},
	SM4ImmAtomicIAdd - FirstSM4Op:              {Name: "sm4.imm_atomic_iadd", Flags: atomic, Dsts: 2, Args: 2, Like: Add, On: I32},
	SM4ImmAtomicAnd - FirstSM4Op:               {Name: "sm4.imm_atomic_and", Flags: atomic, Dsts: 2, Args: 2, Like: And, On: U32},
	SM4ImmAtomicOr - FirstSM4Op:                {Name: "sm4.imm_atomic_or", Flags: atomic, Dsts: 2, Args: 2, Like: Or, On: U32},
	SM4ImmAtomicXor - FirstSM4Op:               {Name: "sm4.imm_atomic_xor", Flags: atomic, Dsts: 2, Args: 2, Like: Xor, On: U32},
	SM4ImmAtomicExch - FirstSM4Op:              {Name: "sm4.imm_atomic_exch", Flags: atomic, Dsts: 2, Args: 2, On: I32},
	SM4ImmAtomicCmpExch - FirstSM4Op:           {Name: "sm4.imm_atomic_cmp_exch", Flags: atomic, Dsts: 2, Args: 3, On: I32},
	SM4ImmAtomicIMax - FirstSM4Op:              {Name: "sm4.imm_atomic_imax", Flags: atomic, Dsts: 2, Args: 2, Like: Max, On: I32},
	SM4ImmAtomicIMin - FirstSM4Op:              {Name: "sm4.imm_atomic_imin", Flags: atomic, Dsts: 2, Args: 2, Like: Min, On: I32},
	SM4ImmAtomicUMax - FirstSM4Op:              {Name: "sm4.imm_atomic_umax", Flags: atomic, Dsts: 2, Args: 2, Like: Max, On: U32},
	SM4ImmAtomicUMin - FirstSM4Op:              {Name: "sm4.imm_atomic_umin", Flags: atomic, Dsts: 2, Args: 2, Like: Min, On: U32},
	SM4Sync - FirstSM4Op:                       {Name: "sm4.sync", Flags: HasEffect},
	SM4DAdd - FirstSM4Op:                       {Name: "sm4.dadd", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Add, On: F64},
	SM4DMax - FirstSM4Op:                       {Name: "sm4.dmax", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Max, On: F64},
	SM4DMin - FirstSM4Op:                       {Name: "sm4.dmin", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Min, On: F64},
	SM4DMul - FirstSM4Op:                       {Name: "sm4.dmul", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Mul, On: F64},
	SM4DEq - FirstSM4Op:                        {Name: "sm4.deq", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Eq, On: F64, To: Bool},
	SM4DGe - FirstSM4Op:                        {Name: "sm4.dge", Flags: alu, Dsts: 1, Args: 2, Like: Ge, On: F64, To: Bool},
	SM4DLt - FirstSM4Op:                        {Name: "sm4.dlt", Flags: alu, Dsts: 1, Args: 2, Like: Lt, On: F64, To: Bool},
	SM4DNe - FirstSM4Op:                        {Name: "sm4.dne", Flags: alu | Commutes, Dsts: 1, Args: 2, Like: Ne, On: F64, To: Bool},
	SM4DMov - FirstSM4Op:                       {Name: "sm4.dmov", Flags: alu, Dsts: 1, Args: 1, Like: Mov, On: F64},
	SM4DMovC - FirstSM4Op:                      {Name: "sm4.dmovc", Flags: alu, Dsts: 1, Args: 3, Like: Select, On: F64},
	SM4DToF - FirstSM4Op:                       {Name: "sm4.dtof", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F64, To: F32},
	SM4FToD - FirstSM4Op:                       {Name: "sm4.ftod", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F32, To: F64},
	SM4EvalSnapped - FirstSM4Op:                {Name: "sm4.eval_snapped", Flags: Pure, Dsts: 1, Args: 2, On: I32},
	SM4EvalSampleIndex - FirstSM4Op:            {Name: "sm4.eval_sample_index", Flags: Pure, Dsts: 1, Args: 2, On: I32},
	SM4EvalCentroid - FirstSM4Op:               {Name: "sm4.eval_centroid", Flags: Pure, Dsts: 1, Args: 1},
	SM4DclGSInstances - FirstSM4Op:             {Name: "sm4.dcl_gsinstances", Flags: sm4Dcl, Args: 1, On: U32},
	SM4Abort - FirstSM4Op:                      {Name: "sm4.abort", Flags: HasEffect},
	SM4DebugBreak - FirstSM4Op:                 {Name: "sm4.debug_break", Flags: HasEffect},
	SM4DDiv - FirstSM4Op:                       {Name: "sm4.ddiv", Flags: alu, Dsts: 1, Args: 2, Like: Div, On: F64},
	SM4DFma - FirstSM4Op:                       {Name: "sm4.dfma", Flags: alu | Commutes, Dsts: 1, Args: 3, Like: Fma, On: F64},
	SM4DRcp - FirstSM4Op:                       {Name: "sm4.drcp", Flags: alu, Dsts: 1, Args: 1, Like: Rcp, On: F64},
	SM4Msad - FirstSM4Op:                       {Name: "sm4.msad", Flags: alu, Dsts: 1, Args: 3, Like: Msad, On: U32},
	SM4DToI - FirstSM4Op:                       {Name: "sm4.dtoi", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F64, To: I32},
	SM4DToU - FirstSM4Op:                       {Name: "sm4.dtou", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: F64, To: U32},
	SM4IToD - FirstSM4Op:                       {Name: "sm4.itod", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: I32, To: F64},
	SM4UToD - FirstSM4Op:                       {Name: "sm4.utod", Flags: alu, Dsts: 1, Args: 1, Like: Convert, On: U32, To: F64},
	SM4Gather4S - FirstSM4Op:                   {Name: "sm4.gather4_s", Flags: Pure, Dsts: 2, Args: 3, On: F32},
	SM4Gather4CS - FirstSM4Op:                  {Name: "sm4.gather4_c_s", Flags: Pure, Dsts: 2, Args: 4, On: F32},
	SM4Gather4POS - FirstSM4Op:                 {Name: "sm4.gather4_po_s", Flags: Pure, Dsts: 2, Args: 4},
	SM4Gather4POCS - FirstSM4Op:                {Name: "sm4.gather4_po_c_s", Flags: Pure, Dsts: 2, Args: 5},
	SM4LdS - FirstSM4Op:                        {Name: "sm4.ld_s", Flags: Pure, Dsts: 2, Args: 2, On: I32},
	SM4LdMSS - FirstSM4Op:                      {Name: "sm4.ldms_s", Flags: Pure, Dsts: 2, Args: 3, On: I32},
	SM4LdUAVTypedS - FirstSM4Op:                {Name: "sm4.ld_uav_typed_s", Flags: ReadsMemory, Dsts: 2, Args: 2, On: I32},
	SM4LdRawS - FirstSM4Op:                     {Name: "sm4.ld_raw_s", Flags: ReadsMemory, Dsts: 2, Args: 2, On: I32},
	SM4LdStructuredS - FirstSM4Op:              {Name: "sm4.ld_structured_s", Flags: ReadsMemory, Dsts: 2, Args: 3, On: I32},
	SM4SampleLS - FirstSM4Op:                   {Name: "sm4.sample_l_s", Flags: Pure, Dsts: 2, Args: 4, On: F32},
	SM4SampleCLZS - FirstSM4Op:                 {Name: "sm4.sample_c_lz_s", Flags: Pure, Dsts: 2, Args: 4, On: F32},
	SM4SampleClS - FirstSM4Op:                  {Name: "sm4.sample_cl_s", Flags: Pure | Derivative, Dsts: 2, Args: 4, On: F32},
	SM4SampleBClS - FirstSM4Op:                 {Name: "sm4.sample_b_cl_s", Flags: Pure | Derivative, Dsts: 2, Args: 5, On: F32},
	SM4SampleDClS - FirstSM4Op:                 {Name: "sm4.sample_d_cl_s", Flags: Pure, Dsts: 2, Args: 6, On: F32},
	SM4SampleCClS - FirstSM4Op:                 {Name: "sm4.sample_c_cl_s", Flags: Pure | Derivative, Dsts: 2, Args: 5, On: F32},
	SM4CheckAccessMapped - FirstSM4Op:          {Name: "sm4.check_access_fully_mapped", Flags: alu, Dsts: 1, Args: 1, Like: AccessMapped, On: U32, To: Bool},
	SM4CustomData - FirstSM4Op:                 {Name: "sm4.customdata", Flags: sm4Dcl, Args: -1, On: U32},
	SM4Message - FirstSM4Op:                    {Name: "sm4.message", Flags: HasEffect, Args: -1},
}
