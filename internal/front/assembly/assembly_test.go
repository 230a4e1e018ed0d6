package assembly

import (
	"testing"

	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/format/d3dbc"
	"github.com/hlslpipe/hlslpipe/internal/front/preprocess"
	"github.com/hlslpipe/hlslpipe/ir"
)

// FuzzParse checks that a block gives a message or valid IR, which the validator can judge.
func FuzzParse(f *testing.F) {
	f.Add("ps.1.4\ntexld r0, t0_dw.xyw\nphase\nmul_d2 r0.rgb, 1-r0, c0_bias\n+mov r0.a, r0.b ; done")
	f.Add("vs_3_0\ndcl_normal2 v0\ndefb b0, true\ndef c0, 1e-3, -2, .5f, 0\n(!p0.x) mad r0.xy, -c3[a0.y + 1]_abs.w, v0, c[aL]")
	f.Fuzz(func(t *testing.T, text string) {
		var log diag.Log
		source := preprocess.Run(preprocess.Input{Name: "block", Source: []byte(text)}, &log)
		if log.Failed() {
			return
		}
		u := Parse(source.Tokens[:len(source.Tokens)-1], diag.Pos{}, &log)
		if (u == nil) != log.Failed() {
			t.Fatalf("the unit is %v, and the messages are %v", u, log.Messages)
		}
		if u != nil {
			if err := ir.Verify(u); err != nil {
				t.Fatal(err)
			}
			_ = d3dbc.Validate(u) // it may refuse, but not panic
		}
	})
}
