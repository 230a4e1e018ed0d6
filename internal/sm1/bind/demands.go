package bind

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/internal/sm1/lower"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm1info"
)

// demands is what a function's code asks of its variables.
type demands struct {
	vars []demand // by variable ID
	// floatLoads lists the loads that something other than control flow reads.
	floatLoads []*ir.Instr
	isFloat    []bool // by instruction ID
	// scalars holds, by if or loop, the lane of a uniform that it reads from a b or i register.
	scalars   map[*ir.Instr]scalarUse
	samplers  []*sampler
	samplerOf map[*ir.Instr]*samplerBinding
}

// demand counts the registers of each set that a variable needs, up to its last used part.
type demand struct{ floats, ints, bools int }

type scalarUse struct {
	set   sm1info.RegisterSet
	place ir.Operand
	// reader is the if, or the comparison of the loop's counter.
	reader  *ir.Instr
	negated bool
}

// sampler is a sampler variable, or one paired with a texture.
type sampler struct {
	variable, texture *ir.Var
	first             int
	bindings          []*samplerBinding
}

// samplerBinding is one sampler register.
type samplerBinding struct {
	owner *sampler
	// slot is the element of the sampler variable, and textureSlot of the texture.
	slot, textureSlot int
	dim               ir.Dim
	pos               ir.Pos
	// offset is the distance from the owner's first register.
	offset int
}

func (b *samplerBinding) register() int { return b.owner.first + b.offset }

func (d *demands) of(v *ir.Var) *demand { return &d.vars[v.ID] }

func (d *demands) needsFloats(load *ir.Instr) bool { return d.isFloat[load.ID] }

// IsSample reports whether a neutral op reads a texture through a sampler.
func IsSample(op ir.Op) bool { return op >= ir.Sample && op <= ir.SampleCmpZero }

// boolUniform returns the load of a bool uniform that an if tests, or its opposite.
func boolUniform(in *ir.Instr) (flag ir.Operand, negated bool) {
	flag, negated = analysis.WithoutNot(in.Args[0], false)
	if !analysis.IsUniformLoad(flag) || in.Attr().NoBoolRegister || !analysis.FitsBoolRegister(flag.Def().Args[0].Path.Var) {
		return ir.Operand{}, false
	}
	return flag, negated
}

func findDemands(c *pass.Context, f *ir.Func) *demands {
	d := &demands{
		vars: scratch.Table[demand](c.Scratch, c.NumVars), isFloat: scratch.Table[bool](c.Scratch, f.NumInstrs()),
		scalars: map[*ir.Instr]scalarUse{}, samplerOf: map[*ir.Instr]*samplerBinding{},
	}
	var all []*ir.Instr
	direct := scratch.Table[bool](c.Scratch, f.NumInstrs()) // instructions that read a b or i register
	for in := range f.Body.Walk() {
		all = append(all, in)
		checkLowerable(c, in)
		switch {
		case c.Failed():
			return d
		case in.Op == ir.If:
			if flag, negated := boolUniform(in); !flag.Absent() {
				direct[in.ID] = true
				d.addScalar(in, scalarUse{sm1info.BoolSet, flag, in, negated})
			}
		case in.Op == ir.Loop:
			if n, ok := lower.CounterOf(in); ok && analysis.IsUniformLoad(n.Compare.Args[1]) {
				direct[n.Compare.ID] = true
				d.addScalar(in, scalarUse{sm1info.IntSet, n.Compare.Args[1], n.Compare, false})
				d.repeatCountAsFloat(c, in, d.scalars[in].place.Path)
			}
		case IsSample(in.Op):
			d.addSampler(c, in)
		}
	}
	d.findFloatLoads(f, all, direct)
	slices.SortStableFunc(d.samplers, compareSamplers)
	return d
}

// repeatCountAsFloat gives a loop's count the c register in which fxc tests it again, as it does where it may not
// optimise. Nothing reads it, but the other uniforms are then where fxc has them.
func (d *demands) repeatCountAsFloat(c *pass.Context, loop *ir.Instr, count *ir.Path) {
	options := c.Unit.Options
	mayBeFloat := analysis.Reserves(count.Var, "c") || !analysis.Reserves(count.Var, "i")
	isStrict := options.IEEEStrict && !c.Profile.DynamicFlow
	if isStrict || (mayBeFloat && (loop.Attr().ComparesCount || options.Optimize == ir.Od)) {
		d.of(count.Var).floats = max(d.of(count.Var).floats, extent(count))
	}
}

// findFloatLoads walks backwards, so that computations which only fed a b or i register count for nothing.
func (d *demands) findFloatLoads(f *ir.Func, all []*ir.Instr, direct []bool) {
	read := make([]bool, f.NumValues())
	for _, in := range slices.Backward(all) {
		if direct[in.ID] || (in.Op.Is(ir.Pure) || in.Op == ir.Load) && !read[in.Results[0].ID] {
			continue
		}
		for o := range in.Reads() {
			read[o.Value.ID] = true
		}
		if in.Op == ir.Load {
			p := in.Args[0].Path
			d.isFloat[in.ID], d.floatLoads = true, append(d.floatLoads, in)
			d.of(p.Var).floats = max(d.of(p.Var).floats, extent(p))
		}
	}
}

// extent returns the slot after the last that a path may reach. The frozen interface has that of a
// dynamic index into a uniform.
func extent(p *ir.Path) int {
	switch {
	case p.IsConst():
		slot, _ := p.Slot()
		return slot + 1
	case p.Var.Indexed:
		return analysis.UsedExtent(p.Var)
	}
	return p.Var.Type.Slots()
}

// addScalar notes a use whose place is still the result of a load. In a b or i register each
// component counts by itself.
func (d *demands) addScalar(owner *ir.Instr, use scalarUse) {
	use.place = use.place.Def().Args[0].Pick(use.place.Swizzle)
	d.scalars[owner] = use
	count := &d.of(use.place.Path.Var).ints
	if use.set == sm1info.BoolSet {
		count = &d.of(use.place.Path.Var).bools
	}
	*count = max(*count, componentOf(use.place)+1)
}

func componentOf(place ir.Operand) int {
	slot, _ := place.Path.Slot()
	return place.Path.Var.Type.ComponentAt(slot, place.Swizzle.At(0))
}

// checkLowerable reports what no Direct3D 9 register or instruction can stand for.
func checkLowerable(c *pass.Context, in *ir.Instr) {
	switch op := in.Op; {
	case op == ir.Call || op == ir.Copy:
		c.Lacks(pass.Promoted, in)
	case op == ir.Switch || op == ir.Return && in.Parent.Owner != nil:
		Unsupported(c, in)
	case IsSample(op) && c.Profile.Samplers == 0 && c.Unit.Level9:
		c.Errorf(diag.TooManySamplers, in.Pos, "a level-9 vertex shader has no samplers")
	case IsSample(op) && c.Profile.Samplers == 0:
		c.Errorf(diag.NoTextures, in.Pos, "%v cannot read textures", c.Unit.Target)
	case op.Info().Form == ir.Resource && !IsSample(op):
		Unsupported(c, in)
	}
	for _, a := range in.Args {
		if a.Path != nil {
			checkPath(c, in, a.Path)
		}
	}
}

func checkPath(c *pass.Context, in *ir.Instr, p *ir.Path) {
	v := p.Var
	_, inRange := p.Slot()
	_, isRun := lower.InputRunOf(c, in)
	switch object, _ := p.Object(); {
	case isRun:
	case !inRange:
		c.Errorf(diag.OutOfBounds, in.Pos, "the index into %s is out of bounds", v.Name)
	case v.Type.HasObjects() && v.Type.Innermost().Kind == ir.StructKind:
		c.Errorf(diag.ObjectInStruct, v.Pos, "%v does not allow textures or samplers in a struct", c.Unit.Target)
	case object != nil && !IsSample(in.Op), v.Storage == ir.Shared:
		Unsupported(c, in)
	case object != nil && !p.IsConst():
		c.Errorf(diag.IndexNotLiteral, in.Pos, "the index into %s must be a literal", v.Name)
	case object != nil && v.Storage != ir.Uniform:
		c.Lacks(pass.Promoted, in)
	case (v.Storage == ir.Local || v.Storage == ir.Static) && p.IsConst():
		c.Lacks(pass.Promoted, in)
	case v.Storage == ir.Local || v.Storage == ir.Static,
		v.Storage == ir.Output && (in.Op != ir.Store || in.Parent.Owner != nil),
		!p.IsConst() && (c.Unit.Target.Stage != ir.Vertex || v.Storage == ir.Input || v.Storage == ir.Output):
		c.Lacks(pass.IndexingLowered, in)
	}
}

func (d *demands) addSampler(c *pass.Context, in *ir.Instr) {
	want := samplerBinding{dim: in.Attr().Dim, pos: in.Pos}
	key := sampler{variable: in.Args[1].Path.Var}
	want.slot, _ = in.Args[1].Path.Slot()
	if texture := in.Args[0].Path; texture != nil {
		key.texture = texture.Var
		want.textureSlot, _ = texture.Slot()
		want.dim = cmp.Or(texture.Type().Object.Kind.Dim(), want.dim)
	}
	want.dim = cmp.Or(want.dim, in.Args[1].Path.Type().Object.Kind.Dim(), ir.Dim2D)
	if want.dim != ir.Dim1D && want.dim != ir.Dim2D && want.dim != ir.Dim3D && want.dim != ir.DimCube {
		c.Errorf(diag.NoInstruction, in.Pos, "%v cannot sample this kind of texture", c.Unit.Target)
		return
	}
	at := slices.IndexFunc(d.samplers, func(s *sampler) bool { return s.variable == key.variable && s.texture == key.texture })
	if at < 0 {
		at, d.samplers = len(d.samplers), append(d.samplers, &key)
	}
	want.owner = d.samplers[at]
	bindings := &want.owner.bindings
	at, found := slices.BinarySearchFunc(*bindings, &want, func(a, b *samplerBinding) int {
		return cmp.Or(cmp.Compare(a.textureSlot, b.textureSlot), cmp.Compare(a.slot, b.slot))
	})
	if !found {
		*bindings = slices.Insert(*bindings, at, &want)
	}
	binding := (*bindings)[at]
	if max(binding.dim, ir.Dim2D) != max(want.dim, ir.Dim2D) {
		c.Errorf(diag.SamplerMismatch, in.Pos, "%s is sampled both as a %s and as a %s texture",
			key.variable.Name, binding.dim.Names()[binding.dim], want.dim.Names()[want.dim])
	}
	binding.dim, d.samplerOf[in] = max(binding.dim, want.dim), binding
}

// compareSamplers is fxc's order: pairs first, and otherwise as declared.
func compareSamplers(a, b *sampler) int {
	switch {
	case a.texture != nil && b.texture != nil:
		return cmp.Or(cmp.Compare(a.variable.ID, b.variable.ID), cmp.Compare(a.texture.ID, b.texture.ID))
	case a.texture != nil:
		return -1
	case b.texture != nil:
		return 1
	}
	return cmp.Compare(a.variable.ID, b.variable.ID)
}
