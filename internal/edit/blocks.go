// Package edit holds the transformations that several stages share.
package edit

import (
	"github.com/hlslpipe/hlslpipe/internal/analysis"
	"github.com/hlslpipe/hlslpipe/ir"
)

// TypesOf returns the type of each value.
func TypesOf(values []*ir.Value) []ir.Vector {
	types := make([]ir.Vector, len(values))
	for i, v := range values {
		types[i] = v.Type
	}
	return types
}

// UsesOf returns an operand that reads each value.
func UsesOf(values []*ir.Value) []ir.Operand {
	uses := make([]ir.Operand, len(values))
	for i, v := range values {
		uses[i] = v.Use()
	}
	return uses
}

// LanesOf returns an operand for each lane of the given ones.
func LanesOf(operands ...ir.Operand) (lanes []ir.Operand) {
	for _, o := range operands {
		for i := range o.Len() {
			lanes = append(lanes, o.Lane(i))
		}
	}
	return lanes
}

// AddResults gives an if, switch or loop a further result of each type, and returns their uses.
func AddResults(owner *ir.Instr, types []ir.Vector) []ir.Operand {
	uses := make([]ir.Operand, len(types))
	for i, t := range types {
		uses[i] = owner.Parent.Func.AddResult(owner, t).Use()
	}
	return uses
}

// JumpIf adds an if that takes a break, a continue or a return where cond holds. It returns the if.
func JumpIf(b *ir.Builder, cond ir.Operand, jump ir.Op, args ...ir.Operand) *ir.Instr {
	br := b.If(cond)
	ir.AtEnd(br.Blocks[0], b.Pos).Do(jump, args...)
	ir.AtEnd(br.Blocks[1], b.Pos).Do(ir.Yield)
	return br
}

// Undefs returns an undefined literal of each type.
func Undefs(types []ir.Vector) []ir.Operand {
	operands := make([]ir.Operand, len(types))
	for i, t := range types {
		operands[i] = ir.Undef(t)
	}
	return operands
}

// ReplaceValues makes the uses of each value read the operand at the same index.
func ReplaceValues(values []*ir.Value, with []ir.Operand) {
	for i, v := range values {
		v.ReplaceUses(with[i])
	}
}

// HoistBody moves all of a block but its terminator before in.
func HoistBody(b *ir.Block, in *ir.Instr) {
	for !analysis.IsEmpty(b) {
		in.Parent.Insert(b.First(), in)
	}
}

// ReplaceByBlock puts a block of owner in its place. A loop must have no continue.
// If the block never gets to the end of owner, what follows is unreachable and goes too.
func ReplaceByBlock(owner *ir.Instr, b *ir.Block) {
	if owner.Op != ir.If {
		MergeJumps(owner, ir.Break)
	}
	end := b.Last()
	HoistBody(b, owner)
	if end.Destination() == owner {
		ReplaceValues(owner.Results, end.Args)
	} else {
		owner.Parent.Insert(end, owner)
		for owner.Next() != nil {
			owner.Next().Remove()
		}
	}
	owner.Remove()
}

const (
	// MaxInstrs bounds what inlining, and then unrolling, may grow a function to.
	MaxInstrs = 1 << 19
	// MaxBlockDepth bounds the nesting of blocks that passes make, which costs later ones its square.
	// What follows an early return counts as nested in its test.
	MaxBlockDepth = 1200
)
