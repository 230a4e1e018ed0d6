package signature

import (
	"math"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

const (
	level9PixelInputs = 8
	maxSlots          = target.SM4Varyings * ir.MaxLanes
	outputs           = target.VertexOut | target.PixelOut | target.GeometryOut | target.ControlPointOut | target.PatchOut
)

func direction(at target.Points) string {
	if at&outputs != 0 || at == 0 {
		return "output"
	}
	return "input"
}

func (b *builder) checkElement(v *ir.Var, x ir.Varying, e *Element) bool {
	errors, dir := b.Errors(), direction(e.at)
	asksToInterpolate := x.Centroid || x.NoPerspective || x.PerSample
	switch {
	case x.Semantic == "" && v.Storage == ir.Input:
		b.Errorf(diag.InputLacksSemantic, v.Pos, "input parameter '%s' missing semantics", v.Name)
	case x.Semantic == "":
		b.Errorf(diag.OutputLacksSemantic, v.Pos, "output parameter '%s' missing semantics", v.Name)
	case x.Type.Scalar == ir.F64:
		b.Errorf(diag.DoubleInSignature, v.Pos, "doubles cannot be used as shader inputs or outputs").Help("pass two uints, and convert with asuint and asdouble")
	case e.system == nil && e.at == target.GeometryVertexIn &&
		target.SystemAt(e.Semantic, target.GeometryIn, b.unit.Target) != nil:
		b.Errorf(diag.BadGeometry, v.Pos, "%s is an invalid input semantic for geometry shader primitives, it must be its own parameter.", e.Semantic)
	case e.system == nil:
		b.Errorf(diag.BadSemantic, v.Pos, "invalid %v %s semantic '%s'", b.unit.Target, dir, e.Semantic)
	case x.Index > e.system.LastIndex || e.isFactor() && x.Index >= b.factorsOf(e).count:
		b.Errorf(diag.BadSemantic, v.Pos, "invalid %s semantic '%s%d': its index is out of range", dir, e.Semantic, x.Index)
	case x.Index > 0 && isDistance(e.system.Value) && e.at&target.ControlPoints != 0 && !b.unit.Options.Relaxed:
		b.Errorf(diag.BadSemantic, v.Pos, "invalid %v %s semantic '%s%d'", b.unit.Target, dir, e.Semantic, x.Index).Help("--relaxed allows it")
	case e.system.Value == target.Position && x.NoInterpolation && e.at == target.PixelIn:
		b.Errorf(diag.BadInterpolation, v.Pos, "SV_Position cannot be constinterp")
	case v.Storage == ir.Input && e.system.File == 0 && !e.Type.In(ir.Floats) && asksToInterpolate:
		b.Errorf(diag.InvalidSignature, v.Pos, "input %s is an integer, which cannot be interpolated", e.Semantic)
	case target.SystemValueOf(e.Semantic) == target.InstanceID && e.at&target.VertexData != 0 && e.Type.In(ir.Floats):
		b.Errorf(diag.UnsupportedType, v.Pos, "invalid type used for '%s' %s semantics: it must be an integer", e.Semantic, dir)
	default:
		b.checkType(e)
	}
	return b.Errors() == errors
}

func (b *builder) checkType(e *Element) {
	rule, lanes := e.system.Type, e.declared.Len()
	if rule == nil {
		return
	}
	rightLanes := lanes >= rule.MinLanes && lanes <= rule.MaxLanes
	if e.Type.In(rule.Scalars) && rightLanes {
		return
	}
	code := diag.InvalidSignature
	floatForInt := e.Type.In(ir.Floats) && rule.Scalars&ir.Floats == 0 && e.system.Value != target.IsFrontFace
	if floatForInt || (e.system.File != 0 && !rightLanes) {
		code = diag.UnsupportedType
	}
	b.Errorf(code, e.pos, "invalid type used for '%s' %s semantics: it must be %s", e.Semantic, direction(e.at), rule.Text)
}

func (b *builder) checkRepeat(v *ir.Var, first, e *Element) {
	switch {
	case v.Storage == ir.Output && e.system != &target.Plain:
		b.Errorf(diag.SystemRepeats, v.Pos, "Duplicate system value semantic definition: output semantic '%s%d'", e.Semantic, e.Index)
	case v.Storage == ir.Output:
		b.outputRepeats(e)
	case !holdSameBits(first.Type, e.Type) || first.declared.Lanes != e.declared.Lanes:
		b.Errorf(diag.DuplicateInputDiffers, v.Pos, "Duplicated input semantics can't change type, size, or layout ('%s').", e.Semantic)
	}
}

func (b *builder) outputRepeats(e *Element) {
	b.Errorf(diag.OutputRepeats, e.pos, "output %s%d used more than once", e.Semantic, e.Index)
}

func holdSameBits(a, b ir.Scalar) bool {
	isWord := func(s ir.Scalar) bool { return s == ir.I32 || s == ir.U32 }
	return a == b || (isWord(a) && isWord(b))
}

// checkWhole applies the rules that relate elements to one another.
func (b *builder) checkWhole() {
	for _, list := range [...][]*Element{b.Inputs, b.Outputs, b.Patch} {
		b.checkRegisters(list)
	}
	switch b.unit.Target.Stage {
	case ir.Pixel:
		b.checkPixelInputs()
		b.checkDepth()
	case ir.Geometry:
		b.checkEmittedSize()
	case ir.Hull, ir.Domain:
		b.checkFactors()
		b.checkControlPoints()
	}
}

// limit returns how many registers a signature has. Of level 9's, fxc gives one to a pixel's position, which needs none.
func (b *builder) limit(at target.Points) int {
	if at == target.PixelIn && b.unit.Target.IsLevel9() && !b.unit.Options.Relaxed {
		return level9PixelInputs
	}
	return target.Varyings(b.unit.Target, at&outputs != 0)
}

func (b *builder) tooManyRegisters(pos ir.Pos, at target.Points, n int) {
	code, dir := diag.TooManyInputs, direction(at)
	if at&outputs != 0 {
		code = diag.TooManyOutputRegisters
	}
	b.Errorf(code, pos, "%v %s limit (%d) exceeded, shader uses %d %ss.",
		b.unit.Target, dir, b.limit(at), n, dir)
}

func (b *builder) checkRegisters(list []*Element) {
	var last *Element
	distances := map[uint32][]int32{} // registers by stream
	for _, e := range list {
		if last == nil || e.Register > last.Register {
			last = e
		}
		if !isDistance(e.system.Value) || slices.Contains(distances[e.Stream], e.Register) {
			continue
		}
		distances[e.Stream] = append(distances[e.Stream], e.Register)
		if len(distances[e.Stream]) > target.SM4DistanceRegisters {
			b.Errorf(diag.InvalidSignature, e.pos, "Too many %s signature parameters of type SV_ClipDistance or SV_CullDistance. Maximum number of registers usable is %d.",
				direction(e.at), target.SM4DistanceRegisters)
		}
	}
	if last != nil && int(last.Register) >= b.limit(last.at) {
		b.tooManyRegisters(last.pos, last.at, int(last.Register)+1)
	}
}

// checkPixelInputs refuses an input after a generated value, unless it was packed into an earlier register.
func (b *builder) checkPixelInputs() {
	firstGenerated := int32(math.MaxInt32)
	for _, e := range b.Inputs {
		if e.File != 0 {
			continue
		}
		if e.class() == generatedClass {
			firstGenerated = min(firstGenerated, e.Register)
		} else if e.Register >= firstGenerated {
			b.Errorf(diag.InvalidSignature, e.pos, "Non system-generated input signature parameter (%s) cannot appear after a system generated value.", e.Semantic)
		}
	}
}

func (b *builder) checkDepth() {
	depths := 0
	for _, e := range b.Outputs {
		if e.File == ir.SM4Depth || e.File == ir.SM4DepthGE || e.File == ir.SM4DepthLE {
			if depths++; depths > 1 {
				b.Errorf(diag.OneDepthOnly, e.pos, "%v only allows one depth output", b.unit.Target)
			}
		}
	}
}

func (b *builder) checkEmittedSize() {
	scalars, taken := 0, map[int32]ir.Mask{} // the streams share their registers
	for _, e := range b.Outputs {
		scalars += (e.Mask &^ taken[e.Register]).Len()
		taken[e.Register] |= e.Mask
		if vertices := b.unit.Stage.MaxVertexCount; vertices*scalars > target.SM4EmittedScalars {
			b.Errorf(diag.FailsValidation, e.pos,
				"the output vertex count (%d) times the scalars of a vertex cannot be greater than %d",
				vertices, target.SM4EmittedScalars)
			return
		}
	}
}

func (b *builder) checkFactors() {
	domain := tessellation[b.unit.Stage.Domain]
	missing := domain.edges.count + domain.inside.count
	for _, e := range b.Patch {
		if e.isFactor() {
			missing--
		}
	}
	switch {
	case missing == 0:
	case b.unit.Target.Stage == ir.Domain:
		b.Errorf(diag.InputLacksSemantic, b.unit.Pos, "%v tessfactor inputs missing", b.unit.Target)
	default:
		b.Errorf(diag.OutputLacksSemantic, b.unit.Pos, "%v tessfactor outputs missing", b.unit.Target)
	}
}

func (b *builder) checkControlPoints() {
	most := b.unit.Stage.OutputPoints
	for _, v := range b.unit.Vars {
		if v.Rate.IsArrayed() {
			most = max(most, v.Type.Len)
		}
	}
	if most > target.SM4ControlPoints {
		b.Errorf(diag.TooManyControlPoints, b.unit.Pos, "a patch has at most %d control points, not %d", target.SM4ControlPoints, most)
	}
}
