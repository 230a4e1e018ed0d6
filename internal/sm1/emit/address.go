package emit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/internal/sm1/operand"
	"github.com/hlslpipe/hlslpipe/ir"
)

// addressLanes assigns the lanes of a0, and knows which loop counters are aL.
type addressLanes struct {
	// reads counts the operands still to come that read each lane of a mova.
	reads    map[ir.Operand]int
	holds    [ir.MaxLanes]ir.Operand
	counters map[*ir.Value]bool
}

func (a *addressLanes) countReads(f *ir.Func, allocation *regalloc.Allocation) {
	a.reads, a.counters = map[ir.Operand]int{}, map[*ir.Value]bool{}
	for in := range f.Body.Walk() {
		for _, o := range in.Args {
			if !operand.IsRelative(o) || !allocation.Emits(in) && in.Op != ir.SM1SetP {
				continue
			}
			if index := o.Path.Index[0].Dynamic; operand.DefOp(index) == ir.Loop {
				a.counters[index.Value] = true
			} else {
				a.reads[index]++
			}
		}
	}
}

// register returns the lane of a0, or aL, that holds an index.
func (a *addressLanes) register(index ir.Operand) ir.Operand {
	if a.counters[index.Value] {
		return ir.Register(ir.SM1LoopCounter).Lanes(ir.Pick(0))
	}
	a.reads[index]--
	return ir.Register(ir.SM1Address, 0).Lanes(ir.Pick(max(slices.Index(a.holds[:], index), 0)))
}

// skipFloors lets each address of vs_1_1 read what was rounded down for it, as the move to a0 does that.
func skipFloors(f *ir.Func) {
	for in := range f.Body.Walk() {
		if in.Op != ir.SM1MovA || in.Args[0].Len() != 1 || in.Args[0].Mod != 0 {
			continue
		}
		sum := analysis.Origin(in.Args[0])
		if operand.DefOp(sum) != ir.SM1Add || sum.Def().Saturate {
			continue
		}
		x, minus := operand.Through(sum, 0), operand.Through(sum, 1)
		fraction := analysis.Origin(rules.Negate(minus))
		isFloor := fraction.Mod == 0 && operand.DefOp(fraction) == ir.SM1Frc && operand.Through(fraction, 0).Equal(x)
		if isFloor && !operand.IsRelative(x) {
			in.Args[0] = x
		}
	}
}

func (e *emitter) loadAddress(from *ir.Instr) {
	a, source := &e.addresses, e.a.Source(from.Args[0])
	var mask ir.Mask
	picks := slices.Repeat([]int{source.Swizzle.At(0)}, ir.MaxLanes)
	for i := range source.Len() {
		index := from.Result().Lane(i)
		if a.reads[index] == 0 {
			continue
		}
		lane := slices.IndexFunc(a.holds[:], func(held ir.Operand) bool { return a.reads[held] == 0 })
		if lane < 0 || lane > 0 && e.limits.Major == 1 {
			e.c.Lacks(pass.LegalOperands, from)
			return
		}
		a.holds[lane], picks[lane], mask = index, source.Swizzle.At(i), mask|1<<lane
	}
	op := ir.SM1MovA
	if e.limits.Major == 1 {
		op = ir.SM1Mov
	}
	if source.Swizzle = ir.Pick(picks...); mask != 0 {
		e.compute(e.newInstr(from, op, ir.Register(ir.SM1Address, 0).Lanes(mask.Swizzle()), source), 1, mask)
	}
}
