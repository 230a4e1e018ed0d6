// In one variable, plain and comparison samplers each have their own run of slots.
// RUN: hlsl-fxc -T ps_5_0 %s | FileCheck %s
// CHECK: // v[4].plain sampler NA NA s4 1
// CHECK: // v[4].comparing sampler_c NA NA s9 1
struct Pair { SamplerComparisonState comparing; SamplerState plain; };
Pair v[6];
Texture2D t;
float4 main(float2 uv : UV) : SV_Target { return t.SampleCmp(v[4].comparing, uv, 0) + t.Sample(v[4].plain, uv); }
