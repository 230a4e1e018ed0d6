package signature

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/ir"
	"github.com/hlslpipe/hlslpipe/ir/sm4info"
)

const (
	maxRegisters         = 32
	maxSlots             = maxRegisters * ir.MaxLanes
	maxDistanceRegisters = 2
	maxEmittedScalars    = 1024
	outputs              = vertexOut | pixelOut | geometryOut | controlPointOut | patchOut
)

func direction(at point) string {
	if at&outputs != 0 || at == 0 {
		return "output"
	}
	return "input"
}

func (b *builder) checkElement(v *ir.Var, x ir.Varying, e *Element) bool {
	errors, dir := b.Errors(), direction(e.at)
	switch {
	case x.Semantic == "" && v.Storage == ir.Input:
		b.Errorf(diag.InputLacksSemantic, v.Pos, "input parameter '%s' missing semantics", v.Name)
	case x.Semantic == "":
		b.Errorf(diag.OutputLacksSemantic, v.Pos, "output parameter '%s' missing semantics", v.Name)
	case x.Type.Scalar == ir.F64:
		b.Errorf(diag.DoubleInSignature, v.Pos, "doubles cannot be used as shader inputs or outputs").Help("pass two uints, and convert with asuint and asdouble")
	case e.system == nil && e.at == geometryVertexIn && lookUp(e.Semantic, geometryIn, b.unit.Target.Model()) != nil:
		b.Errorf(diag.BadGeometry, v.Pos, "%s is an invalid input semantic for geometry shader primitives, it must be its own parameter.", e.Semantic)
	case e.system == nil:
		b.Errorf(diag.BadSemantic, v.Pos, "invalid %v %s semantic '%s'", b.unit.Target, dir, e.Semantic)
	case x.Index > e.system.lastIndex || e.isFactor() && x.Index >= b.factorsOf(e).count:
		b.Errorf(diag.BadSemantic, v.Pos, "invalid %s semantic '%s%d': its index is out of range", dir, e.Semantic, x.Index)
	case x.Index > 0 && e.system.rule == floatValues && e.at&controlPoints != 0 && !b.unit.Options.Relaxed:
		b.Errorf(diag.BadSemantic, v.Pos, "invalid %v %s semantic '%s%d'", b.unit.Target, dir, e.Semantic, x.Index).Help("--relaxed allows it")
	case e.system.value == sm4info.SystemPosition && x.NoInterpolation && e.at == pixelIn:
		b.Errorf(diag.BadInterpolation, v.Pos, "SV_Position cannot be constinterp")
	default:
		b.checkType(e)
	}
	return b.Errors() == errors
}

var valueRules = [...]struct {
	scalars            ir.ScalarSet
	minLanes, maxLanes int
	text               string
}{
	anyValue:    {ir.AnyScalar, 1, 4, ""},
	float4Value: {ir.Singles, 4, 4, "float32 and mask must be xyzw"},
	floatValues: {ir.Singles, 1, 4, "float32"},
	oneFloat:    {ir.Singles, 1, 1, "a scalar float32"},
	oneUint:     {ir.Unsigned, 1, 1, "a scalar uint"},
	oneInt:      {ir.Ints, 1, 1, "a scalar integer"},
	intsXYZ:     {ir.Ints, 1, 3, "up to three integers"},
	floatsXYZ:   {ir.Singles, 1, 3, "up to three floats"},
}

func (b *builder) checkType(e *Element) {
	rule, lanes := valueRules[e.system.rule], e.declared.Len()
	rightLanes := lanes >= rule.minLanes && lanes <= rule.maxLanes
	if e.Type.In(rule.scalars) && rightLanes {
		return
	}
	code := diag.InvalidSignature
	if e.system.file != 0 && !rightLanes || e.Type.In(ir.Floats) && rule.scalars&ir.Floats == 0 && e.system.value != sm4info.SystemIsFrontFace {
		code = diag.UnsupportedType
	}
	b.Errorf(code, e.pos, "invalid type used for '%s' %s semantics: it must be %s", e.Semantic, direction(e.at), rule.text)
}

func (b *builder) checkRepeat(v *ir.Var, first, e *Element) {
	switch {
	case v.Storage == ir.Output && e.system != &plain:
		b.Errorf(diag.SystemRepeats, v.Pos, "Duplicate system value semantic definition: output semantic '%s%d'", e.Semantic, e.Index)
	case v.Storage == ir.Output:
		b.Errorf(diag.OutputRepeats, v.Pos, "output %s%d used more than once", e.Semantic, e.Index)
	case first.Type != e.Type || first.declared.Lanes != e.declared.Lanes:
		b.Errorf(diag.DuplicateInputDiffers, v.Pos, "Duplicated input semantics can't change type, size, or layout ('%s').", e.Semantic)
	}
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
	}
}

func (b *builder) registerLimit(at point) int {
	if b.unit.Target.Model() == 40 && at&(vertexIn|vertexOut|geometryVertexIn) != 0 {
		return maxRegisters / 2
	}
	return maxRegisters
}

func (b *builder) tooManyRegisters(pos ir.Pos, at point, n int) {
	code, dir := diag.TooManyInputs, direction(at)
	if at&outputs != 0 {
		code = diag.TooManyOutputRegisters
	}
	b.Errorf(code, pos, "%v %s limit (%d) exceeded, shader uses %d %ss.", b.unit.Target, dir, b.registerLimit(at), n, dir)
}

func (b *builder) checkRegisters(list []*Element) {
	var last *Element
	distances := map[uint32][]int32{} // registers by stream
	for _, e := range list {
		if last == nil || e.Register > last.Register {
			last = e
		}
		if !e.isDistance() || slices.Contains(distances[e.Stream], e.Register) {
			continue
		}
		if distances[e.Stream] = append(distances[e.Stream], e.Register); len(distances[e.Stream]) > maxDistanceRegisters {
			b.Errorf(diag.InvalidSignature, e.pos, "Too many %s signature parameters of type SV_ClipDistance or SV_CullDistance. Maximum number of registers usable is %d.",
				direction(e.at), maxDistanceRegisters)
		}
	}
	if last != nil && int(last.Register) >= b.registerLimit(last.at) {
		b.tooManyRegisters(last.pos, last.at, int(last.Register)+1)
	}
}

func (b *builder) checkPixelInputs() {
	seenGenerated := false
	for _, e := range b.Inputs {
		if e.File != 0 {
			continue
		}
		if seenGenerated && e.class() != generatedClass {
			b.Errorf(diag.InvalidSignature, e.pos, "Non system-generated input signature parameter (%s) cannot appear after a system generated value.", e.Semantic)
		}
		seenGenerated = seenGenerated || e.class() == generatedClass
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
		if vertices := b.unit.Stage.MaxVertexCount; vertices*scalars > maxEmittedScalars {
			b.Errorf(diag.FailsValidation, e.pos, "the output vertex count (%d) times the scalars of a vertex cannot be greater than %d", vertices, maxEmittedScalars)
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
