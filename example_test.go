package hlslpipe_test

import (
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/hlslpipe/hlslpipe"
)

func ExampleCompile() {
	source := `
		#include "common/camera.hlsli"
		float4 main(float3 position : POSITION) : SV_Position {
			return mul(float4(position * SCALE, 1), viewProjection);
		}`
	result, err := hlslpipe.Compile([]byte(source), hlslpipe.Options{
		Profile: "vs_5_0",
		Defines: map[string]string{"SCALE": "2"},
		Includes: fstest.MapFS{"common/camera.hlsli": {
			Data: []byte("cbuffer Camera : register(b3) { float3 eye; float4x4 viewProjection; }"),
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
	binding := result.Reflection.Bindings[0]
	fmt.Printf("%.4s: %s is at %s%d\n", result.Bytecode, binding.Name, binding.Set, binding.Register)
	for _, v := range result.Reflection.Buffers[0].Variables {
		fmt.Printf("%s: offset %d, used %v\n", v.Name, v.Offset, v.Used)
	}
	// Output:
	// DXBC: Camera is at b3
	// eye: offset 0, used false
	// viewProjection: offset 16, used true
}

func ExampleError() {
	source := "float4 main() : SV_Target { return tint; }"
	_, err := hlslpipe.Compile([]byte(source), hlslpipe.Options{Profile: "ps_4_0", Name: "flat.hlsl"})
	if refusal, ok := errors.AsType[*hlslpipe.Error](err); ok {
		d := refusal.Diagnostics[0]
		fmt.Println(d.File, d.Line, d.Code, source[d.Column-1:d.EndColumn])
	}
	// Output: flat.hlsl 1 3004 tint
}

func ExampleReflect() {
	source := `
		sampler image : register(s2);
		float4 main(float2 uv : TEXCOORD1) : COLOR { return tex2D(image, uv); }`
	result, err := hlslpipe.Compile([]byte(source), hlslpipe.Options{Profile: "ps_2_0"})
	if err != nil {
		log.Fatal(err)
	}
	r, err := hlslpipe.Reflect(result.Bytecode)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Inputs[0].Semantic, r.Inputs[0].Index, r.Inputs[0].Lanes)
	fmt.Println(r.Outputs[0].Semantic, r.Outputs[0].Index, r.Outputs[0].Lanes)
	fmt.Println(r.Bindings[0].Name, r.Bindings[0].Set, r.Bindings[0].Register)
	// Output:
	// TEXCOORD 1 xy
	// COLOR 0 xyzw
	// image s 2
}
