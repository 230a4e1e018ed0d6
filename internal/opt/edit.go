package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// lastID returns the ID of the last instruction in or at in, in a renumbered function.
func lastID(in *ir.Instr) int32 {
	for len(in.Blocks) > 0 {
		in = in.Blocks[len(in.Blocks)-1].Last()
	}
	return in.ID
}

// contains reports whether in lies in block b or below it, in a renumbered function.
func contains(b *ir.Block, in *ir.Instr) bool { return b.First().ID <= in.ID && in.ID <= b.Last().ID }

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

// keepCarried returns the results or loop parameters that keep marks, and drops the operands that
// their senders pass to the others.
func keepCarried(values []*ir.Value, senders []*ir.Instr, keep []bool) []*ir.Value {
	isKept := func(i int) bool { return keep[i] }
	for _, sender := range senders {
		sender.Args = keepOnly(sender.Args, isKept)
	}
	return keepOnly(values, isKept)
}

// pop removes the last element of a work list.
func pop[T any](list *[]T) T {
	last := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return last
}

func allPlain(operands []ir.Operand) bool {
	return !slices.ContainsFunc(operands, func(o ir.Operand) bool { return !analysis.IsPlain(o) })
}
