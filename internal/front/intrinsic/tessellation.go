package intrinsic

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// The partitionings, numbered as in bytecode.
const (
	byPowerOfTwo ir.Partitioning = iota + 2
	fractionalOdd
	fractionalEven
)

var (
	isolineFactors = []slot{float1, float1, float1Out, float1Out}
	triFactors     = []slot{float3, float1, float3Out, float1Out, float1Out}
	quadFactors    = []slot{float4, float1, float4Out, float2Out, float2Out}
	quad2DFactors  = []slot{float4, float2, float4Out, float2Out, float2Out}
)

func (c *call) refusesFactors() bool {
	if c.Target.Stage != ir.Hull {
		c.Refusef(diag.NeedsNewerModel, "%s is only valid in hull shaders", c.Name)
	}
	return c.Target.Stage != ir.Hull
}

// clampFactor keeps a tessellation factor in the range of the shader's partitioning.
func (c *call) clampFactor(x ir.Operand) ir.Operand {
	least, most := 1.0, 64.0
	switch c.Partitioning {
	case fractionalOdd:
		most--
	case fractionalEven:
		least++
	}
	return c.with(ir.Min, c.with(ir.Max, x, least), most)
}

func (c *call) roundFactor(x ir.Operand) ir.Operand {
	switch c.Partitioning {
	case fractionalOdd, fractionalEven:
		return x
	case byPowerOfTwo:
		const fraction, exponent = 0x007fffff, 0x7f800000
		return c.bitcast(ir.F32, c.with(ir.And, c.with(ir.Add, c.bitcast(ir.U32, x), fraction), exponent))
	}
	return c.Op(ir.Ceil, x)
}

func processIsoline(c *call) {
	if c.refusesFactors() {
		return
	}
	both := c.roundFactor(c.clampFactor(c.Vec(c.vector(0), c.vector(1))))
	c.assigns(2, both.Lane(0))
	c.assigns(3, both.Lane(1))
}

// combineEdges reduces the edges' factors to n lanes by Min, Max or, for their mean, Add.
func (c *call) combineEdges(op ir.Op, edges ir.Operand, n int) ir.Operand {
	x := edges
	if x.Len() == 4 {
		x = c.Op(op, x.Pick(ir.Pick(0, 1)), x.Pick(ir.Pick(2, 3)))
	}
	if n == 1 {
		total := x.Lane(0)
		for i := 1; i < x.Len(); i++ {
			total = c.Op(op, total, x.Lane(i))
		}
		x = total
	}
	if op == ir.Add {
		x = c.with(ir.Mul, x, float64(n)/float64(edges.Len()))
	}
	return x
}

// processFactors derives a patch's inside factors from those of its edges. The table follows fxc,
// where ProcessTriTessFactorsAvg takes the least edge and ProcessTriTessFactorsMin the mean.
func processFactors(c *call) {
	if c.refusesFactors() {
		return
	}
	edges, scale := c.with(ir.Max, c.vector(0), 1), c.Op(ir.Sat, c.vector(1))
	n := scale.Len()
	inside := c.clampFactor(c.Op(ir.Mul, scale, c.combineEdges(c.overload.op, edges, n)))
	if c.Partitioning == fractionalOdd { // the scale may not take away the first ring of triangles
		const firstRing = 3
		raised := func(to ir.Operand) ir.Operand {
			return c.Op(ir.Select, c.with(ir.Lt, inside, firstRing), c.with(ir.Min, to, firstRing).Pick(spread(to, inside)), inside)
		}
		if inside = raised(c.combineEdges(ir.Add, edges, n)); n == 2 {
			inside = raised(c.Op(ir.Max, inside.Lane(0), inside.Lane(1)))
		}
	}
	width := c.Params[3].Type.Cols
	c.assigns(2, c.roundFactor(c.clampFactor(c.vector(0))))
	c.assigns(3, c.roundFactor(inside).Pick(ir.Pick(0, n-1).Then(ir.Identity(width))))
	c.assigns(4, inside.Pick(ir.Pick(0, n-1).Then(ir.Identity(width))))
}
