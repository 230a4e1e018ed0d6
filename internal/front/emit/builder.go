package emit

import (
	"fmt"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Builder emits the instructions for HLSL's numeric operations.
type Builder struct {
	// Builder is nil for constant expressions. These are computed as in fxc, in doubles and in real
	// integers on every target. What does not fold is undefined, and so not [Value.IsConst].
	*ir.Builder
	Target ir.Target
	// ExactDoubles keeps all digits of a constant float that becomes a double. Otherwise it is
	// rounded to a float first.
	ExactDoubles bool
	// Partitioning is a hull shader's.
	Partitioning ir.Partitioning
	// Log may be nil, which drops the messages.
	Log *diag.Log
}

// OnlyFolds reports whether b computes a constant expression.
func (b *Builder) OnlyFolds() bool { return b.Builder == nil }

// Scalar returns the scalar that holds t's components. At run time, shader models 1 to 3 have
// floats for integers.
func (b *Builder) Scalar(t *types.Type) ir.Scalar {
	switch {
	case b.OnlyFolds() && t.Scalar.In(ir.Floats):
		return ir.F64
	case !b.OnlyFolds() && t.Scalar.In(ir.Ints) && b.Target.IsSM1():
		return ir.F32
	}
	return t.Scalar
}

// Errorf reports an error at the builder's position.
func (b *Builder) Errorf(code diag.Code, format string, args ...any) {
	if b.Builder != nil && b.Log != nil {
		b.Log.Errorf(code, b.Pos, format, args...)
	}
}

// Refusef is Errorf for code that the profile lacks. That is a fault only if the code survives folding.
func (b *Builder) Refusef(code diag.Code, format string, args ...any) {
	if b.Builder != nil {
		b.Do(ir.Refuse).Attrs = &ir.Attrs{Code: int(code), Reason: fmt.Sprintf(format, args...)}
	}
}

// Warnf reports a warning at the builder's position.
func (b *Builder) Warnf(code diag.Code, format string, args ...any) {
	if b.Builder != nil && b.Log != nil {
		b.Log.Warnf(code, b.Pos, format, args...)
	}
}

// Emit is [ir.Builder.Emit] with folding.
func (b *Builder) Emit(op ir.Op, t ir.Vector, args ...ir.Operand) ir.Operand {
	if len(args) > 0 && AreConst(args...) && op.Computable() && !dividesByZero(op, args) {
		var lanes [4]ir.Lanes
		for i, a := range args {
			for lane := range a.Len() {
				lanes[i][lane] = a.Bits(lane)
			}
		}
		result := op.Eval(args[0].Const.Scalar, t.Scalar, args[0].Len(), lanes[:len(args)])
		return ir.Literal(t.Scalar, result[:t.Len()]...)
	}
	if b.Builder == nil {
		return ir.Undef(t)
	}
	return b.Builder.Emit(op, t, args...)
}

// dividesByZero finds the integer divisions that are an error unless they turn out to be dead.
func dividesByZero(op ir.Op, args []ir.Operand) bool {
	if op != ir.Div && op != ir.Rem || !args[1].Const.Scalar.In(ir.Ints) {
		return false
	}
	for i := range args[1].Len() {
		if args[1].Bits(i) == 0 {
			return true
		}
	}
	return false
}

// Op is [ir.Builder.Op] with folding.
func (b *Builder) Op(op ir.Op, args ...ir.Operand) ir.Operand {
	t := args[len(args)-1].Type()
	switch op.Info().Form {
	case ir.Compares:
		t.Scalar = ir.Bool
	case ir.Reduces:
		t.Lanes = 1
	case ir.Shifts:
		t = args[0].Type()
	}
	return b.Emit(op, t, args...)
}

// Cast is [ir.Builder.Convert] with folding.
func (b *Builder) Cast(to ir.Scalar, o ir.Operand) ir.Operand {
	from := o.Type().Scalar
	if from == to {
		return o
	}
	if !AreConst(o) || !from.In(ir.Floats) || !to.In(ir.Floats) {
		return b.Emit(ir.Convert, to.X(o.Len()), o)
	}
	var bits ir.Lanes
	for i := range o.Len() {
		x := o.Float(i)
		if from != ir.F64 {
			x = types.FloatValue(o.Bits(i))
		}
		bits[i] = types.Bits(to, x)
	}
	return ir.Literal(to, bits[:o.Len()]...)
}

// Number returns the constant of type t with x in every component.
func (b *Builder) Number(t *types.Type, x float64) Value {
	return filled(t, b.Constant(types.ScalarOf(t.Scalar), []float64{x}).Vecs[0])
}

// Constant returns the value of type t that has the given components, row by row.
func (b *Builder) Constant(t *types.Type, values []float64) Value {
	s := b.Scalar(t)
	if s == ir.F32 && t.Scalar.In(ir.Ints) && ExceedsFloat(values) {
		s = ir.F64
	}
	return b.Gather(t, func(i int) ir.Operand {
		x := values[i]
		if t.Scalar.In(ir.Ints) {
			x = ir.Decode(t.Scalar, types.Bits(t.Scalar, x))
		}
		return ir.Literal(s, types.Bits(s, x))
	})
}

// ExceedsFloat reports whether a float would round one of some numbers.
func ExceedsFloat(values []float64) bool {
	return slices.ContainsFunc(values, func(x float64) bool { return float64(float32(x)) != x })
}

// Undef returns an undefined value of type t.
func (b *Builder) Undef(t *types.Type) Value { return filled(t, ir.Undef(b.Scalar(t).X(1))) }

func filled(t *types.Type, lane ir.Operand) Value {
	v := Value{Type: t}
	for row := range t.Rows {
		v.Vecs[row] = lane.Splat(t.Cols)
	}
	return v
}

// Plain returns v with the operands that instructions can read.
func (b *Builder) Plain(v Value) Value { return b.heldAs(b.Scalar(v.Type), v) }

func (b *Builder) heldAs(s ir.Scalar, v Value) Value {
	for i := range v.Count() {
		v.Vecs[i] = b.Cast(s, v.Vecs[i])
	}
	return v
}

// Operand returns a scalar or a vector for an instruction to read.
func (b *Builder) Operand(v Value) ir.Operand { return b.oriented(b.Plain(v), false).Vecs[0] }

// Load reads the numeric value of type t at a path.
func (b *Builder) Load(p *ir.Path, t *types.Type) Value {
	v, held := Value{Type: t}, p.Type()
	if held.Kind != ir.MatrixKind {
		return Of(t, b.Cast(b.Scalar(t), b.Builder.Load(p)))
	}
	v.ByColumn = !held.RowMajor
	for i := range held.Len {
		v.Vecs[i] = b.Cast(b.Scalar(t), b.Builder.Load(p.At(i)))
	}
	return v
}

// Store writes a value to a path of its shape.
func (b *Builder) Store(p *ir.Path, v Value) {
	held := p.Type()
	if held.Kind != ir.MatrixKind {
		b.Builder.Store(p, b.Cast(held.Vector.Scalar, b.Operand(v)))
		return
	}
	v = b.oriented(b.Plain(v), !held.RowMajor)
	for i := range held.Len {
		b.Builder.Store(p.At(i), b.Cast(held.Vector.Scalar, v.Vecs[i]))
	}
}

// Integer returns a scalar or vector as the integers that an index, address or offset is made of.
func (b *Builder) Integer(v Value) ir.Operand {
	o := b.oriented(v, false).Vecs[0]
	if !v.Type.Scalar.In(ir.Ints) {
		o = b.Operand(b.Convert(v, v.Type.WithScalar(ir.I32)))
	}
	if o.Type().Scalar.In(ir.Ints) {
		return o
	}
	return b.Cast(ir.I32, o)
}

// Index returns the step of a path that a scalar stands for.
func (b *Builder) Index(v Value) ir.Index {
	if b.Target.IsSM1() && v.Type.Scalar.In(ir.Floats) && !v.IsConst() && b.Builder != nil {
		index := b.Emit(ir.Convert, ir.I32.X(1), v.Vecs[0].Lane(0))
		index.Def().Attrs = &ir.Attrs{Subscript: true}
		return ir.Index{Dynamic: index}
	}
	o := b.Integer(v).Lane(0)
	if AreConst(o) {
		return ir.Index{Offset: int(int32(o.Bits(0)))}
	}
	return ir.Index{Dynamic: o}
}
