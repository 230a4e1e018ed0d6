package ir

import "math"

// The ops of an effect's expressions and preshaders, which run on the CPU. Those up to FXLCDotLanes
// serve fxlc_2_0 and fxlc_2_1, which know only floats; fxlc_4_0 has them all.
const (
	FXLCDef Op = FirstFXLCOp + iota
	FXLCMov
	FXLCNeg
	FXLCRcp
	FXLCFrc
	FXLCExp
	FXLCLog
	FXLCRsq
	FXLCSin
	FXLCCos
	FXLCAsin
	FXLCAcos
	FXLCAtan
	FXLCMin
	FXLCMax
	FXLCLt
	FXLCGe
	FXLCAdd
	FXLCMul
	FXLCAtan2
	FXLCDiv
	FXLCCmp
	FXLCDot
	FXLCDotLanes // the first half of its sources, which are single lanes, with the second
	FXLCSqrt
	FXLCINeg
	FXLCNot
	FXLCIToF
	FXLCUToF
	FXLCFToI
	FXLCFToU
	FXLCBToF
	FXLCBToI
	FXLCIToB
	FXLCFToB
	FXLCRound
	FXLCFloor
	FXLCCeil
	FXLCILt
	FXLCIGe
	FXLCIEq
	FXLCINe
	FXLCUGe
	FXLCULt
	FXLCIAdd
	FXLCIMul
	FXLCUDiv
	FXLCUMod
	FXLCIMin
	FXLCIMax
	FXLCUMin
	FXLCUMax
	FXLCAnd
	FXLCOr
	FXLCXor
	FXLCIShl
	FXLCIShr
	FXLCUShr
	FXLCMovC
)

// An operand is a run of neighbouring lanes. A first source of one lane is spread over them.
var fxlcOps = [...]OpInfo{
	{Name: "fxlc.def", Dsts: 1, Args: 1, Flags: Declaration},
	{Name: "fxlc.mov", Dsts: 1, Args: 1, Flags: alu, Like: Mov, On: F32},
	{Name: "fxlc.neg", Dsts: 1, Args: 1, Flags: alu, Like: Neg, On: F32},
	{Name: "fxlc.rcp", Dsts: 1, Args: 1, Flags: alu, Like: Rcp, On: F32},
	{Name: "fxlc.frc", Dsts: 1, Args: 1, Flags: alu, Like: Frac, On: F32},
	{Name: "fxlc.exp", Dsts: 1, Args: 1, Flags: alu, Like: Exp2, On: F32},
	{Name: "fxlc.log", Dsts: 1, Args: 1, Flags: alu, On: F32, F64: func(a, _, _ float64) float64 { return log2(math.Abs(a)) }},
	{Name: "fxlc.rsq", Dsts: 1, Args: 1, Flags: alu, On: F32, F64: func(a, _, _ float64) float64 { return 1 / math.Sqrt(math.Abs(a)) }},
	{Name: "fxlc.sin", Dsts: 1, Args: 1, Flags: alu, Like: Sin, On: F32},
	{Name: "fxlc.cos", Dsts: 1, Args: 1, Flags: alu, Like: Cos, On: F32},
	{Name: "fxlc.asin", Dsts: 1, Args: 1, Flags: alu, On: F32, F64: func(a, _, _ float64) float64 { return math.Asin(a) }},
	{Name: "fxlc.acos", Dsts: 1, Args: 1, Flags: alu, On: F32, F64: func(a, _, _ float64) float64 { return math.Acos(a) }},
	{Name: "fxlc.atan", Dsts: 1, Args: 1, Flags: alu, On: F32, F64: func(a, _, _ float64) float64 { return math.Atan(a) }},
	{Name: "fxlc.min", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Min, On: F32},
	{Name: "fxlc.max", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Max, On: F32},
	{Name: "fxlc.lt", Dsts: 1, Args: 2, Flags: alu, On: F32, F64: func(a, b, _ float64) float64 { return either(a < b, 1, 0) }},
	{Name: "fxlc.ge", Dsts: 1, Args: 2, Flags: alu, On: F32, F64: func(a, b, _ float64) float64 { return either(a >= b, 1, 0) }},
	{Name: "fxlc.add", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Add, On: F32},
	{Name: "fxlc.mul", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Mul, On: F32},
	{Name: "fxlc.atan2", Dsts: 1, Args: 2, Flags: alu, On: F32, F64: func(a, b, _ float64) float64 { return math.Atan2(a, b) }},
	{Name: "fxlc.div", Dsts: 1, Args: 2, Flags: alu, Like: Div, On: F32},
	{Name: "fxlc.cmp", Dsts: 1, Args: 3, Flags: alu, On: F32, F64: func(a, b, c float64) float64 { return either(a >= 0, b, c) }},
	{Name: "fxlc.dot", Dsts: 1, Args: 2, Flags: Pure | Commutes, Like: Dot, On: F32},
	{Name: "fxlc.dotswiz", Dsts: 1, Args: -1, Flags: Pure},
	{Name: "fxlc.sqrt", Dsts: 1, Args: 1, Flags: alu, Like: Sqrt, On: F32},
	{Name: "fxlc.ineg", Dsts: 1, Args: 1, Flags: alu, Like: Neg, On: I32},
	{Name: "fxlc.not", Dsts: 1, Args: 1, Flags: alu, Like: Not, On: U32},
	{Name: "fxlc.itof", Dsts: 1, Args: 1, Flags: alu, Like: Convert, On: I32, To: F32},
	{Name: "fxlc.utof", Dsts: 1, Args: 1, Flags: alu, Like: Convert, On: U32, To: F32},
	{Name: "fxlc.ftoi", Dsts: 1, Args: 1, Flags: alu, Like: Convert, On: F32, To: I32},
	{Name: "fxlc.ftou", Dsts: 1, Args: 1, Flags: alu, Like: Convert, On: F32, To: U32},
	{Name: "fxlc.btof", Dsts: 1, Args: 1, Flags: alu, Like: Convert, On: Bool, To: F32},
	{Name: "fxlc.btoi", Dsts: 1, Args: 1, Flags: alu, Like: Convert, On: Bool, To: I32},
	{Name: "fxlc.itob", Dsts: 1, Args: 1, Flags: alu, Like: Convert, On: I32, To: Bool},
	{Name: "fxlc.ftob", Dsts: 1, Args: 1, Flags: alu, Like: Convert, On: F32, To: Bool},
	{Name: "fxlc.round", Dsts: 1, Args: 1, Flags: alu, Like: Round, On: F32},
	{Name: "fxlc.floor", Dsts: 1, Args: 1, Flags: alu, Like: Floor, On: F32},
	{Name: "fxlc.ceil", Dsts: 1, Args: 1, Flags: alu, Like: Ceil, On: F32},
	{Name: "fxlc.bilt", Dsts: 1, Args: 2, Flags: alu, Like: Lt, On: I32},
	{Name: "fxlc.bige", Dsts: 1, Args: 2, Flags: alu, Like: Ge, On: I32},
	{Name: "fxlc.bieq", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Eq, On: I32},
	{Name: "fxlc.bine", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Ne, On: I32},
	{Name: "fxlc.buge", Dsts: 1, Args: 2, Flags: alu, Like: Ge, On: U32},
	{Name: "fxlc.bult", Dsts: 1, Args: 2, Flags: alu, Like: Lt, On: U32},
	{Name: "fxlc.iadd", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Add, On: I32},
	{Name: "fxlc.imul", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Mul, On: I32},
	{Name: "fxlc.udiv", Dsts: 1, Args: 2, Flags: alu, Like: Div, On: U32},
	{Name: "fxlc.umod", Dsts: 1, Args: 2, Flags: alu, Like: Rem, On: U32},
	{Name: "fxlc.imin", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Min, On: I32},
	{Name: "fxlc.imax", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Max, On: I32},
	{Name: "fxlc.umin", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Min, On: U32},
	{Name: "fxlc.umax", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Max, On: U32},
	{Name: "fxlc.and", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: And, On: U32},
	{Name: "fxlc.or", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Or, On: U32},
	{Name: "fxlc.xor", Dsts: 1, Args: 2, Flags: alu | Commutes, Like: Xor, On: U32},
	{Name: "fxlc.ishl", Dsts: 1, Args: 2, Flags: alu, Like: Shl, On: I32},
	{Name: "fxlc.ishr", Dsts: 1, Args: 2, Flags: alu, Like: Shr, On: I32},
	{Name: "fxlc.ushr", Dsts: 1, Args: 2, Flags: alu, Like: Shr, On: U32},
	{Name: "fxlc.movc", Dsts: 1, Args: 3, Flags: alu, Like: Select, On: Bool, To: U32},
}

// The register files of expressions.
const (
	FXLCLiteral    RegisterFile = firstFXLCFile + iota // l#, given by def
	FXLCInput                                          // c#, filled by the constant table
	FXLCTemp                                           // r#
	FXLCOutput                                         // oc#: a state's value, or a shader's c#
	FXLCBoolOutput                                     // ob#: a shader's b#
	FXLCIntOutput                                      // oi#: a shader's i#
)

var fxlcFiles = [...]RegisterFileInfo{{Name: "l", ReadOnly: true}, {Name: "c", ReadOnly: true}, {Name: "r"}, {Name: "oc"}, {Name: "ob"}, {Name: "oi"}}
