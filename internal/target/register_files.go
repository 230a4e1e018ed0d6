package target

import "github.com/hlslpipe/hlslpipe/ir"

// HoldsUniforms reports whether all invocations that run together read the same from a register file.
func HoldsUniforms(file ir.RegisterFile) bool {
	switch file {
	case ir.SM1Const, ir.SM1IntConst, ir.SM1BoolConst, ir.SM1Sampler, ir.FXLCInput,
		ir.SM4ConstantBuffer, ir.SM4ImmediateBuffer, ir.SM4Sampler, ir.SM4Resource, ir.SM4GroupID:
		return true
	}
	return false
}

// HoldsPrivateArrays reports whether a register file is each invocation's own, and takes a dynamic index.
func HoldsPrivateArrays(file ir.RegisterFile) bool { return file == ir.SM4IndexableTemp }

// HoldsGroupShared reports whether a register file is the memory of a thread group.
func HoldsGroupShared(file ir.RegisterFile) bool { return file == ir.SM4Shared }

// HoldsSRVs reports whether a register file names read-only views of resources.
func HoldsSRVs(file ir.RegisterFile) bool { return file == ir.SM4Resource }
