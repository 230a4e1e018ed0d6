package tests

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe/ir"
)

// opShader applies one op to inputs that it converts to the op's type.
func opShader(profile string, op ir.Op, on ir.Scalar, lanes int) string {
	info, floats, operands := op.Info(), ir.F32.X(lanes), on.X(lanes)
	written, result := operands, operands
	switch info.Form {
	case ir.Compares:
		result.Scalar = ir.Bool
	case ir.Reduces:
		result.Lanes = 1
	case ir.Converts:
		for s := range ir.Scalar(len(on.Names())) {
			if s.In(info.Yields) && s == s.Full() && s != on && result == operands {
				result.Scalar = s
			}
		}
		written = result
	}
	var declarations, body strings.Builder
	var args []string
	for i := range info.Args {
		t := operands
		if info.Form == ir.Selects && i == 0 {
			t.Scalar = ir.Bool
		}
		fmt.Fprintf(&declarations, "@in%d = input %v semantic(TEXCOORD%[1]d)\n", i, floats)
		fmt.Fprintf(&body, "%%in%d = load %v @in%[1]d\n%%a%[1]d = convert %[3]v %%in%[1]d\n", i, floats, t)
		args = append(args, fmt.Sprint("%a", i))
	}
	semantic := map[byte]string{'v': "POSITION", 'p': "SV_Target0"}[profile[0]]
	return fmt.Sprintf(`hlslir 1
target %s
%s@out = output f32x4 semantic(%s)
entry func @main() {
%s%%r = %v %v %s
%%f = convert %v %%r
store @out, %%f.%s
}
`, profile, &declarations, semantic, &body, op, written, strings.Join(args, ", "), ir.F32.X(result.Len()),
		map[int]string{1: "xxxx", 4: "xyzw"}[result.Len()])
}

// IR may hold ops that no HLSL gives for its profile. A back end computes them or refuses them.
func TestEveryOpIsComputedOrRefused(t *testing.T) {
	for profile, lower := range map[string]string{
		"vs_2_0": "hlsl-lower-sm1", "ps_3_0": "hlsl-lower-sm1", "vs_4_0": "hlsl-lower-sm4", "ps_5_0": "hlsl-lower-sm4",
	} {
		t.Run(profile, func(t *testing.T) {
			t.Parallel()
			w, computed := newWorkspace(t, nil), 0
			for _, op := range ir.Ops() {
				for _, on := range []ir.Scalar{ir.F32, ir.I32, ir.U32, ir.Bool, ir.F64} {
					info := op.Info()
					isArithmetic := op.IsNeutral() && info.Form != ir.Special && info.Form != ir.Resource
					wraps := op == ir.Neg && on == ir.U32 && lower == "hlsl-lower-sm1"
					if isArithmetic && on.In(info.Types) && !wraps {
						computed += w.checkOp(lower, opShader(profile, op, on, 1)) + w.checkOp(lower, opShader(profile, op, on, 4))
					}
				}
			}
			if computed < 50 {
				t.Errorf("only %d shaders were compiled", computed)
			}
		})
	}
}

// checkOp returns 1 if the shader compiles.
func (w workspace) checkOp(lower, shader string) int {
	o := w.feed(shader, lower)
	if o.status == 0 {
		o = w.feed(o.stdout, "hlsl-asm")
	}
	if o.status == 1 {
		return 0
	}
	if o.status == 0 {
		w.write("before.ir", shader)
		args := []string{"--compare", "before.ir"}
		// Shader models 1 to 3 hold integers as floats, so only small ones must agree.
		for i, values := range []string{"7.25,2.5,9,5", "2,2.5,4.5,3", "3,1,2,4", "1,6,2,8"}[:strings.Count(shader, "= input")] {
			args = append(args, fmt.Sprintf("--set=TEXCOORD%d=%s", i, values))
		}
		o = w.feed(o.stdout, "hlsl-run", args...)
	}
	if o.status != 0 {
		w.Errorf("exit status %d\n%s%.600s\n%s", o.status, o.stdout, o.stderr, shader)
	}
	return 1
}
