package intrinsic

import (
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/emit"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/ir"
)

// tex samples with a combined sampler.
func tex(c *call) {
	if !c.Target.IsSM1() && !c.isCompatible {
		c.Refusef(diag.NeedsCompatible, "DX9-style intrinsics are disabled when not in dx9 compatibility mode.")
		return
	}
	op, attrs, at := c.overload.op, c.overload.attrs, c.vector(1)
	args := []ir.Operand{{}, c.args[0].Path.Whole(), at}
	switch op {
	case ir.SampleBias, ir.SampleLevel:
		args = append(args[:2], at.Pick(ir.Identity(attrs.Dim.Coords())), at.Lane(3))
	case ir.SampleGrad:
		args = append(args, c.vector(2), c.vector(3))
	}
	color := c.Builder.Emit(op, ir.F32.X(ir.MaxLanes), args...)
	color.Def().Attrs = attrs
	c.returns(color)
}

// operands returns the In arguments of a method, which come in the order that its op takes them.
// A cube's missing offset leaves a gap before the clamp.
func (c *call) operands() []ir.Operand {
	args := make([]ir.Operand, 0, len(c.args)+1)
	for i, p := range c.Params {
		switch {
		case p.Mode != In:
		case !p.Type.IsNumeric():
			args = append(args, c.args[i].Path.Whole())
		case p.slot == levelClamp && c.Params[i-1].slot != offset:
			args = append(args, ir.Operand{}, c.vector(i))
		case p.Type.Scalar.In(ir.Ints):
			args = append(args, c.Integer(c.args[i].Value))
		default:
			args = append(args, c.vector(i))
		}
	}
	return args
}

// hasStatus reports whether the call asks if the memory that it reads is mapped.
func (c *call) hasStatus() bool { return c.Params[len(c.Params)-1].slot == status }

// read emits a resource op, and gives the call its status if it asks for one.
func (c *call) read(op ir.Op, t ir.Vector, args ...ir.Operand) ir.Operand {
	result := c.Builder.Emit(op, t, args...)
	in := result.Def()
	in.Attrs = c.overload.attrs
	if c.hasStatus() {
		c.assigns(len(c.args)-1, c.Block.Func.AddResult(in, ir.U32.X(1)).Use())
	}
	return result
}

// refusesTiled reports the forms of a sample that only tiled resources have.
func (c *call) refusesTiled() bool {
	if last := c.Params[len(c.Params)-1].slot; c.Target.Model() >= 50 || last != status && last != levelClamp {
		return false
	}
	c.Refusef(diag.NeedsNewerModel, "%s method for tiled resources requires shader model 5 or higher", c.Name)
	return true
}

// sample is every method that takes a sampler.
func sample(c *call) {
	op := c.overload.op
	isFiltered := op != ir.Gather && op != ir.GatherCmp && op != ir.Lod && op != ir.LodUnclamped
	switch {
	case c.refusesTiled():
	case c.Target.IsLevel9() && c.Params[0].Type.Object.Kind == ir.Texture1D:
		c.Refusef(diag.NoTexture1D, "Texture1D types are unsupported on %v", c.Target)
	case isFiltered && !firstLeaf(c.Params[0].Type.Elem).Scalar.In(ir.Singles):
		c.Refusef(diag.NotSampleable, "cannot sample from non-floating point texture formats.")
	default:
		c.result = fromTexel(c.Builder, c.Result, c.read(op, texelType(c.Result), c.operands()...))
	}
}

// gatherApart gathers each of the four texels at an offset of its own.
func gatherApart(c *call) {
	args := c.operands()
	first := len(args) - ir.MaxLanes
	var texels [ir.MaxLanes]ir.Operand
	var mapped ir.Operand
	for i := range texels {
		texels[i] = c.read(c.overload.op, texelType(c.Result), append(args[:first:first], args[first+i])...).Lane(i)
		if !c.hasStatus() {
			continue
		}
		own := c.vector(len(c.args) - 1)
		if i > 0 { // keep the first status that reports a miss
			own = c.Op(ir.Select, c.Builder.Emit(ir.AccessMapped, ir.Bool.X(1), mapped), own, mapped)
			c.assigns(len(c.args)-1, own)
		}
		mapped = own
	}
	c.returns(c.Vec(texels[:]...))
}

// load reads a texel of a texture or a typed buffer.
func load(c *call) {
	args := c.operands()
	if at := args[1]; c.Params[1].slot == texelAndMip {
		n := at.Len() - 1
		args = append([]ir.Operand{args[0], at.Pick(ir.Identity(n)), at.Lane(n)}, args[2:]...)
	}
	c.result = fromTexel(c.Builder, c.Result, c.read(ir.Fetch, texelType(c.Result), args...))
}

// query applies an op to the arguments. A function that is no method asks about the render target.
func query(c *call) {
	args := c.operands()
	if c.overload.on == 0 {
		args = append([]ir.Operand{{}}, args...)
	}
	c.returns(c.Builder.Emit(c.overload.op, texelType(c.Result), args...))
}

func textureSize(c *call) {
	texture, class := c.args[0].Path.Whole(), c.Params[0].Type.Object.Kind
	s, count := c.Params[len(c.Params)-1].Type.Scalar, sizeCount(class.Dim())
	mipLevel, first := ir.Literal(ir.U32, 0), 1
	if c.Params[1].slot == mip {
		mipLevel, first = c.vector(1), 2
	}
	sizes := c.Builder.Emit(ir.Size, s.X(ir.MaxLanes), texture, mipLevel)
	for i := range count {
		c.assigns(first+i, sizes.Lane(i))
	}
	switch last := first + count; {
	case classOf(c.Params[0].Type)&multisample != 0:
		c.assigns(last, c.sampleCount(s))
	case last < len(c.args):
		c.assigns(last, sizes.Lane(3))
	}
}

func extent(c *call) {
	object := c.args[0].Path.Whole()
	if classOf(c.Params[0].Type)&(typedBuffers|structured) != 0 {
		c.returns(c.Builder.Emit(ir.BufferSize, ir.U32.X(1), object))
	} else {
		mipLevel := ir.Literal(ir.U32, 0)
		if len(c.args) > 1 {
			mipLevel = c.vector(1)
		}
		c.returns(c.Builder.Emit(ir.Size, texelType(c.Result), object, mipLevel))
	}
}

func levelCount(c *call) {
	if classOf(c.Params[0].Type)&multisample != 0 {
		c.returns(c.sampleCount(ir.U32))
	} else {
		c.returns(c.Builder.Emit(ir.Size, ir.U32.X(ir.MaxLanes), c.args[0].Path.Whole(), ir.Literal(ir.U32, 0)).Lane(3))
	}
}

// sampleCount takes the declared count on shader model 4.0, which cannot ask for it.
func (c *call) sampleCount(s ir.Scalar) ir.Operand {
	if n := c.Params[0].Type.Object.Samples; n > 0 && c.Target.Model() < 41 {
		return ir.Number(s.X(1), float64(n))
	}
	return c.Builder.Emit(ir.SampleCount, s.X(1), c.args[0].Path.Whole())
}

// texelType is the vector that holds an element of a typed resource, be that a matrix or a struct.
func texelType(t *types.Type) ir.Vector {
	return firstLeaf(t).Scalar.X(min(max(t.Components(), 1), ir.MaxLanes))
}

// temporary returns a new local variable.
func temporary(b *emit.Builder, t *types.Type) *ir.Path {
	return b.Block.Func.NewLocal("texel", t.PrivateIR(b.Target), b.Pos).Path()
}

// component returns the lane of an aggregate that holds its nth component.
func component(p *ir.Path, n int) ir.Operand {
	slot, lane := p.Type().Component(n)
	steps, _ := p.Type().Slot(slot)
	return p.At(steps...).Lanes(ir.Pick(lane))
}

func fromTexel(b *emit.Builder, t *types.Type, texel ir.Operand) Arg {
	if t.IsNumeric() {
		return Arg{Value: b.Settle(b.Gather(t, func(i int) ir.Operand { return texel.Lane(min(i, texel.Len()-1)) }))}
	}
	p := temporary(b, t)
	for i := range min(t.Components(), texel.Len()) {
		lane := component(p, i)
		b.Do(ir.Store, lane, b.Cast(lane.Type().Scalar, texel.Lane(i)))
	}
	return Arg{Path: p}
}

// Fetch emits object[at] for a texture or a typed buffer. mipOrSample is the zero value unless the
// source gives one through mips or sample.
func Fetch(b *emit.Builder, object *ir.Path, elem *types.Type, at, mipOrSample emit.Value) Arg {
	var extra ir.Operand
	switch class := object.Type().Object.Kind; {
	case mipOrSample.Type != nil:
		extra = b.Integer(mipOrSample)
	case class.IsSRV() && class != ir.TypedBuffer:
		extra = ir.Literal(ir.I32, 0)
	}
	texel := b.Integer(at)
	if !extra.Absent() {
		extra = b.Cast(texel.Type().Scalar, extra)
	}
	return fromTexel(b, elem, b.Emit(ir.Fetch, texelType(elem), object.Whole(), texel, extra))
}

// Write emits object[at] = value for a typed UAV.
func Write(b *emit.Builder, object *ir.Path, at emit.Value, value Arg) {
	var lanes []ir.Operand
	if value.Path == nil {
		v := b.Plain(value.Value)
		for i := range min(v.Type.Components(), ir.MaxLanes) {
			lanes = append(lanes, v.Component(i))
		}
	} else {
		for i := range min(value.Path.Type().Components(), ir.MaxLanes) {
			lane := component(value.Path, i)
			lanes = append(lanes, b.Emit(ir.Load, lane.Type(), lane))
			lanes[i] = b.Cast(lanes[0].Type().Scalar, lanes[i])
		}
	}
	if len(lanes) > 0 {
		b.Do(ir.Write, object.Whole(), b.Integer(at), b.Vec(lanes...))
	}
}
