package reduce

import (
	"slices"
	"strconv"

	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/ir"
)

// strategies go from the cuts that take most to those that take least. A cut may leave invalid
// IR, which the reducer drops without testing it.
func strategies() []strategy {
	return []strategy{
		dropUnits,
		eachInstr(hasNoResults, remove),
		eachInstr(hasResults, replaceByUniforms),
		eachInstr(hasBlock(0), keepBlock(0)),
		eachInstr(hasBlock(1), keepBlock(1)),
		eachInstr(hasBlock(2), keepBlock(2)),
		eachInstr(hasOperand(0), replaceByOperand(0)),
		eachInstr(hasOperand(1), replaceByOperand(1)),
		eachInstr(hasOperand(2), replaceByOperand(2)),
		eachInstr(hasResults, replaceByOnes),
		forwardStores,
		dropCarriedValues,
		dropDeclarations,
	}
}

func instrsOf(m *ir.Module, visit func(*ir.Unit, *ir.Instr)) {
	for _, u := range m.Units {
		for _, f := range u.Funcs {
			for in := range f.Body.Walk() {
				visit(u, in)
			}
		}
	}
}

// eachInstr makes a strategy of a cut for single instructions.
func eachInstr(applies func(*ir.Instr) bool, cut func(*ir.Unit, *ir.Instr)) strategy {
	return func(m *ir.Module) (cuts []func()) {
		instrsOf(m, func(u *ir.Unit, in *ir.Instr) {
			if applies(in) {
				cuts = append(cuts, func() {
					if in.Parent != nil {
						in.Resolve()
						cut(u, in)
					}
				})
			}
		})
		return cuts
	}
}

func hasResults(in *ir.Instr) bool   { return len(in.Results) > 0 }
func hasNoResults(in *ir.Instr) bool { return len(in.Results) == 0 && !in.Op.Is(ir.Terminator) }

func remove(_ *ir.Unit, in *ir.Instr) { in.Remove() }

func replaceByOnes(_ *ir.Unit, in *ir.Instr) {
	for _, v := range in.Results {
		v.ReplaceUses(ir.Number(v.Type, 1))
	}
	in.Remove()
}

// replaceByUniforms cuts off all that an instruction depends on, without giving a pass a constant to fold.
func replaceByUniforms(u *ir.Unit, in *ir.Instr) {
	if u.Level != ir.Paths || u.Frozen || in.Op == ir.Load && in.Args[0].Path.IsConst() {
		return
	}
	for _, result := range in.Results {
		v := &ir.Var{Storage: ir.Uniform, Type: ir.TypeOf(result.Type)}
		for n := len(u.Vars); v.Name == "" || slices.ContainsFunc(u.Vars, func(old *ir.Var) bool { return old.Name == v.Name }); n++ {
			v.Name = "u" + strconv.Itoa(n)
		}
		u.Vars = append(u.Vars, v)
		result.ReplaceUses(ir.Before(in).Load(v.Path()))
	}
	in.Remove()
}

func hasOperand(i int) func(*ir.Instr) bool {
	return func(in *ir.Instr) bool {
		o := in.Arg(i)
		return len(in.Results) == 1 && o.Value != nil && o.Type().Scalar == in.Type().Scalar
	}
}

func replaceByOperand(i int) func(*ir.Unit, *ir.Instr) {
	return func(_ *ir.Unit, in *ir.Instr) {
		o := in.Args[i]
		var lanes ir.Swizzle
		for lane := range in.Type().Len() {
			lanes = lanes.Append(lane % o.Len())
		}
		o.Mod = 0
		in.Replace(o.Pick(lanes))
	}
}

func hasBlock(i int) func(*ir.Instr) bool {
	return func(in *ir.Instr) bool { return i < len(in.Blocks) }
}

// keepBlock puts one arm of a branch in its place, or one iteration of a loop.
func keepBlock(i int) func(*ir.Unit, *ir.Instr) {
	return func(_ *ir.Unit, owner *ir.Instr) {
		b := owner.Blocks[i]
		edit.ReplaceValues(b.Params, owner.Args)
		if end := b.Last(); end.Destination() == owner { // a continue has the operands of the parameters
			var results []ir.Operand
			for j, v := range owner.Results {
				results = append(results, standIn(v.Type, end, j))
			}
			end.Args = results
		}
		edit.ReplaceByBlock(owner, b)
	}
}

// standIn returns a terminator's operand for a result, or failing that, any of its type.
func standIn(t ir.Vector, end *ir.Instr, i int) ir.Operand {
	for _, o := range slices.Concat([]ir.Operand{end.Arg(i)}, end.Args) {
		if o.Type() == t {
			return o
		}
	}
	return ir.Number(t, 1)
}

// forwardStores replaces a load by the value that its block last stored there.
func forwardStores(m *ir.Module) (cuts []func()) {
	last := map[*ir.Var]*ir.Instr{}
	instrsOf(m, func(_ *ir.Unit, in *ir.Instr) {
		if in.Op == ir.Store {
			last[in.Args[0].Path.Var] = in
		} else if in.Op == ir.Load && len(in.Results) == 1 {
			if store := last[in.Args[0].Path.Var]; store != nil && store.Parent == in.Parent && store.Args[0].Equal(in.Args[0]) {
				cuts = append(cuts, func() { in.Replace(store.Args[1]) })
			}
		}
	})
	return cuts
}

// dropCarriedValues removes a result of an if, switch or loop, or a loop's parameter.
func dropCarriedValues(m *ir.Module) (cuts []func()) {
	exits := map[*ir.Instr][]*ir.Instr{}
	instrsOf(m, func(_ *ir.Unit, in *ir.Instr) {
		if in.Op.Is(ir.Terminator) {
			exits[in.Destination()] = append(exits[in.Destination()], in)
		}
		if len(in.Blocks) == 0 {
			return
		}
		drop := func(i int, values *[]*ir.Value, by ir.Operand, continues bool) {
			(*values)[i].ReplaceUses(by)
			*values = slices.Delete(*values, i, i+1)
			for _, exit := range exits[in] {
				if (exit.Op == ir.Continue) == continues {
					exit.Args = slices.Delete(exit.Args, i, i+1)
				}
			}
		}
		for i, v := range in.Results {
			cuts = append(cuts, func() { drop(i, &in.Results, ir.Number(v.Type, 1), false) })
		}
		for i := range in.Blocks[0].Params {
			cuts = append(cuts, func() {
				drop(i, &in.Blocks[0].Params, in.Args[i], true)
				in.Args = slices.Delete(in.Args, i, i+1)
			})
		}
	})
	return cuts
}

// dropEach returns a cut for each element of a list that is not kept.
func dropEach[T comparable](list *[]T, keep map[T]bool) (cuts []func()) {
	for i, x := range *list {
		if !keep[x] {
			cuts = append(cuts, func() { *list = slices.Delete(*list, i, i+1) })
		}
	}
	return cuts
}

func dropUnits(m *ir.Module) []func() { return dropEach(&m.Units, nil) }

// dropDeclarations removes the functions, variables and buffers that nothing names.
func dropDeclarations(m *ir.Module) (cuts []func()) {
	funcs, vars, buffers := map[*ir.Func]bool{}, map[*ir.Var]bool{}, map[*ir.Buffer]bool{}
	instrsOf(m, func(_ *ir.Unit, in *ir.Instr) {
		funcs[in.Callee] = true
		for _, o := range in.Args {
			if o.Path != nil {
				vars[o.Path.Var] = true
			}
		}
	})
	for _, u := range m.Units {
		for _, v := range u.Vars {
			buffers[v.Buffer] = true
		}
		for _, f := range u.Funcs {
			funcs[f] = funcs[f] || f.Role == ir.Entry
			cuts = append(cuts, dropEach(&f.Locals, vars)...)
		}
		cuts = slices.Concat(cuts, dropEach(&u.Funcs, funcs), dropEach(&u.Vars, vars), dropEach(&u.Buffers, buffers))
	}
	return cuts
}

// usedInstrs counts the reads of each instruction's results.
func usedInstrs(m *ir.Module) map[*ir.Instr]int {
	used := map[*ir.Instr]int{}
	instrsOf(m, func(_ *ir.Unit, in *ir.Instr) {
		for o := range in.Reads() {
			used[o.Def()]++
		}
	})
	return used
}

// removeOrphans removes what only the cut instructions used. What was dead before may be the fault, and stays.
func removeOrphans(m *ir.Module, usedBefore map[*ir.Instr]int) {
	used := usedInstrs(m)
	var all []*ir.Instr
	instrsOf(m, func(_ *ir.Unit, in *ir.Instr) { all = append(all, in) })
	for _, in := range slices.Backward(all) {
		if usedBefore[in] > 0 && used[in] == 0 && (in.Op.Is(ir.Pure) || in.Op == ir.Load) {
			for o := range in.Reads() {
				used[o.Def()]--
			}
			in.Remove()
		}
	}
}
