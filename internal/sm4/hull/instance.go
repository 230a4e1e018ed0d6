// Package hull divides a hull shader's patch constant function into phases.
package hull

import (
	"cmp"
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// phaseCost counts the instructions that an instanced phase adds: one to copy the instance's
// number, and its ret.
const phaseCost = 2

// InstancePhases moves each run of like stores to consecutive patch constants into a fork phase
// of its own, which has an instance for each, where that takes fewer instructions.
//
//	before                          after
//	%0 = load f32 vicp[0][1].x      sm4.dcl_hs_fork_phase_instance_count 4u
//	store o0.x, %0                  sm4.dcl_indexrange o0.x, 4u
//	%1 = load f32 vicp[1][1].x      %i = load u32 vForkInstanceID.x
//	store o1.x, %1                  %0 = load f32 vicp[%i][1].x
//	...                             store o[%i].x, %0
func InstancePhases(c *pass.Context, u *ir.Unit) {
	at := slices.IndexFunc(u.Funcs, func(f *ir.Func) bool { return f.Role == ir.PatchConstant })
	if at < 0 || u.Entry() == nil || u.Funcs[at].Body.First().Op == ir.SM4DclHSForkInstanceCount || hasLargeTables(u.Entry()) {
		return
	}
	f := u.Funcs[at]
	outputs, writes := outputsOf(f)
	var worthwhile, even []run
	covered := 0
	for _, r := range findRuns(outputs, analysis.NewUses(c.Scratch, f)) {
		if covered += len(r.outputs); r.gain() > 0 {
			worthwhile = append(worthwhile, r)
		} else {
			even = append(even, r)
		}
	}
	// The last run costs no ret, if the function has nothing else to do.
	if covered == writes && len(even) == 1 && even[0].gain() == 0 {
		worthwhile = append(worthwhile, even[0])
	}
	var phases []*ir.Func
	for _, r := range worthwhile {
		if c.Allow(r.outputs[0].store, "instance a fork phase") {
			phases = append(phases, r.moveToPhase(u, f))
			writes -= len(r.outputs)
		}
	}
	if writes > 0 || len(phases) == 0 {
		phases = append(phases, f)
	}
	u.Funcs = slices.Replace(u.Funcs, at, at+1, phases...)
}

// hasLargeTables reports whether the immediate constant buffer may lack room for the phases' literals.
func hasLargeTables(entry *ir.Func) bool {
	const rows, mostOutputs = target.SM4BufferRows, target.SM4Varyings * ir.MaxLanes
	table := tablesOf(entry)
	return table.Op == ir.SM4DclImmediateConstantBuffer && len(table.Args) > rows-mostOutputs
}

// output is a patch constant that one store writes, whatever path the function takes.
type output struct{ declaration, store *ir.Instr }

func (o output) register() int { return o.store.Args[0].Path.Index[0].Offset }

func (o output) lanes() ir.Swizzle { return o.store.Args[0].Swizzle }

// factorKinds lists the first of each kind of tessellation factor. An index range holds one kind.
var factorKinds = [...]ir.SM4Name{ir.NameQuadEdge, ir.NameQuadInside, ir.NameTriEdge, ir.NameTriInside, ir.NameLineDetail}

func (o output) kind() int {
	i, isFirst := slices.BinarySearch(factorKinds[:], o.declaration.Attr().SystemValue)
	if isFirst {
		i++
	}
	return i
}

func (o output) follows(p output) bool {
	return o.register() == p.register()+1 && o.lanes() == p.lanes() && o.kind() == p.kind()
}

// outputsOf returns the outputs that may move, by lanes and register, and counts all of f's effects.
func outputsOf(f *ir.Func) (outputs []output, effects int) {
	type place struct {
		register int
		lanes    ir.Mask
	}
	declarations, written, rewritten := map[place]*ir.Instr{}, map[int]ir.Mask{}, map[int]ir.Mask{}
	for in := range f.Body.Walk() {
		to := in.Arg(0)
		if in.Op.Is(ir.HasEffect|ir.WritesMemory) && !in.Op.Is(ir.Declaration) {
			effects++
		}
		if in.Op == ir.Return && in.Parent != f.Body {
			return nil, effects
		}
		if to.Path == nil || to.Path.File != ir.SM4Output {
			continue
		}
		if len(to.Path.Index) != 1 || !to.Path.IsConst() {
			return nil, effects
		}
		at := place{to.Path.Index[0].Offset, to.Swizzle.Mask()}
		if in.Op == ir.SM4DclOutput || in.Op == ir.SM4DclOutputSIV {
			declarations[at] = in
			continue
		}
		rewritten[at.register] |= written[at.register] & at.lanes
		written[at.register] |= at.lanes
		if in.Op == ir.Store && in.Parent == f.Body && declarations[at] != nil && to.Path.Notes == (ir.RegisterNotes{}) {
			outputs = append(outputs, output{declarations[at], in})
		}
	}
	outputs = slices.DeleteFunc(outputs, func(o output) bool { return rewritten[o.register()]&o.lanes().Mask() != 0 })
	slices.SortFunc(outputs, func(a, b output) int { return cmp.Or(cmp.Compare(a.lanes(), b.lanes()), a.register()-b.register()) })
	return outputs, effects
}

// run is consecutive outputs whose values have one pattern.
type run struct {
	outputs []output
	pattern
}

func findRuns(outputs []output, uses analysis.Uses) []run {
	var runs []run
	for len(outputs) > 0 {
		var longest run
		for n := 2; n <= len(outputs) && outputs[n-1].follows(outputs[n-2]); n++ {
			p := pattern{uses: uses}
			if !p.match(valuesOf(outputs[:n])) {
				break
			}
			longest = run{outputs[:n], p}
		}
		if longest.outputs != nil {
			runs = append(runs, longest)
		}
		outputs = outputs[max(len(longest.outputs), 1):]
	}
	return runs
}

func valuesOf(outputs []output) []ir.Operand {
	values := make([]ir.Operand, len(outputs))
	for i, o := range outputs {
		values[i] = o.store.Args[1]
	}
	return values
}

// gain counts the instructions that instancing saves, if others need what the instances share.
func (r run) gain() int {
	return len(r.outputs)*max(r.varying, 1) - (r.varying + r.shared + 1 + phaseCost)
}

// moveToPhase takes the run's stores out of f, and returns a function that does them.
func (r run) moveToPhase(u *ir.Unit, f *ir.Func) *ir.Func {
	phase, first := ir.NewFunc(f.Name, ir.PatchConstant), r.outputs[0].store
	phase.Pos = f.Pos
	count, id := ir.Literal(ir.U32, uint64(len(r.outputs))), ir.Register(ir.SM4ForkInstanceID)
	b := ir.AtEnd(phase.Body, first.Pos)
	w := writer{Builder: b, entry: u.Entry(), instance: b.Emit(ir.Load, ir.U32.X(1), id.Lanes(ir.Identity(1)))}
	to := (&ir.Path{File: ir.SM4Output}).With(ir.Index{Offset: r.outputs[0].register(), Dynamic: w.instance})
	b.Do(ir.Store, to.Lanes(first.Args[0].Swizzle), w.write(valuesOf(r.outputs)))
	b.Do(ir.Return)

	b.Next = phase.Body.First()
	b.Do(ir.SM4DclHSForkInstanceCount, count)
	b.Do(ir.SM4DclInput, id.Whole())
	for in := f.Body.First(); in.Op.Is(ir.Declaration); in = in.Next() {
		if p := in.Arg(0).Path; p != nil && slices.Contains(w.files, p.File) {
			b.Do(in.Op, in.Args...).Attrs = in.Attrs
		}
	}
	for _, o := range r.outputs {
		b.Do(o.declaration.Op, o.declaration.Args...).Attrs = o.declaration.Attrs
		o.declaration.Remove()
		o.store.Remove()
	}
	b.Do(ir.SM4DclIndexRange, first.Args[0], count)
	return phase
}
