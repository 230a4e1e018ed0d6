// One source for fx_4_0, fx_4_1 and fx_5_0: each keeps what its runtime knows.
// RUN: hlsl-fxc -nologo -T fx_4_0 -Gch -Fo %t.40 %s && hlsl-dis %t.40 | FileCheck %s --check-prefixes=ALL,FX40 --implicit-check-not=Later
// RUN: hlsl-fxc -nologo -T fx_4_1 -Fo %t.41 %s && hlsl-dis %t.41 | FileCheck %s --check-prefixes=ALL,FX41 --implicit-check-not=Later
// RUN: hlsl-fxc -nologo -T fx_5_0 -Fo %t.50 %s && hlsl-dis %t.50 | FileCheck %s --check-prefixes=ALL,FX5
// RUN: hlsl-parse -T fx_5_0 %s | hlsl-opt | hlsl-lower-sm4 | hlsl-asm -o %t.pipe && cmp %t.50 %t.pipe
// RUN: hlsl-dis %t.40 | hlsl-asm -o %t.again && cmp %t.40 %t.again
// RUN: hlsl-dis %t.50 | hlsl-asm -o %t.again && cmp %t.50 %t.again
// RUN: hlsl-dis --listing %t.50 | FileCheck %s --check-prefix=LISTING

// FX40: options(Gch)
// ALL: cbuffer @Placed register(set(b) at(3))
// ALL: @lane = uniform f32 in @Placed packoffset(5)
cbuffer Placed : register(b3) { float lane : packoffset(c1.y); }
shared cbuffer Pooled { float4 fromPool; }
cbuffer OnlyStatics { static const int k = 2; }
uint pick;
RWBuffer<float> LaterOutput;

// FX40: name(Pooled)
// FX40-NEXT: shared
// ALL: name(blends)
// ALL: state(name(BlendEnable) index(1) bools(true))
// ALL-NEXT: state(name(SrcBlend) ints(5))
// FX40-NOT: name(SrcBlend)
// FX41-COUNT-7: state(name(SrcBlend) index({{[1-7]}}) ints(5))
BlendState blends[2] { { BlendEnable[1] = true; SrcBlend = SRC_ALPHA; }, {} };

float4 Vertex(float4 p : POSITION) : SV_Position { return p * lane; }
float4 Pixel(uniform int n) : SV_Target { return fromPool * n; }
[numthreads(1, 1, 1)] void Compute() { LaterOutput[0] = lane; }

// ALL: name(streamed)
// ALL: stream_output("SV_Position.xy")
GeometryShader streamed = ConstructGSWithSO(CompileShader(vs_4_0, Vertex()), "SV_Position.xy");

// ALL: name(Draw)
// ALL: state(name(VertexShader) shader(
// ALL-NEXT: state(name(GeometryShader) parameter(streamed))
// ALL-NEXT: state(name(PixelShader) shader(
// ALL-NEXT: state(name(AB_BlendFactor) floats(0, 0, 0, 1))
// ALL-NEXT: state(name(AB_SampleMask) parameter(pick))
// ALL-NEXT: state(name(BlendState) parameter(blends) by(pick))
technique10 Draw {
    pass {
        SetVertexShader(CompileShader(vs_4_0, Vertex()));
        SetGeometryShader(streamed);
        SetPixelShader(CompileShader(ps_4_0_level_9_1, Pixel(k)));
        SetBlendState(blends[pick], float4(0, 0, 0, 1), pick);
    }
}

// FX5: group {
// FX5-NEXT: name(LaterGroup)
// FX5: state(name(ComputeShader) shader(
fxgroup LaterGroup { technique11 Run { pass { SetComputeShader(CompileShader(cs_5_0, Compute())); } } }
// ALL: target ps_2_0
// ALL: level9

// LISTING: // target fx_5_0
// LISTING: // Unit "Run..ComputeShader"
// LISTING: dcl_thread_group 1, 1, 1
