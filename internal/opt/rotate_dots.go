package opt

import (
	"slices"

	"github.com/hlslpipe/hlslpipe/internal/pass"
	"github.com/hlslpipe/hlslpipe/ir"
)

// rotateDots moves a lane that has a factor of 1 to the front of its dot. A driver that sums in lane order then
// needs only mads, and no product to start them. Direct3D leaves the order of a dot's terms open anyway.
// What reads the dot plays no part, so all shaders round a position alike.
//
//	before                          after
//	%1 = vec f32x4 %p.xyz, 1.0      %1 = vec f32x4 %p.xyz, 1.0
//	%2 = dot f32x4 %1, %row         %2 = dot f32x4 %1.wxyz, %row.wxyz
func rotateDots(c *pass.Context, f *ir.Func) {
	if !c.Profile.PaysByLane || c.Unit.Options.IEEEStrict {
		return
	}
	for in := range f.Body.Walk() {
		if in.Op == ir.Dot && !in.Precise && in.Type().Scalar.In(ir.Singles) {
			startFromAddend(c, in)
		}
	}
}

func startFromAddend(c *pass.Context, dot *ir.Instr) {
	addend := slices.IndexFunc(termsOf(dot), term.isAddend)
	if addend <= 0 || !c.Allow(dot, "started a dot from its plain term") {
		return
	}
	order := []int{addend}
	for lane := range dot.Args[0].Len() {
		if lane != addend {
			order = append(order, lane)
		}
	}
	for i, o := range dot.Args {
		dot.Args[i] = o.Pick(ir.Pick(order...))
	}
}
