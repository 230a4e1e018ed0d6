package vectorize

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// carriers describes the values that flow out of a branch, or around and out of a loop.
type carriers struct {
	results, params flow
	counters        []*ir.Value
}

// flow is a list of values, and the instructions that each pass an operand to every one.
type flow struct {
	values  []*ir.Value
	senders []*ir.Instr
	// vectors holds, at the index of its first value, the indices of those that become one vector.
	// It is empty at the others'.
	vectors [][]int
}

func newFlow(values []*ir.Value) flow {
	f := flow{values: values, vectors: make([][]int, len(values))}
	indices := make([]int, len(values))
	for i := range values {
		indices[i], f.vectors[i] = i, indices[i:i+1:i+1]
	}
	return f
}

func (v *vectorizer) carriersOf(owner *ir.Instr) *carriers {
	if cs := v.carried[owner]; cs != nil {
		return cs
	}
	cs := &carriers{results: newFlow(owner.Results), params: newFlow(owner.Blocks[0].Params)}
	if owner.Op == ir.Loop {
		cs.params.senders = []*ir.Instr{owner}
	}
	for _, p := range owner.Blocks[0].Params {
		if _, steps := analysis.InductionOf(p.Use().Lane(0)); steps && p.Type.Lanes == 1 && v.c.Profile.FlowComputes {
			cs.counters = append(cs.counters, p)
		}
	}
	for jump := range analysis.Jumps(owner) {
		if jump.Op == ir.Continue {
			cs.params.senders = append(cs.params.senders, jump)
		} else {
			cs.results.senders = append(cs.results.senders, jump)
		}
	}
	if v.carried == nil {
		v.carried = map[*ir.Instr]*carriers{}
	}
	v.carried[owner] = cs
	return cs
}

func (cs *carriers) isCounter(value *ir.Value) bool { return slices.Contains(cs.counters, value) }

// mergeCarried makes vectors of the values that an if, switch or loop carries.
func (v *vectorizer) mergeCarried(owner *ir.Instr) {
	hasCounter := v.selected && v.c.Profile.FlowComputes && owner.Op == ir.Loop
	if hasCounter || (len(owner.Results) < 2 && len(owner.Blocks[0].Params) < 2) {
		return
	}
	cs := v.carriersOf(owner)
	for _, f := range [...]*flow{&cs.results, &cs.params} {
		// Lanes of one variable are neighbours, so a short look back finds nearly all.
		const nearby = 12
		for j := range f.values {
			for i := j - 1; i >= max(j-nearby, 0) && len(f.vectors[j]) > 0; i-- {
				if len(f.vectors[i]) > 0 && !cs.isCounter(f.values[i]) && !cs.isCounter(f.values[j]) {
					v.mergeValues(owner, f, i, j)
				}
			}
		}
	}
}

func (f *flow) lanes(i int) (n int) {
	for _, k := range f.vectors[i] {
		n += f.values[k].Type.Len()
	}
	return n
}

// mergeValues joins two carried values that are in one register already, or that one move could fill.
func (v *vectorizer) mergeValues(owner *ir.Instr, f *flow, i, j int) {
	x, y := f.values[i], f.values[j]
	if x.Type.Scalar != y.Type.Scalar || x.Type.Scalar == ir.F64 || f.lanes(i)+f.lanes(j) > ir.MaxLanes {
		return
	}
	a, b := v.firstCell[x.ID], v.firstCell[y.ID]
	fromOneRegister := func(in *ir.Instr) bool {
		s, t := v.sourceOf(in.Args[i].Lane(0)), v.sourceOf(in.Args[j].Lane(0))
		return s.kind == t.kind && s.path.Equal(t.path) && (s.kind == readOnly || s.kind == temporary && v.together(s.cell, t.cell) ||
			s.kind == literal && v.selected && !in.Args[i].IsUndef(0) && !in.Args[j].IsUndef(0))
	}
	const mostSenders = 16
	senders := f.senders[:min(len(f.senders), mostSenders)]
	if !v.together(a, b) && !slices.ContainsFunc(senders, fromOneRegister) {
		return
	}
	if !v.unite(a, b) || !v.c.Allow(owner, "merged carried values") {
		v.undoUnions()
		return
	}
	f.vectors[i], f.vectors[j] = append(f.vectors[i], f.vectors[j]...), nil
	for _, in := range senders {
		var cells cellSet
		for _, k := range f.vectors[i] {
			if s := v.sourceOf(in.Args[k].Lane(0)); s.kind == temporary {
				cells.add(s.cell)
				v.unite(cells.ids[0], s.cell)
			}
		}
		v.keepUnions()
		v.mergeWriters(cells)
	}
	v.keepUnions()
}

// emitCarried returns f's values as vectors, and has the senders pass vectors.
func (v *vectorizer) emitCarried(f *flow) []*ir.Value {
	if !slices.ContainsFunc(f.vectors, func(indices []int) bool { return len(indices) > 1 }) {
		return f.values
	}
	for _, in := range f.senders {
		in.Resolve()
		var args []ir.Operand
		for _, indices := range f.vectors {
			var parts []ir.Operand
			for _, k := range indices {
				parts = append(parts, in.Args[k])
			}
			if len(parts) == 0 {
				continue
			}
			gathered := v.gather(ir.Before(in), parts...)
			if vec := gathered.Value; vec != nil && vec.Type.Scalar == ir.NoScalar { // of registers alone
				vec.Type.Scalar = f.values[indices[0]].Type.Scalar
			}
			args = append(args, gathered)
		}
		in.Args = args
	}
	var values []*ir.Value
	for i, indices := range f.vectors {
		switch old := f.values[i]; len(indices) {
		case 0:
		case 1:
			values = append(values, old)
		default:
			vector := old.Def.Parent.Func.NewValue(old.Type.Scalar.X(f.lanes(i)), old.Def)
			lane := 0
			for _, k := range indices {
				lane = replaceByLanes(f.values[k], vector.Use(), lane)
			}
			values = append(values, vector)
		}
	}
	return values
}
