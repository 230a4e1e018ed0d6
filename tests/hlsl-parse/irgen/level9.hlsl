// Level 9 has a second unit for Direct3D 9, in which integers are floats, and clip planes are only mapped.
// RUN: hlsl-parse -T vs_4_0_level_9_1 %s | FileCheck %s
// CHECK: target vs_4_0_level_9_1
// CHECK: mul i32
// CHECK: target vs_2_0
// CHECK: level9
// CHECK: mul f32
// RUN: hlsl-fxc -T vs_4_0_level_9_1 -Fc - %s | FileCheck %s --check-prefix=TABLE
// TABLE:      c1 cb2 0 1 ( INT,
// TABLE-NEXT: clip0 cb2 3 1
// TABLE-NEXT: clip1 cb2 1 1
// TABLE:      dcl_output_siv o1.xy, clip_distance
cbuffer Scene : register(b2) { int count; float4 near, sides[2]; };

[clipplanes(sides[1], near)]
float4 main() : SV_Position { return count * 3; }
