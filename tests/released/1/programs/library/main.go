// Command library follows the first release's manual of the Go library. It must go on building unchanged,
// and printing output.txt.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/hlslpipe/hlslpipe"
)

func main() {
	log.SetFlags(0)
	options()
	flags()
	diagnostics()
	cancelling()
	reflection()
	fmt.Println("passes.toml has O1:", bytes.Contains(hlslpipe.DefaultPasses(), []byte("[pipelines.O1]")))
}

func compile(source string, opts hlslpipe.Options) *hlslpipe.Result {
	result, err := hlslpipe.Compile([]byte(source), opts)
	if err != nil {
		log.Fatal(err)
	}
	return result
}

func options() {
	const source = `
		#include "beside.h"
		#include "common.h"
		float4 blur() : SV_Target { return weights[TAPS - 1] * gain + unused * 0; }`
	opts := hlslpipe.Options{
		Profile: "ps_5_0",
		Entry:   "blur",
		Defines: map[string]string{"TAPS": "9"},
		Name:    "post/blur.hlsl",
		Includes: fstest.MapFS{
			"post/beside.h":    {Data: []byte("float weights[TAPS];")},
			"include/common.h": {Data: []byte("float gain, unused;")},
		},
		IncludeDirs: []string{"include"},
	}
	for _, level := range []struct {
		name  string
		value hlslpipe.Optimization
	}{{"Od", hlslpipe.Od}, {"O0", hlslpipe.O0}, {"O1", hlslpipe.O1}, {"O2", hlslpipe.O2}, {"O3", hlslpipe.O3}} {
		if level.value == 0 {
			fmt.Println("the default is", level.name)
		}
		opts.Optimization = level.value
		result := compile(source, opts)
		weights := result.Reflection.Buffers[0].Variables[0]
		fmt.Printf("%s: %.4s with %d %s\n", level.name, result.Bytecode, weights.Type.Elements, weights.Name)
	}
}

func flags() {
	const source = "float2x3 m; float4 main() : SV_Target { return m[1].xyzz; }"
	for _, f := range []hlslpipe.Flags{hlslpipe.RowMajor | hlslpipe.WarningsAreErrors, hlslpipe.ColumnMajor} {
		m := compile(source, hlslpipe.Options{Profile: "ps_4_0", Flags: f}).Reflection.Buffers[0].Variables[0]
		fmt.Println(m.Type.Class, m.Size)
	}
	others := []hlslpipe.Flags{
		hlslpipe.AvoidFlowControl, hlslpipe.PreferFlowControl, hlslpipe.IEEEStrict, hlslpipe.PartialPrecision,
		hlslpipe.Strict, hlslpipe.BackwardsCompatible, hlslpipe.ChildEffect, hlslpipe.NoEffectPerformanceMode,
		hlslpipe.NoPreshader, hlslpipe.SkipValidation, hlslpipe.ResourcesMayAlias, hlslpipe.AllResourcesBound,
		hlslpipe.UnboundedDescriptorTables, hlslpipe.RootSignature10, hlslpipe.Relaxed,
	}
	for _, f := range others {
		compile(source, hlslpipe.Options{Profile: "ps_5_1", Flags: f})
	}
	fmt.Println(len(others), "more flags compile")
}

func printDiagnostic(d hlslpipe.Diagnostic) {
	fmt.Printf("%q %d:%d-%d warning=%v X%d message=%v hint=%v\n",
		d.File, d.Line, d.Column, d.EndColumn, d.Warning, d.Code, d.Message != "", d.Hint != "")
}

func printRefusal(what string, err error) {
	var refusal *hlslpipe.Error
	if !errors.As(err, &refusal) || errors.Is(err, hlslpipe.ErrInternal) {
		log.Fatalf("%s: the error is %v", what, err)
	}
	fmt.Print(what, ": ")
	printDiagnostic(refusal.Diagnostics[0])
}

func diagnostics() {
	const truncating = "float4 v;\nfloat2 main() : SV_Target { return v; }"
	for _, warning := range compile(truncating, hlslpipe.Options{Profile: "ps_4_0"}).Warnings {
		printDiagnostic(warning)
	}

	_, err := hlslpipe.Compile([]byte(truncating), hlslpipe.Options{Profile: "ps_4_0", Flags: hlslpipe.WarningsAreErrors})
	fmt.Println("a warning can be an error:", err != nil)

	const misspelt = "float4 tint;\nfloat4 main() : SV_Target { return tnit; }"
	_, err = hlslpipe.Compile([]byte(misspelt), hlslpipe.Options{Profile: "ps_4_0", Name: "flat.hlsl"})
	printRefusal("misspelt", err)
	fmt.Printf("%.37s\n", err.Error())

	_, err = hlslpipe.Compile([]byte(`#include "../a.h"`), hlslpipe.Options{Profile: "ps_4_0", Includes: fstest.MapFS{}})
	printRefusal("outside", err)

	_, err = hlslpipe.Compile([]byte(misspelt), hlslpipe.Options{Profile: "ps_9_9"})
	printRefusal("no such profile", err)

	_, err = hlslpipe.Reflect([]byte("not bytecode"))
	fmt.Println("other data is refused:", errors.As(err, new(*hlslpipe.Error)))
}

func cancelling() {
	source := []byte("float4 main() : SV_Target { return 1; }")
	ctx, cancel := context.WithCancel(context.Background())
	_, err := hlslpipe.CompileContext(ctx, source, hlslpipe.Options{Profile: "ps_4_0"})
	fmt.Println("before cancelling:", err)
	cancel()
	_, err = hlslpipe.CompileContext(ctx, source, hlslpipe.Options{Profile: "ps_4_0"})
	fmt.Println("after cancelling:", errors.Is(err, context.Canceled))
}

var shaders = []struct{ profile, source string }{
	{"cs_5_1", `
		struct Light { float3 color; row_major half2x2 turn; };
		cbuffer Scene : register(b2, space1) { int unused; Light lights[2]; };
		TextureCube sky[3] : register(t4);
		SamplerState smooth;
		RWStructuredBuffer<float3> colors;
		[numthreads(8, 4, 2)] void main(uint i : SV_GroupIndex) {
			colors[i] = sky[2].SampleLevel(smooth, lights[1].color, 0).rgb;
		}`},
	{"ds_5_0", `
		struct Point { float2 uv : TEXCOORD3; uint id : ID; };
		[domain("isoline")]
		float4 main(OutputPatch<Point, 2> p, float edges[2] : SV_TessFactor) : SV_Position { return p[1].uv.xyxy; }`},
	{"gs_5_0", `
		struct Point { float4 p : POSITION; };
		[maxvertexcount(2)] void main(point Point v[1], inout PointStream<Point> a, inout PointStream<Point> b) {
			a.Append(v[0]);
			b.Append(v[0]);
		}`},
	{"ps_2_0", `
		sampler2D image : register(s2);
		float4 tints[2];
		float4 main(float2 uv : TEXCOORD1, out float z : DEPTH) : COLOR { z = 0; return tex2D(image, uv) * tints[1]; }`},
	{"fx_4_0", `
		float4 tint;
		float4 main() : SV_Target { return tint; }
		technique10 Flat { pass { SetPixelShader(CompileShader(ps_4_0, main())); } }`},
}

func reflection() {
	for _, shader := range shaders {
		result := compile(shader.source, hlslpipe.Options{Profile: shader.profile})
		r, err := hlslpipe.Reflect(result.Bytecode)
		if err != nil {
			log.Fatal(err)
		}
		printReflection(r)
		text, err := json.Marshal(result.Reflection)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s\n", text)
	}
}

func printReflection(r *hlslpipe.Reflection) {
	fmt.Println(r.Profile, r.Threads)
	for i, signature := range [][]hlslpipe.Element{r.Inputs, r.Outputs, r.PatchConstants} {
		for _, e := range signature {
			fmt.Println(" ", []string{"in", "out", "patch"}[i], e.Semantic, e.Index, e.Register, e.Lanes, e.Type, e.Stream)
		}
	}
	for _, b := range r.Bindings {
		printBinding(b)
	}
	for _, b := range r.Buffers {
		printBuffer(b)
	}
	for _, shader := range r.Shaders {
		printReflection(shader)
	}
}

func printBinding(b hlslpipe.Binding) {
	fmt.Printf("  %s %s: %s%d count %d space %d dimension %q stride %d\n",
		b.Kind, b.Name, b.Set, b.Register, b.Count, b.Space, b.Dimension, b.Stride)
	if b.Type != nil {
		fmt.Println("   ", typeText(*b.Type))
	}
}

func printBuffer(b hlslpipe.Buffer) {
	fmt.Printf("  buffer %s of %d bytes\n", b.Name, b.Size)
	for _, v := range b.Variables {
		printVariable(v)
	}
}

func printVariable(v hlslpipe.Variable) {
	fmt.Printf("    %s at %d, %d bytes, used %v: %s\n", v.Name, v.Offset, v.Size, v.Used, typeText(v.Type))
}

func typeText(t hlslpipe.Type) string {
	text := fmt.Sprintf("%s %s %dx%d [%d]", t.Class, t.Base, t.Rows, t.Columns, t.Elements)
	for _, f := range t.Fields {
		text += fieldText(f)
	}
	return text
}

func fieldText(f hlslpipe.Field) string {
	return fmt.Sprintf(" {%s at %d: %s}", f.Name, f.Offset, typeText(f.Type))
}
