// Level 9 has a second unit for Direct3D 9, in which integers are floats.
// RUN: hlsl-parse -T vs_4_0_level_9_1 %s | FileCheck %s
// CHECK: target vs_4_0_level_9_1
// CHECK: mul i32
// CHECK: target vs_2_0
// CHECK: level9
// CHECK: mul f32
int count;

float4 main() : SV_Position { return count * 3; }
