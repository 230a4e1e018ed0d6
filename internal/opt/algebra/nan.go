package algebra

import (
	"math"

	"github.com/hlslpipe/hlslpipe/ir"
)

// TestedBy returns the instruction whose result a comparison tests for NaN or infinity, or nil.
// No inexact rule may touch that one: x / x is not 1 to isnan.
func TestedBy(in *ir.Instr) *ir.Instr {
	if !comparesFloats(in) {
		return nil
	}
	if in.Args[0].Equal(in.Args[1]) {
		return in.Args[0].Def()
	}
	for side, o := range in.Args {
		if !isLargest(in.Args[1-side]) {
			continue
		}
		if def := o.Def(); def != nil && def.Op == ir.Abs {
			return def.Args[0].Def()
		}
		return o.Def()
	}
	return nil
}

// testsFinite reports whether in compares a float with the end of its range. Its opposite is no
// such test, as both fail on a NaN.
func testsFinite(in *ir.Instr) bool {
	return comparesFloats(in) && (isLargest(in.Args[0]) || isLargest(in.Args[1]))
}

func comparesFloats(in *ir.Instr) bool {
	return in.Op.IsNeutral() && in.Op.Info().Form == ir.Compares && in.Args[0].Type().Scalar.In(ir.Floats)
}

func isLargest(o ir.Operand) bool { return o.Is(math.Inf(1)) || o.Is(math.MaxFloat32) }
