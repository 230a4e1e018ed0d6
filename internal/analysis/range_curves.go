package analysis

import (
	"math"

	"github.com/hlslpipe/hlslpipe/internal/scratch"
	"github.com/hlslpipe/hlslpipe/ir"
)

// NewCurveRanges is [NewFxcRanges] with the bounds that transcendental functions have in mathematics.
// A GPU strays from those, so they serve for warnings only.
func NewCurveRanges(space *scratch.Space, u *ir.Unit, f *ir.Func) *Ranges {
	r := NewFxcRanges(space, u, f)
	r.followsCurves = true
	return r
}

// alongCurve narrows x, the range of op's result on a and b.
func alongCurve(op ir.Op, x, a, b Range) Range {
	exact := x
	switch {
	case op == ir.Sin:
		exact = cosine(between(a.Lo-math.Pi/2, a.Hi-math.Pi/2))
		if a.Lo >= 0 && a.Hi <= math.Pi { // the shift has rounded
			exact.Lo = max(exact.Lo, 0)
		}
	case op == ir.Cos:
		exact = cosine(a)
	case op == ir.Exp2:
		exact = rising(math.Exp2, a)
	case op == ir.Log2 && a.Lo >= 0:
		exact = rising(math.Log2, a)
	case op == ir.Pow && a.Lo >= 0:
		exact = rising(math.Exp2, times(rising(math.Log2, a), b))
	case op == ir.Sqrt && a.Hi == 1 && a.Lo < 0: // the root of 1 - |x| in an acos, which fxc bounds as a whole
		x.Rough = true
	}
	x.Lo, x.Hi = max(x.Lo, exact.Lo), min(x.Hi, exact.Hi)
	return x
}

func cosine(a Range) Range {
	if a.isUnbounded() {
		return between(-1, 1)
	}
	passes := func(angle float64) bool { return angle+2*math.Pi*math.Ceil((a.Lo-angle)/(2*math.Pi)) <= a.Hi }
	x := between(min(math.Cos(a.Lo), math.Cos(a.Hi)), max(math.Cos(a.Lo), math.Cos(a.Hi)))
	if passes(0) {
		x.Hi = 1
	}
	if passes(math.Pi) {
		x.Lo = -1
	}
	return x
}
