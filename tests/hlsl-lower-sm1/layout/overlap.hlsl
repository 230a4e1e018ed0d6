// Reserved variables may overlap where only one of them is read.
// RUN: hlsl-fxc -T ps_3_0 %s | FileCheck %s
// CHECK-DAG: // rows c0 3
// CHECK-DAG: // tint c1 1
// CHECK-DAG: // maps s0 2
// CHECK-DAG: // base s0 1
float4 tint : register(c1);
float4 rows[3] : register(c0);
sampler base : register(s0);
sampler maps[2] : register(s0);
float4 main(float2 uv : TEXCOORD) : COLOR { return tint * tex2D(base, uv) + rows[2] * tex2D(maps[1], uv); }
