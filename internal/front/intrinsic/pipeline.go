package intrinsic

import (
	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

func (c *call) derive(op ir.Op, x ir.Operand) ir.Operand {
	if emit.AreConst(x) {
		return like(x, 0)
	}
	return c.Op(op, x)
}

func derivative(c *call, x []ir.Operand) ir.Operand { return c.derive(c.overload.op, x[0]) }

func fwidth(c *call, x []ir.Operand) ir.Operand {
	return c.Op(ir.Add, c.Op(ir.Abs, c.derive(ir.Ddx, x[0])), c.Op(ir.Abs, c.derive(ir.Ddy, x[0])))
}

func clip(c *call) {
	v := c.args[0].Value
	if n := v.Type.Components(); n <= ir.MaxLanes {
		v = c.Convert(v, types.Numeric(types.Vector, v.Type.Number, 1, n))
	}
	for _, x := range v.Vecs[:v.Count()] {
		c.Do(ir.Discard, c.with(ir.Lt, x, 0))
	}
}

// evaluate interpolates an input at another place in the pixel.
func evaluate(c *call) {
	v := c.Plain(c.args[0].Value)
	for i, x := range v.Vecs[:v.Count()] {
		args := []ir.Operand{x}
		if len(c.args) > 1 {
			args = append(args, c.vector(1))
		}
		v.Vecs[i] = c.Builder.Emit(c.overload.op, x.Type(), args...)
	}
	c.result.Value = v
}

func barrier(c *call) {
	switch attrs, isCompute := c.overload.attrs, c.Target.Stage == ir.Compute; {
	case !isCompute && (attrs.SharedFence || attrs.GroupSync):
		c.refuse()
	case isCompute || c.Target.Model() >= 50: // other shaders have no memory to order
		c.Do(ir.Barrier).Attrs = attrs
	}
}

func abort(c *call) { c.Do(ir.Abort) }
