package regalloc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/ir"
)

// parallelCopy is a set of copies that happen at once, before an instruction.
type parallelCopy struct {
	in        *ir.Instr
	copies    []slotCopy
	loopDepth int
	moves     []Move
}

type slotCopy struct {
	dst end
	src source
}

// source is 32 bits to copy: a slot of a value, a lane of a read-only register, or a literal.
type source struct {
	end
	path   *ir.Path
	bits   uint32
	scalar ir.Scalar
}

// done reports whether the copy is between slots that share a cell.
func (c slotCopy) done() bool {
	src, dst := c.src.value, c.dst.value
	return src != nil && src.group == dst.group && src.cells[c.src.slot] == dst.cells[c.dst.slot]
}

// copyFinder walks a function in program order.
type copyFinder struct {
	*Allocation
	position  int32
	loopDepth int
	// copiers counts, by value, the instructions that copy from it; joins counts the jumps and loops.
	copiers, joins []int32
	// forwarded holds the copies of each value that gets no register, as its readers copy its sources.
	forwarded []*parallelCopy
}

// findParallelCopies numbers the instructions and collects the copies.
func (a *Allocation) findParallelCopies() {
	n := len(a.values)
	f := copyFinder{Allocation: a, copiers: make([]int32, n), joins: make([]int32, n), forwarded: make([]*parallelCopy, n)}
	f.countReaders()
	f.block(a.fn.Body)
	a.parallelCopies = slices.DeleteFunc(a.parallelCopies, func(s *parallelCopy) bool { return a.instrs[s.in.ID].parallel != s })
	for _, s := range a.parallelCopies {
		for _, c := range s.copies {
			c.dst.value.to = appendOnce(c.dst.value.to, s)
			if v := c.src.value; v != nil {
				v.from = appendOnce(v.from, s)
			}
		}
	}
}

func appendOnce(list []*parallelCopy, s *parallelCopy) []*parallelCopy {
	if len(list) > 0 && list[len(list)-1] == s {
		return list
	}
	return append(list, s)
}

func (f *copyFinder) countReaders() {
	lastCopier := make([]*ir.Instr, len(f.values))
	for in := range f.fn.Body.Walk() {
		if !f.instrs[in.ID].isCopy && !passesOperands(in) {
			if f.Emits(in) {
				f.eachRead(in, func(v *value, _ ir.Mask) { v.inTemp = true })
			}
			continue
		}
		for _, o := range in.Args {
			if v := f.allocated(o); v != nil && lastCopier[v.id] != in {
				lastCopier[v.id] = in
				f.copiers[v.id]++
				if passesOperands(in) {
					f.joins[v.id]++
				}
			}
		}
	}
}

func (f *copyFinder) block(b *ir.Block) {
	if b.Owner != nil && b.Owner.Op == ir.Loop {
		f.loopDepth++
		defer func() { f.loopDepth-- }()
	}
	for _, p := range b.Params {
		f.values[p.ID].loopDepth = f.loopDepth
	}
	var lastStore *parallelCopy // since the last instruction that is no copy
	for in := b.First(); in != nil; in = in.Next() {
		info := &f.instrs[in.ID]
		info.start = f.position
		f.position += 2
		for _, r := range in.Results {
			f.values[r.ID].loopDepth = f.loopDepth
		}
		switch {
		case passesOperands(in):
			f.record(f.joinCopies(in))
		case info.isCopy && in.Op == ir.Store:
			lastStore = f.storeCopies(in, lastStore)
			f.record(lastStore)
		case info.isCopy:
			f.instrCopies(in)
		}
		if f.Emits(in) {
			lastStore = nil
		}
		for _, inner := range in.Blocks {
			f.block(inner)
		}
		info.end = f.position
	}
}

func (f *copyFinder) record(s *parallelCopy) {
	if s != nil {
		f.instrs[s.in.ID].parallel = s
		f.parallelCopies = append(f.parallelCopies, s)
	}
}

func (f *copyFinder) joinCopies(in *ir.Instr) *parallelCopy {
	if len(in.Args) == 0 {
		return nil
	}
	s := &parallelCopy{in: in, loopDepth: f.loopDepth}
	for i, joined := range joinedValues(in) {
		if v := f.values[joined.ID]; v.home == Allocated {
			f.copyLanes(s, v, func(slot int) (ir.Operand, int) { return wordOf(in.Args[i], slot) })
		}
	}
	return s
}

// instrCopies handles a vec or its like. One that is only copied onwards needs no register of its
// own, unless gathering it once is cheaper than doing so for each reader.
func (f *copyFinder) instrCopies(in *ir.Instr) {
	v := f.values[in.Results[0].ID]
	if v.lanes == 0 {
		return
	}
	s := &parallelCopy{in: in, loopDepth: f.loopDepth, copies: make([]slotCopy, 0, ir.MaxLanes)}
	f.copyLanes(s, v, func(slot int) (ir.Operand, int) { return copiedWord(in, slot) })
	onePart := len(in.Args) == 1 && f.joins[v.id] <= 1
	if !v.inTemp && (f.copiers[v.id] == 1 || onePart) {
		f.forwarded[v.id], v.lanes = s, 0
		return
	}
	for _, c := range s.copies {
		if src := c.src; src.value != nil {
			v.tags[c.dst.slot] = src.value.tags[src.slot]
		}
	}
	f.record(s)
}

// storeCopies takes over the copies of the previous store if that is to the same register, so that
// both can be one move.
func (f *copyFinder) storeCopies(in *ir.Instr, previous *parallelCopy) *parallelCopy {
	dst := in.Args[0]
	output := f.output(dst.Path)
	output.lanes |= dst.Swizzle.Mask()
	s := &parallelCopy{in: in, loopDepth: f.loopDepth}
	if previous != nil && previous.in.Args[0].Path.Equal(dst.Path) {
		f.instrs[previous.in.ID].parallel = nil
		s.copies = slices.DeleteFunc(previous.copies, func(c slotCopy) bool { return dst.Swizzle.Mask().Has(c.dst.slot) })
	}
	for i := range dst.Len() {
		f.addCopy(s, end{output, dst.Swizzle.At(i)}, in.Args[1].Lane(i), 0, ir.F32)
	}
	return s
}

func (f *copyFinder) output(path *ir.Path) *value {
	for _, v := range f.outputs {
		if v.group.output.Equal(path) {
			return v
		}
	}
	v := &value{}
	f.addValue(v, &group{output: path}, ir.NoScalar)
	f.outputs = append(f.outputs, v)
	return v
}

// copyLanes fills each needed slot of dst with the word that wordFor names.
func (f *copyFinder) copyLanes(s *parallelCopy, dst *value, wordFor func(slot int) (lane ir.Operand, half int)) {
	for slot := range ir.MaxLanes {
		if dst.slots(dst.lanes).Has(slot) {
			lane, half := wordFor(slot)
			f.addCopy(s, end{dst, slot}, lane, half, dst.Type.Scalar)
		}
	}
}

// addCopy copies one half of a one-lane operand, unless it is undefined. A register, which has no
// type of its own, is read as the given one.
func (f *copyFinder) addCopy(s *parallelCopy, dst end, o ir.Operand, half int, registerType ir.Scalar) {
	src := source{end: end{slot: o.Swizzle.At(0)}, path: o.Path, scalar: o.Type().Scalar}
	switch {
	case o.Path != nil:
		src.scalar = registerType
	case o.IsUndef(0):
		if !f.machine.DefineUndef {
			return
		}
	case o.Const != nil:
		src.bits = uint32(o.Bits(0) >> (32 * half))
	default:
		src.value = f.values[o.Value.ID]
		src.slot = src.slot*src.value.width + half
		if through := f.forwarded[src.value.id]; through != nil {
			i := slices.IndexFunc(through.copies, func(c slotCopy) bool { return c.dst.slot == src.slot })
			if i < 0 {
				return
			}
			src = through.copies[i].src
		}
	}
	if src.scalar == ir.F64 {
		src.scalar = ir.U32
	}
	s.copies = append(s.copies, slotCopy{dst, src})
}
