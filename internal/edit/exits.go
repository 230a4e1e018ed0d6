package edit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// funnel leaves a block with one exit of a kind, at its end, in place of several nested ones.
// What follows an early exit moves into the other arm, or else behind a flag.
//
//	before                      after
//	if %c { return %a }         %r = if %c -> f32 { yield %a } else {
//	%b = add f32 %a, 1.0          %b = add f32 %a, 1.0
//	return %b                     yield %b
//	                            }
//	                            return %r
type funnel struct {
	f     *ir.Func
	op    ir.Op
	types []ir.Vector
	exits map[*ir.Instr]bool
}

// MergeJumps funnels the breaks or continues of a loop or switch into the end of each of its blocks.
func MergeJumps(owner *ir.Instr, op ir.Op) {
	values := owner.Results
	if op == ir.Continue {
		values = owner.Blocks[0].Params
	}
	fu := funnel{f: owner.Parent.Func, op: op, types: TypesOf(values), exits: map[*ir.Instr]bool{}}
	for jump := range analysis.Jumps(owner) {
		if jump.Op == op {
			fu.exits[jump] = true
		}
	}
	for _, b := range owner.Blocks {
		fu.run(b)
	}
}

// MergeReturns leaves a function with one return, at its end.
func MergeReturns(f *ir.Func) {
	fu := funnel{f: f, op: ir.Return, types: f.Results, exits: map[*ir.Instr]bool{}}
	for in := range f.Body.Walk() {
		if in.Op == ir.Return {
			fu.exits[in] = true
		}
	}
	if len(fu.exits) > 1 {
		fu.run(f.Body)
	}
}

func (fu *funnel) run(b *ir.Block) {
	guards := fu.normalize(b)
	if len(guards) == 0 {
		return
	}
	fu.mergeGuards(b, guards, fu.types, func(end *ir.Instr) []ir.Operand { return end.Args })
	b.Last().Op = fu.op
}

// normalize rewrites b until its nested exits all end an arm of one of its own ifs, and returns those guards.
func (fu *funnel) normalize(b *ir.Block) (guards []*ir.Instr) {
	for in := range b.All() {
		if len(in.Blocks) == 0 {
			continue
		}
		var guard *ir.Instr
		if in.Op == ir.If {
			guard = fu.normalizeIf(in)
		} else {
			guard = fu.normalizeBreakable(in)
		}
		if guard != nil {
			guards = append(guards, guard)
		}
	}
	return guards
}

func (fu *funnel) normalizeIf(br *ir.Instr) (guard *ir.Instr) {
	var pending [2][]*ir.Instr
	for i, arm := range br.Blocks {
		guards := fu.normalize(arm)
		if len(guards) > 0 && arm.Last().Op != ir.Yield {
			fu.mergeGuards(arm, guards, fu.types, func(end *ir.Instr) []ir.Operand { return end.Args })
			arm.Last().Op, fu.exits[arm.Last()] = fu.op, true
		} else {
			pending[i] = guards
		}
	}
	if len(pending[0])+len(pending[1]) == 0 {
		if fu.exits[br.Blocks[0].Last()] || fu.exits[br.Blocks[1].Last()] {
			return br
		}
		return nil
	}
	own := TypesOf(br.Results)
	guard = fu.addFlag(br)
	for i, arm := range br.Blocks {
		fu.mergeGuards(arm, pending[i], TypesOf(br.Results), func(end *ir.Instr) []ir.Operand { return fu.flagged(end, own) })
	}
	return guard
}

// normalizeBreakable turns the exits inside a loop or switch into breaks, and exits after it.
func (fu *funnel) normalizeBreakable(owner *ir.Instr) (guard *ir.Instr) {
	var exits []*ir.Instr
	for _, b := range owner.Blocks {
		exits = fu.collectExits(b, exits)
	}
	if len(exits) == 0 {
		return nil
	}
	own := TypesOf(owner.Results)
	for jump := range analysis.Jumps(owner) {
		if jump.Op == ir.Break && !fu.exits[jump] {
			jump.Args = fu.flagged(jump, own)
		}
	}
	for _, exit := range exits {
		exit.Op, exit.Args = ir.Break, fu.flagged(exit, own)
		delete(fu.exits, exit)
	}
	return fu.addFlag(owner)
}

func (fu *funnel) collectExits(b *ir.Block, exits []*ir.Instr) []*ir.Instr {
	for in := range b.All() {
		switch {
		case fu.exits[in]:
			exits = append(exits, in)
		case in.Op == ir.If:
			exits = fu.collectExits(in.Blocks[1], fu.collectExits(in.Blocks[0], exits))
		case len(in.Blocks) > 0:
			if guard := fu.normalizeBreakable(in); guard != nil {
				exits = append(exits, guard.Blocks[0].Last())
			}
		}
	}
	return exits
}

// addFlag gives owner results that say whether to exit and with what, and adds the guard that does.
func (fu *funnel) addFlag(owner *ir.Instr) *ir.Instr {
	guard := ir.After(owner).If(fu.f.AddResult(owner, ir.Bool.X(1)).Use())
	var values []ir.Operand
	for _, t := range fu.types {
		values = append(values, fu.f.AddResult(owner, t).Use())
	}
	fu.exits[ir.AtEnd(guard.Blocks[0], owner.Pos).Do(fu.op, values...)] = true
	ir.AtEnd(guard.Blocks[1], owner.Pos).Do(ir.Yield)
	return guard
}

// flagged pads a terminator's operands to suit the results that addFlag adds to own.
func (fu *funnel) flagged(end *ir.Instr, own []ir.Vector) []ir.Operand {
	if fu.exits[end] {
		return slices.Concat(Undefs(own), []ir.Operand{ir.Literal(ir.Bool, ir.True)}, end.Args)
	}
	return slices.Concat(end.Args, []ir.Operand{ir.Literal(ir.Bool, 0)}, Undefs(fu.types))
}

// mergeGuards nests the rest of b in each guard, last first. b's exits, and its own yield, become
// yields of merged(terminator), and so does its new end.
func (fu *funnel) mergeGuards(b *ir.Block, guards []*ir.Instr, types []ir.Vector, merged func(*ir.Instr) []ir.Operand) {
	convert := func(end *ir.Instr) {
		end.Op, end.Args = ir.Yield, merged(end)
		delete(fu.exits, end)
	}
	if end := b.Last(); fu.exits[end] || end.Op == ir.Yield {
		convert(end)
	}
	for _, guard := range slices.Backward(guards) {
		var stays *ir.Block
		for _, arm := range guard.Blocks {
			if end := arm.Last(); fu.exits[end] {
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
		for _, t := range types {
			fu.f.AddResult(guard, t)
		}
		ir.After(guard).Do(ir.Yield, UsesOf(guard.Results)...)
	}
}
