package opt

import (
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
