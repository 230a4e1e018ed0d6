package opt

import (
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// sink moves an instruction into the arm of an if or switch that holds all its readers. Nothing enters a
// loop, and the operand of a gradient stays where the neighbouring pixels compute it too. Where lanes are
// what costs, it also moves single lanes and whole branches and loops, and past an early exit.
//
//	before                          after
//	%0 = rsq f32 %x                 if %c {
//	if %c {                           %0 = rsq f32 %x
//	  store @out, %0                  store @out, %0
func sink(c *pass.Context, f *ir.Func) {
	s := sinker{c: c, byLane: c.Profile.PaysByLane, loads: workloads{}}
	s.needed = scratch.Table[stretch](c.Scratch, f.NumValues())
	s.exitBefore = scratch.Table[*ir.Instr](c.Scratch, f.NumInstrs())
	s.depths = scratch.Table[int32](c.Scratch, f.NumInstrs())
	s.uniformity = sync.OnceValue(func() *analysis.Uniformity { return analysis.NewUniformity(f) })
	s.block(f.Body)
}

// stretch is the part of a block that follows an early exit, or all of it if exit is nil.
type stretch struct {
	block *ir.Block
	exit  *ir.Instr
}

type sinker struct {
	c      *pass.Context
	byLane bool
	// needed holds, by value, the shortest stretch around the readers met so far.
	needed []stretch
	// exitBefore and depths hold, by instruction, the last exit before it and how deep its blocks lie.
	exitBefore []*ir.Instr
	depths     []int32
	loads      workloads
	uniformity func() *analysis.Uniformity
}

func (s *sinker) block(b *ir.Block) {
	s.findExits(b)
	var run []*ir.Instr // from the last lane to the first
	for last := b.Last(); last != nil; {
		run = append(run[:0], last)
		for last = last.Prev(); !s.byLane && run[0].SameGroup(last) && last.Op == run[0].Op; last = last.Prev() {
			run = append(run, last)
		}
		to := s.destination(run)
		moves := to != s.around(run[0]) && s.c.Allow(run[0], "entered a branch")
		for _, in := range run {
			if moves {
				s.move(in, to)
			}
			s.depths[in.ID] = s.depth(in.Parent) + 1
			for _, inner := range slices.Backward(in.Blocks) {
				s.block(inner)
			}
			for o := range in.Reads() {
				s.needed[o.Value.ID] = s.common(s.needed[o.Value.ID], s.around(in))
			}
			s.holdGradientOperand(in)
		}
	}
}

func (s *sinker) findExits(b *ir.Block) {
	var exit *ir.Instr
	for in := b.First(); in != nil && s.byLane; in = in.Next() {
		s.exitBefore[in.ID] = exit
		if in.Op == ir.If && !analysis.YieldsBothWays(in) {
			exit = in
		}
	}
}

func (s *sinker) around(in *ir.Instr) stretch { return stretch{in.Parent, s.exitBefore[in.ID]} }

func (s *sinker) move(in *ir.Instr, to stretch) {
	first := to.block.First()
	if to.exit != nil {
		first = to.exit.Next()
	}
	to.block.Insert(in, first)
	s.exitBefore[in.ID] = to.exit
}

func (s *sinker) holdGradientOperand(in *ir.Instr) {
	if !in.Op.Is(ir.Derivative) || s.around(in) == (stretch{block: in.Parent.Func.Body}) || !in.Op.IsNeutral() {
		return
	}
	if o := analysis.GradientOperand(in); o.Def() != nil && !s.uniformity().FlowIsUniform(in) {
		s.needed[o.Value.ID] = s.around(o.Def())
	}
}

// destination returns the shortest stretch that a run of instructions can go to.
func (s *sinker) destination(run []*ir.Instr) (to stretch) {
	home := s.around(run[0])
	for _, in := range run {
		for _, v := range in.Results {
			to = s.common(to, s.needed[v.ID])
		}
	}
	if to.block == nil || to == home || slices.ContainsFunc(run, func(in *ir.Instr) bool { return !s.mayEnter(in, to.block) }) {
		return home
	}
	for b := to.block; b != home.block; b = b.Owner.Parent {
		if b.Owner.Op == ir.Loop {
			to = s.around(b.Owner)
		}
	}
	// An empty arm needs a mov for its result anyway.
	if arm := to.block; !s.byLane && arm != home.block && analysis.IsEmpty(arm) && len(arm.Last().Args) > 0 {
		return s.around(arm.Owner)
	}
	return to
}

func (s *sinker) mayEnter(in *ir.Instr, to *ir.Block) bool {
	if len(in.Blocks) == 0 {
		return analysis.MayEnter(in)
	}
	w := s.loads.of(in)
	return s.byLane && w.isMovable() && !w.hasGradient && int(s.depth(to))+w.height <= maxMovedNesting
}

func (s *sinker) depth(b *ir.Block) int32 {
	if b.Owner == nil {
		return 0
	}
	return s.depths[b.Owner.ID]
}

// common returns the shortest stretch that holds two others. Either may be zero.
func (s *sinker) common(a, b stretch) stretch {
	switch {
	case a.block == nil:
		return b
	case b.block == nil:
		return a
	}
	for a.block != b.block {
		if s.depth(b.block) > s.depth(a.block) {
			a, b = b, a
		}
		a = s.around(a.block.Owner)
	}
	if a.exit == nil || (b.exit != nil && a.exit.ID < b.exit.ID) { // exits never move
		return a
	}
	return b
}
