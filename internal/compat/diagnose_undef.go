package compat

import (
	"slices"
	"strings"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// laneOrigin says whether a lane is uninitialized, or was computed from one that is.
type laneOrigin struct {
	undefined bool
	// misuse is the first instruction that computed with the undefined lane. That is an error
	// only if the result comes to matter.
	misuse *ir.Instr
}

// undefTracker follows undefined lanes forwards. A lane that is set on any path counts as set.
type undefTracker struct {
	*diagnoser
	// lanes goes by value, and is nil until one has a lane that is not sound.
	lanes [][ir.MaxLanes]laneOrigin
	// written holds, by variable and slot, the lanes of outputs that something defined is stored to.
	written map[*ir.Var][]ir.Mask
	// readBack holds the lanes of groupshared memory that are read. It is nil until that matters.
	readBack map[member]ir.Mask
	// unsetStores are the stores to UAVs that have an undefined lane, and storesSomething the places of those with a defined one.
	unsetStores     []*ir.Instr
	storesSomething map[ir.Pos]bool
}

func (d *diagnoser) checkInitialization() {
	t := undefTracker{diagnoser: d, written: map[*ir.Var][]ir.Mask{}, storesSomething: map[ir.Pos]bool{}}
	emits := map[int]*ir.Instr{} // by stream
	for _, in := range d.reachable {
		t.visit(in)
		if in.Op == ir.Emit {
			emits[in.Attr().Stream] = in
		}
	}
	t.checkUnsetStores()
	for _, v := range d.Unit.Vars {
		isOurs := d.fn.Role == ir.Entry && v.Rate != ir.PerPatch || d.fn.Role == ir.PatchConstant && v.Rate == ir.PerPatch
		if v.Storage == ir.Output && isOurs && d.Profile.Stage != ir.Expression {
			t.checkOutput(v, emits[v.Stream])
		}
	}
}

func (t *undefTracker) origin(o ir.Operand, i int) laneOrigin {
	if o.Value != nil && t.lanes != nil {
		return t.lanes[o.Value.ID][o.Swizzle.At(i)]
	}
	return laneOrigin{undefined: o.IsUndef(i)}
}

func (t *undefTracker) note(v *ir.Value, lane int, origin laneOrigin) {
	if origin == (laneOrigin{}) {
		return
	}
	if t.lanes == nil {
		t.lanes = make([][ir.MaxLanes]laneOrigin, t.fn.NumValues())
	}
	t.lanes[v.ID][lane] = origin
}

// misuseOf returns the instruction to blame if in computes with lane i of o, or nil.
func (t *undefTracker) misuseOf(in *ir.Instr, o ir.Operand, i int) *ir.Instr {
	if origin := t.origin(o, i); !origin.undefined {
		return origin.misuse
	}
	return in
}

func (t *undefTracker) misuseIn(in *ir.Instr, o ir.Operand) *ir.Instr {
	if o.Path != nil {
		for _, step := range o.Path.Index {
			if misuse := t.misuseIn(in, step.Dynamic); misuse != nil {
				return misuse
			}
		}
		return nil
	}
	for i := range o.Len() {
		if misuse := t.misuseOf(in, o, i); misuse != nil {
			return misuse
		}
	}
	return nil
}

func (t *undefTracker) report(misuse *ir.Instr) {
	if misuse != nil {
		t.Errorf(diag.Uninitialized, misuse.Pos, "a variable is used without having been completely initialized")
	}
}

func (t *undefTracker) visit(in *ir.Instr) {
	switch {
	case in.Op == ir.Loop || in.Op == ir.Call || in.Op == ir.Continue || in.Op == ir.Return:
	case in.Op.Is(ir.Terminator):
		for i, v := range in.Destination().Results {
			for lane := range v.Type.Len() {
				if misuse := t.origin(in.Args[i], lane).misuse; misuse != nil {
					t.note(v, lane, laneOrigin{misuse: misuse})
				}
			}
		}
	case in.Op == ir.Store && analysis.MemoryOf(in, in.Args[0].Path) == analysis.Private:
		t.store(in)
	case in.Op == ir.Store && in.Args[0].Path.Var.Storage == ir.Shared:
		t.sharedStore(in)
	case t.Unit.Target.Model() >= 51 && analysis.IsSharedStore(in):
		t.uavStore(in)
	case in.Op == ir.Vec || in.Op.Is(ir.PerLane):
		for lane := range in.Type().Len() {
			t.note(in.Results[0], lane, t.resultLane(in, lane))
		}
	default:
		t.visitWhole(in)
	}
}

// visitWhole handles an instruction that needs all the lanes of its operands.
func (t *undefTracker) visitWhole(in *ir.Instr) {
	for _, o := range in.Args {
		misuse := t.misuseIn(in, o)
		if misuse == nil {
			continue
		}
		if !analysis.MaySpeculate(in) {
			t.report(misuse)
			continue
		}
		for _, v := range in.Results {
			for lane := range v.Type.Len() {
				t.note(v, lane, laneOrigin{misuse: misuse})
			}
		}
	}
	if in.Op == ir.Copy {
		t.markWritten(in.Args[0].Path, ir.FirstLanes(ir.MaxLanes))
	}
}

func (t *undefTracker) resultLane(in *ir.Instr, lane int) laneOrigin {
	switch in.Op {
	case ir.Vec:
		return t.origin(analysis.Part(in, lane), 0)
	case ir.Mov, ir.Convert, ir.Bitcast:
		return t.origin(in.Args[0], lane)
	}
	for i, o := range in.Args {
		if in.Op == ir.Select && i > 0 && t.origin(o, lane).undefined { // a flattened branch that set it
			continue
		}
		if misuse := t.misuseOf(in, o, lane); misuse != nil {
			return laneOrigin{misuse: misuse}
		}
	}
	return laneOrigin{}
}

// store handles private memory, to which undefined lanes may be copied.
func (t *undefTracker) store(in *ir.Instr) {
	dst, value := in.Args[0], in.Args[1]
	t.report(t.misuseIn(in, dst))
	var defined ir.Mask
	for i := range value.Len() {
		origin := t.origin(value, i)
		if t.report(origin.misuse); !origin.undefined {
			defined |= 1 << dst.Swizzle.At(i)
		}
	}
	t.markWritten(dst.Path, defined)
}

func (t *undefTracker) markWritten(p *ir.Path, lanes ir.Mask) {
	if p.Var.Storage != ir.Output {
		return
	}
	if t.written[p.Var] == nil {
		t.written[p.Var] = make([]ir.Mask, p.Var.Type.Slots())
	}
	for !p.IsConst() { // any element may be meant
		p = p.Prefix(len(p.Index) - 1)
	}
	if first, inRange := p.Slot(); inRange {
		for i := range p.Type().Slots() {
			t.written[p.Var][first+i] |= lanes
		}
	}
}

// mayStayUnset are the outputs of which fxc only warns if nothing sets them.
var mayStayUnset = []target.SystemValue{
	target.NoSystemValue, target.InstanceID, target.RenderTarget, target.DepthLessEqual, target.DepthGreaterEqual,
}

// requiredOutputs gives the two spellings of the output that each Direct3D 9 stage must write.
var requiredOutputs = map[ir.Stage]struct {
	old   string
	value target.SystemValue
	code  diag.Code
}{
	ir.Vertex: {"POSITION", target.Position, diag.NoPosition},
	ir.Pixel:  {"COLOR", target.RenderTarget, diag.NoColor},
}

func isRequired(stage ir.Stage, x ir.Varying) bool {
	required, found := requiredOutputs[stage]
	return found && x.Index == 0 && (strings.EqualFold(x.Semantic, required.old) || target.SystemValueOf(x.Semantic) == required.value)
}

// checkOutput reports lanes that nothing sets. emit is one that sends the output on, if it is a stream.
func (t *undefTracker) checkOutput(v *ir.Var, emit *ir.Instr) {
	written := t.written[v]
	for slot, varying := range v.Varyings() {
		if written != nil && ir.FirstLanes(varying.Type.Len())&^written[slot] == 0 {
			continue
		}
		switch value := target.SystemValueOf(varying.Semantic); {
		case t.Profile.Stage == ir.Geometry:
			t.report(emit)
		case t.Profile.IsSM1() && !t.Unit.Level9 && v.Name == t.fn.Name:
			t.Errorf(diag.Uninitialized, v.Pos, "the value that %s returns is not completely initialized: %s%d is not set", v.Name, varying.Semantic, varying.Index)
		case t.Profile.IsSM1() && !t.Unit.Level9 && isRequired(t.Profile.Stage, varying):
			t.Errorf(requiredOutputs[t.Profile.Stage].code, v.Pos, "output '%s' holds %s%d, which must be written whole", v.Name, varying.Semantic, varying.Index)
		default:
			t.Warnf(diag.PartialOutput, v.Pos, "output '%s' is not completely initialized", v.Name)
			if !t.Profile.IsSM1() && !slices.Contains(mayStayUnset, value) {
				t.Errorf(diag.UnsetSystemValue, v.Pos, "output '%s' holds %s, which must be written", v.Name, varying.Semantic)
			}
		}
	}
}
