package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// spreadPrecise marks as precise all arithmetic that feeds a precise variable or instruction, and
// the conditions that decide which value it gets.
//
//	before                          after
//	%0 = mul f32 %a, %b             %0 = mul[precise] f32 %a, %b
//	%1 = mov[precise] f32 %0        store @out, %0
//	store @out, %1
func spreadPrecise(c *pass.Context, f *ir.Func) {
	s := spreader{c: c, stores: map[*ir.Var][]*ir.Instr{}}
	var markers []*ir.Instr
	for in := range f.Body.Walk() {
		switch writes := in.Op == ir.Store || in.Op == ir.Copy; {
		case in.Precise, writes && isPrecise(in.Args[0].Path):
			s.work = append(s.work, in)
		case writes:
			v := in.Args[0].Path.Var
			s.stores[v] = append(s.stores[v], in)
		case in.Op == ir.Return:
			s.returns = append(s.returns, in)
		}
		if in.Op == ir.Mov && in.Precise {
			markers = append(markers, in)
			s.blocks = append(s.blocks, in.Parent)
		}
	}
	if len(s.work) > 0 {
		s.seen = scratch.Table[bool](c.Scratch, f.NumInstrs())
		s.decides = scratch.Table[bool](c.Scratch, f.NumInstrs())
		s.drain()
	}
	for _, in := range markers {
		if analysis.IsPlain(in.Args[0]) {
			c.Did(in, "removed a precise marker")
			in.Replace(in.Args[0])
		}
	}
	settleProducts(c, f)
}

type spreader struct {
	c *pass.Context
	// work holds what feeds a precise value, and blocks those on whose running one depends.
	work   []*ir.Instr
	blocks []*ir.Block
	// seen and decides mark, by instruction, what has been taken from work, and the owners of the blocks.
	seen, decides []bool
	// stores and returns hold those that are not yet known to matter.
	stores  map[*ir.Var][]*ir.Instr
	returns []*ir.Instr
}

func (s *spreader) drain() {
	for len(s.work)+len(s.blocks) > 0 {
		if len(s.work) > 0 {
			s.visit(pop(&s.work))
		} else {
			s.visitConditions(pop(&s.blocks).Owner)
		}
	}
}

func (s *spreader) visit(in *ir.Instr) {
	if in == nil || s.seen[in.ID] {
		return
	}
	s.seen[in.ID] = true
	switch {
	case in.Op.Is(ir.Pure) && in.Op != ir.Vec && !in.Precise:
		s.c.Did(in, "marked precise")
		in.Precise = true
	case in.Op == ir.Load:
		s.visitStores(in.Args[0].Path.Var)
	case in.Op == ir.Store, in.Op == ir.Copy:
		if in.Op == ir.Copy {
			s.visitStores(in.Args[1].Path.Var)
		}
		s.blocks = append(s.blocks, in.Parent)
		for _, exit := range s.returns {
			s.blocks = append(s.blocks, exit.Parent)
		}
		s.returns = nil
	case in.Op.Is(ir.Terminator):
		s.blocks = append(s.blocks, in.Parent)
	case len(in.Blocks) > 0:
		s.work = slices.AppendSeq(s.work, analysis.Jumps(in))
	}
	for o := range in.Reads() {
		s.work = append(s.work, o.Value.Def)
	}
}

func (s *spreader) visitStores(v *ir.Var) {
	s.work = append(s.work, s.stores[v]...)
	delete(s.stores, v)
}

// visitConditions follows what decides whether, and how often, the code in a block of owner runs.
func (s *spreader) visitConditions(owner *ir.Instr) {
	if owner == nil || s.decides[owner.ID] {
		return
	}
	s.decides[owner.ID] = true
	s.blocks = append(s.blocks, owner.Parent)
	if owner.Op != ir.Loop {
		s.work = append(s.work, owner.Args[0].Def())
	}
	for jump := range analysis.Jumps(owner) {
		s.blocks = append(s.blocks, jump.Parent)
	}
}
