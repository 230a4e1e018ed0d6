package dxbc

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/target"
	"github.com/hlslpipe/hlslpipe/ir"
)

// inputForms is what the declarations of a phase say of its inputs and outputs, besides their lanes.
type inputForms struct {
	// ranged registers are in an index range, and flat ones are inputs without interpolation.
	ranged, flat map[register]bool
	// position has the lanes of a pixel shader's SV_Position.
	position map[register]ir.Mask
}

func newInputForms() inputForms {
	return inputForms{ranged: map[register]bool{}, flat: map[register]bool{}, position: map[register]ir.Mask{}}
}

func (f *inputForms) recordInput(in *ir.Instr) {
	switch {
	case in.Op == ir.SM4DclIndexRange:
		r := registerOf(in.Args[0].Path)
		for i := range int(min(word(in.Args[1]), target.SM4Varyings)) {
			f.ranged[register{r.file, r.index + i}] = true
		}
	case in.Op >= ir.SM4DclInputPS && in.Op <= ir.SM4DclInputPSSIV:
		f.flat[registerOf(in.Args[0].Path)] = in.Attr().Interpolate == ir.SM4Constant
		if in.Attr().SystemValue == ir.NamePosition {
			f.position[registerOf(in.Args[0].Path)] = in.Args[0].Swizzle.Mask()
		}
	}
}

// startsOutsideRange reports whether an input or output has a dynamic index whose literal part is in no range.
func (f *inputForms) startsOutsideRange(o ir.Operand) bool {
	return o.Path != nil && isVarying(o.Path.File) && !isFixed(o.Path) && !f.ranged[registerOf(o.Path)]
}

func isEvaluation(op ir.Op) bool { return op >= ir.SM4EvalSnapped && op <= ir.SM4EvalCentroid }

func (f *inputForms) evaluatesFlatInput(in *ir.Instr) bool {
	return isEvaluation(in.Op) && f.flat[registerOf(in.Args[1].Path)]
}

func hasVectorCount(in *ir.Instr, t ir.Target) bool {
	isShift := in.Op == ir.SM4IShl || in.Op == ir.SM4IShr || in.Op == ir.SM4UShr
	return isShift && t.Major < 5 && in.Args[2].Len() > 1
}

func testsSeveralStatuses(in *ir.Instr) bool {
	return in.Op == ir.SM4CheckAccessMapped && in.Args[0].Len() > 1
}

func dropsAtomicResult(in *ir.Instr) bool {
	return in.Op >= ir.SM4ImmAtomicAlloc && in.Op <= ir.SM4ImmAtomicUMin && in.Args[0].Path.File == ir.SM4Null
}

// forbiddenForm says what the specification demands of an instruction that has a form which it forbids.
func (c *contentChecker) forbiddenForm(in *ir.Instr) string {
	switch t := c.unit.Target; {
	case hasVectorCount(in, t):
		return "before shader model 5, the count must be one lane"
	case testsSeveralStatuses(in):
		return "the result must be one lane"
	case dropsAtomicResult(in):
		return "the result must have a register"
	case slices.ContainsFunc(in.Args, c.startsOutsideRange):
		return "the literal part of an index must lie within a dcl_indexrange"
	case c.evaluatesFlatInput(in):
		return "the input must be interpolated"
	case isEvaluation(in.Op) && in.Args[1].Swizzle.Mask()&^c.position[registerOf(in.Args[1].Path)] == 0:
		return "the position cannot be evaluated"
	case in.Op == ir.SM4StoreUAVTyped && in.Args[0].Len() != ir.MaxLanes:
		return "it must write all four lanes"
	case (in.Op == ir.SM4StoreRaw || in.Op == ir.SM4StoreStructured) && in.Args[0].Swizzle != ir.Identity(in.Args[0].Len()):
		return "the mask must be x, xy, xyz or xyzw"
	case (in.Op == ir.SM4SampleC || in.Op == ir.SM4SampleCLZ) && in.Args[2].Swizzle.Mask() != ir.FirstLanes(1):
		return "a comparison reads lane x of its resource, and no other"
	case t.Major < 5 && preciseLanes(in) != 0:
		return "before shader model 5, no instruction can be marked precise"
	}
	return ""
}

// storesToOtherThread reports whether a store to shared memory may leave the thread's own element in shader model 4.
// The first release wrote such stores, and no rewrite mends them all, so they are only warned of.
func storesToOtherThread(in *ir.Instr, t ir.Target) bool {
	if in.Op != ir.SM4StoreStructured || t.Major >= 5 || in.Args[0].Path.File != ir.SM4Shared {
		return false
	}
	element := in.Args[1].Path
	return element == nil || element.File != ir.SM4ThreadIndex || in.Args[2].Const == nil
}
