package rules_test

import (
	"math"
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/internal/rules"
	"github.com/hlslpipe/hlslpipe/ir"
)

var (
	// edgeLiterals lie far apart, or next to each other, so that sums lose terms and cancel.
	edgeLiterals = []float64{0, 1, -1, 2, 3, 0.5, 0.1, -0.1, 0.3, 100, 0.01, 1e-7, -1e-7, 1e8, -1e8, 1 + 0x1p-23, 1 - 0x1p-24}
	edgeInputs   = append([]float64{math.NaN()}, edgeLiterals...)
)

// beyondRounding lists the inexact rules that change more than a rounding, and why they may.
var beyondRounding = map[string]string{
	"add-then-sub":      asFxc,
	"sub-then-add":      asFxc,
	"difference-sub":    asFxc,
	"zero-pow":          asFxc,
	"pow-pow":           asFxc,
	"pow-exp":           asFxc,
	"expand-pow":        asFxc,
	"log-exp":           asFxc,
	"sat-min":           asFxc,
	"clamp-down-up":     asFxc,
	"signed-float-int":  "integers are floats on Direct3D 9",
	"not-lt-by-sign":    "Direct3D 9 has one test for a comparison and its opposite",
	"not-ge-by-sign":    "Direct3D 9 has one test for a comparison and its opposite",
	"select-as-product": "a Direct3D 9 vertex shader can only choose by multiplying",
}

const asFxc = "fxc does the same"

// TestInexactRulesOnlyRound holds each inexact rule to edge values. A number stays a number, and a bool or
// an integer stays what it is. A float moves by its own last bits, or if the rule regroups, by those of
// the largest value on the way.
func TestInexactRulesOnlyRound(t *testing.T) {
	const wanted, runs = 24, 10
	for _, r := range allRows() {
		if r.Flags&rules.Inexact == 0 || beyondRounding[r.Name] != "" {
			continue
		}
		t.Run(r.table+"/"+r.Name, func(t *testing.T) {
			eachInstance(t, r, edgeLiterals, wanted, func(x *sample, original *ir.Func) {
				before := x.with(original)
				for range runs {
					inputs := x.inputs(edgeInputs)
					want, largest := runMeasuring(t, before.unit, inputs)
					got, _ := runMeasuring(t, x.unit, inputs)
					if r.Flags&rules.Regroups == 0 && !math.IsInf(largest, 0) {
						largest = 0
					}
					for lane := range want {
						if !onlyRounded(want[lane], got[lane], largest) {
							t.Fatalf("with %v, got %v, want %v\n%s\nbecame\n%s", inputs.Set, got, want, before.text(), x.text())
						}
					}
				}
			})
		})
	}
}

func onlyRounded(want, got interp.Number, largest float64) bool {
	const lastBits = 0x1p-16
	switch {
	case math.IsInf(largest, 0):
		return true
	case !want.Scalar.In(ir.Floats):
		return want.Bits == got.Bits
	}
	w := want.Float()
	return math.IsNaN(w) || math.Abs(w-got.Float()) <= lastBits*max(math.Abs(w), largest)
}

// runMeasuring returns the output and the largest float on the way, which is infinite if a power
// overflowed or underflowed.
func runMeasuring(t *testing.T, u *ir.Unit, inputs interp.Inputs) (out []interp.Number, largest float64) {
	t.Helper()
	program, err := interp.Load(nil, u)
	if err != nil {
		t.Fatal(err)
	}
	result, err := program.Run(inputs, interp.Options{Trace: func(in *ir.Instr, values []interp.Number) {
		for _, v := range values {
			size := math.Abs(v.Float())
			if size == 0 && (in.Op == ir.Exp2 || in.Op == ir.Pow) {
				size = math.Inf(1)
			}
			if v.Scalar.In(ir.Floats) && size > largest {
				largest = size
			}
		}
	}})
	if err != nil {
		t.Fatal(err)
	}
	return result.Outputs[0].Values, largest
}
