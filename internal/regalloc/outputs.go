package regalloc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// placeInOutputs moves values into the output registers that they are copied to, working back
// from the stores through vecs and joins. As outputs cannot be read, every use of such a value
// must be a copy that this removes.
func (a *Allocation) placeInOutputs() {
	work := append([]*value(nil), a.outputs...)
	for i := 0; i < len(work); i++ {
		dst := work[i]
		for _, s := range dst.to {
			for _, c := range s.copies {
				if c.dst.value == dst && c.src.value != nil && a.placeInOutput(c.src.value, dst.group) {
					work = append(work, c.src.value)
				}
			}
		}
	}
}

func (a *Allocation) placeInOutput(v *value, output *group) bool {
	if v.inTemp || v.group.output != nil {
		return false
	}
	want := noDemand()
	for _, s := range v.from {
		for _, c := range s.copies {
			if c.src.value != v {
				continue
			}
			cell := int8(c.dst.value.cells[c.dst.slot])
			if c.dst.value.group != output || want[c.src.slot] != anyLane && want[c.src.slot] != cell {
				return false
			}
			want[c.src.slot] = cell
		}
	}
	if v.isWhole && slices.Contains(want[:v.Type.Len()], anyLane) { // it would write lanes that are not stored
		return false
	}
	if v.isJoin() && a.costOfJoiningInOutput(v) > 1 {
		return false
	}
	return a.merge(output, v.group, want, nil)
}

// costOfJoiningInOutput estimates the instructions needed where a join's sources stay in
// temporaries. In a temporary, the join would need none of them, but one move to the output.
func (a *Allocation) costOfJoiningInOutput(v *value) int {
	cost := 0
	for _, s := range v.to {
		for _, c := range s.copies {
			if src := c.src.value; c.dst.value == v && src != nil && (src.inTemp || src.isParam) {
				cost += 1 + a.armCost(s)
				break
			}
		}
	}
	return cost
}

// armCost counts the instructions that a parallel copy's first move brings with it: an else, or the if and
// endif around what was a conditional jump.
func (a *Allocation) armCost(s *parallelCopy) int {
	arm := s.in.Parent
	if !s.in.Op.Is(ir.Terminator) || arm.Owner == nil || arm.Owner.Op != ir.If || !a.isBare(arm) {
		return 0
	}
	if s.in.Op == ir.Yield {
		return 1
	}
	return 2
}

// isBare reports whether a block has only its terminator, and perhaps that one's moves.
func (a *Allocation) isBare(b *ir.Block) bool {
	for in := b.Last().Prev(); in != nil; in = in.Prev() {
		if a.Emits(in) || a.instrs[in.ID].parallel != nil {
			return false
		}
	}
	return true
}
