package irgen

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/front/sema"
	"github.com/hlslpipe/hlslpipe/internal/front/syntax"
	"github.com/hlslpipe/hlslpipe/internal/front/types"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// maxVaryingSlots is more than any profile has room for.
const maxVaryingSlots = 1024

const maxVertices = target.SM4EmittedScalars

// checkEntry applies the rules for an entry point's attributes and parameters.
func (u *unit) checkEntry(f *sema.Shader) {
	u.checkAttributes(f)
	u.checkParameters(f.Func, false)
	returns := f.Result.Kind != types.Void || slices.ContainsFunc(f.Params, func(p *sema.Var) bool {
		return isOutput(p) && !isStream(p)
	})
	switch stage := u.Target.Stage; {
	case stage == ir.Geometry && returns:
		u.Errorf(diag.MissingReturn, f.Pos, "'%s': Geometry shaders can't return values, outputs must be written to streams.", f.Name)
	case stage == ir.Geometry:
		u.checkPrimitive(f.Func)
	case stage == ir.Compute && returns:
		u.Errorf(diag.MissingReturn, f.Pos, "'%s': Compute shaders can't return values, outputs must be written in writable resources (UAVs).", f.Name)
	case stage == ir.Hull && f.PatchConstant != nil:
		u.checkParameters(f.PatchConstant, true)
		u.checkPatches(f)
		u.checkTopology(f)
	}
}

func (u *unit) checkAttributes(f *sema.Shader) {
	stage, attrs := u.Target.Stage, &f.Stage
	for _, rule := range [...]struct {
		isMissing bool
		attribute string
	}{
		{stage == ir.Compute && attrs.Threads[0] == 0, "numthreads(X,Y,Z)"},
		{(stage == ir.Hull || stage == ir.Domain) && attrs.Domain == 0, "domain(domain type)"},
		{stage == ir.Hull && attrs.Partitioning == 0, "partitioning(partitioning mode)"},
		{stage == ir.Hull && attrs.OutputTopology == 0, "outputtopology(topology type)"},
		{stage == ir.Hull && !f.CountsOutputPoints, "outputcontrolpoints(count)"},
		{stage == ir.Hull && f.PatchConstant == nil, "patchconstantfunc(function name)"},
	} {
		if rule.isMissing {
			u.Errorf(diag.BadAttribute, f.Pos, "'%s' attribute expected", rule.attribute)
		}
	}
	if stage == ir.Geometry && (attrs.MaxVertexCount == 0 || attrs.MaxVertexCount > maxVertices) {
		u.Errorf(diag.BadGeometry, f.Pos, "'%s' must have a max vertex count", f.Name).Help("give [maxvertexcount(n)] an n from 1 to %d", maxVertices)
	}
}

func (u *unit) checkParameters(f *sema.Func, isPatchFunction bool) {
	stage := u.Target.Stage
	for _, p := range f.Params {
		switch kind := p.Type.Kind; {
		case (stage != ir.Geometry || p.IsUniform()) && p.Attrs.Primitive != ir.NoPrimitive:
			u.Errorf(diag.BadGeometry, p.Pos, "'%s': input parameter '%s' cannot have a geometry specifier", f.Name, p.Name)
		case isStream(p) && stage != ir.Geometry:
			u.Errorf(diag.BadGeometry, p.Pos, "'%s': stream parameter '%s' can only be used in a geometry shader", f.Name, p.Name)
		case isStream(p) && (!isInput(p) || !isOutput(p)):
			u.Errorf(diag.BadGeometry, p.Pos, "'%s': stream output parameter '%s' must be an inout parameter", f.Name, p.Name)
		case isStream(p) && p.Type.Innermost().Kind == types.Struct && u.Target.Major < 5:
			u.Errorf(diag.ObjectInStruct, p.Pos, "%v does not allow a stream to be a member of a struct", u.Target)
		case kind == types.InputPatch && stage != ir.Hull && (stage != ir.Geometry || u.Target.Major < 5):
			u.Errorf(diag.MisplacedPatch, p.Pos, "'%s': InputPatch inputs can only be used in hull and geometry (5_0+) shaders", f.Name)
		case kind == types.OutputPatch && stage != ir.Domain && !isPatchFunction:
			u.Errorf(diag.MisplacedPatch, p.Pos, "'%s': OutputPatch inputs can only be used in the domain shaders and a hull shader's patch constant function", f.Name)
		case isOutput(p) && p.Type.HasObjects() && !isStream(p):
			u.Errorf(diag.OutputLacksSemantic, p.Pos, "'%s': output parameter '%s' cannot hold an object", f.Name, p.Name)
		case isPatchFunction && p.IsUniform():
			u.Errorf(diag.PatchMismatch, p.Pos, "'%s': a patch constant function cannot have the uniform parameter '%s'", f.Name, p.Name)
		case stage == ir.Hull && !isPatchFunction && isOutput(p):
			u.Errorf(diag.MissingReturn, p.Pos, "'%s': a control point must be the return value, and not the output parameter '%s'", f.Name, p.Name)
		case p.Type.IsPatch() && isOutput(p):
			u.Errorf(diag.MisplacedPatch, p.Pos, "'%s': patch '%s' can only be an input", f.Name, p.Name)
		case p.Type.IsPatch() && stage != ir.Geometry && patchOf(f, kind) != p:
			u.Errorf(diag.MisplacedPatch, p.Pos, "'%s': may only have one %v parameter", f.Name, p.Type)
		}
	}
}

// patchOf returns a function's first InputPatch or OutputPatch, or nil.
func patchOf(f *sema.Func, kind types.Kind) *sema.Var {
	if i := slices.IndexFunc(f.Params, func(p *sema.Var) bool { return p.Type.Kind == kind }); i >= 0 {
		return f.Params[i]
	}
	return nil
}

// checkPrimitive makes sure that a geometry shader's arrays of vertices agree.
func (u *unit) checkPrimitive(f *sema.Func) {
	var first *sema.Var
	errors := u.Errors()
	for _, p := range f.Params {
		switch primitive := p.Attrs.Primitive; {
		case primitive == ir.NoPrimitive && !p.Type.IsPatch():
			needsPrimitive := p.Type.Kind == types.Array || p.Type.Kind == types.Object
			if needsPrimitive && !p.Modifiers.Has(syntax.Uniform) && !isStream(p) && p.Type.Innermost().Kind != types.Interface {
				u.Errorf(diag.BadGeometry, p.Pos, "'%s': input parameter '%s' must have a geometry specifier", f.Name, p.Name)
			}
		case p.Type.Innermost().Kind == types.Object:
			u.Errorf(diag.BadGeometry, p.Pos, "'%s': input parameter '%s' cannot be an object", f.Name, p.Name)
		case p.Type.Kind != types.Array && !p.Type.IsPatch():
			u.Errorf(diag.BadPrimitiveArray, p.Pos, "input types for geometry shader must be arrays")
		case primitive != ir.NoPrimitive && p.Type.Len != primitive.Vertices():
			u.Errorf(diag.BadPrimitiveArray, p.Pos, "array dimension for %s must be %d",
				ir.NameOf(primitive), primitive.Vertices())
		case p.Type.Len > target.SM4ControlPoints:
			u.Errorf(diag.BadGeometry, p.Pos, "'%s': patch '%s' has more than %d control points", f.Name, p.Name, target.SM4ControlPoints)
		case first == nil:
			first = p
		case first.Type.Kind != p.Type.Kind || first.Type.Len != p.Type.Len:
			u.Errorf(diag.BadGeometry, p.Pos, "'%s': input parameter '%s' conflicts with geometry specifier of previous input parameters", f.Name, p.Name)
		}
	}
	if first == nil && u.Errors() == errors {
		u.Errorf(diag.BadGeometry, f.Pos, "'%s': no input primitive specified", f.Name).Help("if it needs no inputs, take an array of an empty struct")
	}
}

// checkPatches makes sure that a hull shader's two functions agree.
func (u *unit) checkPatches(f *sema.Shader) {
	patch := f.PatchConstant
	in, theirs := patchOf(f.Func, types.InputPatch), patchOf(patch, types.InputPatch)
	if in != nil && theirs != nil && !in.Type.Equal(theirs.Type) {
		u.Errorf(diag.PatchMismatch, theirs.Pos, "'%s': Patch constant function must use the same input control point type declared in the control point phase.", patch.Name)
	}
	if points := f.Stage.OutputPoints; f.Result.Kind == types.Void && (in == nil || (points != 0 && points != in.Type.Len)) {
		u.Errorf(diag.BadPassThrough, f.Pos, "'%s': a hull shader without a result passes its InputPatch through, so that must have %d control points", f.Name, points)
	}
	switch out := patchOf(patch, types.OutputPatch); {
	case out == nil:
	case !out.Type.Elem.Equal(f.Result):
		u.Errorf(diag.PatchMismatch, out.Pos, "'%s': Patch constant function must use the same output control point type returned from the control point phase.", patch.Name)
	case out.Type.Len != f.Stage.OutputPoints:
		u.Errorf(diag.PatchMismatch, out.Pos, "'%s': Patch constant function's output patch input should have %d elements, but has %d.", patch.Name, f.Stage.OutputPoints, out.Type.Len)
	}
}

func (u *unit) checkTopology(f *sema.Shader) {
	topology := f.Stage.OutputTopology
	switch name, isLines := topology.Names()[topology], f.Stage.Domain == ir.Isoline; {
	case name == "line" && !isLines:
		u.Errorf(diag.BadTopology, f.Pos, "'%s': line output topologies are only available with isoline domains", f.Name)
	case (name == "triangle_cw" || name == "triangle_ccw") && isLines:
		u.Errorf(diag.BadTopology, f.Pos, "'%s': triangle output topologies are not available with isoline domains", f.Name)
	}
}

// lacksSemantic reports whether some number in t has no semantic from a field around it.
func lacksSemantic(t *ir.Type) bool {
	if t = t.Innermost(); t.Kind != ir.StructKind {
		return true
	}
	return slices.ContainsFunc(t.Fields, func(f ir.Field) bool { return f.Semantic == "" && f.Type.Slots() > 0 && lacksSemantic(f.Type) })
}

func (e *entry) checkSemantics(v *ir.Var) {
	switch lacks := v.Semantic == "" && lacksSemantic(v.Type); {
	case lacks && v.Storage == ir.Input:
		e.Errorf(diag.InputLacksSemantic, v.Pos, "'%s': input parameter '%s' missing semantics", e.source.Name, v.Name)
	case lacks && v.Pos == e.source.Pos:
		e.Errorf(diag.OutputLacksSemantic, v.Pos, "'%s': function return value missing semantics", e.source.Name)
	case lacks:
		e.Errorf(diag.OutputLacksSemantic, v.Pos, "'%s': output parameter '%s' missing semantics", e.source.Name, v.Name)
	case v.Type.Slots() > maxVaryingSlots*ir.MaxLanes:
		e.Errorf(diag.NoCode, v.Pos, "'%s': parameter '%s' is larger than any signature", e.source.Name, v.Name)
	case e.Target.Stage == ir.Pixel && e.Target.Model() == 40 && v.Storage == ir.Input &&
		slices.ContainsFunc(v.Varyings(), func(x ir.Varying) bool { return x.PerSample }):
		e.Errorf(diag.BadInterpolation, v.Pos, "Sample interpolation usage unsupported on %v", e.Target)
	}
}

// checkDouble refuses a double before shader model 5, even one that is constant or whose value is not used.
// An effect of Direct3D 9 is spared, as a preshader may compute it.
func (f *function) checkDouble(e sema.Expr) {
	isSpared := f.prog.Effect != nil && (f.Target.IsSM1() || f.Target.Stage >= ir.Effect)
	if e.Type().Scalar != ir.F64 || f.Target.Major >= 5 || isSpared {
		return
	}
	code := diag.NoDoubles
	if f.Target.IsSM1() {
		code = diag.NoDoubleForm
	}
	f.b.Pos = e.Position()
	f.b.Refusef(code, "%v does not support doubles", f.Target)
}
