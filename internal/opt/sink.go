package opt

import (
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// sink moves an instruction into the arm of an if or switch that holds all its readers. The lanes of
// one vector op move together or not at all, and nothing enters a loop. The operand of a gradient
// stays where the neighbouring pixels compute it too.
//
//	before                          after
//	%0 = rsq f32 %x                 if %c {
//	if %c {                           %0 = rsq f32 %x
//	  store @out, %0                  store @out, %0
func sink(c *pass.Context, f *ir.Func) {
	s := sinker{c: c, needed: scratch.Table[*ir.Block](c.Scratch, f.NumValues())}
	s.uniformity = sync.OnceValue(func() *analysis.Uniformity { return analysis.NewUniformity(f) })
	s.block(f.Body)
}

type sinker struct {
	c *pass.Context
	// needed holds, by value, the innermost block around the readers met so far.
	needed     []*ir.Block
	uniformity func() *analysis.Uniformity
}

func (s *sinker) block(b *ir.Block) {
	for last := b.Last(); last != nil; {
		run := []*ir.Instr{last} // from the last lane to the first
		for last = last.Prev(); run[0].SameGroup(last) && last.Op == run[0].Op; last = last.Prev() {
			run = append(run, last)
		}
		for _, inner := range slices.Backward(run[0].Blocks) {
			s.block(inner)
		}
		to := s.destination(run)
		moves := to != b && s.c.Allow(run[0], "entered a branch")
		for _, in := range run {
			if moves {
				to.Insert(in, to.First())
			}
			for o := range in.Reads() {
				s.needed[o.Value.ID] = commonBlock(s.needed[o.Value.ID], in.Parent)
			}
			s.holdGradientOperand(in)
		}
	}
}

func (s *sinker) holdGradientOperand(in *ir.Instr) {
	if !in.Op.Is(ir.Derivative) || in.Parent.Owner == nil || !in.Op.IsNeutral() {
		return
	}
	if o := analysis.GradientOperand(in); o.Def() != nil && !s.uniformity().FlowIsUniform(in) {
		s.needed[o.Value.ID] = o.Def().Parent
	}
}

// destination returns the innermost block that a run of instructions can go to.
func (s *sinker) destination(run []*ir.Instr) (to *ir.Block) {
	home := run[0].Parent
	for _, in := range run {
		if !analysis.MayEnter(in) {
			return home
		}
		for _, v := range in.Results {
			to = commonBlock(to, s.needed[v.ID])
		}
	}
	if to == nil {
		return home
	}
	for b := to; b != home; b = b.Owner.Parent {
		if b.Owner.Op == ir.Loop {
			to = b.Owner.Parent
		}
	}
	if to != home && analysis.IsEmpty(to) && len(to.Last().Args) > 0 { // an empty arm needs a mov for its result anyway
		return to.Owner.Parent
	}
	return to
}

// commonBlock returns the innermost block that holds two others. Either may be nil.
func commonBlock(a, b *ir.Block) *ir.Block {
	if a == nil || a == b {
		return b
	}
	for b != nil && a != b {
		// Owners keep their IDs, and the later of two cannot hold the earlier.
		if a.Owner == nil || b.Owner != nil && b.Owner.ID > a.Owner.ID {
			a, b = b, a
		}
		a = a.Owner.Parent
	}
	return a
}
