package regalloc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// liveness walks a function backwards with the set of live slots, and records each slot's spans
// in its cell. The spans are exact: a slot is dead in any arm from which no read can be reached.
// The work is the number of blocks times the slots live across them.
type liveness struct {
	*Allocation
	live  []int32 // nodes
	nodes []nodeState
	stamp int32
	// outside lists, by loop, what the loop reads that is defined before it.
	outside map[*ir.Instr][]int32
	// targets are the enclosing constructs, innermost last.
	targets []jumpTarget
	// stored lists the slots of the outputs.
	stored []int32
}

type nodeState struct {
	until int32 // where its open span ends; zero if it is not live
	index int32 // in live
	stamp int32
}

// jumpTarget holds what is live after a construct, and at the head of a loop.
type jumpTarget struct {
	in         *ir.Instr
	exit, head []int32
}

func (a *Allocation) findLiveSpans() {
	l := liveness{Allocation: a, nodes: make([]nodeState, len(a.values)*ir.MaxLanes), outside: map[*ir.Instr][]int32{}}
	for _, v := range a.outputs {
		eachNode(v, v.lanes, func(node int32) { l.stored = append(l.stored, node) })
	}
	l.findOutsideReads(a.fn.Body, nil)
	l.block(a.fn.Body)
	l.switchTo(nil, 0)
	for _, v := range a.values {
		if v.group.members[0] == v {
			for _, s := range v.group.cells {
				slices.Reverse(s)
			}
		}
	}
}

func eachNode(v *value, slots ir.Mask, visit func(node int32)) {
	for slot := range ir.MaxLanes {
		if slots.Has(slot) {
			visit(v.node(slot))
		}
	}
}

// eachUse visits the nodes that an instruction and its parallel copy read.
func (l *liveness) eachUse(in *ir.Instr, visit func(node int32)) {
	if s := l.instrs[in.ID].parallel; s != nil {
		for _, c := range s.copies {
			if v := c.src.value; v != nil {
				visit(v.node(c.src.slot))
			}
		}
	}
	if in.Op == ir.Return || in.Op.Meaning() == ir.Emit {
		for _, node := range l.stored {
			visit(node)
		}
	}
	if l.Emits(in) {
		l.eachRead(in, func(v *value, lanes ir.Mask) { eachNode(v, v.slots(lanes), visit) })
	}
}

func (l *liveness) findOutsideReads(b *ir.Block, loops []*ir.Instr) {
	for in := b.First(); in != nil; in = in.Next() {
		if len(loops) > 0 {
			stamp := -1 - loops[len(loops)-1].ID // below those that switchTo uses
			l.eachUse(in, func(node int32) {
				if l.nodes[node].stamp != stamp {
					l.nodes[node].stamp = stamp
					for _, loop := range loops[l.values[node/ir.MaxLanes].loopDepth:] {
						l.outside[loop] = append(l.outside[loop], node)
					}
				}
			})
		}
		inner := loops
		if in.Op == ir.Loop {
			inner = append(loops, in)
		}
		for _, block := range in.Blocks {
			l.findOutsideReads(block, inner)
		}
	}
}

func (l *liveness) block(b *ir.Block) {
	for in := b.Last(); in != nil; in = in.Prev() {
		info := &l.instrs[in.ID]
		switch {
		case in.Op.Is(ir.Terminator):
			l.switchTo(l.liveAfter(in), info.end)
		case len(in.Blocks) > 0:
			l.define(in.Results, info.end)
			l.construct(in)
		case in.Op == ir.Store && info.parallel != nil:
			for _, c := range info.parallel.copies {
				l.kill(c.dst.value.node(c.dst.slot), info.start+1)
			}
		default:
			l.define(in.Results, info.start+1)
		}
		l.eachUse(in, func(node int32) { l.open(node, info.start+1) })
	}
}

func (l *liveness) liveAfter(jump *ir.Instr) []int32 {
	to := jump.Destination()
	for _, t := range slices.Backward(l.targets) {
		if t.in == to && jump.Op == ir.Continue {
			return t.head
		} else if t.in == to {
			return t.exit
		}
	}
	return nil
}

func (l *liveness) construct(in *ir.Instr) {
	target := jumpTarget{in: in, exit: slices.Clone(l.live)}
	if in.Op == ir.Loop {
		target.head = slices.Concat(target.exit, l.outside[in])
	}
	l.targets = append(l.targets, target)
	var others []int32 // live into the blocks after the first
	for i, b := range slices.Backward(in.Blocks) {
		l.block(b)
		if i > 0 {
			others = append(others, l.live...)
		}
	}
	l.targets = l.targets[:len(l.targets)-1]
	start := l.instrs[in.ID].start
	l.define(in.Blocks[0].Params, start+2)
	for _, node := range others {
		l.open(node, start+1)
	}
}

func (l *liveness) define(values []*ir.Value, position int32) {
	for _, defined := range values {
		if v := l.values[defined.ID]; v.home == Allocated {
			eachNode(v, v.slots(v.lanes)|v.clobbered, func(node int32) { l.kill(node, position) })
		}
	}
}

// kill ends a span at a write, which takes the lane for a moment even if nothing reads it.
func (l *liveness) kill(node, position int32) {
	l.open(node, position+1)
	l.close(node, position)
}

// switchTo makes nodes the live set before a position.
func (l *liveness) switchTo(nodes []int32, position int32) {
	l.stamp++
	for _, node := range nodes {
		l.nodes[node].stamp = l.stamp
		l.open(node, position)
	}
	for _, node := range slices.Backward(l.live) {
		if l.nodes[node].stamp != l.stamp {
			l.close(node, position)
		}
	}
}

func (l *liveness) open(node, until int32) {
	if n := &l.nodes[node]; n.until == 0 {
		n.until, n.index = until, int32(len(l.live))
		l.live = append(l.live, node)
	}
}

func (l *liveness) close(node, from int32) {
	n := &l.nodes[node]
	v, slot := l.values[node/ir.MaxLanes], node%ir.MaxLanes
	if from < n.until {
		l.record(&v.group.cells[v.cells[slot]], span{from, n.until, v.tags[slot]})
	}
	last := l.live[len(l.live)-1]
	l.live[n.index], l.nodes[last].index = last, n.index
	l.live, n.until = l.live[:len(l.live)-1], 0
}

// record adds a span to a cell whose spans still descend.
func (l *liveness) record(cell *spans, s span) {
	if n := len(*cell); n > 0 && (*cell)[n-1].from <= s.to && (*cell)[n-1].tag == s.tag {
		(*cell)[n-1].from = s.from
	} else {
		*cell = append(*cell, s)
	}
}
