package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// GroupSamples orders a ps_2_0 or ps_2_b shader into at most four groups of texture instructions,
// with arithmetic between them. A read depends not only on its coordinate but on whatever its
// destination held before, so only such an order is sure to stay within the limit however
// registers are assigned. Of the orders tried, it keeps the one that needs the fewest registers.
//
//	before                     after
//	%1 = sm1.add ..            %1 = sm1.add ..
//	%2 = sm1.texld %1, s0      %3 = sm1.add ..
//	%3 = sm1.add ..            %2 = sm1.texld %1, s0
//	%4 = sm1.texld %3, s0      %4 = sm1.texld %3, s0
func GroupSamples(c *pass.Context, f *ir.Func) {
	limits := &c.Profile
	if limits.DependentReads == 0 {
		return
	}
	g := &sampleGrouper{limit: limits.DependentReads, all: slices.Collect(f.Body.All())}
	if len(g.all) != f.NumInstrs() || g.countGroups() <= g.limit {
		return
	}
	if deepest := g.findBounds(); deepest != nil {
		c.Weigh(pass.Hardly(len(g.all))) // merged lanes may have tied two chains together
		c.Errorf(diag.DependentReads, deepest.Pos, "this texture read depends on a chain of %d others, but %v allows %d",
			g.earliest[deepest.ID], c.Unit.Target, g.limit)
		return
	}
	var best []*ir.Instr
	fewest := target.Unlimited
	for size := 1; size <= min(len(g.reads), limits.Temps); size++ {
		order := g.order(size)
		if registers := peakRegisters(order, f.NumValues()); registers < fewest {
			best, fewest = order, registers
		}
	}
	c.Did(nil, "group-samples")
	for _, in := range best {
		f.Body.Insert(in, nil)
	}
}

type sampleGrouper struct {
	limit      int
	all, reads []*ir.Instr
	// By instruction ID: the first and the last group in or before which it can be, and whether
	// some texture instruction needs it.
	earliest, latest []int
	addresses        []bool
}

func isRead(in *ir.Instr) bool { return target.KindOf(in.Op) == target.TextureOp }

// isDependent reports whether a texture instruction reads a temporary.
func isDependent(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return o.Value != nil })
}

// countGroups counts the groups of the present order, but for independent reads at its start.
func (g *sampleGrouper) countGroups() int {
	groups, start := 0, int32(0) // start is where the current group began
	for i, in := range g.all {
		if !isRead(in) {
			if !in.Op.Is(ir.Declaration) {
				start = -1
			}
			continue
		}
		if start < 0 || i > 0 && g.all[i-1].Op == ir.SM1TexKill ||
			slices.ContainsFunc(in.Args, func(o ir.Operand) bool { return o.Value != nil && o.Def().ID >= start }) {
			groups, start = groups+1, int32(i)
		}
	}
	return groups
}

// findBounds returns a read that no group can hold, if there is one.
func (g *sampleGrouper) findBounds() *ir.Instr {
	g.earliest, g.latest, g.addresses = make([]int, len(g.all)), make([]int, len(g.all)), make([]bool, len(g.all))
	for _, in := range g.all {
		g.latest[in.ID] = g.limit + 1
		for o := range in.Reads() {
			g.earliest[in.ID] = max(g.earliest[in.ID], g.earliest[o.Def().ID])
		}
		if isRead(in) {
			g.reads, g.latest[in.ID] = append(g.reads, in), g.limit
			if isDependent(in) {
				g.earliest[in.ID]++
			}
			if g.earliest[in.ID] > g.limit {
				return in
			}
		}
	}
	for _, in := range slices.Backward(g.all) {
		for o := range in.Reads() {
			def, latest := o.Def(), g.latest[in.ID]
			if isRead(def) {
				latest--
			}
			g.latest[def.ID] = min(g.latest[def.ID], latest)
			g.addresses[def.ID] = g.addresses[def.ID] || g.addresses[in.ID] || isRead(in)
		}
	}
	return nil
}

// order makes groups of up to size reads, and more where later groups cannot take them.
// Coordinates are computed just before their group, and results are consumed right after it.
func (g *sampleGrouper) order(size int) []*ir.Instr {
	o := orderer{placed: make([]bool, len(g.all)), waits: make([]bool, len(g.all))}
	for _, in := range g.all {
		if in.Op.Is(ir.Declaration) {
			o.place(in)
		}
	}
	for group := 0; group <= g.limit; group++ {
		o.findWaiting(g.all)
		var chosen []*ir.Instr
		for _, in := range g.reads {
			ready := !o.placed[in.ID] && !o.needsRead(in) && (group > 0 || !isDependent(in))
			if ready && (len(chosen) < size || g.latest[in.ID] <= group) {
				chosen = append(chosen, in)
			}
		}
		for _, in := range chosen {
			o.placeOperands(in)
		}
		for _, kills := range [...]bool{false, true} { // texkill counts as a write to the register that it frees
			for _, in := range chosen {
				if kills == (in.Op == ir.SM1TexKill) {
					o.place(in)
				}
			}
		}
		o.findWaiting(g.all)
		for _, in := range g.all {
			if !o.placed[in.ID] && !o.waits[in.ID] && !g.addresses[in.ID] && in.Op != ir.Store && o.readsPlaced(in) {
				o.place(in)
			}
		}
	}
	for _, in := range g.all {
		o.place(in)
	}
	return o.order
}

type orderer struct {
	order []*ir.Instr
	// By instruction ID. One waits if it is or needs a texture instruction that is not placed.
	placed, waits []bool
}

func (o *orderer) findWaiting(all []*ir.Instr) {
	for _, in := range all {
		o.waits[in.ID] = !o.placed[in.ID] && (isRead(in) || o.needsRead(in))
	}
}

func (o *orderer) needsRead(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Args, func(a ir.Operand) bool { return a.Value != nil && o.waits[a.Def().ID] })
}

// readsPlaced reports whether in consumes something that is in a register by now.
func (o *orderer) readsPlaced(in *ir.Instr) bool {
	return slices.ContainsFunc(in.Args, func(a ir.Operand) bool { return a.Value != nil && o.placed[a.Def().ID] })
}

func (o *orderer) placeOperands(in *ir.Instr) {
	for a := range in.Reads() {
		o.place(a.Def())
	}
}

func (o *orderer) place(in *ir.Instr) {
	if !o.placed[in.ID] {
		o.placeOperands(in)
		o.placed[in.ID], o.order = true, append(o.order, in)
	}
}
