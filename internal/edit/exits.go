package edit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// exitMerger leaves a block with one exit of a kind, at its end, in place of several nested ones.
// What follows an early exit moves into the other arm, or else behind a flag.
//
//	before                      after
//	if %c { return %a }         %r = if %c -> f32 { yield %a } else {
//	%b = add f32 %a, 1.0          %b = add f32 %a, 1.0
//	return %b                     yield %b
//	                            }
//	                            return %r
type exitMerger struct {
	f     *ir.Func
	op    ir.Op
	types []ir.Vector
	exits map[*ir.Instr]bool
}

// MergeJumps merges the breaks or continues of a loop or switch into one at the end of each of its blocks.
func MergeJumps(owner *ir.Instr, op ir.Op) {
	values := owner.Results
	if op == ir.Continue {
		values = owner.Blocks[0].Params
	}
	m := exitMerger{f: owner.Parent.Func, op: op, types: TypesOf(values), exits: map[*ir.Instr]bool{}}
	for jump := range analysis.Jumps(owner) {
		if jump.Op == op {
			m.exits[jump] = true
		}
	}
	for _, b := range owner.Blocks {
		m.run(b)
	}
}

// MergeReturns leaves a function with one return, at its end.
func MergeReturns(f *ir.Func) {
	m := exitMerger{f: f, op: ir.Return, types: f.Results, exits: map[*ir.Instr]bool{}}
	for in := range f.Body.Walk() {
		if in.Op == ir.Return {
			m.exits[in] = true
		}
	}
	if len(m.exits) > 1 {
		m.run(f.Body)
	}
}

func (m *exitMerger) run(b *ir.Block) {
	guards := m.normalize(b)
	if len(guards) == 0 {
		return
	}
	m.mergeGuards(b, guards, m.types, func(end *ir.Instr) []ir.Operand { return end.Args })
	b.Last().Op = m.op
}

// normalize rewrites b until its nested exits all end an arm of one of its own ifs. It returns those
// ifs, which are called guards.
func (m *exitMerger) normalize(b *ir.Block) (guards []*ir.Instr) {
	for in := range b.All() {
		if len(in.Blocks) == 0 {
			continue
		}
		var guard *ir.Instr
		if in.Op == ir.If {
			guard = m.normalizeIf(in)
		} else {
			guard = m.normalizeBreakable(in)
		}
		if guard != nil {
			guards = append(guards, guard)
		}
	}
	return guards
}

// normalizeIf returns the guard that stands for the exits inside an if, or nil if it has none. Where an
// arm exits on some of its paths only, the if yields a flag, and a new guard after it tests that.
func (m *exitMerger) normalizeIf(br *ir.Instr) (guard *ir.Instr) {
	var pending [2][]*ir.Instr
	for i, arm := range br.Blocks {
		guards := m.normalize(arm)
		if len(guards) > 0 && arm.Last().Op != ir.Yield {
			m.mergeGuards(arm, guards, m.types, func(end *ir.Instr) []ir.Operand { return end.Args })
			arm.Last().Op, m.exits[arm.Last()] = m.op, true
		} else {
			pending[i] = guards
		}
	}
	if len(pending[0])+len(pending[1]) == 0 {
		if m.exits[br.Blocks[0].Last()] || m.exits[br.Blocks[1].Last()] {
			return br
		}
		return nil
	}
	own := TypesOf(br.Results)
	flagged := func(end *ir.Instr) []ir.Operand { return m.flagged(end, own) }
	guard = m.addFlag(br)
	for i, arm := range br.Blocks {
		m.mergeGuards(arm, pending[i], TypesOf(br.Results), flagged)
	}
	return guard
}

// normalizeBreakable turns the exits inside a loop or switch into breaks, and exits after it.
func (m *exitMerger) normalizeBreakable(owner *ir.Instr) (guard *ir.Instr) {
	var exits []*ir.Instr
	for _, b := range owner.Blocks {
		exits = m.collectExits(b, exits)
	}
	if len(exits) == 0 {
		return nil
	}
	own := TypesOf(owner.Results)
	for jump := range analysis.Jumps(owner) {
		if jump.Op == ir.Break && !m.exits[jump] {
			jump.Args = m.flagged(jump, own)
		}
	}
	for _, exit := range exits {
		exit.Op, exit.Args = ir.Break, m.flagged(exit, own)
		delete(m.exits, exit)
	}
	return m.addFlag(owner)
}

func (m *exitMerger) collectExits(b *ir.Block, exits []*ir.Instr) []*ir.Instr {
	for in := range b.All() {
		switch {
		case m.exits[in]:
			exits = append(exits, in)
		case in.Op == ir.If:
			exits = m.collectExits(in.Blocks[1], m.collectExits(in.Blocks[0], exits))
		case len(in.Blocks) > 0:
			if guard := m.normalizeBreakable(in); guard != nil {
				exits = append(exits, guard.Blocks[0].Last())
			}
		}
	}
	return exits
}

// addFlag gives owner results that say whether to exit and with what, and adds the guard that does.
func (m *exitMerger) addFlag(owner *ir.Instr) *ir.Instr {
	flag := m.f.AddResult(owner, ir.Bool.X(1)).Use()
	guard := JumpIf(ir.After(owner), flag, m.op, AddResults(owner, m.types)...)
	m.exits[guard.Blocks[0].Last()] = true
	return guard
}

// flagged pads a terminator's operands to suit the results that addFlag adds to own.
func (m *exitMerger) flagged(end *ir.Instr, own []ir.Vector) []ir.Operand {
	if m.exits[end] {
		return slices.Concat(Undefs(own), []ir.Operand{ir.Literal(ir.Bool, ir.True)}, end.Args)
	}
	return slices.Concat(end.Args, []ir.Operand{ir.Literal(ir.Bool, 0)}, Undefs(m.types))
}

// mergeGuards nests the rest of b in each guard, last first. b's exits, and its own yield, become
// yields of merged(terminator), and so does its new end.
func (m *exitMerger) mergeGuards(b *ir.Block, guards []*ir.Instr, types []ir.Vector, merged func(*ir.Instr) []ir.Operand) {
	convert := func(end *ir.Instr) {
		end.Op, end.Args = ir.Yield, merged(end)
		delete(m.exits, end)
	}
	if end := b.Last(); m.exits[end] || end.Op == ir.Yield {
		convert(end)
	}
	for _, guard := range slices.Backward(guards) {
		var stays *ir.Block
		for _, arm := range guard.Blocks {
			if end := arm.Last(); m.exits[end] {
				convert(end)
			} else if end.Op == ir.Yield {
				ReplaceValues(guard.Results, end.Args)
				end.Remove()
				stays = arm
			}
		}
		for guard.Next() != nil {
			if stays != nil {
				stays.Insert(guard.Next(), nil)
			} else {
				guard.Next().Remove()
			}
		}
		guard.Results = nil
		ir.After(guard).Do(ir.Yield, AddResults(guard, types)...)
	}
}
