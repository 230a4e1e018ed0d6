package isel

import "github.com/hlslpipe/hlslpipe/ir"

// row gives the instruction for an op by the type of its operands.
type row struct{ float, signed, unsigned, double ir.Op }

func anyInt(op ir.Op) row { return row{signed: op, unsigned: op} }

// direct lists the ops that are one instruction with the same operands.
var direct = [...]row{
	ir.Add:   {ir.SM4Add, ir.SM4IAdd, ir.SM4IAdd, ir.SM4DAdd},
	ir.Mul:   {float: ir.SM4Mul, double: ir.SM4DMul},
	ir.Div:   {float: ir.SM4Div, double: ir.SM4DDiv},
	ir.Mad:   {float: ir.SM4Mad, signed: ir.SM4IMad, unsigned: ir.SM4IMad},
	ir.Fma:   {double: ir.SM4DFma},
	ir.Min:   {ir.SM4Min, ir.SM4IMin, ir.SM4UMin, ir.SM4DMin},
	ir.Max:   {ir.SM4Max, ir.SM4IMax, ir.SM4UMax, ir.SM4DMax},
	ir.Rcp:   {float: ir.SM4Rcp, double: ir.SM4DRcp},
	ir.Rsq:   {float: ir.SM4Rsq},
	ir.Sqrt:  {float: ir.SM4Sqrt},
	ir.Exp2:  {float: ir.SM4Exp},
	ir.Log2:  {float: ir.SM4Log},
	ir.Floor: {float: ir.SM4RoundNI},
	ir.Ceil:  {float: ir.SM4RoundPI},
	ir.Trunc: {float: ir.SM4RoundZ},
	ir.Round: {float: ir.SM4RoundNE},
	ir.Frac:  {float: ir.SM4Frc},

	ir.Eq: {ir.SM4Eq, ir.SM4IEq, ir.SM4IEq, ir.SM4DEq},
	ir.Ne: {ir.SM4Ne, ir.SM4INe, ir.SM4INe, ir.SM4DNe},
	ir.Lt: {ir.SM4Lt, ir.SM4ILt, ir.SM4ULt, ir.SM4DLt},
	ir.Ge: {ir.SM4Ge, ir.SM4IGe, ir.SM4UGe, ir.SM4DGe},

	ir.And: anyInt(ir.SM4And),
	ir.Or:  anyInt(ir.SM4Or),
	ir.Xor: anyInt(ir.SM4Xor),
	ir.Not: anyInt(ir.SM4Not),
	ir.Shl: anyInt(ir.SM4IShl),
	ir.Shr: {signed: ir.SM4IShr, unsigned: ir.SM4UShr},

	ir.CountBits:    anyInt(ir.SM4CountBits),
	ir.FirstBitLow:  anyInt(ir.SM4FirstBitLo),
	ir.FirstBitHigh: {signed: ir.SM4FirstBitSHi, unsigned: ir.SM4FirstBitHi},
	ir.ReverseBits:  anyInt(ir.SM4BfRev),
	ir.ExtractBits:  {signed: ir.SM4IBfe, unsigned: ir.SM4UBfe},
	ir.InsertBits:   anyInt(ir.SM4Bfi),
	ir.Msad:         anyInt(ir.SM4Msad),
	ir.F32ToF16:     {float: ir.SM4F32ToF16},
	ir.F16ToF32:     anyInt(ir.SM4F16ToF32),
	ir.AccessMapped: anyInt(ir.SM4CheckAccessMapped),

	ir.Ddx:       {float: ir.SM4DerivRtx},
	ir.Ddy:       {float: ir.SM4DerivRty},
	ir.DdxCoarse: {float: ir.SM4DerivRtxCoarse},
	ir.DdyCoarse: {float: ir.SM4DerivRtyCoarse},
	ir.DdxFine:   {float: ir.SM4DerivRtxFine},
	ir.DdyFine:   {float: ir.SM4DerivRtyFine},
}

// conversions are by the type of the result.
var conversions = [...]row{
	ir.I32: {float: ir.SM4FToI, double: ir.SM4DToI},
	ir.U32: {float: ir.SM4FToU, double: ir.SM4DToU},
	ir.F32: {signed: ir.SM4IToF, unsigned: ir.SM4UToF, double: ir.SM4DToF},
	ir.F64: {float: ir.SM4FToD, signed: ir.SM4IToD, unsigned: ir.SM4UToD},
}

var (
	moves   = row{ir.SM4Mov, ir.SM4Mov, ir.SM4Mov, ir.SM4DMov}
	selects = row{ir.SM4MovC, ir.SM4MovC, ir.SM4MovC, ir.SM4DMovC}
	dots    = [...]ir.Op{1: ir.SM4Mul, ir.SM4Dp2, ir.SM4Dp3, ir.SM4Dp4}
)

// on returns the instruction for operands of scalar s, or NoOp. Bools are unsigned masks.
func (r row) on(s ir.Scalar) ir.Op {
	switch s.Full() {
	case ir.F32:
		return r.float
	case ir.F64:
		return r.double
	case ir.I32:
		return r.signed
	}
	return r.unsigned
}

func directOp(op ir.Op, s ir.Scalar) ir.Op {
	if int(op) >= len(direct) {
		return ir.NoOp
	}
	return direct[op].on(s)
}

// modifiers says which source modifiers an instruction takes, by the scalars that they treat its bits as.
type modifiers = ir.ScalarSet

const noModifiers modifiers = 0

func modifiersOf(op ir.Op) modifiers {
	switch op {
	case ir.SM4IAdd, ir.SM4IMad, ir.SM4IMul, ir.SM4IMin, ir.SM4IMax, ir.SM4IToF:
		return ir.Ints
	}
	return floatModifiers(op.Info().On)
}

func floatModifiers(s ir.Scalar) modifiers {
	switch {
	case s.In(ir.Singles):
		return ir.Singles
	case s == ir.F64:
		return ir.Doubles
	}
	return noModifiers
}

// meaning returns the neutral op that an instruction computes, and the scalar of its operands.
func meaning(in *ir.Instr) (ir.Op, ir.Scalar) {
	if info := in.Op.Info(); !in.Op.IsNeutral() {
		return info.Like, info.On
	}
	for _, a := range in.Args {
		if s := a.Type().Scalar; s != ir.NoScalar && in.Op != ir.Select {
			return in.Op, s
		}
	}
	if len(in.Results) > 0 {
		return in.Op, in.Type().Scalar
	}
	return in.Op, ir.NoScalar
}
