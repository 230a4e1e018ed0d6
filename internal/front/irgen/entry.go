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

func (u *unit) shader(s *sema.Shader) *ir.Unit {
	errors := u.Errors()
	u.Pos, u.Stage = s.Pos, s.Stage
	if u.Target.IsSM1() {
		u.Stage.RootSignature = ""
	}
	u.checkEntry(s)
	if u.Errors() > errors {
		return u.Unit
	}
	u.entryPoint(s.Func, ir.Entry, s.Args, s.ClipPlanes)
	switch u.Target.Stage {
	case ir.Hull:
		u.entryPoint(s.PatchConstant, ir.PatchConstant, nil, nil)
	case ir.Geometry:
		u.declareStreams()
	}
	if u.Errors() == errors {
		u.finishDispatchers()
		u.dropUncalled()
	}
	return u.Unit
}

// entry is a function that the pipeline calls. Its parameters are locals, which it fills from the
// inputs at its start and copies to the outputs at each return.
type entry struct {
	*function
	role    ir.Role
	result  *ir.Var
	outputs []output
	// planes are the arguments of [clipplanes], and distances the outputs for them.
	planes    []sema.Expr
	distances []*ir.Var
}

type output struct {
	param *sema.Var
	to    *ir.Var
}

func (u *unit) entryPoint(source *sema.Func, role ir.Role, args, planes []sema.Expr) {
	e := &entry{function: u.newFunction(source, role), role: role, planes: planes}
	e.initializeGlobals()
	if source.Result.Kind != types.Void {
		e.result = e.varying(&sema.Var{Name: source.Name, Type: source.Result, Pos: source.Pos, Attrs: ir.VarAttrs{Linkage: source.Linkage}}, ir.Output)
	}
	for _, param := range source.Params {
		switch e.b.Pos = param.Pos; {
		case isStream(param):
			e.vars[param] = u.addStream(param).Path()
		case param.IsUniform() && len(args) > 0:
			e.initialize(e.local(param), args[0])
			args = args[1:]
		default:
			e.parameter(param)
		}
	}
	e.declareDistances()
	e.leave = e.storeOutputs
	if e.gathersReturns() {
		e.callBody()
	} else {
		e.body()
	}
	u.Funcs = append(u.Funcs, e.fn())
}

// gathersReturns reports whether the outputs are better stored once than at each return. That nests
// what follows an early return, so where the profile can return early it is done only for a few.
func (e *entry) gathersReturns() bool {
	const few = 8
	if e.source.Body == nil || e.result == nil && len(e.outputs) == 0 {
		return false
	}
	list := e.source.Body.List
	if len(list) > 0 {
		if _, isJump := list[len(list)-1].(*sema.Jump); isJump {
			list = list[:len(list)-1]
		}
	}
	early := countReturns(list...)
	return early > 0 && (early <= few || e.Target.IsSM1())
}

func countReturns(list ...sema.Stmt) (n int) {
	for _, s := range list {
		switch s := s.(type) {
		case *sema.Jump:
			if s.Kind == syntax.Return {
				n++
			}
		case *sema.Block:
			n += countReturns(s.List...)
		case *sema.If:
			n += countReturns(s.Then, s.Else)
		case *sema.Loop:
			n += countReturns(s.Body)
		case *sema.Switch:
			for _, c := range s.Cases {
				n += countReturns(c.Body...)
			}
		}
	}
	return n
}

// callBody generates the source's function as a helper, so that the outputs are stored in one place.
func (e *entry) callBody() {
	args := make([]ir.Operand, len(e.source.Params))
	for i, param := range e.source.Params {
		if args[i] = e.vars[param].Whole(); !isOutput(param) && byValue(param.Type) {
			args[i] = e.b.Builder.Load(e.vars[param])
		}
	}
	e.b.Pos = e.source.Pos
	e.leave(e.invoke(e.helper(instanceKey{source: e.source, isEntry: true}), e.source.Result, args))
}

func (e *entry) parameter(param *sema.Var) {
	local := e.local(param)
	if isInterface(param.Type) {
		e.declareInterface(param)
		e.referToAll(local, param)
		return
	}
	if param.IsUniform() || param.Type.HasObjects() && isInput(param) {
		v := e.uniform(param)
		v.EntryParam = param.Modifiers.Has(syntax.Uniform)
		if !param.IsUniform() {
			v.Type, v.Init = only(v.Type, (*ir.Type).HasObjects), nil
		}
		e.copy(local, v.Path(), param.Type)
	}
	if param.IsUniform() {
		return
	}
	if isInput(param) {
		e.copy(local, e.varying(param, ir.Input).Path(), param.Type)
	}
	if isOutput(param) {
		e.outputs = append(e.outputs, output{param, e.varying(param, ir.Output)})
	}
}

// only empties the parts of t that fail a test. Fields keep their numbers.
func only(t *ir.Type, keep func(*ir.Type) bool) *ir.Type {
	switch {
	case t.Kind == ir.ArrayKind && t.Len > 0:
		return ir.ArrayOf(only(t.Elem, keep), t.Len)
	case !keep(t) && t.Slots() > 0:
		return ir.StructOf(t.Name, nil)
	case !t.HasObjects() || !t.HasNumbers():
		return t
	}
	fields := slices.Clone(t.Fields)
	for i := range fields {
		fields[i].Type = only(fields[i].Type, keep)
	}
	return ir.StructOf(t.Name, fields)
}

// varying declares an input or an output.
func (e *entry) varying(param *sema.Var, storage ir.Storage) *ir.Var {
	v := e.declare(param, storage, only(param.Type.IR(), (*ir.Type).HasNumbers))
	v.Linkage = param.Attrs.Linkage
	switch {
	case param.Type.Kind == types.OutputPatch:
		v.Rate = ir.PerOutputPoint
	case param.Type.Kind == types.InputPatch || param.Attrs.Primitive != ir.NoPrimitive:
		if v.Rate = ir.PerVertex; !param.Type.IsPatch() {
			v.Primitive = param.Attrs.Primitive
		}
	case e.role == ir.PatchConstant || e.Target.Stage == ir.Domain && storage == ir.Input:
		v.Rate = ir.PerPatch
	}
	e.checkSemantics(v)
	return v
}

func (e *entry) storeOutputs(result value) {
	if e.result != nil {
		e.store(storedAt(e.result.Path(), e.source.Result), result)
	}
	for _, out := range e.outputs {
		e.copy(out.to.Path(), e.vars[out.param], out.param.Type)
	}
	e.storeDistances()
	e.b.Do(ir.Return)
}

// declareDistances adds a clip distance for each of the planes in [clipplanes].
func (e *entry) declareDistances() {
	if e.Level9 {
		e.markClipPlanes()
	}
	if e.Target.Stage != ir.Vertex || e.Target.IsSM1() {
		return
	}
	for planes := range slices.Chunk(e.planes, ir.MaxLanes) {
		v := &ir.Var{Name: "clipplanes", Storage: ir.Output, Type: ir.TypeOf(ir.F32.X(len(planes))), Pos: e.source.Pos}
		v.Semantic = target.ClipDistance.String() + string(rune('0'+len(e.distances)))
		for lane := range planes {
			v.ClipPlanes = append(v.ClipPlanes, ir.ClipPlane{Number: len(e.distances)*ir.MaxLanes + lane})
		}
		e.Vars, e.distances = append(e.Vars, v), append(e.distances, v)
	}
}

// markClipPlanes leaves the clipping to Direct3D 9, which only has to know where the planes are.
func (e *entry) markClipPlanes() {
	for i, plane := range e.planes {
		p := e.place(plane)
		if p.kind != stored || p.path.Var.Storage != ir.Uniform || !p.path.IsConst() || p.path.Type().Slots() != 1 {
			e.Errorf(diag.BadAttribute, plane.Position(), "a clip plane must be a float4 in a constant buffer, with literal indices")
			return
		}
		slot, _ := p.path.Slot()
		p.path.Var.ClipPlanes = append(p.path.Var.ClipPlanes, ir.ClipPlane{Number: i, Slot: slot})
	}
}

func (e *entry) storeDistances() {
	if len(e.distances) == 0 {
		return
	}
	position := e.position()
	if position == nil {
		e.Errorf(diag.OutputLacksSemantic, e.source.Pos, "'%s': clip planes need an SV_Position output", e.source.Name)
		return
	}
	float4 := types.VectorOf(ir.F32, ir.MaxLanes)
	for i, plane := range e.planes {
		normal := e.b.Convert(e.number(plane), float4)
		distance := e.b.Op(ir.Dot, e.b.Load(position, float4).Vecs[0], normal.Vecs[0])
		e.b.StoreLanes(e.distances[i/ir.MaxLanes].Path(), ir.Pick(i%ir.MaxLanes), distance)
	}
}

// position finds the output of a vertex's position, or nil.
func (e *entry) position() *ir.Path {
	for _, v := range e.Vars {
		if v.Storage != ir.Output || v.Type.Slots() > maxVaryingSlots {
			continue
		}
		for slot, x := range v.Varyings() {
			isPosition := target.SystemValueOf(x.Semantic) == target.Position ||
				(e.Options.Compatible && target.LegacyValue(x.Semantic, 0, target.VertexOut) == target.Position)
			if isPosition && x.Index == 0 && x.Type.Len() == ir.MaxLanes {
				steps, _ := v.Type.Slot(slot)
				return v.Path(steps...)
			}
		}
	}
	return nil
}
