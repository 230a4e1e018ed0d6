package intrinsic

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

func dot(c *call) { c.returns(c.Dot(c.vector(0), c.vector(1))) }

// length is also distance.
func length(c *call) {
	x := c.vector(0)
	if len(c.args) == 2 {
		x = c.Op(ir.Sub, x, c.vector(1))
	}
	if x.Len() == 1 {
		c.returns(c.Op(ir.Abs, x))
		return
	}
	c.returns(c.Op(ir.Sqrt, c.Dot(x, x)))
}

// normalize leaves a constant zero as it is, as fxc does.
func normalize(c *call, x []ir.Operand) ir.Operand {
	if x[0].Is(0) {
		return x[0]
	}
	return c.Op(ir.Mul, c.Op(ir.Rsq, c.Dot(x[0], x[0])).Splat(x[0].Len()), x[0])
}

func reflect(c *call, x []ir.Operand) ir.Operand {
	ray, normal := x[0], x[1]
	along := c.Dot(ray, normal)
	return c.Op(ir.Mad, normal, c.neg(c.Op(ir.Add, along, along)).Splat(ray.Len()), ray)
}

func refract(c *call) {
	ray, normal, eta := c.vector(0), c.vector(1), c.vector(2)
	along, one, n := c.Dot(ray, normal), like(eta, 1), ray.Len()
	cosineSquared := c.Op(ir.Mad, c.neg(c.Op(ir.Mul, eta, eta)), c.Op(ir.Mad, c.neg(along), along, one), one)
	bend := c.Op(ir.Mad, eta, along, c.Op(ir.Sqrt, cosineSquared))
	bent := c.Op(ir.Mad, eta.Splat(n), ray, c.neg(c.Op(ir.Mul, bend.Splat(n), normal)))
	c.returns(c.Op(ir.Select, c.with(ir.Ge, cosineSquared, 0).Splat(n), bent, like(bent, 0)))
}

func faceforward(c *call, x []ir.Operand) ir.Operand {
	facesAway := c.with(ir.Ge, c.Dot(x[1], x[2]), 0)
	return c.Op(ir.Select, facesAway.Splat(x[0].Len()), c.neg(x[0]), x[0])
}

// minor returns p*q - r*s.
func (c *call) minor(p, q, r, s ir.Operand) ir.Operand {
	return c.Op(ir.Mad, p, q, c.neg(c.Op(ir.Mul, r, s)))
}

func cross(c *call, x []ir.Operand) ir.Operand {
	yzx, zxy := ir.Pick(1, 2, 0), ir.Pick(2, 0, 1)
	return c.minor(x[0].Pick(yzx), x[1].Pick(zxy), x[0].Pick(zxy), x[1].Pick(yzx))
}

func dst(c *call, x []ir.Operand) ir.Operand {
	return c.Vec(like(x[0].Lane(0), 1), c.Op(ir.Mul, x[0].Lane(1), x[1].Lane(1)), x[0].Lane(2), x[1].Lane(3))
}

// lit follows fxc, whose specular term is zero at the boundary only before shader model 4.
func lit(c *call) {
	diffuse, halfway, power := c.vector(0), c.vector(1), c.vector(2)
	if c.Target.IsSM1() && c.Target.Stage == ir.Vertex && halfway.Const == nil && c.suitsLitInstruction(power) {
		c.returns(c.Op(ir.Lit, c.Vec(diffuse, halfway, power, power)))
		return
	}
	test := ir.Ge
	if c.Target.IsSM1() {
		test = ir.Gt
	}
	isLit := c.with(test, c.Op(ir.Min, diffuse, halfway), 0)
	specular := c.Op(ir.Select, isLit, c.Op(ir.Pow, c.Op(ir.Abs, halfway), power), like(power, 0))
	c.returns(c.Vec(like(power, 1), c.with(ir.Max, diffuse, 0), specular, like(power, 1)))
}

// suitsLitInstruction reports whether lit may be Direct3D 9's instruction, which clamps the power to ±128.
// An unknown power does not, but for vs_1_1, where pow would take a sixth of all the slots.
func (c *call) suitsLitInstruction(power ir.Operand) bool {
	const powerLimit = 128
	if power.Const == nil {
		return c.Target.Major == 1
	}
	return math.Abs(power.Float(0)) <= powerLimit
}

// colorToBytes leaves the fraction in on shader models 1 to 3, as fxc does.
func colorToBytes(c *call, x []ir.Operand) ir.Operand {
	product := c.with(ir.Mul, x[0].Pick(ir.Pick(2, 1, 0, 3)), 255.001953)
	if mul := product.Def(); mul != nil && c.Target.IsSM1() {
		mul.Attrs = &ir.Attrs{SM1Attrs: ir.SM1Attrs{Whole: true}}
	}
	return product
}

func mul(c *call) {
	x, y := c.args[0].Value, c.args[1].Value
	if c.Params[0].slot == same {
		c.result.Value = c.Apply(ir.Mul, c.Result, x, y)
	} else {
		c.result.Value = c.Product(c.Result, x, y)
	}
}

func transpose(c *call) { c.result.Value = c.args[0].Value.Transposed() }

// determinant works on rows or on columns alike.
func determinant(c *call) {
	m := c.args[0].Value.Vecs
	xyz := ir.Identity(3)
	switch m[0].Len() {
	case 1:
		c.returns(m[0])
	case 2:
		c.returns(c.minor(m[0].Lane(0), m[1].Lane(1), m[0].Lane(1), m[1].Lane(0)))
	case 3:
		c.returns(c.Dot(cross(c, m[1:]), m[0]))
	default: // Laplace's expansion by the minors of two pairs of vectors
		half := func(first, second []ir.Operand) ir.Operand {
			p, q := second[0], second[1]
			return c.Dot(cross(c, first), c.minor(p.Pick(xyz), q.Lane(3).Splat(3), q.Pick(xyz), p.Lane(3).Splat(3)))
		}
		c.returns(c.Op(ir.Add, half(m[:2], m[2:]), half(m[2:], m[:2])))
	}
}
