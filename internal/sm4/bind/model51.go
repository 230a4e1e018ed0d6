package bind

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// isLate reports whether fxc serves a claim of shader model 5.1 after the others: it is a texture
// buffer, or an array whose first element is not used.
func (c *claim) isLate() bool {
	switch p := c.parts[0]; {
	case p.buffer != nil:
		return c.set == textureSet
	case p.variable.Indexed:
		return false
	case c.size == 0:
		return !c.startIsUsed
	default:
		return p.variable.UsedLanes(0) == 0
	}
}

// noteUsedStarts marks the unbounded arrays whose first element an instruction uses. The frozen interface
// has one slot for all their elements.
func (b *binder) noteUsedStarts(in *ir.Instr) {
	for _, a := range in.Args {
		p := a.Path
		if p == nil || p.Var.Type.Elements() != 0 || len(p.Index) == 0 || len(b.parts[p.Var.ID]) == 0 {
			continue
		}
		if p.Index[0].IsConst() && p.Index[0].Offset == 0 {
			b.parts[p.Var.ID][0].claim.startIsUsed = true
		}
	}
}

// rankLateRanges numbers the late claims of shader model 5.1 from 1, in the order in which fxc serves them.
// That is the order in which a heapsort leaves them, as its equal and greatest keys. So it depends on
// all other claims of the set: objects with a register, then the other objects, then the texture buffers.
func (b *binder) rankLateRanges() map[*claim]int {
	if b.model <= 50 {
		return nil
	}
	ranks := map[*claim]int{}
	for set := range setCount {
		list := slices.DeleteFunc(slices.Clone(b.claims), func(c *claim) bool { return c.set != set || len(c.parts) == 0 || c.isExtra() })
		slices.SortStableFunc(list, func(x, y *claim) int { return x.order - y.order })
		list = moveLast(list, func(c *claim) bool { return c.parts[0].buffer == nil && !c.isExplicit })
		list = moveLast(list, func(c *claim) bool { return c.parts[0].buffer != nil })
		heapsort(list)
		for i, c := range list {
			if c.isLate() {
				ranks[c] = 1 + i
			}
		}
	}
	return ranks
}

// heapsort moves the late claims behind the others.
func heapsort(list []*claim) {
	for root := len(list)/2 - 1; root >= 0; root-- {
		siftDown(list, root)
	}
	for end := len(list) - 1; end > 0; end-- {
		list[0], list[end] = list[end], list[0]
		siftDown(list[:end], 0)
	}
}

func siftDown(heap []*claim, root int) {
	less := func(i, j int) bool { return !heap[i].isLate() && heap[j].isLate() }
	for child := 2*root + 1; child < len(heap); root, child = child, 2*child+1 {
		if child+1 < len(heap) && less(child, child+1) {
			child++
		}
		if !less(root, child) {
			return
		}
		heap[root], heap[child] = heap[child], heap[root]
	}
}
