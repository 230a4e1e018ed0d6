package bind

import (
	"fmt"
	"slices"
	"sort"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
)

// part is what gets one binding: an object, an array of them, or a buffer.
type part struct {
	name  string
	claim *claim
	// first is where it starts within the claim, and count how many slots it binds.
	first, count int

	buffer *buffer
	// The rest describes objects. steps and firstSlot locate them in the declared variable.
	variable   *ir.Var
	steps      []int
	firstSlot  int
	hasCounter bool
	// counts is the op that changes its counter, if any does.
	counts ir.Op
}

func (p *part) slot() int { return p.claim.slot + p.first }

func setOf(class ir.ObjectClass) (registerSet, bool) {
	switch {
	case class.IsSampler():
		return samplerSet, true
	case class.IsSRV():
		return textureSet, true
	}
	return uavSet, class.IsUAV()
}

// objectKind tells which objects are counted.
type objectKind func(ir.ObjectClass) bool

func (s registerSet) holds(class ir.ObjectClass) bool {
	set, isBound := setOf(class)
	return isBound && set == s
}

// claimKind is the objects of one variable that lie in one run of slots.
type claimKind struct {
	set   registerSet
	holds objectKind
}

// As in fxc, the two kinds of sampler have a run each. A method value in this table would need
// code to initialise it, which every tool would then link.
var claimKinds = [...]claimKind{
	plainSamplers:     {samplerSet, func(c ir.ObjectClass) bool { return c.IsSampler() && c != ir.ComparisonSampler }},
	comparingSamplers: {samplerSet, func(c ir.ObjectClass) bool { return c == ir.ComparisonSampler }},
	allTextures:       {textureSet, func(c ir.ObjectClass) bool { return textureSet.holds(c) }},
	allUAVs:           {uavSet, func(c ir.ObjectClass) bool { return uavSet.holds(c) }},
}

const (
	plainSamplers = iota
	comparingSamplers
	allTextures
	allUAVs
)

type variableClaims [len(claimKinds)]*claim

// countObjects counts the objects of a kind in t, with an unbounded array as one element.
func countObjects(t *ir.Type, counts objectKind) int {
	switch {
	case !t.HasObjects():
		return 0
	case t.Kind == ir.ArrayKind:
		return max(t.Len, 1) * countObjects(t.Elem, counts)
	case t.Kind == ir.StructKind:
		return objectsBefore(t, len(t.Fields), counts)
	case counts(t.Object.Kind):
		return 1
	}
	return 0
}

// objectsBefore counts the objects of a kind that come before a field or an element of t.
func objectsBefore(t *ir.Type, step int, counts objectKind) int {
	if t.Kind == ir.ArrayKind {
		return step * countObjects(t.Elem, counts)
	}
	n := 0
	for _, f := range t.Fields[:step] {
		n += countObjects(f.Type, counts)
	}
	return n
}

// collectObjects makes a claim for each set that a variable has objects of, and a part for each used one.
func (b *binder) collectObjects() {
	for _, v := range b.Unit.Vars {
		if v.Storage != ir.Uniform || v.Link != 0 || !v.Type.HasObjects() {
			continue
		}
		if b.model < 50 && v.Type.Innermost().Kind == ir.StructKind && len(v.Used) > 0 {
			b.Errorf(diag.ObjectInStruct, v.Pos, "%v does not allow textures or samplers to be members of compound types", b.Unit.Target)
			continue
		}
		var claims variableClaims
		for i, kind := range claimKinds {
			if n := countObjects(v.Type, kind.holds); n > 0 {
				claims[i] = newClaim(v.Name, v.Pos, kind.set, n*min(v.Type.Elements(), 1), v.Registers)
				claims[i].order, b.claims = b.orderOf(v), append(b.claims, claims[i])
			}
		}
		for _, use := range v.Used {
			for slot := use.First; slot < use.First+use.Count; {
				slot = b.useSlots(v, &claims, slot, use.First+use.Count)
			}
		}
		b.checkSamplersReserved(v, claims[allTextures], claims[plainSamplers])
		b.checkSamplersReserved(v, claims[allTextures], claims[comparingSamplers])
	}
}

// orderOf ranks a variable by its declaration. Up to shader model 5.0, those with a register clause of any set come first.
func (b *binder) orderOf(v *ir.Var) int {
	if b.model <= 50 && cblayout.IsReserved(v) {
		return v.ID - b.NumVars
	}
	return v.ID
}

// checkSamplersReserved refuses, as fxc does, a variable that has a register clause, but none for its samplers.
// In shader model 5.1, only a clause for the textures of a struct counts.
func (b *binder) checkSamplersReserved(v *ir.Var, textures, samplers *claim) {
	if samplers == nil || samplers.isExplicit || !samplers.objectUsedByFxc || b.Unit.Options.Relaxed {
		return
	}
	if (textures != nil && textures.isExplicit) || (b.model < 51 && len(v.Registers) > 0) {
		b.Errorf(diag.BadReservation, samplers.pos, "'%s' has a register clause, but none for its samplers", samplers.name).
			Help("add a register(s#) clause, or use --relaxed")
	}
}

// useSlots records the use of the slots from slot on that belong to one part, and returns the next.
func (b *binder) useSlots(v *ir.Var, claims *variableClaims, slot, end int) int {
	steps, leaf := v.Type.Slot(slot)
	set, isBound := setOf(leaf.Object.Kind)
	if !isBound {
		return slot + 1
	}
	if dim := leaf.Object.Kind.Dim(); set == uavSet && dim != ir.DimRaw && dim != ir.DimStructured && b.model < 50 && b.Unit.Target.Stage == ir.Compute {
		b.Errorf(diag.NoTypedUAVs, v.Pos, "%v does not support typed UAVs", b.Unit.Target)
		return end
	}
	kind := slices.IndexFunc(claimKinds[:], func(k claimKind) bool { return k.holds(leaf.Object.Kind) })
	p, parts := b.newPart(v, steps, claims[kind], claimKinds[kind].holds), b.parts[v.ID]
	if n := len(parts); n > 0 && parts[n-1].firstSlot == p.firstSlot {
		p = parts[n-1]
	} else {
		b.parts[v.ID], p.claim.parts = append(parts, p), append(p.claim.parts, p)
	}
	end = min(end, p.firstSlot+p.variable.Type.Slots())
	p.variable.Used = append(p.variable.Used, ir.SlotUse{First: slot - p.firstSlot, Count: end - slot, Lanes: 1})
	for at := slot; at < end && !p.claim.objectUsedByFxc; at++ {
		p.claim.objectUsedByFxc = v.UsedByFxc(at)
	}
	if p.count = end - p.firstSlot; b.model > 50 {
		p.count = p.variable.Type.Elements()
	}
	return end
}

// newPart returns the part that holds the object at steps.
func (b *binder) newPart(v *ir.Var, steps []int, c *claim, sharesClaim objectKind) *part {
	p, t := &part{name: v.Name, claim: c}, v.Type
	if v.EntryParam {
		p.name = "$" + p.name
	}
	for _, step := range steps {
		if b.model != 50 && t.Innermost().Kind == ir.ObjectKind {
			break
		}
		if t.Kind == ir.StructKind {
			p.name += "." + t.Fields[step].Name
		} else {
			p.name += fmt.Sprintf("[%d]", step)
		}
		p.first += objectsBefore(t, step, sharesClaim)
		inner, first := t.Step(step)
		t, p.firstSlot, p.steps = inner, p.firstSlot+first, append(p.steps, step)
	}
	p.variable = &ir.Var{Name: p.name, Storage: ir.Uniform, Type: t, Pos: v.Pos}
	p.variable.Coherent, p.variable.Indexed = v.Coherent, v.Indexed
	if v.Type.Innermost().Kind == ir.ObjectKind { // else it names the struct around the object
		p.variable.TypeName = v.TypeName
	}
	return p
}

// partAt finds the part that a path leads into. It is nil after an error.
func (b *binder) partAt(in *ir.Instr, path *ir.Path) *part {
	object, _ := path.Object()
	slot, inRange := object.Slot()
	parts := b.parts[path.Var.ID]
	i := sort.Search(len(parts), func(i int) bool { return parts[i].firstSlot > slot }) - 1
	if path.Var.Type.Elements() == 0 || b.model > 50 && path.Var.Type.Innermost().Kind == ir.ObjectKind {
		i, inRange = len(parts)-1, inRange || slot >= 0
	}
	switch {
	case path.Var.Storage != ir.Uniform:
		b.Errorf(diag.NoCode, in.Pos, "object %q is not traced to a uniform", path.Var.Name)
	case !object.IsConst() && (b.model <= 50 || i >= 0 && !object.Prefix(len(parts[i].steps)).IsConst()):
		b.Errorf(diag.IndexNotLiteral, in.Pos, "sampler array index must be a literal expression")
	case i < 0 || !inRange || !slices.EqualFunc(parts[i].steps, object.Index[:min(len(parts[i].steps), len(object.Index))],
		func(step int, x ir.Index) bool { return step == x.Offset }):
		b.Errorf(diag.NoCode, in.Pos, "this part of %q is not in the frozen interface", path.Var.Name)
	default:
		return parts[i]
	}
	return nil
}

// findUses notes what only the code tells: counters, the starts of unbounded arrays, and the textures of combined samplers.
func (b *binder) findUses() {
	combined := map[*claim]*claim{}
	for _, f := range b.Unit.Funcs {
		for in := range f.Body.Walk() {
			b.checkModel40(in)
			b.noteUsedStarts(in)
			if in.Op == ir.CounterInc || in.Op == ir.CounterDec {
				if p := b.partAt(in, in.Args[0].Path); p != nil {
					b.useCounter(in, p)
				}
			} else if isCombined(in) {
				if p := b.partAt(in, in.Args[1].Path); p != nil {
					b.addTexture(in, p, combined)
				}
			}
		}
	}
}

func (b *binder) useCounter(in *ir.Instr, p *part) {
	if p.counts != ir.NoOp && p.counts != in.Op && p.count == 1 {
		b.Errorf(diag.CounterIncAndDec, in.Pos, "RWStructuredBuffers may increment or decrement their counters, but not both")
	}
	// fxc notes no counter for a range that is indexed at run time.
	p.counts, p.hasCounter = in.Op, p.hasCounter || in.Args[0].Path.IsConst()
}

func isCombined(in *ir.Instr) bool {
	roles := in.Op.Info().Operands
	return len(roles) > 1 && roles[1] == ir.SamplerRole && in.Args[0].Absent()
}

// combinedDim is the dimension that a combined sampler is read in.
func combinedDim(in *ir.Instr) ir.Dim {
	if dim := in.Attr().Dim; dim != ir.NoDim {
		return dim
	}
	return in.Args[1].Path.Type().Object.Kind.Dim()
}

// addTexture gives a combined sampler a texture of the same name. One dimension becomes two.
func (b *binder) addTexture(in *ir.Instr, sampler *part, combined map[*claim]*claim) {
	class := ir.Texture2D
	switch combinedDim(in) {
	case ir.Dim3D:
		class = ir.Texture3D
	case ir.DimCube:
		class = ir.TextureCube
	}
	if known := b.textures[sampler]; known != nil {
		if known.variable.Type.Innermost().Object.Kind != class {
			b.Errorf(diag.SamplerMismatch, in.Pos, "sampler mismatch: sampler '%s' used inconsistently", sampler.name)
		}
		return
	}
	c := combined[sampler.claim]
	if c == nil {
		c = newClaim(sampler.claim.name, sampler.claim.pos, textureSet, sampler.claim.size, sampler.claim.clauses)
		c.isCombined, c.order, combined[sampler.claim] = true, in.Args[1].Path.Var.SampleOrder, c
		c.objectUsedByFxc = sampler.claim.objectUsedByFxc
		b.claims = append(b.claims, c)
	}
	if len(c.parts) > 0 && c.parts[0].variable.Type.Innermost().Object.Kind != class {
		b.Errorf(diag.SamplerMismatch, in.Pos, "texture mismatch: the samplers of '%s' are used with different dimensions", c.name)
	}
	texture, variable := *sampler, *sampler.variable
	variable.Type = withElement(variable.Type, ir.ObjectOf(ir.Object{Kind: class}, ir.VectorOf(ir.F32.X(ir.MaxLanes))))
	texture.claim, texture.variable = c, &variable
	b.textures[sampler], c.parts = &texture, append(c.parts, &texture)
}

// withElement returns t with another innermost element.
func withElement(t, elem *ir.Type) *ir.Type {
	if t.Kind != ir.ArrayKind {
		return elem
	}
	return ir.ArrayOf(withElement(t.Elem, elem), t.Len)
}
