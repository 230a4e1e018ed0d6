package analysis

import "github.com/hlslpipe/hlslpipe/ir"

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
	AnyInside(owner, func(*ir.Instr) bool {
		n++
		return false
	})
	return n
}

// InLoop reports whether in is a loop or lies in one.
func InLoop(in *ir.Instr) bool {
	for in != nil && in.Op != ir.Loop {
		in = in.Parent.Owner
	}
	return in != nil
}

// ExitsAndContinues splits the jumps to owner into those that leave it and those that repeat it.
func ExitsAndContinues(owner *ir.Instr) (exits, continues []*ir.Instr) {
	for jump := range Jumps(owner) {
		if jump.Op == ir.Continue {
			continues = append(continues, jump)
		} else {
			exits = append(exits, jump)
		}
	}
	return exits, continues
}

// PassedBy returns what a jump to owner gives to v, a result or a parameter. It is absent if that is nothing.
func PassedBy(jump, owner *ir.Instr, v *ir.Value) ir.Operand {
	receivers := owner.Results
	if jump.Op == ir.Continue {
		receivers = owner.Blocks[0].Params
	}
	for i, receiver := range receivers {
		if receiver == v {
			return jump.Args[i].Resolved()
		}
	}
	return ir.Operand{}
}

// BreakingArm returns the index of the block of an if that ends in a break, or -1.
func BreakingArm(br *ir.Instr) int {
	for i, arm := range br.Blocks {
		if arm.Last().Op == ir.Break {
			return i
		}
	}
	return -1
}
