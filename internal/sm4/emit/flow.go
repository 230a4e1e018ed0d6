package emit

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/regalloc"
	"github.com/hlslpipe/hlslpipe/internal/sm4/isel"
	"github.com/hlslpipe/hlslpipe/ir"
)

type emitter struct {
	*regalloc.Allocation
	*linker
	b     *ir.Builder
	model int
	// allPrecise is set under -Gis.
	allPrecise bool
}

// jumps gives each terminator's instruction.
var jumps = [...]ir.Op{ir.Break: ir.SM4Break, ir.Continue: ir.SM4Continue, ir.Return: ir.SM4Ret}

// block emits a block. natural is the jump that running off its end amounts to, if any.
func (e *emitter) block(b *ir.Block, natural ir.Op) {
	for in := b.First(); in != nil; in = in.Next() {
		e.b.Pos = in.Pos
		for _, m := range e.Moves(in) {
			e.move(m)
		}
		switch {
		case in.Op.Is(ir.Terminator):
			if in.Op != ir.Yield && in.Op != natural {
				e.b.Do(jumps[jumpOp(in)])
			}
		case in.Op == ir.If:
			e.branch(in)
		case in.Op == ir.Loop:
			e.b.Do(ir.SM4Loop)
			e.block(in.Blocks[0], ir.Continue)
			e.close(in, ir.SM4EndLoop)
		case isDispatch(in):
			e.dispatch(in)
		case in.Op == ir.Switch:
			e.cases(in)
		case e.Emits(in):
			e.instruction(in)
		}
	}
}

func (e *emitter) close(in *ir.Instr, op ir.Op) {
	e.b.Pos = in.Pos
	e.b.Do(op)
}

func fallsThrough(b *ir.Block) bool { return b.Last().Op == ir.Yield }

// canBreakOn reports whether a jump may be a breakc. fxc keeps that for leaving a loop, on a temporary of 32 bits.
func canBreakOn(condition ir.Operand, jump *ir.Instr) bool {
	if condition.Value == nil || isel.Precision(condition) != ir.NoScalar {
		return false
	}
	return jump.Op == ir.Break && jump.Destination().Op == ir.Loop
}

// branch emits an if. An arm that only leaves a loop becomes a breakc, and an arm that ends in
// a jump needs no else.
func (e *emitter) branch(in *ir.Instr) {
	first, second, ifZero := in.Blocks[0], in.Blocks[1], false
	isNothing := func(b *ir.Block) bool { return e.IsEmpty(b) && fallsThrough(b) }
	rank := func(b *ir.Block) int {
		switch jumps := !fallsThrough(b); {
		case jumps && e.IsEmpty(b):
			return 0
		case jumps:
			return 1
		case e.IsEmpty(b):
			return 3
		}
		return 2
	}
	if rank(second) < rank(first) {
		first, second, ifZero = second, first, true
	}
	switch {
	case isNothing(first):
	case e.IsEmpty(first) && canBreakOn(in.Args[0], first.Last()):
		e.test(ir.SM4BreakC, in, ifZero)
		e.block(second, ir.NoOp)
	case !fallsThrough(first) || isNothing(second):
		e.test(ir.SM4If, in, ifZero)
		e.block(first, ir.NoOp)
		e.close(in, ir.SM4EndIf)
		e.block(second, ir.NoOp)
	default:
		e.test(ir.SM4If, in, ifZero)
		e.block(first, ir.NoOp)
		e.close(in, ir.SM4Else)
		e.block(second, ir.NoOp)
		e.close(in, ir.SM4EndIf)
	}
}

func (e *emitter) test(op ir.Op, in *ir.Instr, ifZero bool) {
	if test := e.b.Do(op, e.source(in.Args[0])); ifZero {
		test.Attrs = &ir.Attrs{SM4Attrs: ir.SM4Attrs{IfZero: true}}
	}
}

// cases emits a switch. If its default does nothing, neither that nor any such case is listed.
func (e *emitter) cases(in *ir.Instr) {
	isIdle := func(b *ir.Block) bool { return e.IsEmpty(b) && b.Last().Op == ir.Break }
	blocks := in.Blocks
	if slices.ContainsFunc(blocks, func(b *ir.Block) bool { return b.IsDefault && isIdle(b) }) {
		blocks = slices.DeleteFunc(slices.Clone(blocks), isIdle)
	}
	if len(blocks) == 0 {
		return
	}
	e.b.Do(ir.SM4Switch, e.source(in.Args[0]))
	for _, b := range blocks {
		if b.IsDefault {
			e.b.Do(ir.SM4Default)
		} else {
			for _, label := range b.Cases {
				e.b.Do(ir.SM4Case, ir.Literal(ir.I32, uint64(label)))
			}
		}
		e.block(b, ir.NoOp)
		if last := e.b.Block.Last().Op; last != ir.SM4Break && last != ir.SM4Ret && last != ir.SM4Continue {
			e.b.Do(ir.SM4Break)
		}
	}
	if e.b.Block.Last().Op != ir.SM4Break { // fxc ends a switch with one even after another jump
		e.b.Do(ir.SM4Break)
	}
	e.close(in, ir.SM4EndSwitch)
}
