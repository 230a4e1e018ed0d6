package opt

import (
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/internal/edit"
	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

const (
	// The work, in cycles, that pays for a branch. A uniform one always skips an arm. One that
	// varies does so only where a whole wave agrees, so it must be small beside its arms.
	leastUniformWork = 8
	leastVaryingWork = 16
	// maxNewNesting is how deep the branches formed in one block may nest.
	maxNewNesting = 6
	// maxHeldLanes is how many lanes may have to wait for a branch, because their readers moved into it.
	maxHeldLanes = 12
)

// formBranches turns the selects on one condition into an if, where much work serves only one of
// their sides. A driver flattens a short branch by itself, but does not make one.
//
//	before                              after
//	%0 = log2 f32 %x                    %3 = if %c -> f32 {
//	%1 = mul f32 %0, %y                   %0 = log2 f32 %x
//	%2 = exp2 f32 %1                      ...
//	%3 = select f32 %c, %2, %x            yield %2
//	                                    } else { yield %x }
func formBranches(c *pass.Context, f *ir.Func) {
	if !c.Profile.PaysByLane || c.Unit.Level9 || c.Unit.Options.AvoidFlow {
		return
	}
	p := branchPlanner{c: c, needs: scratch.Table[need](c.Scratch, f.NumValues()), loads: workloads{}}
	p.homes = scratch.Table[*side](c.Scratch, f.NumInstrs())
	p.uniformity = sync.OnceValue(func() *analysis.Uniformity { return analysis.NewUniformity(f) })
	p.block(f.Body, 0)
	for _, ch := range slices.Backward(p.choices) { // inner ones first
		p.decide(ch)
	}
	for _, ch := range p.choices {
		if ch.pays {
			ch.addBranch()
		}
	}
	for _, in := range p.movers { // from last to first
		if arm := p.homes[in.ID].block(); arm != nil {
			arm.Insert(in, arm.First())
		}
	}
	for _, ch := range p.choices {
		if ch.pays {
			ch.replaceSelects()
		}
	}
}

// choice is a set of selects on one condition that one if could replace, at the place of the last.
type choice struct {
	cond ir.Operand
	// selects runs from the last to the first.
	selects []*ir.Instr
	// within is the side of another choice that alone needs this one, or nil.
	within *side
	sides  [2]side
	depth  int
	// isUniform holds if the condition does not vary, and keepsQuads if none around it does either.
	isUniform, keepsQuads bool
	// end is the last select of the outermost choice around this one: as far as work may move.
	end    *ir.Instr
	pays   bool
	branch *ir.Instr
}

// side describes the instructions that only one operand of a choice needs. Nil stands for the block itself.
type side struct {
	of *choice
	// results holds what each of the selects picks on this side.
	results     []ir.Operand
	work, reads int
	// held counts the lanes that only this side needs, but that must be computed outside it.
	held int
	arm  *ir.Block
}

// need says where a value is read: the innermost side around its readers, and the ID of the first.
type need struct {
	side  *side
	first int32
	isSet bool
}

type branchPlanner struct {
	c          *pass.Context
	needs      []need  // by value
	homes      []*side // by instruction
	loads      workloads
	choices    []*choice
	movers     []*ir.Instr
	uniformity func() *analysis.Uniformity
}

type choiceKey struct {
	within *side
	cond   *ir.Value
	lane   int
}

// block finds the choices of b, going backwards so that each instruction is met after its readers.
func (p *branchPlanner) block(b *ir.Block, nesting int) {
	open := map[choiceKey]*choice{}
	var exit *ir.Instr // the next instruction by which some may leave b
	for in := b.Last(); in != nil; in = in.Prev() {
		n := p.needOf(in)
		if p.losesNeighbours(exit, n.side) {
			n.side = nil
		}
		if len(in.Blocks) > 0 && p.loads.of(in).reach > 0 {
			exit = in
		}
		home := p.place(in, n.side, nesting)
		for _, inner := range slices.Backward(in.Blocks) {
			p.block(inner, nesting+home.depth()+1)
		}
		cond, picks := p.asSelect(in)
		if cond.Value == nil || cond.Len() > 1 || cond.Mod != 0 || home.depth() >= min(maxNewNesting, maxMovedNesting-nesting) {
			for o := range in.Reads() {
				p.read(o, in, home)
			}
			continue
		}
		key := choiceKey{home, cond.Value, cond.Swizzle.At(0)}
		ch := open[key]
		if ch == nil || n.first <= ch.selects[0].ID {
			ch = p.newChoice(in, cond, home)
			open[key] = ch
		}
		ch.selects = append(ch.selects, in)
		p.read(cond, in, home)
		for i, o := range picks {
			ch.sides[i].results = append(ch.sides[i].results, o)
			p.read(o, in, &ch.sides[i])
		}
	}
}

// asSelect returns the condition and the two sides of a select, or of an and or an or, as HLSL evaluates both
// operands of those too. The condition is absent for anything else.
func (p *branchPlanner) asSelect(in *ir.Instr) (cond ir.Operand, picks [2]ir.Operand) {
	switch {
	case in.Precise:
	case in.Op == ir.Select:
		return in.Args[0], [2]ir.Operand(in.Args[1:])
	case (in.Op == ir.And || in.Op == ir.Or) && in.Type() == ir.Bool.X(1):
		first, second := in.Args[0], in.Args[1]
		if p.uniformity().IsUniform(second) {
			first, second = second, first
		}
		if in.Op == ir.And {
			return first, [2]ir.Operand{second, analysis.BoolLiteral(false)}
		}
		return first, [2]ir.Operand{analysis.BoolLiteral(true), second}
	}
	return cond, picks
}

func (p *branchPlanner) newChoice(last *ir.Instr, cond ir.Operand, within *side) *choice {
	ch := &choice{cond: cond, within: within, depth: within.depth() + 1, isUniform: p.uniformity().IsUniform(cond), end: last}
	if within != nil {
		ch.end = within.of.end
	}
	ch.keepsQuads = ch.isUniform && (within == nil || within.of.keepsQuads)
	ch.sides[0].of, ch.sides[1].of = ch, ch
	p.choices = append(p.choices, ch)
	return ch
}

// losesNeighbours reports whether the way into s passes an exit that only some pixels of a quad may take.
// A gradient or its operand must not go that way. sink moves the rest later.
func (p *branchPlanner) losesNeighbours(exit *ir.Instr, s *side) bool {
	return exit != nil && s != nil && p.c.Profile.Stage == ir.Pixel && exit.ID < s.of.end.ID && !p.uniformity().FlowIsUniform(s.of.end)
}

// place gives in to the innermost side, from s outwards, that it may move into, and returns that.
func (p *branchPlanner) place(in *ir.Instr, s *side, nesting int) *side {
	if s == nil {
		return nil
	}
	w := p.loads.of(in)
	for s != nil && (!w.isMovable() || (w.hasGradient && !s.of.keepsQuads) || nesting+s.depth()+w.height > maxMovedNesting) {
		for _, v := range in.Results {
			s.held += v.Type.Len()
		}
		s = s.of.within
	}
	if s != nil {
		p.homes[in.ID], p.movers = s, append(p.movers, in)
	}
	for around := s; around != nil; around = around.of.within {
		around.work, around.reads = around.work+w.cycles, around.reads+w.reads
	}
	return s
}

// read notes that reader needs o within a side. A reader in a nested block goes with its owner.
func (p *branchPlanner) read(o ir.Operand, reader *ir.Instr, s *side) {
	def := o.Def()
	if def == nil {
		return
	}
	for def.Parent != reader.Parent {
		reader = reader.Parent.Owner
		s = p.homes[reader.ID]
	}
	n := &p.needs[o.Value.ID]
	*n = n.join(need{s, reader.ID, true})
}

func (p *branchPlanner) needOf(in *ir.Instr) (n need) {
	for _, v := range in.Results {
		n = n.join(p.needs[v.ID])
	}
	return n
}

func (n need) join(m need) need {
	switch {
	case !n.isSet:
		return m
	case !m.isSet:
		return n
	}
	for n.side != m.side {
		if n.side.depth() < m.side.depth() {
			n, m = m, n
		}
		n.side = n.side.of.within
	}
	return need{n.side, min(n.first, m.first), true}
}

func (s *side) depth() int {
	if s == nil {
		return 0
	}
	return s.of.depth
}

// block returns the arm that the movers of s go to, or nil if they stay.
func (s *side) block() *ir.Block {
	for ; s != nil; s = s.of.within {
		if s.arm != nil {
			return s.arm
		}
	}
	return nil
}

func (p *branchPlanner) decide(ch *choice) {
	// Reads that each sit in a branch of their own no longer overlap, so a varying one gains little from them.
	least, perRead := leastVaryingWork, 4
	if ch.isUniform {
		least, perRead = leastUniformWork, leastUniformWork
	}
	yes, no, last := ch.sides[0], ch.sides[1], ch.selects[0]
	switch { // the selects themselves go too
	case len(ch.selects)+yes.work+no.work+(yes.reads+no.reads)*perRead < least:
	case slices.ContainsFunc(ch.selects, func(in *ir.Instr) bool { return in.Attr().Hint == ir.HintFlatten }):
		p.c.Missed(last, "no branch formed: the source asks to flatten")
	case yes.held+no.held > maxHeldLanes:
		p.c.Missed(last, "no branch formed: too many registers would wait for it")
	default:
		ch.pays = p.c.Allow(last, "formed a branch")
	}
}

// addBranch puts an if with empty arms before the last select. It follows that select into an outer arm.
func (ch *choice) addBranch() {
	last := ch.selects[0]
	b := ir.Before(last)
	b.Group = 0
	ch.branch = b.If(ch.cond)
	for i, arm := range ch.branch.Blocks {
		slices.Reverse(ch.sides[i].results)
		ir.AtEnd(arm, last.Pos).Do(ir.Yield, ch.sides[i].results...)
		ch.sides[i].arm = arm
	}
}

func (ch *choice) replaceSelects() {
	last := ch.selects[0]
	last.Parent.Insert(ch.branch, last)
	for _, in := range slices.Backward(ch.selects) {
		in.Replace(edit.AddResults(ch.branch, []ir.Vector{in.Type()})[0])
	}
}
