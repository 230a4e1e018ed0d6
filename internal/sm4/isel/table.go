package isel

import (
	"slices"
	"sync"

	"github.com/hlslpipe/hlslpipe/ir"
)

// byMeaning turns the SM4 op table around: it lists the instructions for each neutral op, by opcode.
// That puts the plainest form first, and the forms that later shader models added after it.
var byMeaning = sync.OnceValue(func() *[ir.FirstSM1Op][]ir.Op {
	var lists [ir.FirstSM1Op][]ir.Op
	for op := ir.FirstSM4Op; op <= ir.SM4Message; op++ {
		info := op.Info()
		for _, meaning := range [...]ir.Op{info.Like, info.Pair[0], info.Pair[1]} {
			if meaning != ir.NoOp {
				lists[meaning] = append(lists[meaning], op)
			}
		}
	}
	lists[ir.LodUnclamped] = lists[ir.Lod] // which gives both levels
	return &lists
})

// instructionsFor lists the instructions that can compute a neutral op.
func instructionsFor(op ir.Op) []ir.Op { return byMeaning()[op] }

// dependsOnSign reports whether a neutral op treats signed and unsigned integers differently.
func dependsOnSign(op ir.Op) bool {
	return op.Info().Int != nil || slices.Contains([]ir.Op{ir.Lt, ir.Ge, ir.Convert, ir.AtomicMin, ir.AtomicMax}, op)
}

// suits reports whether an instruction for a neutral op computes it on operands of scalar s.
// Bools are unsigned masks.
func suits(instruction, op ir.Op, s ir.Scalar) bool {
	on := instruction.Info().On
	switch {
	case on == ir.NoScalar: // a move
		return s != ir.F64
	case on.In(ir.Floats) || s.In(ir.Floats):
		return on == s.Full()
	}
	return on.In(ir.Signed) == s.In(ir.Signed) || !dependsOnSign(op)
}

// find returns the first instruction for op on scalar s that passes a test, or NoOp.
func find(op ir.Op, s ir.Scalar, test func(*ir.OpInfo) bool) ir.Op {
	for _, instruction := range instructionsFor(op) {
		if suits(instruction, op, s) && test(instruction.Info()) {
			return instruction
		}
	}
	return ir.NoOp
}

// directOp returns the instruction that is op on scalar s, with the same operands and result, or NoOp.
func directOp(op ir.Op, s ir.Scalar) ir.Op {
	return find(op, s, func(info *ir.OpInfo) bool { return info.Dsts == 1 })
}

// pairOp returns the instruction that has op on scalar s as one of its two results, or NoOp.
func pairOp(op ir.Op, s ir.Scalar) ir.Op {
	return find(op, s, func(info *ir.OpInfo) bool { return info.Dsts == 2 })
}

func conversion(from, to ir.Scalar) ir.Op {
	return find(ir.Convert, from, func(info *ir.OpInfo) bool { return info.To == to.Full() })
}

// dots are by the number of lanes.
var dots = [...]ir.Op{1: ir.SM4Mul, ir.SM4Dp2, ir.SM4Dp3, ir.SM4Dp4}

// modifiers says which source modifiers an instruction takes, by the scalars that they treat its bits as.
type modifiers = ir.ScalarSet

const noModifiers modifiers = 0

func modifiersOf(op ir.Op) modifiers {
	switch {
	case op.Is(ir.NegatesInts):
		return ir.Ints
	case op.Is(ir.Derivative): // fxc gives these none
		return noModifiers
	}
	return floatModifiers(op.Info().On)
}

func floatModifiers(s ir.Scalar) modifiers {
	switch {
	case s.In(ir.Singles):
		return ir.Singles
	case s == ir.F64:
		return ir.Doubles
	}
	return noModifiers
}

// meaning returns the neutral op that an instruction computes, and the scalar of its operands.
func meaning(in *ir.Instr) (ir.Op, ir.Scalar) {
	if info := in.Op.Info(); !in.Op.IsNeutral() {
		return info.Like, info.On
	}
	for _, a := range in.Args {
		if s := a.Type().Scalar; s != ir.NoScalar && in.Op != ir.Select {
			return in.Op, s
		}
	}
	if len(in.Results) > 0 {
		return in.Op, in.Type().Scalar
	}
	return in.Op, ir.NoScalar
}
