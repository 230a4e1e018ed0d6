package regalloc

import "github.com/hlslpipe/hlslpipe/ir"

// Machine is what a back end tells the allocator. Home may be nil.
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
	// TypedLiterals keeps literals of different types out of one move, where a register of literals has one type.
	TypedLiterals bool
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
	// Whole has every lane of a result written, even those that nothing reads. An instruction with an effect
	// then has registers for its results even if it has no reader.
	Whole bool
	// TempOnly keeps the results out of output registers.
	TempOnly bool
	// Plain lists the operands that take no swizzle.
	Plain Operands
	// Apart lists the operands whose register must not be a result's.
	Apart Operands
	// Batched instructions that follow each other get no move between them: copies of their operands come first.
	Batched bool
	// Tied is for a break that can have no moves. Its operands are distinct whole parameters of
	// its loop, or undefined, and each such parameter shares its lanes with the loop's result.
	Tied bool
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

// class is equal for scalars that may share a register.
func (m *Machine) class(s ir.Scalar) ir.Scalar {
	if m.SplitPrecision && s != s.Full() && s != ir.Half {
		return s
	}
	return ir.NoScalar
}

// demand gives the source lane that each position of a swizzle must pick, or anyLane.
type demand [ir.MaxLanes]int8

const anyLane = -1

func noDemand() demand { return demand{anyLane, anyLane, anyLane, anyLane} }

func (d demand) metBy(s ir.Swizzle) bool {
	for position, lane := range d {
		if lane != anyLane && int(lane) != s.At(position) {
			return false
		}
	}
	return true
}

// filled returns the swizzle that meets d and repeats its first lane elsewhere.
func (d demand) filled() ir.Swizzle {
	first := int8(0)
	for position := ir.MaxLanes - 1; position >= 0; position-- {
		if d[position] != anyLane {
			first = d[position]
		}
	}
	var s ir.Swizzle
	for _, lane := range d {
		if lane == anyLane {
			lane = first
		}
		s = s.Append(int(lane))
	}
	return s
}

// encode returns a swizzle of the machine's that meets d. It replicates where d names one lane.
func (m *Machine) encode(d demand) (ir.Swizzle, bool) {
	s := d.filled()
	if m.Swizzles == nil || s.Mask().Len() == 1 {
		return s, true
	}
	for _, legal := range m.Swizzles {
		if d.metBy(legal) {
			return legal, true
		}
	}
	return s, false
}
