package intrinsic

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/ir"
)

// like returns a constant of o's type.
func like(o ir.Operand, x float64) ir.Operand { return ir.Number(o.Type(), x) }

// with applies an op to o and a constant.
func (c *call) with(op ir.Op, o ir.Operand, x float64) ir.Operand { return c.Op(op, o, like(o, x)) }

func (c *call) neg(o ir.Operand) ir.Operand { return c.Op(ir.Neg, o) }

// ifNegative picks yes where test is below zero.
func (c *call) ifNegative(test, yes, no ir.Operand) ir.Operand {
	return c.Op(ir.Select, c.with(ir.Lt, test, 0).Pick(spread(test, no)), yes, no)
}

// spread is the swizzle that widens o, if it is a scalar, to the width of to.
func spread(o, to ir.Operand) ir.Swizzle {
	if o.Len() == 1 {
		return ir.Pick(0, 0, 0, 0).Then(ir.Identity(to.Len()))
	}
	return ir.Identity(o.Len())
}

// polynomial takes its coefficients from the highest power down.
func (c *call) polynomial(x ir.Operand, coefficients ...float64) ir.Operand {
	sum := like(x, coefficients[0])
	for _, k := range coefficients[1:] {
		sum = c.Op(ir.Mad, x, sum, like(x, k))
	}
	return sum
}

// exactly folds a function whose run-time form is an approximation.
func exactly(f func(float64) float64, x ir.Operand) ir.Operand {
	return emit.Fold(x, func(i int) float64 { return f(x.Float(i)) })
}

func abs(c *call, x []ir.Operand) ir.Operand {
	if c.Result.Scalar.In(ir.Unsigned) {
		if !c.Target.IsSM1() {
			c.Warnf(diag.AbsOfUnsigned, "abs on unsigned values is not meaningful, ignoring")
		}
		return x[0]
	}
	return c.Op(ir.Abs, x[0])
}

// round follows fxc, which takes a half upwards in a constant expression and on shader models 1 to 3,
// and otherwise to the even neighbour.
func round(c *call, x []ir.Operand) ir.Operand {
	if c.OnlyFolds() || c.Target.IsSM1() {
		return c.Op(ir.Floor, c.with(ir.Add, x[0], 0.5))
	}
	return c.Op(ir.Round, x[0])
}

func pow(c *call, x []ir.Operand) ir.Operand {
	if c.OnlyFolds() {
		return emit.Fold(x[0], func(i int) float64 { return math.Pow(x[0].Float(i), x[1].Float(i)) })
	}
	return c.Op(ir.Pow, x...)
}

func scaled(c *call, x []ir.Operand) ir.Operand { return c.with(ir.Mul, x[0], c.overload.factor) }

func logarithm(c *call, x []ir.Operand) ir.Operand {
	return c.with(ir.Mul, c.Op(ir.Log2, x[0]), c.overload.factor)
}

func exp(c *call, x []ir.Operand) ir.Operand { return c.Op(ir.Exp2, c.with(ir.Mul, x[0], math.Log2E)) }

func ldexp(c *call, x []ir.Operand) ir.Operand { return c.Op(ir.Mul, c.Op(ir.Exp2, x[1]), x[0]) }

func fmod(c *call, x []ir.Operand) ir.Operand { return c.FloatRem(x[0], x[1]) }

func tan(c *call, x []ir.Operand) ir.Operand {
	return c.Op(ir.Div, c.Op(ir.Sin, x[0]), c.Op(ir.Cos, x[0]))
}

// hyperbolic adds or subtracts the halves of e^x and e^-x.
func (c *call) hyperbolic(op ir.Op, x ir.Operand) ir.Operand {
	power := c.with(ir.Mul, x, math.Log2E)
	return c.with(ir.Mul, c.Op(op, c.Op(ir.Exp2, power), c.Op(ir.Exp2, c.neg(power))), 0.5)
}

func cosh(c *call, x []ir.Operand) ir.Operand { return c.hyperbolic(ir.Add, x[0]) }

func sinh(c *call, x []ir.Operand) ir.Operand { return c.hyperbolic(ir.Sub, x[0]) }

// tanh is 1 - 2 / (e^2x + 1), which unlike the quotient of sinh and cosh does not overflow.
func tanh(c *call, x []ir.Operand) ir.Operand {
	divisor := c.with(ir.Add, c.Op(ir.Exp2, c.with(ir.Mul, x[0], 2*math.Log2E)), 1)
	return c.polynomial(c.Op(ir.Div, like(divisor, 1), divisor), -2, 1)
}

// arcFactors returns two factors of acos |x|, by formula 4.4.45 of Abramowitz and Stegun.
func (c *call) arcFactors(x ir.Operand) (ir.Operand, ir.Operand) {
	size := c.Op(ir.Abs, x)
	return c.polynomial(size, -0.0187293, 0.0742610, -0.2121144, 1.5707288), c.Op(ir.Sqrt, c.Op(ir.Sub, like(x, 1), size))
}

func acos(c *call, x []ir.Operand) ir.Operand {
	p, q := c.arcFactors(x[0])
	angle := c.Op(ir.Mul, p, q)
	return c.ifNegative(x[0], c.Op(ir.Sub, like(angle, math.Pi), angle), angle)
}

func asin(c *call, x []ir.Operand) ir.Operand {
	p, q := c.arcFactors(x[0])
	angle := c.Op(ir.Mad, c.neg(p), q, like(p, math.Pi/2))
	return c.ifNegative(x[0], c.neg(angle), angle)
}

// firstQuadrant returns atan2 for two sizes, by formula 4.4.47 of Abramowitz and Stegun.
func (c *call) firstQuadrant(y, x ir.Operand) ir.Operand {
	ratio := c.Op(ir.Div, c.Op(ir.Min, y, x), c.Op(ir.Max, y, x))
	series := c.polynomial(c.Op(ir.Mul, ratio, ratio), 0.0208351, -0.0851330, 0.1801410, -0.3302995, 0.9998660)
	angle := c.Op(ir.Mul, ratio, series)
	return c.Op(ir.Select, c.Op(ir.Lt, x, y), c.Op(ir.Sub, like(x, math.Pi/2), angle), angle)
}

func atan(c *call, x []ir.Operand) ir.Operand {
	angle := c.firstQuadrant(c.Op(ir.Abs, x[0]), like(x[0], 1))
	return c.ifNegative(x[0], c.neg(angle), angle)
}

func atan2(c *call, args []ir.Operand) ir.Operand {
	y, x := args[0], args[1]
	if emit.AreConst(y, x) {
		return emit.Fold(x, func(i int) float64 { return math.Atan2(y.Float(i), x.Float(i)) })
	}
	angle := c.firstQuadrant(c.Op(ir.Abs, y), c.Op(ir.Abs, x))
	angle = c.ifNegative(x, c.Op(ir.Sub, like(x, math.Pi), angle), angle)
	return c.ifNegative(y, c.neg(angle), angle)
}

func clamp(c *call, x []ir.Operand) ir.Operand { return c.Op(ir.Min, c.Op(ir.Max, x[0], x[1]), x[2]) }

func lerp(c *call, x []ir.Operand) ir.Operand {
	return c.Op(ir.Mad, x[2], c.Op(ir.Sub, x[1], x[0]), x[0])
}

func step(c *call, x []ir.Operand) ir.Operand {
	return c.Cast(x[0].Type().Scalar, c.Op(ir.Ge, x[1], x[0]))
}

func smoothstep(c *call, x []ir.Operand) ir.Operand {
	t := c.Op(ir.Sat, c.Op(ir.Div, c.Op(ir.Sub, x[2], x[0]), c.Op(ir.Sub, x[1], x[0])))
	return c.Op(ir.Mul, c.Op(ir.Mul, t, t), c.polynomial(t, -2, 3))
}

func sign(c *call, args []ir.Operand) ir.Operand {
	x := args[0]
	switch s := x.Type().Scalar; {
	case s.In(ir.Unsigned):
		return c.with(ir.Min, x, 1)
	case s.In(ir.Signed):
		return c.with(ir.Min, c.with(ir.Max, x, -1), 1)
	}
	above, below := c.with(ir.Gt, x, 0), c.with(ir.Lt, x, 0)
	if c.Target.IsSM1() {
		return c.Op(ir.Sub, c.Cast(ir.F32, above), c.Cast(ir.F32, below))
	}
	return c.Op(ir.Sub, c.bitcast(ir.I32, below), c.bitcast(ir.I32, above))
}

func isNaN(c *call, x []ir.Operand) ir.Operand { return c.Op(ir.Ne, x[0], x[0]) }

func isInf(c *call, x []ir.Operand) ir.Operand {
	if c.Target.IsSM1() {
		return c.with(ir.Eq, c.Op(ir.Rcp, x[0]), 0)
	}
	return c.with(ir.Eq, c.Op(ir.Abs, x[0]), math.Inf(1))
}

func isFinite(c *call, x []ir.Operand) ir.Operand {
	if c.Target.IsSM1() {
		return c.with(ir.Le, c.Op(ir.Abs, x[0]), math.MaxFloat32) // infinity is no literal there
	}
	return c.with(ir.Lt, c.Op(ir.Abs, x[0]), math.Inf(1))
}

// mapFirst computes a value of type t from each vector of the first argument.
func (c *call) mapFirst(f func(x ir.Operand) ir.Operand) emit.Value {
	v := c.args[0].Value
	return c.Map(v.Type, func(x []ir.Operand) ir.Operand { return f(x[0]) }, v)
}

func sincos(c *call) {
	v := c.args[0].Value
	c.args[1].Value, c.args[2].Value = c.Apply(ir.Sin, v.Type, v), c.Apply(ir.Cos, v.Type, v)
}

func modf(c *call) {
	v := c.args[0].Value
	c.args[1].Value = c.Apply(ir.Trunc, v.Type, v)
	c.result.Value = c.Apply(ir.Sub, c.Result, v, c.args[1].Value)
}

// frexp follows fxc: from shader model 4 the mantissa has no sign, and before that it may be 1.
func frexp(c *call) {
	if c.Target.IsSM1() {
		exponent := c.mapFirst(func(x ir.Operand) ir.Operand {
			size := c.Op(ir.Select, c.with(ir.Eq, x, 0), like(x, 1), c.Op(ir.Abs, x))
			return c.Op(ir.Ceil, c.Op(ir.Log2, size))
		})
		c.args[1].Value = exponent
		c.result.Value = c.Map(c.Result, func(x []ir.Operand) ir.Operand {
			return c.Op(ir.Mul, x[0], c.Op(ir.Exp2, c.neg(x[1])))
		}, c.args[0].Value, exponent)
		return
	}
	const fractionBits, exponentMask, exponentOfHalf = 23, 0xff, 126
	part := func(of func(bits ir.Operand) ir.Operand) emit.Value {
		return c.mapFirst(func(x ir.Operand) ir.Operand {
			x = c.Cast(ir.F32, x)
			return c.Op(ir.Select, c.with(ir.Ne, x, 0), of(c.bitcast(ir.I32, x)), like(x, 0))
		})
	}
	c.args[1].Value = part(func(bits ir.Operand) ir.Operand {
		biased := c.with(ir.And, c.with(ir.Shr, bits, fractionBits), exponentMask)
		return c.Cast(ir.F32, c.with(ir.Sub, biased, exponentOfHalf))
	})
	c.result.Value = part(func(bits ir.Operand) ir.Operand {
		return c.bitcast(ir.F32, c.with(ir.Or, c.with(ir.And, bits, 1<<fractionBits-1), exponentOfHalf<<fractionBits))
	})
}

// reduceBools is all and any.
func reduceBools(c *call) {
	v, op := c.args[0].Value, c.overload.op
	isSM1 := c.Target.IsSM1()
	if op == ir.Or && v.Type.Components() > 1 && c.vector(0).Type().Scalar.In(ir.Singles) && !v.IsConst() {
		sum := c.Dot(v.Vecs[0], v.Vecs[0])
		for _, o := range v.Vecs[1:v.Count()] {
			sum = c.Op(ir.Add, sum, c.Dot(o, o))
		}
		c.returns(c.with(ir.Ne, sum, 0))
		return
	}
	x := c.Cast(ir.Bool, v.Vecs[0])
	for _, o := range v.Vecs[1:v.Count()] {
		x = c.Op(op, x, c.Cast(ir.Bool, o))
	}
	switch {
	case isSM1 && x.Len() > 2 && op == ir.Or:
		x = c.Cast(ir.F32, x)
		x = c.with(ir.Gt, c.Dot(x, x), 0)
	case isSM1 && x.Len() > 2:
		x = c.Cast(ir.F32, c.Op(ir.Not, x))
		x = c.with(ir.Le, c.Dot(x, x), 0)
	case x.Len() == 4:
		x = c.Op(op, x.Pick(ir.Pick(0, 1)), x.Pick(ir.Pick(2, 3)))
	}
	result := x.Lane(0)
	for i := 1; i < x.Len(); i++ {
		result = c.Op(op, result, x.Lane(i))
	}
	c.returns(result)
}

// noise exists only in texture shaders.
func noise(c *call) {
	c.Refusef(diag.NoInstruction, "cannot map expression to %v instruction set", c.Target)
}
