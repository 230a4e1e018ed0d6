package regalloc

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// value is an SSA value, or the contents of an output register. Its slots are the 32-bit lanes
// that it needs: one for each of its lanes, or two for a double.
type value struct {
	*ir.Value // nil for an output
	id        int32
	home      Home
	width     int // slots in a lane
	// index is its place among the results or parameters of its instruction.
	index   int
	isParam bool
	// lanes are those that something reads. clobbered are slots that its instruction writes regardless.
	lanes, clobbered ir.Mask
	// inTemp is set if it cannot live in an output: an instruction reads it, or cannot write one.
	inTemp bool
	// isWhole is set if its instruction writes all its lanes, which then all count as read.
	isWhole bool
	// loopDepth counts the loops around its definition.
	loopDepth int
	// from and to are the parallel copies that copy from it and to it.
	from, to []*parallelCopy
	// tags are equal for slots that hold the same bits, which may therefore share a cell.
	tags [ir.MaxLanes]int32

	group *group
	cells permutation // by slot
}

func widthOf(s ir.Scalar) int {
	if s == ir.F64 {
		return 2
	}
	return 1
}

func isDouble(o ir.Operand) bool { return o.Type().Scalar == ir.F64 }

// addValue starts a value off in a group of its own.
func (a *Allocation) addValue(v *value, g *group, class ir.Scalar) {
	v.id, v.group, v.cells = int32(len(a.values)), g, identity()
	v.width = max(v.width, 1)
	g.lanes, g.class = identity(), class
	g.first[0] = v
	g.members = g.first[:]
	for slot := range v.tags {
		v.tags[slot] = v.node(slot)
	}
	a.values = append(a.values, v)
}

// node numbers the slots of all values.
func (v *value) node(slot int) int32 { return v.id*ir.MaxLanes + int32(slot) }

// lane returns the register lane of a slot, as its group is placed now.
func (v *value) lane(slot int) int { return int(v.group.lanes[v.cells[slot]]) }

// slots returns the slots of some lanes.
func (v *value) slots(lanes ir.Mask) ir.Mask {
	if v.width == 1 {
		return lanes
	}
	return lanes&1*0b0011 | lanes>>1&1*0b1100
}

// slotOf returns the i-th slot that a swizzle of v picks.
func (v *value) slotOf(s ir.Swizzle, i int) int { return s.At(i/v.width)*v.width + i%v.width }

// isJoin reports whether v is a result or parameter of an if, switch or loop.
func (v *value) isJoin() bool { return len(v.Def.Blocks) > 0 }

// allocated returns the value that o reads, if it is the allocator's to place.
func (a *Allocation) allocated(o ir.Operand) *value {
	if o.Value == nil || a.values[o.Value.ID].home != Allocated {
		return nil
	}
	return a.values[o.Value.ID]
}

// removable reports whether an instruction exists for its results alone.
func removable(in *ir.Instr) bool {
	return len(in.Results) > 0 && len(in.Blocks) == 0 && !in.Op.Is(ir.HasEffect|ir.WritesMemory)
}

// followedResult returns the result whose lanes an operand follows one to one, if any.
func (a *Allocation) followedResult(in *ir.Instr, o ir.Operand) *value {
	if !in.Op.Is(ir.PerLane) && in.Op != ir.Load {
		return nil
	}
	for _, r := range in.Results {
		if v := a.values[r.ID]; v.home == Allocated && v.lanes != 0 && r.Type.Len() == o.Len() {
			return v
		}
	}
	return nil
}

// writtenLanes returns the lanes in use of all the results.
func (a *Allocation) writtenLanes(in *ir.Instr) ir.Mask {
	var lanes ir.Mask
	for _, r := range in.Results {
		lanes |= a.values[r.ID].lanes
	}
	return lanes
}

// eachRead visits the lanes of each value that an instruction reads, other than by copying them.
func (a *Allocation) eachRead(in *ir.Instr, visit func(*value, ir.Mask)) {
	if passesOperands(in) {
		return
	}
	read := func(o ir.Operand) {
		if v := a.values[o.Value.ID]; v.home == Folded {
			a.eachRead(v.Def, visit)
		} else if v.home == Allocated {
			visit(v, o.Swizzle.Mask())
		}
	}
	for _, o := range in.Args {
		if o.Path != nil {
			for _, x := range o.Path.Index {
				if x.Dynamic.Value != nil {
					read(x.Dynamic)
				}
			}
		} else if o.Value != nil {
			if a.followedResult(in, o) != nil {
				o = o.Pick(a.writtenLanes(in).Swizzle())
			}
			read(o)
		}
	}
}

// wordOf returns the lane of o that holds one of its 32-bit words, and which half of that lane the word is.
func wordOf(o ir.Operand, word int) (lane ir.Operand, half int) {
	width := widthOf(o.Type().Scalar)
	return o.Lane(word / width), word % width
}

// copiedWord returns the word that a copy instruction puts in a slot of its result.
func copiedWord(in *ir.Instr, slot int) (lane ir.Operand, half int) {
	switch in.Op {
	case ir.MakeDouble:
		return in.Args[slot%2].Lane(slot / 2), 0
	case ir.DoubleLow:
		return in.Args[0].Lane(slot), 0
	case ir.DoubleHigh:
		return in.Args[0].Lane(slot), 1
	}
	width := widthOf(in.Type().Scalar)
	return analysis.Part(in, slot/width), slot % width
}

// findNeededLanes finds the lanes whose bits can reach an effect.
func (a *Allocation) findNeededLanes() {
	var work []*value
	need := func(v *value, lanes ir.Mask) {
		if lanes&^v.lanes != 0 {
			v.lanes |= lanes
			work = append(work, v)
		}
	}
	needCopied := func(o ir.Operand) {
		if v := a.allocated(o); v != nil {
			need(v, o.Swizzle.Mask())
		}
	}
	for in := range a.fn.Body.Walk() {
		if a.instrs[in.ID].isCopy && in.Op == ir.Store {
			needCopied(in.Args[1])
		} else if a.Emits(in) {
			a.eachRead(in, need)
			if len(in.Results) > 0 && len(in.Blocks) == 0 && !removable(in) && a.machine.Rule(in).Whole {
				for _, r := range in.Results {
					need(a.values[r.ID], ir.FirstLanes(1))
				}
			}
		}
	}
	for len(work) > 0 {
		v := work[len(work)-1]
		work = work[:len(work)-1]
		lanes := v.lanes.Swizzle()
		switch def := &a.instrs[v.Def.ID]; {
		case v.isJoin():
			jumps := def.exits
			if v.isParam {
				jumps = def.continues
				needCopied(v.Def.Args[v.index].Pick(lanes))
			}
			for _, jump := range jumps {
				needCopied(jump.Args[v.index].Pick(lanes))
			}
		case def.isCopy:
			slots := v.slots(v.lanes).Swizzle()
			for i := range slots.Len() {
				lane, _ := copiedWord(v.Def, slots.At(i))
				needCopied(lane)
			}
		default:
			rule, all := a.machine.Rule(v.Def), ir.FirstLanes(v.Type.Len())
			v.clobbered, v.isWhole = rule.Writes, rule.Whole
			v.lanes |= v.clobbered & all
			if v.isWhole {
				v.lanes = all
			}
			if a.sharesSwizzles(v.Def) {
				for _, r := range v.Def.Results {
					need(a.values[r.ID], a.writtenLanes(v.Def))
				}
			}
			a.eachRead(v.Def, need)
		}
	}
}
