// Package regalloc gives each value of a function a register and lanes in it, for both back ends.
//
// It works lane by lane. Whatever only copies lanes (a vec, a store to an output, the operands of
// yield, break, continue and loop) becomes a parallel copy. Each value starts in a group of its own,
// which has four cells that will be the lanes of one register. Coalescing merges two groups where that
// removes a copy, their live spans do not clash, and the machine's swizzle constraints still hold.
// The groups are then packed into registers by first fit, and the copies that remain become moves.
//
//	before                            after
//	%1 = mul f32x2 v0.xy, c0.xy       mul r0.xy, v0.xyxx, c0.xyxx
//	%2 = dot f32x2 %1, %1             dp2 r0.z, r0.xyxx, r0.xyxx
//	%3 = vec f32x3 %1, %2             sqrt o0.xyz, r0.xyzx
//	%4 = sqrt f32x3 %3                mov o0.w, 1.0
//	%5 = vec f32x4 %4, 1.0
//	store o0.xyzw, %5
package regalloc

import (
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// Allocation says where the values of a function live. An emitter walks the function and writes,
// for each instruction, its [Allocation.Moves] and then, if [Allocation.Emits], the instruction.
type Allocation struct {
	machine *Machine
	fn      *ir.Func

	values  []*value // by ID, and then the outputs
	outputs []*value
	// indexedFiles are the output files that something other than a plain store touches.
	indexedFiles   []ir.RegisterFile
	instrs         []instr         // by ID
	parallelCopies []*parallelCopy // in program order
	registers      []*register
}

// instr is what the allocator knows of an instruction.
type instr struct {
	// Its operands are read at start, and its results are written at start+1. end is the start of
	// whatever follows it and its blocks.
	start, end int32
	isCopy     bool
	parallel   *parallelCopy
	// exits and continues are the terminators that lead to an if, switch or loop.
	exits, continues []*ir.Instr
}

// Allocate allocates the registers of a function at the offsets level. It may add copies to f,
// which must not be renumbered while the result is in use. It returns nil if it logged an error.
func Allocate(c *pass.Context, f *ir.Func, m *Machine) *Allocation {
	a := &Allocation{machine: m, fn: f}
	if !a.prepare(c) {
		return nil
	}
	a.findNeededLanes()
	a.applyRules()
	a.findParallelCopies()
	a.findLiveSpans()
	affinities := a.affinities()
	a.placeInOutputs()
	a.coalesce(affinities)
	a.shareMoves()
	a.hoistMoves()
	a.assign()
	a.resolveMoves()
	return a
}

// Temps returns the number of temporary registers in use.
func (a *Allocation) Temps() int { return len(a.registers) }

// Moves returns the moves to emit before an instruction, in order.
func (a *Allocation) Moves(in *ir.Instr) []Move {
	if s := a.instrs[in.ID].parallel; s != nil {
		return s.moves
	}
	return nil
}

// Emits reports whether anything is left of an instruction besides its moves. Nothing is of
// a copy, of a folded instruction, or of one whose results are unused.
func (a *Allocation) Emits(in *ir.Instr) bool {
	switch {
	case a.instrs[in.ID].isCopy:
		return false
	case !removable(in):
		return true
	}
	for _, r := range in.Results {
		if v := a.values[r.ID]; v.home == Reserved || v.home == Allocated && v.lanes != 0 {
			return true
		}
	}
	return false
}

// IsEmpty reports whether nothing is left of a block but its terminator, and that has no moves.
func (a *Allocation) IsEmpty(b *ir.Block) bool {
	for in := b.First(); in != nil; in = in.Next() {
		if len(a.Moves(in)) > 0 || in != b.Last() && a.Emits(in) {
			return false
		}
	}
	return true
}

// Dest returns the register and write mask of a result, which is absent if it has none.
// lanes lists the lanes of v in the order of the mask. Lanes that nothing reads are in neither.
func (a *Allocation) Dest(result *ir.Value) (dst ir.Operand, lanes ir.Swizzle) {
	v := a.values[result.ID]
	if v.home != Allocated || v.lanes == 0 {
		return ir.Operand{}, 0
	}
	var mask ir.Mask
	var laneAt [ir.MaxLanes]int
	for slot := range ir.MaxLanes {
		if v.slots(v.lanes).Has(slot) {
			mask |= 1 << v.lane(slot)
			laneAt[v.lane(slot)] = slot / v.width
		}
	}
	written := mask.Swizzle()
	for k := 0; k < written.Len(); k += v.width {
		lanes = lanes.Append(laneAt[written.At(k)])
	}
	return a.pathOf(v.group).Lanes(written), lanes
}

// Source returns o with a register in place of each allocated value, in its indices too.
// A double takes two lanes.
func (a *Allocation) Source(o ir.Operand) ir.Operand {
	if o.Path != nil {
		o.Path = o.Path.MapIndices(a.Source)
	}
	v := a.allocated(o)
	if v == nil {
		return o
	}
	source := ir.Operand{Path: a.pathOf(v.group), Selection: ir.Selection{Mod: o.Mod}}
	for i := range o.Len() * v.width {
		source.Swizzle = source.Swizzle.Append(v.lane(v.slotOf(o.Swizzle, i)))
	}
	return source
}

// Operand returns operand i of an instruction as a source of four lanes that the machine can
// encode. The lanes line up with the write mask of a PerLane op, load or store. Where one side
// alone is double, they come in the mask's order. A literal double has two lanes.
func (a *Allocation) Operand(in *ir.Instr, i int) ir.Operand {
	o := in.Args[i]
	if o.Len() == 0 {
		return a.Source(o)
	}
	positions := ir.Identity(ir.MaxLanes)
	if result := a.followedResult(in, o); result != nil {
		dst, lanes := a.Dest(result.Value)
		if a.sharesSwizzles(in) {
			lanes = a.writtenLanes(in).Swizzle()
			dst.Swizzle = lanes
		}
		o = o.Pick(lanes)
		if widthOf(o.Type().Scalar) == result.width {
			positions = dst.Swizzle
		}
	} else if in.Op == ir.Store && i == 1 && in.Args[0].Len() > 0 {
		positions = in.Args[0].Swizzle
	}
	o = a.Source(o)
	if o.Const != nil && o.Const.Scalar == ir.F64 {
		return o.Pick(ir.Pick(0, o.Len()-1))
	}
	want := noDemand()
	for k := range o.Len() {
		want[positions.At(k)] = int8(o.Swizzle.At(k))
	}
	switch {
	case o.Const != nil:
		o.Swizzle = want.filled()
	case a.machine.Rule(in).Plain.has(i):
		o.Swizzle = ir.Identity(ir.MaxLanes)
	case isDouble(in.Args[i]) && o.Len() == 2:
		o.Swizzle = o.Swizzle.Then(ir.Pick(0, 1, 0, 1))
	default:
		o.Swizzle, _ = a.machine.encode(want) // applyRules saw to it that there is one
	}
	return o
}

func (a *Allocation) pathOf(g *group) *ir.Path {
	if g.output != nil {
		return g.output
	}
	return a.registers[g.register].path
}
