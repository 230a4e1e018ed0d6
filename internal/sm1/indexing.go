package sm1

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// lowerIndexing removes the dynamic indices that Direct3D 9 has no register for: all but those
// into a vertex shader's constants. It also routes outputs that are read, indexed or written in
// control flow through a local. copy-prop then finds only constant paths to private variables.
//
//	before                     after
//	%1 = load f32 $a[%i]       %1 = load f32 $a[0]
//	                           %2 = load f32 $a[1]
//	                           %3 = convert f32 %i
//	                           %4 = ge f32 %3, 1.0
//	                           %5 = select f32 %4, %2, %1
func lowerIndexing(c *pass.Context, u *ir.Unit) {
	for _, f := range u.Funcs {
		if f.Role == ir.Entry {
			bufferOutputs(c, f)
		}
		x := indexer{c: c, vertex: u.Target.Stage == ir.Vertex}
		if x.vertex {
			indexUniformsInPlace(c, f)
		}
		for in := range f.Body.Walk() {
			if (in.Op == ir.Load || in.Op == ir.Store) && !c.Failed() {
				x.access(in)
			}
		}
	}
}

// bufferOutputs leaves only plain stores to outputs, outside of control flow.
func bufferOutputs(c *pass.Context, f *ir.Func) {
	locals := scratch.Table[*ir.Var](c.Scratch, c.NumVars)
	outputOf := func(in *ir.Instr) *ir.Var {
		if p := in.Arg(0).Path; (in.Op == ir.Load || in.Op == ir.Store) && p.Var != nil && p.Var.Storage == ir.Output {
			return p.Var
		}
		return nil
	}
	for in := range f.Body.Walk() {
		v := outputOf(in)
		if v != nil && locals[v.ID] == nil && (in.Op == ir.Load || in.Parent != f.Body || !in.Args[0].Path.IsConst()) {
			c.Did(in, "buffer-output")
			locals[v.ID] = f.NewLocal(v.Name, v.Type, v.Pos)
		}
	}
	for in := range f.Body.Walk() {
		if v := outputOf(in); v != nil && locals[v.ID] != nil {
			in.Args[0].Path = locals[v.ID].Path().With(in.Args[0].Path.Index...)
		}
	}
	b := ir.Before(f.Body.Last())
	for _, v := range c.Unit.Vars {
		for slot := 0; locals[v.ID] != nil && slot < v.Type.Slots(); slot++ {
			steps, _ := v.Type.Slot(slot)
			b.Store(v.Path(steps...), b.Load(locals[v.ID].Path(steps...)))
		}
	}
}

// indexUniformsInPlace indexes a uniform array in place of a local one that holds a run of its elements.
func indexUniformsInPlace(c *pass.Context, f *ir.Func) {
	// By variable: the first element's place, and how many follow it in order, or -1.
	firsts, counts := scratch.Table[ir.Operand](c.Scratch, c.NumVars), scratch.Table[int](c.Scratch, c.NumVars)
	for in := range f.Body.Walk() {
		p := in.Arg(0).Path
		if in.Op != ir.Store || p.Var == nil || p.Var.Storage != ir.Local || counts[p.Var.ID] < 0 {
			continue
		}
		first, count, value := &firsts[p.Var.ID], &counts[p.Var.ID], in.Args[1]
		slot, _ := p.Slot()
		if !isUniformLoad(value) || !p.IsConst() || slot != *count || !isPlain(in.Args[0]) || in.Args[0].Len() != p.Type().Vector.Len() {
			*count = -1
			continue
		}
		place := value.Def().Args[0].Pick(value.Swizzle)
		if *count == 0 {
			*first = place
		}
		from, _ := first.Path.Slot()
		at, _ := place.Path.Slot()
		if *count++; place.Path.Var != first.Path.Var || place.Swizzle != first.Swizzle || at != from+slot {
			*count = -1
		}
	}
	for in := range f.Body.Walk() {
		p := in.Arg(0).Path
		if in.Op != ir.Load || p.Var == nil || len(p.Index) != 1 || p.IsConst() || counts[p.Var.ID] != p.Var.Type.Len || p.Var.Storage != ir.Local {
			continue
		}
		first := firsts[p.Var.ID]
		steps := len(first.Path.Index)
		if steps == 0 {
			continue
		}
		if slotsLeftInArray(first.Path) < p.Var.Type.Len {
			continue
		}
		if array := first.Path.Prefix(steps - 1).Type(); first.Path.Index[steps-1].Offset+p.Var.Type.Len > array.Len {
			claimAllSlots(c, in, first.Path.Var) // no index goes on into the next row, but fxc's does
			continue
		}
		c.Did(in, "index-in-place")
		b := ir.Before(in)
		index := b.Op(ir.Add, b.Convert(ir.F32, p.Index[0].Dynamic), floats(float64(first.Path.Index[steps-1].Offset)))
		in.Args[0] = first.Path.Prefix(steps - 1).With(ir.IndexOf(b.Convert(ir.I32, index))).Lanes(first.Swizzle.Then(in.Args[0].Swizzle))
	}
}

// slotsLeftInArray counts the slots from an element to the end of its array, in all dimensions. What
// follows may be the next member of a struct, which no index reaches.
func slotsLeftInArray(element *ir.Path) int {
	steps := len(element.Index)
	for steps > 0 && element.Prefix(steps-1).Type().Kind == ir.ArrayKind {
		steps--
	}
	array := element.Prefix(steps)
	start, _ := array.Slot()
	at, _ := element.Slot()
	return start + array.Type().Slots() - at
}

// claimAllSlots gives a uniform the registers that a dynamic index into it would take.
func claimAllSlots(c *pass.Context, reader *ir.Instr, v *ir.Var) {
	if last := v.Type.Slots() - 1; analysis.UsedExtent(v) <= last {
		c.Did(reader, "claim-all-slots")
		v.Used = append(v.Used, ir.SlotUse{First: last, Count: 1, Lanes: ir.FirstLanes(1)})
	}
}

type indexer struct {
	c      *pass.Context
	vertex bool
	b      *ir.Builder
	// accesses counts the loads and stores made so far.
	accesses int
}

// maxIndexedAccesses is more than any profile has instructions for.
const maxIndexedAccesses = 1 << 16

func (x *indexer) access(in *ir.Instr) {
	place := in.Args[0]
	v := place.Path.Var
	if v == nil || place.Path.IsConst() || v.Type.HasObjects() || x.vertex && (v.Storage == ir.Uniform || v.Storage == ir.Constant) {
		return
	}
	if in.Op == ir.Store && !x.c.Unit.Options.Relaxed {
		x.c.Errorf(diag.NotAddressable, in.Pos, "%v cannot assign to an element of %s by a dynamic index; --relaxed assigns to each under a condition",
			x.c.Unit.Target, v.Name)
		return
	}
	x.c.Did(in, "lower-indexing")
	x.b = ir.Before(in)
	if in.Op == ir.Load {
		in.Replace(x.load(place))
	} else {
		x.store(place, in.Args[1], ir.Operand{})
		in.Remove()
	}
	if x.accesses > maxIndexedAccesses {
		x.c.Errorf(diag.NoInstruction, in.Pos, "%s has too many elements for %v to choose among by a dynamic index", v.Name, x.c.Unit.Target)
	}
}

func firstDynamic(p *ir.Path) int {
	return slices.IndexFunc(p.Index, func(i ir.Index) bool { return !i.IsConst() })
}

// elements returns the places that the first dynamic step of place may pick, and its index.
func (x *indexer) elements(place ir.Operand) (places []ir.Operand, index ir.Operand) {
	p := place.Path
	step := firstDynamic(p)
	array := p.Prefix(step)
	for i := 0; i < max(array.Type().Len, 1) && (i == 0 || x.accesses <= maxIndexedAccesses); i++ {
		element := array.At(i).With(p.Index[step+1:]...)
		if first, _ := element.Slot(); i > 0 && p.Var.Storage == ir.Uniform && first >= extent(p) {
			break
		}
		places = append(places, element.Lanes(place.Swizzle))
		x.accesses++
	}
	return places, x.threshold(p.Index[step].Dynamic)
}

// threshold returns a float that is at least n, for a whole n above zero, if the index is.
// That holds before truncation too, which saves it.
func (x *indexer) threshold(index ir.Operand) ir.Operand {
	index = analysis.Origin(index)
	if laneDef(index) != ir.Convert || !analysis.LaneArg(index, 0).Type().Scalar.In(ir.Singles) {
		return x.b.Convert(ir.F32, index)
	}
	index = analysis.LaneArg(index, 0)
	if op := laneDef(index); op == ir.Trunc || op == ir.Floor {
		index = analysis.LaneArg(index, 0)
	}
	return x.b.Convert(ir.F32, index)
}

// compare tests the index against each of first to last, four at a time.
func (x *indexer) compare(op ir.Op, index ir.Operand, first, last int) []ir.Operand {
	var tests []ir.Operand
	for ; first <= last; first += ir.MaxLanes {
		n := float64(first)
		bounds := floats(n, n+1, n+2, n+3).Pick(ir.Identity(min(ir.MaxLanes, last-first+1)))
		tests = append(tests, lanesIn(x.b.Op(op, index.Splat(bounds.Len()), bounds))...)
	}
	return tests
}

// picks returns, for each of n elements, whether the index picks it.
func (x *indexer) picks(index ir.Operand, n int) []ir.Operand {
	if n == 1 {
		return []ir.Operand{ir.Literal(ir.Bool, ir.True)}
	}
	reached, before := x.compare(ir.Ge, index, 1, n-1), x.compare(ir.Lt, index, 1, n-1)
	picked := []ir.Operand{before[0]}
	for first := 1; first < n-1; first += ir.MaxLanes {
		last := min(first+ir.MaxLanes, n-1)
		group := x.b.Op(ir.And, x.b.Vec(reached[first-1:last-1]...), x.b.Vec(before[first:last]...))
		picked = append(picked, lanesIn(group)...)
	}
	return append(picked, reached[n-2])
}

func (x *indexer) load(place ir.Operand) ir.Operand {
	t := place.Type()
	if place.Path.IsConst() {
		return x.b.Emit(ir.Load, t, place)
	}
	places, index := x.elements(place)
	if x.vertex && t.Scalar.In(ir.Singles) && len(places) > 2 && len(places) <= ir.MaxLanes {
		row := analysis.IdentityTable(x.c.Unit).Path().With(ir.IndexOf(place.Path.Index[firstDynamic(place.Path)].Dynamic))
		return x.sumOfPicked(places, lanesIn(x.b.Convert(ir.Bool, x.b.Load(row))))
	}
	if x.vertex && t.Scalar.In(ir.Floats) {
		return x.sumOfPicked(places, x.picks(index, len(places)))
	}
	result := x.load(places[0])
	for i, reached := range x.compare(ir.Ge, index, 1, len(places)-1) {
		result = x.b.Op(ir.Select, reached.Splat(t.Len()), x.load(places[i+1]), result)
	}
	return result
}

// sumOfPicked adds up the places, each taken as zero unless it is picked. In a vertex shader that is
// one mad for each, where a choice between two takes two.
func (x *indexer) sumOfPicked(places, picked []ir.Operand) ir.Operand {
	t := places[0].Type()
	orZero := func(cond, o ir.Operand) ir.Operand { return x.b.Op(ir.Select, cond, o, ir.Number(o.Type(), 0)) }
	values := make([]ir.Operand, len(places))
	for i := range places {
		values[i] = x.load(places[i])
	}
	if t.Len() == 1 && len(places) > 2 && len(places) <= ir.MaxLanes {
		terms := orZero(x.b.Vec(picked[:len(places)]...), x.b.Vec(values...))
		return x.b.Op(ir.Dot, terms, ir.Number(terms.Type(), 1))
	}
	sum := orZero(picked[0].Splat(t.Len()), values[0])
	for i := 1; i < len(places); i++ {
		sum = x.b.Op(ir.Add, orZero(picked[i].Splat(t.Len()), values[i]), sum)
	}
	return sum
}

func lanesIn(o ir.Operand) []ir.Operand {
	lanes := make([]ir.Operand, o.Len())
	for i := range lanes {
		lanes[i] = o.Lane(i)
	}
	return lanes
}

// store writes value to place if when, which may be absent, is true.
func (x *indexer) store(place, value, when ir.Operand) {
	if place.Path.IsConst() {
		x.b.Do(ir.Store, place, x.b.Op(ir.Select, when.Splat(value.Len()), value, x.load(place)))
		return
	}
	places, index := x.elements(place)
	for i, picked := range x.picks(index, len(places)) {
		if !when.Absent() {
			picked = x.b.Op(ir.And, when, picked)
		}
		x.store(places[i], value, picked)
	}
}
