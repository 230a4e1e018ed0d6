package analysis

import (
	"iter"

	"github.com/hlslpipe/hlslpipe/ir"
)

// InnermostFirst calls visit for each if, switch and loop after those inside it. visit may replace it.
func InnermostFirst(b *ir.Block, visit func(*ir.Instr)) {
	for in := range b.All() {
		if in.Parent == nil { // visit has cut the block short
			return
		}
		for _, inner := range in.Blocks {
			InnermostFirst(inner, visit)
		}
		if len(in.Blocks) > 0 {
			visit(in)
		}
	}
}

// Inside yields each instruction in the blocks of owner, nested ones included, in program order.
func Inside(owner *ir.Instr) iter.Seq[*ir.Instr] {
	return func(yield func(*ir.Instr) bool) {
		AnyInside(owner, func(in *ir.Instr) bool { return !yield(in) })
	}
}

// AnyInside reports whether test holds for some instruction in the blocks of owner.
func AnyInside(owner *ir.Instr, test func(*ir.Instr) bool) bool {
	for _, b := range owner.Blocks {
		for in := range b.Walk() {
			if test(in) {
				return true
			}
		}
	}
	return false
}

// SizeOf counts the instructions in the blocks of owner.
func SizeOf(owner *ir.Instr) (n int) {
	for range Inside(owner) {
		n++
	}
	return n
}

// InLoop reports whether in is a loop or lies in one.
func InLoop(in *ir.Instr) bool {
	for in != nil && in.Op != ir.Loop {
		in = in.Parent.Owner
	}
	return in != nil
}

// IsEmpty reports whether a block holds nothing but its terminator.
func IsEmpty(b *ir.Block) bool { return b.First() == b.Last() }
