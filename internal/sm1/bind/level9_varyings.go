package bind

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/sm4/signature"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

// element returns a varying's place in its signature, or reports that level 9 does not have it.
func (x *level9Layout) element(v *ir.Var, varying ir.Varying) (*signature.Element, bool) {
	if e := x.packed.Slots[v.ID][varying.Slot]; e.Register >= 0 && e.SystemValue <= sm4info.SystemPosition {
		return e, true
	}
	x.c.Errorf(diag.Level9Semantic, v.Pos, "level 9 has no %s", varying.Semantic)
	return nil, false
}

// interpolated links an element to a texture coordinate. They count as its signature's registers
// do, but for the position's.
func (x *level9Layout) interpolated(file ir.RegisterFile, rows []sm4info.Element, v *ir.Var, e *signature.Element) link {
	register := int(e.Register)
	if slices.ContainsFunc(rows, func(p sm4info.Element) bool {
		return p.SystemValue == sm4info.SystemPosition && p.Register < e.Register
	}) {
		register--
	}
	if register >= x.limits.TexCoords {
		code := diag.TooManyOutputRegisters
		if file == ir.SM1Texture {
			code = diag.TooManyInputs
		}
		x.c.Errorf(code, v.Pos, "level 9 passes %d vectors between stages, which leaves none for %s", x.limits.TexCoords, e.Semantic)
	}
	return link{register: ir.Register(file, register), lane: e.Lane, reversed: e.IsReversed}
}

func (x *level9Layout) input(v *ir.Var, varying ir.Varying) link {
	e, found := x.element(v, varying)
	switch {
	case !found:
	case x.limits.Stage == ir.Vertex && int(e.Register) >= x.limits.Inputs:
		x.c.Errorf(diag.TooManyInputs, v.Pos, "level 9 has %d input registers, which leaves none for %s", x.limits.Inputs, e.Semantic)
	case x.limits.Stage == ir.Vertex:
		return link{register: ir.Register(ir.SM1Input, int(e.Register)), attrs: usageAttrs(ir.UsageTexCoord, int(e.Register))}
	case e.SystemValue == sm4info.SystemPosition:
		x.c.Errorf(diag.BadSemantic, v.Pos, "a level-9 pixel shader cannot read its position")
	case !varying.Type.Scalar.In(ir.Singles):
		x.c.Errorf(diag.BadInterpolation, v.Pos, "a level-9 pixel shader has no integer inputs")
	case varying.NoInterpolation || varying.NoPerspective || varying.PerSample:
		x.c.Errorf(diag.BadInterpolation, v.Pos, "level 9 does not have the interpolation mode of %s", varying.Semantic)
	default:
		at := x.interpolated(ir.SM1Texture, x.container.Inputs, v, e)
		at.attrs = &ir.Attrs{}
		return at
	}
	return link{}
}

func (x *level9Layout) output(v *ir.Var, varying ir.Varying) link {
	if x.limits.Stage == ir.Pixel {
		register := pixelOutput(varying, x.limits.Outputs)
		if register == nil {
			x.c.Errorf(diag.Level9Semantic, v.Pos, "level 9 has no %s", semanticOf(varying))
		}
		return link{register: register}
	}
	switch e, found := x.element(v, varying); {
	case !found:
		return link{}
	case e.SystemValue == sm4info.SystemPosition:
		return link{register: ir.Register(ir.SM1OutPosition)}
	default:
		return x.interpolated(ir.SM1OutTexCoord, x.container.Outputs, v, e)
	}
}

// position adds the runtime's offset, which moves pixel centres to where Direct3D 10 has them.
func (x *level9Layout) position(b *ir.Builder, value ir.Operand) ir.Operand {
	xy := ir.Identity(2)
	offset := b.Emit(ir.Load, ir.F32.X(2), ir.Register(ir.SM1Const, int(x.tables.Runtime[0].Target)).Lanes(xy))
	if w := analysis.Origin(value.Lane(3)); !w.Is(1) {
		offset = b.Op(ir.Mul, w.Splat(2), offset)
	}
	moved := b.Op(ir.Add, offset, b.Vec(analysis.Origin(value.Lane(0)), analysis.Origin(value.Lane(1))))
	return b.Vec(moved, analysis.Origin(value.Lane(2)), analysis.Origin(value.Lane(3)))
}
