package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// AddressLanes reaches a word of a buffer or of groupshared memory by its address, where the code
// chooses among neighbouring words by an index. An index out of range still reads and writes no word.
//
//	before                                after
//	%v = load_struct f32x3 t0, %e, 16u    %0 = mad u32 %i, 4, 16
//	%c = eq u32x2 %i.xx, (1, 2)           %x = load_struct f32 t0, %e, %0
//	%0 = select f32 %c.x, %v.y, %v.x
//	%x = select f32 %c.y, %v.z, %0
func AddressLanes(c *pass.Context, f *ir.Func) {
	a := laneAddresser{Context: c, f: f}
	var choices []*ir.Instr
	for in := range f.Body.Walk() {
		if (in.Op == ir.Select && in.Type().Len() == 1) || in.Op == ir.If {
			choices = append(choices, in)
		}
	}
	for _, in := range slices.Backward(choices) { // the last test of a run stands for all
		in.Resolve()
		switch {
		case in.Parent == nil:
		case in.Op == ir.Select:
			a.load(in)
		default:
			a.write(in)
		}
	}
}

type laneAddresser struct {
	*pass.Context
	f      *ir.Func
	ranges *analysis.Ranges
	uses   *analysis.UseCounts
}

// analyse is put off, as few shaders need it.
func (a *laneAddresser) analyse() {
	if a.ranges == nil {
		a.ranges, a.uses = analysis.NewRanges(a.Scratch, a.Unit, a.f), analysis.CountUses(a.Scratch, a.f)
	}
}

// testedLane reads a condition as index == lane. index is absent for any other.
func testedLane(cond ir.Operand) (index ir.Operand, lane int) {
	cond = analysis.Origin(cond)
	if analysis.DefBy(cond, ir.Eq) == nil {
		return ir.Operand{}, 0
	}
	index, literal := analysis.LaneArg(cond, 0), analysis.LaneArg(cond, 1)
	isLane := everyLane(literal, func(x uint32) bool { return x < ir.MaxLanes })
	if !isLane || index.Value == nil || !index.Type().Scalar.In(1<<ir.I32|1<<ir.U32) {
		return ir.Operand{}, 0
	}
	return index, int(literal.Bits(0))
}

func tests(cond, index ir.Operand, lane int) bool {
	tested, n := testedLane(cond)
	return n == lane && tested.Equal(index)
}

func (a *laneAddresser) load(choice *ir.Instr) {
	index, last := testedLane(choice.Args[0])
	top := analysis.Origin(choice.Args[1])
	load, first := top.Def(), top.Swizzle.At(0)-last
	if index.Absent() || last == 0 || load == nil || first < 0 {
		return
	}
	if (load.Op != ir.LoadStruct && load.Op != ir.LoadRaw) || len(load.Results) != 1 || index.Def() == nil {
		return
	}
	word := func(lane int) ir.Operand { return load.Result().Lane(first + lane) }
	rest, selects := choice.Result(), 0
	for lane := last; lane >= 0; lane-- {
		link := analysis.DefBy(rest, ir.Select)
		if link == nil || !tests(analysis.LaneArg(rest, 0), index, lane) || !analysis.LaneArg(rest, 1).Equal(word(lane)) {
			break
		}
		rest, selects = analysis.LaneArg(rest, 2), selects+1
	}
	// The chain ends in the first word, or after a test for that in what an index out of range gives.
	reads := last + 1
	if selects < last || (selects == last && !rest.Equal(word(0))) {
		return
	}
	a.analyse()
	// The new load takes the place of the old, unless nothing can change the memory.
	isInPlace := index.Def().ID < load.ID
	if a.uses.Of(load.Results[0]) != reads || (!isInPlace && !analysis.IsMovable(load)) {
		return
	}
	inRange := a.ranges.Of(index, 0).Within(0, float64(last))
	if (!inRange && selects == last) || !a.Allow(choice, "loaded a lane by its address") {
		return
	}
	b := ir.Before(choice)
	if isInPlace {
		b = ir.Before(load)
	}
	args := slices.Clone(load.Args)
	reached := index
	if !inRange { // a root descriptor has no bounds, so a wild address could remove the device
		reached = words{b, 1}.with(ir.Min, b.Convert(ir.U32, index), uint32(last))
	}
	args[offsetIndex(load.Op)] = movedOn(b, *bytesOf(load), first, reached)
	picked := b.Emit(load.Op, choice.Type(), args...)
	if !inRange {
		b = ir.Before(choice)
		picked = b.Op(ir.Select, isAtMost(b, index, last), picked, rest)
	}
	choice.Replace(picked)
}

// movedOn adds first + index words to the last lane of an address.
func movedOn(b *ir.Builder, address ir.Operand, first int, index ir.Operand) ir.Operand {
	lanes := analysis.Sources(address)
	w, offset := words{b, 1}, &lanes[address.Len()-1]
	step := w.with(ir.Shl, b.Convert(offset.Type().Scalar, index), log2(cblayout.Word))
	if first > 0 {
		*offset = w.with(ir.Add, *offset, uint32(first*cblayout.Word))
	}
	if offset.Is(0) {
		*offset = step
	} else {
		*offset = b.Op(ir.Add, step, *offset)
	}
	return b.Vec(lanes[:address.Len()]...)
}

func isAtMost(b *ir.Builder, index ir.Operand, last int) ir.Operand {
	return words{b, 1}.with(ir.Lt, b.Convert(ir.U32, index), uint32(last+1))
}

// guardedWrite returns the store or the atomic on one word that is all that a branch does, or nil.
func guardedWrite(branch *ir.Instr) *ir.Instr {
	if branch == nil || branch.Op != ir.If || len(branch.Results) > 0 || branch.Blocks[1].First().Op != ir.Yield {
		return nil
	}
	in := branch.Blocks[0].First()
	for (in.Op.Is(ir.PerLane) || in.Op == ir.Vec) && analysis.MayEnter(in) { // its address
		in = in.Next()
	}
	if (!isStore(in.Op) && !in.Op.IsAtomic()) || in.Next().Op != ir.Yield || in.Args[len(in.Args)-1].Len() > 1 {
		return nil
	}
	return in
}

// bytesOf returns the operand of an access whose last lane is an offset in bytes.
func bytesOf(access *ir.Instr) *ir.Operand {
	if access.Op.IsAtomic() {
		return &access.Args[1]
	}
	return &access.Args[offsetIndex(access.Op)]
}

// liesBefore reports whether two writes are alike, but that the first goes to an earlier word.
func liesBefore(first, second *ir.Instr, distance int) bool {
	x, y := *bytesOf(first), *bytesOf(second)
	if first.Op != second.Op || len(first.Args) != len(second.Args) || x.Absent() || x.Len() != y.Len() {
		return false
	}
	for i := range first.Args {
		if &first.Args[i] != bytesOf(first) && !first.Args[i].Equal(second.Args[i]) {
			return false
		}
	}
	last := x.Len() - 1
	for i := range last {
		if !analysis.Source(x, i).Equal(analysis.Source(y, i)) {
			return false
		}
	}
	baseX, scaleX, startX := splitOffset(analysis.Source(x, last))
	baseY, scaleY, startY := splitOffset(analysis.Source(y, last))
	return baseX == baseY && scaleX == scaleY && startY-startX == distance*cblayout.Word
}

func (a *laneAddresser) write(branch *ir.Instr) {
	top := guardedWrite(branch)
	if top == nil || a.Unit.Target.Model() < 50 { // before that, an offset into groupshared memory must be a literal
		return
	}
	index, last := testedLane(branch.Args[0])
	if index.Absent() || last == 0 {
		return
	}
	branches := []*ir.Instr{branch}
	for lane, in := last-1, branch.Prev(); lane >= 0; lane, in = lane-1, in.Prev() {
		if in != nil && in.Op == ir.Eq {
			in = in.Prev()
		}
		write := guardedWrite(in)
		if write == nil || !tests(in.Args[0], index, lane) || !liesBefore(write, top, last-lane) {
			return
		}
		branches = append(branches, in)
	}
	if !a.Allow(branch, "wrote a lane by its address") {
		return
	}
	a.analyse()
	first := branches[last]
	write := guardedWrite(first)
	*bytesOf(write) = movedOn(ir.Before(write), *bytesOf(write), 0, index)
	if a.ranges.Of(index, 0).Within(0, float64(last)) {
		for body := first.Blocks[0]; !analysis.IsEmpty(body); {
			first.Parent.Insert(body.First(), first)
		}
	} else {
		first.Args[0], branches = isAtMost(ir.Before(first), index, last), branches[:last]
	}
	for _, in := range branches {
		in.Remove()
	}
}
