// The lane of a point that is 1 comes first, unless the result is precise.
// RUN: hlsl-fxc -T vs_4_0 -DPRECISE= --check-each %s | FileCheck %s
// RUN: hlsl-fxc -T vs_4_0 -DPRECISE=precise --check-each %s | FileCheck %s --check-prefix=KEPT
// CHECK-COUNT-4: dp4 {{.*}}.wxyz
// KEPT-NOT: wxyz
float4x4 m;
PRECISE float4 main(float3 p : POSITION) : SV_Position { return mul(float4(p, 1), m); }
