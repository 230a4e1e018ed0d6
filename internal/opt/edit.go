package opt

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

func typesOf(values []*ir.Value) []ir.Vector {
	types := make([]ir.Vector, len(values))
	for i, v := range values {
		types[i] = v.Type
	}
	return types
}

func usesOf(values []*ir.Value) []ir.Operand {
	uses := make([]ir.Operand, len(values))
	for i, v := range values {
		uses[i] = v.Use()
	}
	return uses
}

func undefs(types []ir.Vector) []ir.Operand {
	operands := make([]ir.Operand, len(types))
	for i, t := range types {
		operands[i] = ir.Undef(t)
	}
	return operands
}

func replaceValues(values []*ir.Value, with []ir.Operand) {
	for i, v := range values {
		v.ReplaceUses(with[i])
	}
}

// hoistBody moves all of a block but its terminator before in.
func hoistBody(b *ir.Block, in *ir.Instr) {
	for b.First() != b.Last() {
		in.Parent.Insert(b.First(), in)
	}
}

// replaceByBlock puts a block of owner in its place. No jump inside may go to owner but the last.
// If that goes elsewhere, what follows owner is unreachable and goes too.
func replaceByBlock(owner *ir.Instr, b *ir.Block) {
	end := b.Last()
	end.Resolve()
	hoistBody(b, owner)
	if end.Destination() == owner {
		replaceValues(owner.Results, end.Args)
	} else {
		owner.Parent.Insert(end, owner)
		for owner.Next() != nil {
			owner.Next().Remove()
		}
	}
	owner.Remove()
}

// innermostFirst calls visit for each if, switch and loop after those inside it. visit may replace it.
func innermostFirst(b *ir.Block, visit func(*ir.Instr)) {
	for in := range b.All() {
		if in.Parent == nil { // visit has cut the block short
			return
		}
		for _, inner := range in.Blocks {
			innermostFirst(inner, visit)
		}
		if len(in.Blocks) > 0 {
			visit(in)
		}
	}
}

// anyInside reports whether test holds for some instruction in the blocks of owner.
func anyInside(owner *ir.Instr, test func(*ir.Instr) bool) bool {
	for _, b := range owner.Blocks {
		for in := range b.Walk() {
			if test(in) {
				return true
			}
		}
	}
	return false
}

func sizeOf(owner *ir.Instr) (n int) {
	anyInside(owner, func(*ir.Instr) bool {
		n++
		return false
	})
	return n
}

// lastID returns the ID of the last instruction in or at in, in a renumbered function.
func lastID(in *ir.Instr) int32 {
	for len(in.Blocks) > 0 {
		in = in.Blocks[len(in.Blocks)-1].Last()
	}
	return in.ID
}

// contains reports whether in lies in block b or below it, in a renumbered function.
func contains(b *ir.Block, in *ir.Instr) bool { return b.First().ID <= in.ID && in.ID <= b.Last().ID }

// useCounts counts the operands that read each value.
func useCounts(c *pass.Context, f *ir.Func) []int32 {
	counts := scratch.Table[int32](c.Scratch, f.NumValues())
	for in := range f.Body.Walk() {
		for o := range in.Reads() {
			counts[o.Value.ID]++
		}
	}
	return counts
}

// defBy returns the instruction that defines o if it has the op and nothing modifies its result.
func defBy(o ir.Operand, op ir.Op) *ir.Instr {
	if def := o.Def(); def != nil && def.Op == op && o.Mod == 0 {
		return def
	}
	return nil
}

// sourceLanes is [analysis.Source] for each lane of o.
func sourceLanes(o ir.Operand) (lanes [ir.MaxLanes]ir.Operand) {
	for i := range o.Len() {
		lanes[i] = analysis.Source(o, i)
	}
	return lanes
}

func allUndef(o ir.Operand) bool { return o.Const != nil && o.Swizzle.Mask()&^o.Const.Undef == 0 }

// keepOnly drops the elements of list whose index keep rejects.
func keepOnly[T any](list []T, keep func(i int) bool) []T {
	n := 0
	for i, x := range list {
		if keep(i) {
			list[n] = x
			n++
		}
	}
	return list[:n]
}
