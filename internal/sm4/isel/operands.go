package isel

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/cblayout"
	"github.com/hlslpipe/hlslpipe/ir"
)

// copyRareOperands reads through a temporary each operand that fxc never gives an instruction
// directly. A driver removes the copy.
//
//	before                           after
//	%1 = sm4.frc f32 icb[%i].x       %2 = sm4.mov f32 icb[%i].x
//	                                 %1 = sm4.frc f32 %2
func (s *selector) copyRareOperands(in *ir.Instr) {
	if in.Op.Is(ir.Declaration) || (in.Op.IsNeutral() && in.Op != ir.If && in.Op != ir.Switch && in.Op != ir.Store) {
		return
	}
	for i, o := range in.Args {
		widens := Precision(o) != ir.NoScalar && needsFullPrecision(in, i)
		if !widens && !needsTemporary(in, i) {
			continue
		}
		s.Did(in, "copy an operand to a temporary")
		scalar := Precision(o)
		switch {
		case widens:
			scalar = scalar.Full()
		case scalar == ir.NoScalar:
			scalar = ir.U32
		}
		in.Args[i] = copyOf(ir.Before(in), scalar, o)
	}
}

// copyOf moves the lanes that an operand reads to a value, and returns the same operand of that.
func copyOf(b *ir.Builder, s ir.Scalar, o ir.Operand) ir.Operand {
	lanes, source := o.Swizzle.Mask(), o
	source.Selection = ir.Selection{Swizzle: lanes.Swizzle()}
	var positions ir.Swizzle
	for i := range o.Len() {
		positions = positions.Append((lanes & ir.FirstLanes(o.Swizzle.At(i))).Len())
	}
	return modified(b.Emit(ir.SM4Mov, s.X(lanes.Len()), source).Pick(positions), o.Mod)
}

// Precision returns the minimum precision of the register or value that an operand reads, if it has one.
func Precision(o ir.Operand) ir.Scalar {
	switch {
	case o.Path != nil:
		return o.Path.Notes.Precision
	case o.Value != nil:
		return cblayout.Precision(o.Value.Type.Scalar)
	}
	return ir.NoScalar
}

// tableReaders are the instructions that read the immediate constant buffer themselves.
var tableReaders = [...]ir.Op{ir.Store, ir.SM4Mov, ir.SM4Add, ir.SM4Mul, ir.SM4Mad, ir.SM4Dp2, ir.SM4Dp3, ir.SM4Dp4}

func isMultisampleLoad(op ir.Op) bool { return op == ir.SM4LdMS || op == ir.SM4LdMSS }

// The operands of a load from a multisampled texture. Microsoft's validator refuses a sample in an indexed register.
const texelOperand, sampleOperand = 0, 2

// needsTemporary reports whether operand i of an instruction is a register or a literal that it must not read itself.
func needsTemporary(in *ir.Instr, i int) bool {
	switch o := in.Args[i]; {
	case o.Const != nil:
		return i == 0 && (in.Op == ir.SM4MovC || in.Op == ir.SM4DMovC) // a condition whose lanes differ
	case o.Path == nil:
		return false
	case o.Path.File == ir.SM4ImmediateBuffer:
		return o.Mod&ir.AbsMod != 0 || !slices.Contains(tableReaders[:], in.Op)
	case isMultisampleLoad(in.Op):
		return i == texelOperand || (i == sampleOperand && !o.Path.IsConst())
	case in.Op == ir.SM4Msad:
		return i == 1 && o.Path.File != ir.SM4ConstantBuffer
	}
	return false
}

// needsFullPrecision reports whether operand i of an instruction must have 32 bits.
func needsFullPrecision(in *ir.Instr, i int) bool {
	switch op := in.Op; {
	case op >= ir.SM4AtomicAnd && op <= ir.SM4ImmAtomicUMin:
		return i > 1 // the values, which follow the memory and the address
	case isMultisampleLoad(op):
		return i == sampleOperand
	default:
		return op == ir.SM4Msad || op == ir.SM4FirstBitHi
	}
}
