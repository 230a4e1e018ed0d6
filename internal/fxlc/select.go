package fxlc

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// direct lists the ops that are one instruction, by the type of their operands.
var direct = [...]struct{ float, signed, unsigned ir.Op }{
	ir.Neg:  {ir.FXLCNeg, ir.FXLCINeg, ir.FXLCINeg},
	ir.Add:  {ir.FXLCAdd, ir.FXLCIAdd, ir.FXLCIAdd},
	ir.Mul:  {ir.FXLCMul, ir.FXLCIMul, ir.FXLCIMul},
	ir.Min:  {ir.FXLCMin, ir.FXLCIMin, ir.FXLCUMin},
	ir.Max:  {ir.FXLCMax, ir.FXLCIMax, ir.FXLCUMax},
	ir.Rcp:  {float: ir.FXLCRcp},
	ir.Rsq:  {float: ir.FXLCRsq},
	ir.Sin:  {float: ir.FXLCSin},
	ir.Cos:  {float: ir.FXLCCos},
	ir.Frac: {float: ir.FXLCFrc},
	ir.Dot:  {float: ir.FXLCDot},
	ir.Div:  {unsigned: ir.FXLCUDiv},
	ir.Rem:  {unsigned: ir.FXLCUMod},
	ir.Eq:   {signed: ir.FXLCIEq, unsigned: ir.FXLCIEq},
	ir.Ne:   {signed: ir.FXLCINe, unsigned: ir.FXLCINe},
	ir.Lt:   {signed: ir.FXLCILt, unsigned: ir.FXLCULt},
	ir.Ge:   {signed: ir.FXLCIGe, unsigned: ir.FXLCUGe},
	ir.And:  {signed: ir.FXLCAnd, unsigned: ir.FXLCAnd},
	ir.Or:   {signed: ir.FXLCOr, unsigned: ir.FXLCOr},
	ir.Xor:  {signed: ir.FXLCXor, unsigned: ir.FXLCXor},
	ir.Not:  {signed: ir.FXLCNot, unsigned: ir.FXLCNot},
	ir.Shl:  {signed: ir.FXLCIShl, unsigned: ir.FXLCIShl},
	ir.Shr:  {signed: ir.FXLCIShr, unsigned: ir.FXLCUShr},
}

// runsInPreshader reports whether fxlc_2 computes what a shader would.
func runsInPreshader(in *ir.Instr) bool {
	if len(in.Args) == 0 || in.Type().Scalar == ir.F64 || in.Args[0].Type().Scalar == ir.F64 {
		return false
	}
	switch in.Op {
	case ir.Div:
		return in.Type().Scalar.In(ir.Floats)
	case ir.And, ir.Or, ir.Xor, ir.Not:
		return in.Type().Scalar == ir.Bool
	case ir.Mov, ir.Vec, ir.Neg, ir.Abs, ir.Sat, ir.Add, ir.Sub, ir.Mul, ir.Mad, ir.Fma, ir.Min, ir.Max,
		ir.Rcp, ir.Rsq, ir.Sqrt, ir.Exp2, ir.Log2, ir.Pow, ir.Sin, ir.Cos, ir.Floor, ir.Ceil, ir.Trunc, ir.Frac,
		ir.Dot, ir.Lit, ir.Select, ir.Convert:
		return true
	}
	return in.Op.Info().Form == ir.Compares
}

// compute returns nil if the target lacks the op.
func (l *lowerer) compute(in *ir.Instr, args []vector) vector {
	from, to := in.Args[0].Type().Scalar.Full(), in.Type().Scalar.Full()
	switch {
	case from == ir.F64 || to == ir.F64:
		return nil
	case in.Op == ir.Mov || in.Op == ir.Vec || in.Op == ir.Bitcast && !l.floatsOnly:
		return slices.Concat(args...)
	case in.Op == ir.Convert:
		return l.convert(from, to, args[0])
	case in.Op == ir.Exp2 && !in.Precise && !l.Unit.Options.IEEEStrict:
		return l.exponential(in.Args[0])
	case in.Op == ir.Select:
		return l.choose(args[0], args[1], args[2])
	case l.floatsOnly && from != ir.F32:
		return l.integerAsFloat(in.Op, from, args)
	}
	return l.apply(in.Op, from, args...)
}

// exponential cancels a logarithm, as fxc does on the CPU. In a shader the pair stays, as it drops the sign.
func (l *lowerer) exponential(power ir.Operand) vector {
	var result vector
	for i := range power.Len() {
		lane := analysis.Source(power, i)
		negated := analysis.DefBy(lane, ir.Neg) != nil
		if negated {
			lane = analysis.LaneArg(lane, 0)
		}
		if analysis.DefBy(lane, ir.Log2) == nil {
			return l.apply(ir.Exp2, ir.F32, l.operand(power))
		}
		base := l.operand(analysis.LaneArg(lane, 0))
		if negated {
			base = l.emit(ir.FXLCRcp, base)
		}
		result = append(result, base...)
	}
	return result
}

func (l *lowerer) choose(condition, yes, no vector) vector {
	if l.floatsOnly {
		return l.emit(ir.FXLCCmp, l.emit(ir.FXLCNeg, condition), no, yes)
	}
	return l.emit(ir.FXLCMovC, condition, yes, no)
}

func (l *lowerer) integerAsFloat(op ir.Op, s ir.Scalar, args []vector) vector {
	switch {
	case !ir.F32.In(op.Info().Types) && s != ir.Bool:
		return nil
	case op == ir.And:
		op = ir.Min
	case op == ir.Or:
		op = ir.Max
	case op == ir.Xor:
		op = ir.Ne
	case op == ir.Not:
		op, args = ir.Ge, []vector{l.number(ir.F32, 0, len(args[0])), args[0]}
	case op == ir.Div || op == ir.Rem:
		quotient := l.apply(ir.Trunc, ir.F32, l.apply(ir.Div, ir.F32, args...))
		if op == ir.Rem {
			return l.apply(ir.Sub, ir.F32, args[0], l.apply(ir.Mul, ir.F32, quotient, args[1]))
		}
		return quotient
	}
	return l.apply(op, ir.F32, args...)
}

func (l *lowerer) convert(from, to ir.Scalar, x vector) vector {
	zero := l.number(ir.F32, 0, len(x))
	switch {
	case from == to || from.In(ir.Ints) && to.In(ir.Ints):
		return x
	case to == ir.Bool && from == ir.F32 && !l.floatsOnly:
		return l.emit(ir.FXLCFToB, x)
	case to == ir.Bool && l.floatsOnly:
		return l.apply(ir.Ne, ir.F32, x, zero)
	case to == ir.Bool:
		return l.emit(ir.FXLCINe, x, zero)
	case l.floatsOnly && from == ir.F32:
		return l.apply(ir.Trunc, ir.F32, x)
	case l.floatsOnly:
		return x
	case from == ir.Bool:
		return l.emit(ir.FXLCAnd, x, l.number(to, 1, len(x)))
	case from == ir.F32:
		return l.emit([...]ir.Op{ir.I32: ir.FXLCFToI, ir.U32: ir.FXLCFToU}[to], x)
	}
	return l.emit([...]ir.Op{ir.I32: ir.FXLCIToF, ir.U32: ir.FXLCUToF}[from], x)
}

// apply computes a neutral op on operands of a scalar, or returns nil.
func (l *lowerer) apply(op ir.Op, s ir.Scalar, args ...vector) vector {
	if int(op) < len(direct) {
		row := direct[op]
		if own := [...]ir.Op{ir.Bool: row.unsigned, ir.I32: row.signed, ir.U32: row.unsigned, ir.F32: row.float}[s]; own != ir.NoOp {
			return l.emit(own, args...)
		}
	}
	do := func(op ir.Op, args ...vector) vector { return l.apply(op, s, args...) }
	switch a := args[0]; {
	case op == ir.Sub:
		return do(ir.Add, a, do(ir.Neg, args[1]))
	case op == ir.Mad:
		return do(ir.Add, do(ir.Mul, a, args[1]), args[2])
	case op == ir.Abs:
		return do(ir.Max, a, do(ir.Neg, a))
	case op == ir.Gt:
		return do(ir.Lt, args[1], a)
	case op == ir.Le:
		return do(ir.Ge, args[1], a)
	case s == ir.I32 && (op == ir.Div || op == ir.Rem):
		magnitude, sign := l.apply(op, ir.U32, do(ir.Abs, a), do(ir.Abs, args[1])), a
		if op == ir.Div {
			sign = do(ir.Xor, a, args[1])
		}
		return l.choose(do(ir.Lt, sign, l.number(s, 0, len(a))), do(ir.Neg, magnitude), magnitude)
	case s != ir.F32:
		return nil
	case op.Info().Form == ir.Compares && l.floatsOnly:
		return l.compare(op, a, args[1])
	case op.Info().Form == ir.Compares:
		return l.emit(ir.FXLCFToB, l.compare(op, a, args[1]))
	}
	return l.float(op, args)
}

// compare gives 1.0 or 0.0.
func (l *lowerer) compare(op ir.Op, a, b vector) vector {
	switch op {
	case ir.Lt:
		return l.emit(ir.FXLCLt, a, b)
	case ir.Ge:
		return l.emit(ir.FXLCGe, a, b)
	case ir.Eq:
		return l.emit(ir.FXLCMul, l.emit(ir.FXLCGe, a, b), l.emit(ir.FXLCGe, b, a))
	}
	return l.emit(ir.FXLCAdd, l.emit(ir.FXLCLt, a, b), l.emit(ir.FXLCLt, b, a))
}

// ofFXLC4 lists the float ops that are one instruction from fxlc_4_0 on.
var ofFXLC4 = [...]ir.Op{
	ir.Div: ir.FXLCDiv, ir.Sqrt: ir.FXLCSqrt, ir.Exp2: ir.FXLCExp, ir.Log2: ir.FXLCLog, ir.Floor: ir.FXLCFloor, ir.Ceil: ir.FXLCCeil, ir.Round: ir.FXLCRound,
}

func (l *lowerer) float(op ir.Op, args []vector) vector {
	a := args[0]
	if int(op) < len(ofFXLC4) && ofFXLC4[op] != ir.NoOp && !l.floatsOnly {
		return l.emit(ofFXLC4[op], args...)
	}
	rounds := op == ir.Floor || op == ir.Ceil || op == ir.Trunc || op == ir.Round
	if rounds && !slices.ContainsFunc(a, func(x lane) bool { return !x.isWhole }) {
		return a
	}
	do := func(op ir.Op, args ...vector) vector { return l.apply(op, ir.F32, args...) }
	number := func(x float64) vector { return l.number(ir.F32, x, len(a)) }
	// D3DX takes exp and log to base 2, and MojoShader to base e. These formulas hold in any base.
	logOf2 := func() vector {
		if l.logOf2 == nil {
			l.logOf2 = l.emit(ir.FXLCLog, l.number(ir.F32, 2, 1))
		}
		return slices.Repeat(l.logOf2, len(a))
	}
	switch op {
	case ir.Exp2:
		return l.emit(ir.FXLCExp, do(ir.Mul, a, logOf2()))
	case ir.Log2:
		return do(ir.Div, l.emit(ir.FXLCLog, l.magnitude(a)), logOf2())
	case ir.Pow:
		return l.emit(ir.FXLCExp, do(ir.Mul, l.emit(ir.FXLCLog, l.magnitude(a)), args[1]))
	case ir.Div:
		return do(ir.Mul, a, do(ir.Rcp, args[1]))
	case ir.Sqrt:
		return do(ir.Rcp, do(ir.Rsq, a))
	case ir.Sat:
		return do(ir.Min, do(ir.Max, a, number(0)), number(1))
	case ir.Floor:
		return do(ir.Sub, a, do(ir.Frac, a))
	case ir.Ceil:
		return do(ir.Add, a, do(ir.Frac, do(ir.Neg, a)))
	case ir.Round:
		return do(ir.Floor, do(ir.Add, a, number(0.5)))
	case ir.Trunc:
		if l.floatsOnly {
			return l.emit(ir.FXLCCmp, a, do(ir.Floor, a), do(ir.Ceil, a))
		}
		return l.choose(do(ir.Ge, a, number(0)), do(ir.Floor, a), do(ir.Ceil, a))
	}
	return nil
}

// magnitude drops the sign before a logarithm, as a shader's log and pow do, and MojoShader's log does not.
func (l *lowerer) magnitude(a vector) vector {
	if !l.floatsOnly || !slices.ContainsFunc(a, func(x lane) bool { return x.file != 0 || math.Signbit(math.Float64frombits(x.bits)) }) {
		return a
	}
	return l.apply(ir.Abs, ir.F32, a)
}
