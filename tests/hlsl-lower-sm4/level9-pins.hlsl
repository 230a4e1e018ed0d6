// The Direct3D 9 half takes each uniform's place from its twin, so names that look alike do not mislead it.
// RUN: hlsl-parse -T ps_4_0_level_9_3 %s -o %t.ir
// RUN: hlsl-opt %t.ir | hlsl-lower-sm4 --verify-each | hlsl-asm -o %t.dxbc
// RUN: hlsl-run --compare %t.ir %t.dxbc
// RUN: hlsl-dis %t.dxbc | FileCheck %s
// CHECK:      target ps_2_x
// CHECK:      level9 {
// CHECK-DAG:    constants(cb(3) count(1) {{.*}}from(float, int, float, float))
// CHECK-DAG:    sampler(t(5) s(2)
// CHECK-DAG:    sampler(t(7) s(2)

// RUN: sed '1,/^level9/ s/@s\b/@renamed/' %t.ir | not hlsl-lower-sm4 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: the two halves of a level-9 shader must declare the same uniforms, in the same order

struct Pair { float x; int y; };
cbuffer Block : register(b3) { Pair pair; }
Texture2D t : register(t5);
SamplerState s : register(s2);

float4 global(float2 uv) { return t.Sample(s, uv); }

float4 main(float2 uv : UV, uniform Texture2D t : register(t7)) : SV_Target {
    return global(uv) * pair.x + t.Sample(s, uv.yx) * pair.y;
}
