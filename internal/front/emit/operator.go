package emit

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	pp "github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

func allConst(values []Value) bool {
	for _, v := range values {
		if !v.IsConst() {
			return false
		}
	}
	return true
}

// align prepares values of one shape for an operation on their corresponding vectors. It gives
// them the orientation that needs the fewest gathers, and plain operands unless a constant has more digits to fold.
func (b *Builder) align(values []Value) {
	isWide, votes := allConst(values) && slices.ContainsFunc(values, Value.isWide), 0
	for _, v := range values {
		switch {
		case v.Type.Kind != types.Matrix || v.IsConst() || isUniform(v):
		case v.ByColumn:
			votes++
		default:
			votes--
		}
	}
	for i, v := range values {
		if isWide && v.Type.Scalar != ir.Bool && !b.OnlyFolds() {
			v = b.heldAs(ir.F64, v)
		} else {
			v = b.Plain(v)
		}
		values[i] = b.oriented(v, votes > 0)
	}
}

// isUniform reports whether a matrix is a scalar that was spread, which costs nothing to turn.
func isUniform(v Value) bool {
	first := v.Vecs[0]
	return first.Swizzle.Mask().Len() == 1 && v.Vecs[v.Count()-1].Equal(first)
}

// Map computes a value of type t from the corresponding vectors of up to four values of its shape.
func (b *Builder) Map(t *types.Type, f func(x []ir.Operand) ir.Operand, values ...Value) Value {
	var buffer [4]Value
	values = append(buffer[:0], values...)
	b.align(values)
	result, x := Value{Type: t, ByColumn: values[0].ByColumn}, make([]ir.Operand, len(values))
	for i := range result.Count() {
		for j := range values {
			x[j] = values[j].Vecs[i]
		}
		result.Vecs[i] = f(x)
	}
	return b.Settle(result)
}

// Settle gives a computed value the scalars that its type asks for.
func (b *Builder) Settle(v Value) Value {
	held := b.Scalar(v.Type)
	for i := range v.Count() {
		v.Vecs[i] = wrapped(v.Type, b.Cast(held, v.Vecs[i]))
	}
	return v
}

// wrapped makes a negative constant the uint that it is, where floats stand for integers.
func wrapped(t *types.Type, o ir.Operand) ir.Operand {
	if !t.Scalar.In(ir.Unsigned) || !AreConst(o) || !o.Const.Scalar.In(ir.Floats) {
		return o
	}
	return Fold(o, func(i int) float64 {
		if x := o.Float(i); x < 0 {
			return x + (1 << 32)
		}
		return o.Float(i)
	})
}

// Apply maps an op over values.
func (b *Builder) Apply(op ir.Op, t *types.Type, values ...Value) Value {
	return b.Map(t, func(x []ir.Operand) ir.Operand { return b.Op(op, x...) }, values...)
}

func (b *Builder) toBool(v Value) Value { return b.convertNumbers(v, types.Number{Scalar: ir.Bool}) }

// counted returns bools as the ints that arithmetic takes them for.
func (b *Builder) counted(v Value) Value {
	if v.Type.Scalar == ir.Bool {
		return b.convertNumbers(v, types.Number{Scalar: ir.I32})
	}
	return v
}

// Unary applies -, ! or ~.
func (b *Builder) Unary(operator pp.Kind, v Value) Value {
	switch operator {
	case pp.Not:
		v = b.toBool(v)
		return b.Apply(ir.Not, v.Type, v)
	case pp.Tilde:
		return b.bitwise(ir.Not, b.counted(v))
	}
	v = b.counted(v)
	return b.Apply(ir.Neg, v.Type, v)
}

// Binary applies an operator to values of one type. A shift's count may be any integer.
func (b *Builder) Binary(operator pp.Kind, x, y Value) Value {
	op, bools := operator.Op(), x.Type.WithScalar(ir.Bool)
	switch operator {
	case pp.AndAnd, pp.OrOr:
		return b.Apply(op, bools, b.toBool(x), b.toBool(y))
	case pp.Equal, pp.NotEqual:
		return b.Apply(op, bools, x, y)
	}
	x, y = b.counted(x), b.counted(y)
	t := x.Type
	switch op {
	case ir.Lt, ir.Le, ir.Gt, ir.Ge:
		return b.Apply(op, bools, x, y)
	case ir.Shl, ir.Shr, ir.And, ir.Or, ir.Xor:
		return b.bitwise(op, x, y)
	case ir.Div, ir.Rem:
		return b.Map(t, func(o []ir.Operand) ir.Operand { return b.divide(op, t.Scalar, o[0], o[1]) }, x, y)
	}
	return b.Apply(op, t, x, y)
}

// Select takes each component from x or y, which have one type. cond is a scalar or has their shape.
func (b *Builder) Select(cond, x, y Value) Value {
	return b.Apply(ir.Select, x.Type, b.Convert(cond, x.Type.WithScalar(ir.Bool)), x, y)
}

func (b *Builder) bitwise(op ir.Op, values ...Value) Value {
	t := values[0].Type
	if !b.Target.IsSM1() {
		return b.Apply(op, t, values...)
	}
	if !allConst(values) {
		b.Refusef(diag.NeedsNewerModel, "Bitwise operations not supported on target %v.", b.Target)
		return b.Undef(t)
	}
	return b.Map(t, func(x []ir.Operand) ir.Operand {
		for i := range x {
			x[i] = b.Cast(t.Scalar, x[i])
		}
		return b.Op(op, x...)
	}, values...)
}

// divide computes a quotient or a remainder of operands that hold the scalar s.
func (b *Builder) divide(op ir.Op, s ir.Scalar, x, y ir.Operand) ir.Operand {
	if s.In(ir.Signed) && s != ir.I32 {
		b.Refusef(diag.NoSignedDivision, "signed integer division is not supported on minimum-precision types. Cast to int to use 32-bit division.")
	}
	switch {
	case x.Type().Scalar.In(ir.Ints), op == ir.Div && s.In(ir.Floats):
		return b.Op(op, x, y)
	case s.In(ir.Floats):
		return b.FloatRem(x, y)
	}
	return b.divideWhole(op, s.In(ir.Signed), x, y)
}

// FloatRem returns the remainder of a division, with the sign of x.
func (b *Builder) FloatRem(x, y ir.Operand) ir.Operand {
	if AreConst(x, y) {
		return Fold(x, func(i int) float64 { return math.Mod(x.Float(i), y.Float(i)) })
	}
	if x.Type().Scalar == ir.F64 {
		b.Refusef(diag.NoDoubleForm, "modulo cannot be used with doubles, cast to float first")
		return x
	}
	quotient := b.Op(ir.Div, x, y)
	if !b.Target.IsSM1() {
		return b.Op(ir.Mul, b.Op(ir.Sub, quotient, b.Op(ir.Trunc, quotient)), y)
	}
	part := b.Op(ir.Frac, b.Op(ir.Abs, quotient))
	isPositive := b.Op(ir.Ge, quotient, ir.Number(x.Type(), 0))
	return b.Op(ir.Mul, b.Op(ir.Select, isPositive, part, b.Op(ir.Neg, part)), y)
}

// Fold returns the literal of o's type that has lane(i) in lane i.
func Fold(o ir.Operand, lane func(i int) float64) ir.Operand {
	var bits ir.Lanes
	for i := range o.Len() {
		bits[i] = ir.Encode(o.Type().Scalar, lane(i))
	}
	return ir.Literal(o.Type().Scalar, bits[:o.Len()]...)
}
