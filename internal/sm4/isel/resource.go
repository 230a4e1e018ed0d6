package isel

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// The range of a texel offset that an instruction can hold.
const (
	leastOffset    = -8
	greatestOffset = 7
)

func isImmediateOffset(o ir.Operand) bool {
	return o.Absent() || everyLane(o, func(x uint32) bool { return int32(x) >= leastOffset && int32(x) <= greatestOffset })
}

// offsetOf returns the position of a neutral op's texel offset, or -1. A level clamp follows it.
func offsetOf(op ir.Op) int { return slices.Index(op.Info().Operands, ir.OffsetRole) }

func isGather(op ir.Op) bool { return op == ir.Gather || op == ir.GatherCmp }

func isMultisampled(dim ir.Dim) bool { return dim == ir.Dim2DMS || dim == ir.Dim2DMSArray }

// prepareAccess refuses the operands of a resource op that have to be literals and are not. It also
// gathers a fetch's coordinate and mip level in one vector, as ld reads them from one register.
func prepareAccess(c *pass.Context, in *ir.Instr, dim ir.Dim) {
	model := c.Unit.Target.Model()
	takesAnyOffset := isGather(in.Op) && model >= 50
	if i := offsetOf(in.Op); i >= 0 && !isImmediateOffset(in.Arg(i)) && !takesAnyOffset {
		c.Errorf(diag.BadTexelOffset, in.Pos,
			"offset texture instructions must take offset which can resolve to integer literal in the range %d to %d",
			leastOffset, greatestOffset)
	}
	if in.Op != ir.Fetch {
		return
	}
	texel, mip := in.Args[1], in.Arg(2)
	hasLevels := in.Args[0].Path.File == ir.SM4Resource && dim != ir.NoDim && dim != ir.DimBuffer
	if mip.Absent() && hasLevels {
		mip = ir.Literal(ir.I32, 0)
	}
	switch {
	case isMultisampled(dim):
		if model < 41 && mip.Const == nil {
			c.Errorf(diag.BadTexelOffset, in.Pos, "MSAA Sample Index must be a literal")
		}
	case !mip.Absent():
		c.Did(in, "gather an address")
		b, n := ir.Before(in), min(texel.Len(), ir.MaxLanes-1)
		scalar := cmp.Or(texel.Type().Scalar, mip.Type().Scalar, ir.I32)
		address := b.Vec(texel.Pick(ir.Identity(n)), castTo(b, scalar, mip.Lane(0)))
		address = address.Pick(ir.Pick(0, min(1, n), min(2, n), n))
		in.Args = []ir.Operand{in.Args[0], address, {}, in.Arg(3)}
	}
}

// access selects one resource op.
type access struct {
	*selector
	in *ir.Instr
	// operands are those of the neutral op, less what the attributes hold or what changes nothing.
	operands [7]ir.Operand
	attrs    ir.Attrs
}

// resource selects the plainest instruction that has room for a resource op's operands and results.
func (s *selector) resource(in *ir.Instr) {
	a := access{selector: s, in: in}
	copy(a.operands[:], in.Args)
	if i := offsetOf(in.Op); i >= 0 {
		a.takeOffset(&a.operands[i])
		if clamp := &a.operands[i+1]; clamp.Is(0) {
			*clamp = ir.Operand{}
		}
	}
	candidates := instructionsFor(in.Op)
	i := slices.IndexFunc(candidates, a.fits)
	if i < 0 {
		refuse(s.Context, in)
		return
	}
	info := candidates[i].Info()
	args := make([]ir.Operand, len(info.From))
	for k := range args {
		args[k] = a.operand(int(info.From[k] - '0'))
	}
	s.rewrite(in, candidates[i], args...)
	for len(in.Results) < info.Results() {
		in.Parent.Func.AddResult(in, ir.U32.X(1))
	}
	in.Results, in.Attrs = in.Results[:info.Results()], nil
	if a.attrs != (ir.Attrs{}) {
		in.Attrs = new(a.attrs)
	}
}

// takeOffset moves a texel offset into the attributes, if they can hold it.
func (a *access) takeOffset(offset *ir.Operand) {
	if !isImmediateOffset(*offset) {
		return
	}
	for i := range min(offset.Len(), len(a.attrs.TexelOffset)) {
		a.attrs.TexelOffset[i] = int8(offset.Bits(i))
	}
	*offset = ir.Operand{}
}

// fits reports whether an instruction reads all the operands, and gives all the results that are in use.
func (a *access) fits(instruction ir.Op) bool {
	in, info := a.in, instruction.Info()
	for i, role := range in.Op.Info().Operands {
		isPresent, isRead := !a.operands[i].Absent(), strings.IndexByte(info.From, '0'+byte(i)) >= 0
		hasDefault := role == ir.ResourceRole || role == ir.FloatRole
		if (isPresent && !isRead) || (isRead && !isPresent && !hasDefault) {
			return false
		}
	}
	for i, r := range in.Results {
		if a.uses.Of(r) > 0 && i >= info.Results() {
			return false
		}
	}
	switch {
	case in.Op == ir.Fetch: // the loads from a UAV are the ones that are not pure
		return (in.Args[0].Path.File == ir.SM4UAV) != instruction.Is(ir.Pure)
	case dependsOnSign(in.Op):
		return info.On.In(ir.Signed) == in.Args[2].Type().Scalar.In(ir.Signed)
	}
	return true
}

// operand returns operand i of the neutral op as an instruction takes it.
func (a *access) operand(i int) ir.Operand {
	op, o := a.in.Op, a.operands[i]
	role := op.Info().Operands[i]
	switch {
	case i == 0 && op.Is(ir.WritesMemory):
		return a.written()
	case role == ir.ResourceRole:
		return a.view()
	case role == ir.SamplerRole && isGather(op):
		return o.Path.Lanes(ir.Pick(a.in.Attr().Channel))
	case role == ir.SamplerRole:
		return o
	case o.Absent(): // a level clamp
		return ir.Number(ir.F32.X(1), 0)
	}
	// One lane is encoded as a scalar, unless fxc always writes a vector there.
	isVector := slices.Contains([]ir.OperandRole{ir.CoordRole, ir.TexelRole, ir.OffsetRole, ir.GradientRole}, role) ||
		op == ir.Write || (op == ir.EvalSnapped && i == 1)
	if o.Len() == 1 && isVector {
		o = o.Splat(ir.MaxLanes)
	}
	return a.source(o, noModifiers)
}

// written returns the memory that the op changes. A store has the mask for its value.
func (a *access) written() ir.Operand {
	memory, value := a.in.Args[0].Path, a.in.Args[len(a.in.Args)-1]
	switch a.in.Op {
	case ir.Write:
		return memory.Lanes(ir.Identity(ir.MaxLanes))
	case ir.StoreRaw, ir.StoreStruct:
		return memory.Lanes(ir.Identity(value.Len()))
	}
	return memory.Whole()
}

// view returns the resource that the op reads, with a lane for each of the result's.
func (a *access) view() ir.Operand {
	in := a.in
	view := ir.Operand{Path: in.Arg(0).Path}
	if view.Path == nil {
		view.Path = ir.Register(ir.SM4Rasterizer)
	}
	view.Swizzle = ir.Identity(in.Type().Len())
	if (in.Op == ir.Size || in.Op == ir.SampleCount) && !in.Type().Scalar.In(ir.Floats) {
		a.attrs.InfoType = ir.InfoUint
	}
	switch in.Op {
	case ir.Lod, ir.SampleCount, ir.SamplePos:
		return view
	case ir.LodUnclamped:
		return view.Path.Lanes(ir.Pick(1)).Splat(view.Len())
	case ir.SampleCmp, ir.SampleCmpZero:
		view = view.Splat(view.Len())
	}
	if a.model == 50 {
		a.describe(view.Path)
	}
	return view
}

// describe repeats a resource's declaration in the attributes, as shader model 5.0 does.
func (a *access) describe(view *ir.Path) {
	mixed := [...]ir.SM4Return{ir.ReturnsMixed, ir.ReturnsMixed, ir.ReturnsMixed, ir.ReturnsMixed}
	switch d := a.views[viewKeyOf(view)]; {
	case !view.IsConst(): // of a linked object, which has no declaration
		a.attrs.Dim, a.attrs.Returns = a.in.Attr().Dim, a.in.Attr().Returns
	case d == nil:
	case d.Attr().Dim != ir.NoDim:
		a.attrs.Dim, a.attrs.Returns = d.Attr().Dim, d.Attr().Returns
	case d.Arg(1).Const != nil:
		a.attrs.Dim, a.attrs.Returns, a.attrs.Stride = ir.DimStructured, mixed, uint16(d.Args[1].Bits(0))
	default:
		a.attrs.Dim, a.attrs.Returns = ir.DimRaw, mixed
	}
}

// views finds the declaration of each resource and UAV.
type views map[viewKey]*ir.Instr

type viewKey struct {
	file ir.RegisterFile
	id   int
}

func viewKeyOf(p *ir.Path) viewKey {
	if p == nil || len(p.Index) == 0 {
		return viewKey{}
	}
	return viewKey{p.File, p.Index[0].Offset}
}

func viewsOf(u *ir.Unit) views {
	v := views{}
	if entry := u.Entry(); entry != nil {
		for in := entry.Body.First(); in != nil && in.Op.Is(ir.Declaration); in = in.Next() {
			if key := viewKeyOf(in.Arg(0).Path); key.file == ir.SM4Resource || key.file == ir.SM4UAV {
				v[key] = in
			}
		}
	}
	return v
}

// dimOf returns the dimension of the typed resource that an op names. A linked object's is on the op.
func (v views) dimOf(in *ir.Instr) ir.Dim {
	if d := v[viewKeyOf(in.Arg(0).Path)]; d != nil && in.Attr().Dim == ir.NoDim {
		return d.Attr().Dim
	}
	return in.Attr().Dim
}
