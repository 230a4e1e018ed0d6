// A normal that only dots read is not scaled; their results are.
// RUN: hlsl-fxc -T ps_4_0 -E lights --check-each %s | FileCheck %s
// RUN: hlsl-fxc -T ps_4_0 -E escapes --check-each %s | FileCheck %s --check-prefix=KEPT
// RUN: hlsl-fxc -T ps_4_0 -E compared --check-each %s | FileCheck %s --check-prefix=KEPT
// RUN: hlsl-fxc -T ps_4_0 -E lights -Gis --check-each %s | FileCheck %s --check-prefix=KEPT
// CHECK-NOT: mul {{r[0-9]\.[xyzw][xyzw][xyzw],}}
// CHECK:     mul_sat o0.xy
// KEPT:      mul {{[ro][0-9]\.[xyzw][xyzw][xyzw],}}
float3 key, fill;
float2 lights(float3 n : N) : SV_Target { n = normalize(n); return saturate(float2(dot(n, key), dot(n, fill))); }
float4 escapes(float3 n : N) : SV_Target { n = normalize(n); return float4(n, dot(n, key)); }
float2 compared(float3 n : N) : SV_Target { return lights(n) > 0.5; }
