package sm1

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// addressLane is what one lane of a0 holds while [placeAddresses] walks a run of instructions.
type addressLane struct {
	index   ir.Operand // the float that it was loaded from
	address ir.Operand // the lane of a mova
	lastUse int32      // the ID of its last reader so far
}

// addressRead is an operand with an index in a0.
type addressRead struct {
	in    *ir.Instr
	arg   int
	index ir.Operand
}

// placeAddresses loads a0 anew for each run of instructions without control flow. When it is
// full, the index that was read longest ago gives way. The old movas are left without readers.
func placeAddresses(c *pass.Context, limits *target.Profile, b *ir.Block) {
	var reads []addressRead
	for in := range b.All() {
		for i, a := range in.Args {
			if isRelative(a) && laneDef(analysis.Origin(a.Path.Index[0].Dynamic)) == ir.SM1MovA {
				reads = append(reads, addressRead{in: in, arg: i, index: through(analysis.Origin(a.Path.Index[0].Dynamic), 0)})
			}
		}
		if len(in.Blocks) > 0 || in.Next() == nil {
			loadAddresses(c, limits, reads)
			reads = reads[:0]
		}
		for _, inner := range in.Blocks {
			placeAddresses(c, limits, inner)
		}
	}
}

func loadAddresses(c *pass.Context, limits *target.Profile, reads []addressRead) {
	lanes := make([]addressLane, ir.MaxLanes)
	if limits.Major == 1 {
		lanes = lanes[:1]
	}
	for i := range lanes {
		lanes[i].lastUse = -1
	}
	var mova *ir.Instr // the latest
	var movaAt int32
	for _, read := range reads {
		c.Did(read.in, "load-a0")
		at := slices.IndexFunc(lanes, func(l addressLane) bool { return l.index.Equal(read.index) })
		if at < 0 {
			at = 0
			for i := range lanes {
				if lanes[i].lastUse < lanes[at].lastUse {
					at = i
				}
			}
			if mova != nil && sameSource(mova.Args[0], read.index) && lanes[at].lastUse < movaAt {
				mova.Args[0], _ = ir.Join(mova.Args[0], read.index)
				mova.Results[0].Type.Lanes++
			} else {
				mova, movaAt = ir.Before(read.in).Emit(ir.SM1MovA, ir.I32.X(1), read.index).Def(), read.in.ID
			}
			lanes[at] = addressLane{index: read.index, address: mova.Result().Lane(mova.Type().Len() - 1)}
		}
		lanes[at].lastUse = read.in.ID
		o := &read.in.Args[read.arg]
		o.Path = &ir.Path{File: o.Path.File, Index: []ir.Index{{Offset: o.Path.Index[0].Offset, Dynamic: lanes[at].address}}}
	}
}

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
			if !isRelative(o) || !allocation.Emits(in) && in.Op != ir.SM1SetP {
				continue
			}
			if index := o.Path.Index[0].Dynamic; laneDef(index) == ir.Loop {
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
