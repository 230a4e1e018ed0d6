package interp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

const (
	maxInvocations = 1024
	discardEvent   = "discarded"
)

// stageOutput is one vector that a thread puts out.
type stageOutput struct {
	semantic
	values []Number
}

// launch runs the invocations of the unit's stage and reports their outputs.
func (r *run) launch() {
	switch r.unit.Target.Stage {
	case ir.Pixel:
		for _, t := range r.runTogether(4, (*thread).runEntry) {
			t.reportPixel()
		}
	case ir.Compute:
		r.runTogether(r.invocations(r.groupSize(0), r.groupSize(1), r.groupSize(2)), (*thread).runEntry)
	case ir.Geometry:
		r.runTogether(r.invocations(r.stage.Instances), (*thread).runEntry)
	case ir.Hull:
		r.launchPatch()
	default:
		r.report("", r.runTogether(1, (*thread).runEntry)[0].outputs(0))
		r.checkLevel9Position()
	}
}

// checkLevel9Position allows for the multiple of w that level 9 adds to x and y.
func (r *run) checkLevel9Position() {
	p := r.result.Find(nameOf(target.Position) + "0")
	if !r.runsOnD3D9() || len(p) < ir.MaxLanes {
		return
	}
	if !isFinite(p[3].Float()) || isDenormal(p[0].Bits) || isDenormal(p[1].Bits) {
		r.result.beyondD3D9 = true
	}
}

func (r *run) invocations(factors ...int) int {
	n := 1
	for _, factor := range factors {
		if n *= min(max(factor, 1), maxInvocations+1); n > maxInvocations {
			diag.Abortf(r.unit.Pos, "the shader asks for more than %d invocations at once", maxInvocations)
		}
	}
	return n
}

func (r *run) launchPatch() {
	for _, t := range r.runTogether(r.invocations(r.stage.OutputPoints), (*thread).runEntry) {
		r.points = append(r.points, t.outputs(0))
		r.report(fmt.Sprintf("point[%d].", t.id), r.points[t.id])
	}
	patch := r.runTogether(1, func(t *thread) {
		t.isPatch = true
		t.runEntry()
	})
	constants := patch[0].outputs(0)
	if limit := r.unit.Stage.MaxTessFactor; limit != 0 && r.unit.Level == ir.Paths {
		limitFactors(constants, limit)
	}
	r.report("patch.", constants)
}

// limitFactors applies [maxtessfactor], which lowered code does itself.
func limitFactors(constants []stageOutput, limit float32) {
	for _, o := range constants {
		value := target.SystemValueOf(o.name)
		isFactor := value == target.TessFactor || value == target.InsideTessFactor
		if x := &o.values[0]; isFactor && !x.IsUndefined() {
			x.Bits = ir.Min.Eval(ir.F32, ir.F32, 1, []ir.Lanes{{x.Bits}, {ir.Encode(ir.F32, float64(limit))}})[0]
		}
	}
}

// runEntry runs the entry point, or if t.isPatch, the patch constant phases.
func (t *thread) runEntry() {
	if t.unit.Level == ir.Registers {
		t.registers.runFlat()
		return
	}
	for _, f := range t.unit.Funcs {
		if f.Role == ir.Entry && !t.isPatch || f.Role == ir.PatchConstant && t.isPatch {
			t.runPhase(f)
		}
	}
}

// runPhase runs a function once, or for each instance that it declares as a fork phase.
func (t *thread) runPhase(f *ir.Func) {
	t.values, t.marks = make([]ir.Lanes, f.NumValues()), t.marksOf(f)
	first := f.Body.First()
	if first.Op != ir.SM4DclHSForkInstanceCount {
		t.runBlock(f.Body)
		return
	}
	for t.instance = range t.invocations(literalAt(first, 0)) {
		t.runBlock(f.Body)
	}
}

// controlPoint returns a lane that the control point phase has put out.
func (t *thread) controlPoint(sem semantic, point, lane int, s ir.Scalar) uint64 {
	if point >= 0 && point < len(t.points) {
		for _, o := range t.points[point] {
			if o.semantic == sem && lane < len(o.values) && !o.values[lane].IsUndefined() {
				return o.values[lane].Bits
			}
		}
	}
	return t.undefined(s)
}

// outputs returns what the thread has written for a stream, by semantic, without undefined lanes at the end.
func (t *thread) outputs(stream int) []stageOutput {
	var all []stageOutput
	if t.registers != nil {
		all = t.registers.outputs(stream)
	}
	for _, v := range t.unit.Vars {
		if cells := t.private[v.ID]; v.Storage == ir.Output && v.Stream == stream && cells != nil {
			for slot, x := range t.varyings[v.ID] {
				for lane := range x.Len() {
					all = addOutputLane(all, x.semantic, x.firstLane+lane, Number{x.Scalar, cells[slot].lanes[lane]})
				}
			}
		}
	}
	for i := range all {
		for o := &all[i]; len(o.values) > 0 && o.values[len(o.values)-1].IsUndefined(); {
			o.values = o.values[:len(o.values)-1]
		}
	}
	all = slices.DeleteFunc(all, func(o stageOutput) bool { return len(o.values) == 0 })
	slices.SortStableFunc(all, func(a, b stageOutput) int { return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.index, b.index)) })
	return all
}

func (r *run) report(prefix string, outputs []stageOutput) {
	for _, o := range outputs {
		r.result.Outputs = append(r.result.Outputs, Output{Name: prefix + o.String(), Values: o.values})
	}
}

// reportEvent adds an output that other runs must have too, and only if this one does.
func (r *run) reportEvent(name string, n int) {
	r.result.Outputs = append(r.result.Outputs, Output{Name: name, Values: numbers(ir.U32, uint64(n)), absent: numbers(ir.U32, 0)})
}

// pixelPrefix is what the names of the outputs of a quad's pixel, counted by rows, start with.
func pixelPrefix(pixel int) string {
	return [...]string{"", "pixel[1].", "pixel[2].", "pixel[3]."}[pixel]
}

func (t *thread) reportPixel() {
	first := len(t.result.Outputs)
	if t.discarded {
		t.reportEvent(pixelPrefix(t.id)+discardEvent, 1)
	} else {
		t.report(pixelPrefix(t.id), t.outputs(0))
	}
	for i := first; i < len(t.result.Outputs); i++ {
		t.result.Outputs[i].Neighbour = t.id > 0
	}
}

// stream counts what a geometry shader has put out.
type stream struct {
	vertices, strips int
	inStrip          bool
}

func (t *thread) stream(in *ir.Instr, n int) *stream {
	if n < 0 || n >= ir.MaxStreams {
		diag.Abortf(in.Pos, "there is no stream %d", n)
	}
	return &t.streams[n]
}

// emit puts out a vertex, with the number of its strip. Like a device, it drops those past maxvertexcount.
func (t *thread) emit(in *ir.Instr, n int) {
	s, emitted := t.stream(in, n), 0
	for _, other := range t.streams {
		emitted += other.vertices
	}
	if limit := t.stage.MaxVertexCount; limit > 0 && emitted >= limit {
		return
	}
	prefix := fmt.Sprintf("vertex[%d].", s.vertices)
	if n > 0 {
		prefix = fmt.Sprintf("stream[%d].%s", n, prefix)
	}
	if t.stage.Instances > 1 {
		prefix = fmt.Sprintf("instance[%d].%s", t.id, prefix)
	}
	if !s.inStrip {
		s.strips++
	}
	s.vertices, s.inStrip = s.vertices+1, true
	t.reportEvent(prefix+"strip", s.strips)
	t.report(prefix, t.outputs(n))
	for _, v := range t.unit.Vars {
		if v.Storage == ir.Output && v.Stream == n {
			t.private[v.ID] = nil
		}
	}
	if t.registers != nil {
		t.registers.clearOutputs()
	}
}

func (t *thread) cut(in *ir.Instr, n int) { t.stream(in, n).inStrip = false }

// abort ends the thread, and with it the draw.
func (t *thread) abort(in *ir.Instr) {
	t.undefine(in, "the shader aborted")
	panic(halt{})
}
