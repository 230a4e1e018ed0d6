package ir

import "iter"

// Block is a list of instructions. Except with registers, the last is a terminator and no other is.
type Block struct {
	Func *Func
	// Owner is the if, switch or loop that holds the block; nil for a function's body.
	Owner *Instr
	// Params are a loop's carried values.
	Params []*Value
	// Cases and IsDefault label a block of a switch.
	Cases       []uint32
	IsDefault   bool
	first, last *Instr
}

// First returns the first instruction, or nil.
func (b *Block) First() *Instr { return b.first.current() }

// Last returns the last instruction, or nil.
func (b *Block) Last() *Instr { return b.last.current() }

// Terminated reports whether the block ends in a terminator.
func (b *Block) Terminated() bool { return b.last != nil && b.last.Op.Is(Terminator) }

// Insert puts in before another instruction of b, or at the end if that is nil.
// An instruction that is in a block moves.
func (b *Block) Insert(in, before *Instr) {
	if in.Parent != nil {
		in.Remove()
	}
	in.Parent, in.next = b, before
	if before != nil {
		in.prev, before.prev = before.prev, in
	} else {
		in.prev, b.last = b.last, in
	}
	if in.prev != nil {
		in.prev.next = in
	} else {
		b.first = in
	}
}

// All yields the block's own instructions with their operands resolved. The caller may remove
// or move the current one and insert before it, but must leave its successor in place.
func (b *Block) All() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for in := b.first; in != nil; {
			next := in.next
			in.Resolve()
			if !yield(in) {
				return
			}
			in = next
		}
	}
}

// Walk is [Block.All] through nested blocks too, in program order, each owner before its blocks.
func (b *Block) Walk() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) { b.walk(yield) }
}

func (b *Block) walk(yield func(*Instr) bool) bool {
	for in := b.first; in != nil; {
		next := in.next
		in.Resolve()
		if !yield(in) {
			return false
		}
		if in.Parent != nil {
			for _, inner := range in.Blocks {
				if !inner.walk(yield) {
					return false
				}
			}
		}
		in = next
	}
	return true
}
