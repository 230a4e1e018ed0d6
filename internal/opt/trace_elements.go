package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// traceElements takes lanes of a load at a dynamic index from elsewhere than its private array or
// table. A lane that is the same in all elements is that value. One that was copied from evenly
// spaced elements of a uniform array is read from there.
//
//	before                          after
//	%a = load f32 @rows[3].y        %0 = add i32 %i, 3
//	%b = load f32 @rows[4].y        %1 = load f32x4 @rows[%0]
//	store $t[0], (%a, 1.0)          %x = vec f32x2 %1.y, 1.0
//	store $t[1], (%b, 1.0)
//	%x = load f32x2 $t[%i]
func traceElements(c *pass.Context, f *ir.Func) {
	isTable := func(v *ir.Var) bool { return v.Storage == ir.Constant }
	hasArrays := len(f.Locals) > 0 || hasStatics(c.Unit) || slices.ContainsFunc(c.Unit.Vars, isTable)
	if !c.Profile.IndexedTemps || !hasArrays {
		return
	}
	t := tracer{newElementValues(c, f)}
	for _, v := range c.Unit.Vars {
		if isTable(v) && t.slots+v.Type.Slots() <= mostElements {
			t.addTable(v)
		}
	}
	t.ranges, t.visit = analysis.NewRanges(c.Scratch, c.Unit, f), t.trace
	t.block(f.Body)
}

type tracer struct{ *elementValues }

func (t tracer) addTable(v *ir.Var) {
	t.first[v] = t.slots
	t.slots += v.Type.Slots()
	for slot := range v.Type.Slots() {
		var lanes [ir.MaxLanes]ir.Operand
		if _, leaf := v.Type.Slot(slot); leaf.IsValue() {
			lanes = analysis.Sources(analysis.InitialValue(v, slot, leaf.Vector))
		}
		t.held = append(t.held, lanes)
	}
}

func (t tracer) trace(load *ir.Instr) {
	place := load.Args[0]
	if _, isTracked := t.first[place.Path.Var]; !isTracked || isPrecise(place.Path) || !analysis.InRange(place.Path) {
		return
	}
	sources := make([]func(*ir.Builder) ir.Operand, place.Len())
	isTraced := false
	for i := range sources {
		var elements []ir.Operand
		t.eachSlot(load, func(slot int) { elements = append(elements, t.held[slot][place.Swizzle.At(i)].Resolved()) })
		sources[i] = t.sourceOf(place.Path, elements)
		isTraced = isTraced || sources[i] != nil
	}
	if !isTraced || !t.c.Allow(load, "read an array's source in its place") {
		return
	}
	b := ir.Before(load)
	rest, lanes := b.Emit(ir.Load, load.Type(), place), make([]ir.Operand, len(sources))
	for i, source := range sources {
		lanes[i] = rest.Lane(i)
		if source != nil {
			lanes[i] = source(b)
		}
	}
	load.Replace(b.Vec(lanes...))
}

// sourceOf returns what builds the one of some single lanes that p picks, or nil if that takes the array.
func (t tracer) sourceOf(p *ir.Path, elements []ir.Operand) func(*ir.Builder) ir.Operand {
	if len(elements) == 0 || slices.ContainsFunc(elements, ir.Operand.Absent) {
		return nil
	}
	if !slices.ContainsFunc(elements, func(o ir.Operand) bool { return !o.Equal(elements[0]) }) {
		return func(*ir.Builder) ir.Operand { return elements[0] }
	}
	dynamic := slices.IndexFunc(p.Index, func(x ir.Index) bool { return !x.IsConst() })
	run, ok := uniformRunOf(elements)
	if !ok || !(&ir.Path{Index: p.Index[dynamic+1:]}).IsConst() {
		return nil
	}
	from, _ := t.elementsOf(p.Prefix(dynamic).Type(), p.Index[dynamic])
	return func(b *ir.Builder) ir.Operand {
		index, source := b.Convert(ir.I32, p.Index[dynamic].Dynamic), run.first.Path.With()
		start := source.Index[run.step].Offset - from*run.stride
		index = b.Op(ir.Mul, index, ir.Number(index.Type(), float64(run.stride)))
		source.Index[run.step] = ir.IndexOf(b.Op(ir.Add, index, ir.Number(index.Type(), float64(start))))
		return b.Load(source).Pick(run.first.Swizzle)
	}
}

// uniformRun is one lane of evenly spaced elements of a uniform array.
type uniformRun struct {
	first ir.Operand
	// step is the position of the array's index in the path.
	step, stride int
}

func uniformRunOf(elements []ir.Operand) (run uniformRun, ok bool) {
	first, second := uniformLane(elements[0]), uniformLane(elements[1])
	if first.Absent() || second.Absent() || first.Path.Var != second.Path.Var {
		return run, false
	}
	if v := first.Path.Var; v.Link != 0 || (v.Wrapper != ir.NoBuffer && v.Type.Kind == ir.ArrayKind) {
		return run, false // its elements may lie in different buffers
	}
	run.first = first
	for run.step < min(len(first.Path.Index), len(second.Path.Index)) && run.stride == 0 {
		run.stride = second.Path.Index[run.step].Offset - first.Path.Index[run.step].Offset
		run.step++
	}
	run.step--
	if run.stride == 0 || !first.Path.Index[run.step].IsConst() || first.Path.Prefix(run.step).Type().Kind != ir.ArrayKind {
		return run, false
	}
	expected := first.Path.With()
	for _, o := range elements {
		if !uniformLane(o).Equal(expected.Lanes(first.Swizzle)) {
			return run, false
		}
		expected.Index[run.step].Offset += run.stride
	}
	return run, true
}

// uniformLane returns the place in a constant buffer that a lane was loaded from. It is absent if there is none.
func uniformLane(lane ir.Operand) ir.Operand {
	lane = analysis.Origin(lane)
	load := analysis.DefBy(lane, ir.Load)
	if load == nil || lane.Mod != 0 {
		return ir.Operand{}
	}
	p := analysis.RegisterLoaded(load)
	if p == nil || p.Var.Storage != ir.Uniform {
		return ir.Operand{}
	}
	return load.Args[0].Pick(lane.Swizzle)
}
