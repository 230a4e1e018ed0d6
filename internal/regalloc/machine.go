package regalloc

import "github.com/hlslpipe/hlslpipe/ir"

// Machine is what a back end tells the allocator. Each function may be nil.
type Machine struct {
	// Temps is the file of temporary registers.
	Temps ir.RegisterFile
	// Swizzles lists the four-lane source swizzles that can be encoded, the replicating ones
	// and the identity among them. Nil allows all.
	Swizzles []ir.Swizzle
	// SplitPrecision keeps each minimum-precision type in registers of its own.
	SplitPrecision bool
	// DefineUndef moves zero into an undefined lane, where reading an unwritten one is invalid.
	DefineUndef bool
	// Rule gives the constraints of an instruction that is no copy.
	Rule func(*ir.Instr) Rule
	// Home says where a value lives.
	Home func(*ir.Value) Home
	// IsOutput reports whether a register is write-only, is observed only by emit and return,
	// and may be the destination of any instruction, any number of times. A store to such
	// a register is a copy. Other stores are the back end's to emit.
	IsOutput func(*ir.Path) bool
}

// Home says where a value lives.
type Home uint8

// The homes.
const (
	// Allocated values get a temporary or an output.
	Allocated Home = iota
	// Reserved values are placed by the back end, in a0 or aL, say. No copy may read one, and
	// copies to one are left out.
	Reserved
	// Folded values need no register, as each reader repeats their instruction: a comparison
	// that becomes part of an if. Its operands stay live up to those readers.
	Folded
)

// Rule holds the constraints of one instruction. The zero value lets results take any lanes, in
// any order. A PerLane op then reads its operands' lanes at the positions that it writes; any
// other op reads an operand's lanes at x, y, z and w in turn.
type Rule struct {
	// Fixed puts lane i of each result in lane i of its register.
	Fixed bool
	// Writes lists lanes of the result's register that are overwritten even if nothing reads
	// them. It implies Fixed.
	Writes ir.Mask
	// TempOnly keeps the results out of output registers.
	TempOnly bool
	// Plain lists the operands that take no swizzle.
	Plain Operands
	// Apart lists the operands whose register must not be a result's.
	Apart Operands
}

// Operands is a set of an instruction's operands, with the first in the lowest bit.
type Operands uint8

func (s Operands) has(i int) bool { return s>>i&1 != 0 }

// Move is one mov instruction.
type Move struct {
	// Dst is a register with its write mask.
	Dst ir.Operand
	// Src is a register or a literal of four lanes, each at the position that it is written to.
	Src ir.Operand
	// Scalar is the type moved. Doubles move as pairs of U32 lanes.
	Scalar ir.Scalar
}
