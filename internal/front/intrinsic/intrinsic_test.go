package intrinsic_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hlslpipe/hlslpipe"
	"github.com/hlslpipe/hlslpipe/internal/diag"
	"github.com/hlslpipe/hlslpipe/internal/driver"
	"github.com/hlslpipe/hlslpipe/internal/front"
	"github.com/hlslpipe/hlslpipe/internal/front/intrinsic"
	"github.com/hlslpipe/hlslpipe/internal/interp"
	"github.com/hlslpipe/hlslpipe/ir"
)

// build returns a shader as the front end gives it, and as its bytecode has it.
func build(t *testing.T, profile, source string) (parsed, assembled *interp.Program) {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatalf("%s: %v\n%s", profile, err, source)
		}
	}
	load := func(m *ir.Module, err error) *interp.Program {
		t.Helper()
		check(err)
		check(ir.Verify(m.Units[0]))
		p, err := interp.Load(m, m.Units[0])
		check(err)
		return p
	}
	result, err := hlslpipe.Compile([]byte(source), hlslpipe.Options{Profile: profile, Entry: "main"})
	check(err)
	target, _ := ir.ParseTarget(profile)
	compilation := driver.Compilation{Log: &diag.Log{}}
	request := front.Request{Input: front.Input{Name: "test.hlsl", Source: []byte(source)}, Target: target, Entry: "main"}
	return load(compilation.Parse(t.Context(), request)), load(driver.Disassemble("test", result.Bytecode))
}

// agree checks that a shader's bytecode does what the front end's IR does.
func agree(t *testing.T, profile, source string) {
	t.Helper()
	tally, err := interp.Comparison{}.Run(build(t, profile, source))
	if err != nil || tally.Agreed == 0 {
		t.Errorf("%s: %v, %v\n%s", profile, tally, err, source)
	}
}

func TestEveryMethodRuns(t *testing.T) {
	for _, call := range intrinsic.MethodCalls(t) {
		t.Run(fmt.Sprintf("%v.%s/%d", call.Params[0].Type, call.Name, len(call.Params)-1), func(t *testing.T) {
			agree(t, "ps_5_0", call.Source())
		})
	}
}

var inputs = map[string][]float64{
	"a": {0.5, -0.25, 0.75, -0.875}, "b": {2, 3, -1.5, 0.125}, "c": {0.25, 4, 1, 2.5},
	"i": {-7, 7, 0, 12}, "u": {1, 0x0f00, 0, 0x80000001},
	"m": {2, 0, 1, 3, 1, 4, 0, 2, 0, 1, 5, 1, 3, 2, 1, 6},
}

func pixelShader(profile, body string) string {
	if !strings.Contains(body, ";") {
		body = "return " + body + ";"
	}
	semantic := "SV_Target"
	if profile < "ps_4" {
		semantic = "COLOR"
	}
	return fmt.Sprintf("float4 a, b, c; int4 i; uint4 u; float4x4 m;\nfloat4 main() : %s { %s }\n", semantic, body)
}

// expect runs a shader on the inputs, and compares an output with the values that it should have.
func expect(t *testing.T, profile, source, output string, want []float64) {
	t.Helper()
	parsed, assembled := build(t, profile, source)
	for _, p := range []*interp.Program{parsed, assembled} {
		result, err := p.Run(interp.Inputs{Set: inputs, Declared: parsed}, interp.Options{})
		if err != nil {
			t.Fatal(err)
		}
		got := result.Find(output)
		isNear := func(got interp.Number, want float64) bool {
			return math.Abs(got.Float()-want) <= 1e-4*max(1, math.Abs(want))
		}
		if !slices.EqualFunc(got, want, isNear) {
			t.Errorf("%s: %s is %v, want %v\n%s", profile, output, got, want, source)
		}
	}
}

func TestFunctionValues(t *testing.T) {
	for _, test := range valueTests() {
		t.Run(test.body, func(t *testing.T) {
			for _, profile := range []string{"ps_2_0", "ps_3_0", "ps_4_0", "ps_5_0"} {
				if output := "SV_TARGET0"; profile >= test.from {
					if profile < "ps_4" {
						output = "COLOR0"
					}
					expect(t, profile, pixelShader(profile, test.body), output, test.want)
				}
			}
		})
	}
}

func TestStageFunctionsRun(t *testing.T) {
	for _, test := range stageTests() {
		t.Run(test.name, func(t *testing.T) { agree(t, test.profile, test.source) })
	}
}

func TestEveryFunctionIsTested(t *testing.T) {
	var all strings.Builder
	for _, test := range valueTests() {
		all.WriteString(" " + test.body)
	}
	for _, test := range stageTests() {
		all.WriteString(" " + test.source)
	}
	for _, test := range refusals {
		all.WriteString(" " + test.body)
	}
	called := map[string]bool{}
	for _, match := range regexp.MustCompile(`(\w+)\(`).FindAllStringSubmatch(all.String(), -1) {
		called[match[1]] = true
	}
	for _, name := range intrinsic.Names() {
		if !called[name] {
			t.Errorf("no test calls %s", name)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range refusals {
		source := "sampler2D s; Texture2D t; Texture2D<int> ints; SamplerState state; Texture2DArray layers;\n" +
			"SamplerComparisonState comparer; Buffer buffer; Texture2DMS<float4> samples;\n" + pixelShader(test.profile, test.body)
		_, err := hlslpipe.Compile([]byte(source), hlslpipe.Options{Profile: test.profile, Entry: "main"})
		if err == nil || !strings.Contains(err.Error(), "error "+test.code) {
			t.Errorf("%s: %s gave %v, want %s", test.profile, test.body, err, test.code)
		}
	}
}

func TestResultTypes(t *testing.T) {
	for call, want := range map[string]string{
		"abs(a > 0)": "float4", "sin(i)": "float4", "sin((half4)a)": "half4", "max(i, u)": "uint4", "max(1, 2)": "int",
		"max(i, (half4)a)": "float4", "clamp(i, 0.0, 1)": "float4", "sign(a)": "int4", "normalize(a.x)": "float1",
		"mul(a.xy, m)": "float4", "mul(m, (float3x3)m)": "float4x3", "mul(a, i)": "float", "transpose((int2x3)m)": "int3x2",
		"max((float2x3)m, (float3x2)m)": "float2x2", "countbits(a)": "uint4", "asfloat(m)": "float4x4", "saturate((double2)a)": "double2",
	} {
		source := pixelShader("ps_5_0", "float other[99]; other = "+call+"; return 0;")
		_, err := hlslpipe.Compile([]byte(source), hlslpipe.Options{Profile: "ps_5_0", Entry: "main"})
		if err == nil || !strings.Contains(err.Error(), "from '"+want+"'") {
			t.Errorf("%s should be a %s: %v", call, want, err)
		}
	}
}

func TestTessellationFactors(t *testing.T) {
	const hull = `float4 a, b, c; struct V { float4 p : POSITION; };
		struct Patch { float edges[2] : SV_TessFactor; float4 result : RESULT; };
		Patch factors() {
			Patch o; float4 edges; o.edges[0] = o.edges[1] = 1;
			Process2DQuadTessFactorsMax(c * 5, a.xz, edges, o.result.xy, o.result.zw);
			o.result.z += 100 * edges.x;
			return o;
		}
		[domain("isoline")] [partitioning("%s")] [outputtopology("line")] [outputcontrolpoints(1)]
		[patchconstantfunc("factors")] V main(InputPatch<V, 1> v) { return v[0]; }`
	for partitioning, want := range map[string][]float64{
		"integer":         {3, 15, 202.5, 15},
		"pow2":            {4, 16, 202.5, 15},
		"fractional_even": {2.5, 15, 202.5, 15},
		"fractional_odd":  {3, 15, 128, 15},
	} {
		expect(t, "hs_5_0", fmt.Sprintf(hull, partitioning), "patch.RESULT0", want)
	}
}

func TestLoadIgnoresColumnMajorStorage(t *testing.T) {
	const source = `struct S { float2x2 m; }; StructuredBuffer<S> b;
		float4 main() : SV_Target { return (float4)b.Load(0).m + 10 * (float4)b[0].m; }`
	expect(t, "ps_5_0", source, "SV_TARGET0", []float64{22, -12, 28.5, 1.375})
}
