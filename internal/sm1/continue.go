package sm1

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// lowerContinue leaves each loop one continue, at its end, as Direct3D 9 has no such instruction.
// What a continue skips moves into the other arm, or under a flag where both arms can go on.
//
//	before                    after
//	if %c {                   %3 = if %c -> f32 {
//	  continue %1               yield %1
//	}                         } else {
//	%2 = add f32 %1, %x         %2 = add f32 %1, %x
//	continue %2                 yield %2
//	                          }
//	                          continue %3
func lowerContinue(c *pass.Context, f *ir.Func) {
	r := continueRemover{skips: map[*ir.Instr]bool{}}
	var loops []*ir.Instr
	for in := range f.Body.Walk() {
		if in.Op != ir.Continue || in.Parent.Owner.Op == ir.Loop {
			continue
		}
		for owner := in.Parent.Owner; !r.skips[owner]; owner = owner.Parent.Owner {
			if owner.Op == ir.Switch {
				unsupported(c, owner)
				return
			}
			if r.skips[owner] = true; owner.Op == ir.Loop {
				loops = append(loops, owner)
				break
			}
		}
	}
	for _, loop := range loops {
		c.Did(loop, "lower-continue")
		body, counters := loop.Blocks[0], analysis.Inductions(loop)
		end := r.block(body)
		if end.leaves() {
			continue
		}
		// Each continue had its own copy of the step. One at the end lets count-loops find the counter.
		b := ir.AtEnd(body, loop.Pos)
		for _, x := range counters {
			end.next[slices.Index(body.Params, x.Param)] = b.Op(ir.Add, x.Param.Use(), ir.Number(x.Param.Type, x.Step))
		}
		b.Do(ir.Continue, end.next...)
	}
}

type continueRemover struct {
	// skips holds the ifs that contain a continue of the loop around them, and those loops.
	skips map[*ir.Instr]bool
}

// blockEnd stands for a block's removed terminator: a continue with next if skipping is true,
// and otherwise a yield.
type blockEnd struct {
	skipping      ir.Operand
	next, yielded []ir.Operand
}

// leaves reports that the block keeps its terminator, a break.
func (e blockEnd) leaves() bool { return e.skipping.Absent() }

// block removes every continue in b, and b's terminator with them.
func (r *continueRemover) block(b *ir.Block) blockEnd {
	for in := b.First(); in != nil; in = in.Next() {
		if in.Resolve(); in.Op != ir.If || !r.skips[in] {
			continue
		}
		thenYields, elseYields := in.Blocks[0].Last().Op == ir.Yield, in.Blocks[1].Last().Op == ir.Yield
		if thenYields && elseYields {
			r.guard(in)
			continue
		}
		absorbRest(in)
		return r.merge(in)
	}
	last := b.Last()
	switch last.Op {
	case ir.Continue:
		last.Remove()
		return blockEnd{skipping: ir.Literal(ir.Bool, ir.True), next: last.Args}
	case ir.Yield:
		last.Remove()
		return blockEnd{skipping: ir.Literal(ir.Bool, 0), yielded: last.Args}
	}
	return blockEnd{}
}

// guard moves the continues of an if into a new if after it.
func (r *continueRemover) guard(in *ir.Instr) {
	results := in.Results
	end := r.merge(in)
	for i, v := range results {
		if end.yielded == nil {
			v.ReplaceUses(ir.Undef(v.Type))
		} else {
			v.ReplaceUses(end.yielded[i])
		}
	}
	if end.leaves() {
		return
	}
	test := ir.After(in).If(end.skipping)
	ir.AtEnd(test.Blocks[0], in.Pos).Do(ir.Continue, end.next...)
	ir.AtEnd(test.Blocks[1], in.Pos).Do(ir.Yield)
	r.skips[test] = true
}

// absorbRest moves what follows an if into its one arm that yields. With no such arm it is unreachable.
func absorbRest(in *ir.Instr) {
	for _, arm := range in.Blocks {
		if yield := arm.Last(); yield.Op == ir.Yield {
			for i, v := range in.Results {
				v.ReplaceUses(yield.Args[i])
			}
			yield.Remove()
			for in.Next() != nil {
				arm.Insert(in.Next(), nil)
			}
			return
		}
	}
	for in.Next() != nil {
		in.Next().Remove()
	}
}

// merge gives an if new results that say how its arms ended.
func (r *continueRemover) merge(in *ir.Instr) blockEnd {
	ends := [2]blockEnd{r.block(in.Blocks[0]), r.block(in.Blocks[1])}
	in.Results = nil
	if ends[0].leaves() && ends[1].leaves() { // what follows is unreachable, but needs a terminator
		if in.Next() == nil {
			closeUnreachable(in)
		}
		return blockEnd{}
	}
	var yields [2][]ir.Operand
	join := func(a, b []ir.Operand) (joined []ir.Operand) {
		for i := range max(len(a), len(b)) {
			x, y := operandOrUndef(a, b, i), operandOrUndef(b, a, i)
			yields[0], yields[1] = append(yields[0], x), append(yields[1], y)
			joined = append(joined, in.Parent.Func.AddResult(in, x.Type()).Use())
		}
		return joined
	}
	end := blockEnd{next: join(ends[0].next, ends[1].next), yielded: join(ends[0].yielded, ends[1].yielded)}
	flags := [2][]ir.Operand{}
	for i, e := range ends {
		if !e.leaves() {
			flags[i] = []ir.Operand{e.skipping}
		}
	}
	end.skipping = join(flags[0], flags[1])[0]
	for i, e := range ends {
		if !e.leaves() {
			ir.AtEnd(in.Blocks[i], in.Pos).Do(ir.Yield, yields[i]...)
		}
	}
	return end
}

func operandOrUndef(list, other []ir.Operand, i int) ir.Operand {
	if i < len(list) {
		return list[i]
	}
	return ir.Undef(other[i].Type())
}

// closeUnreachable ends the block of an if whose arms both break.
func closeUnreachable(in *ir.Instr) {
	exit := ir.AtEnd(in.Parent, in.Pos).Do(ir.Break)
	for _, v := range exit.Destination().Results {
		exit.Args = append(exit.Args, ir.Undef(v.Type))
	}
}
