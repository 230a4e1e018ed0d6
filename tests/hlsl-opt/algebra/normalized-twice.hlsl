// A unit vector is not scaled again, but a test of its length stays, as it finds a NaN.
// RUN: hlsl-fxc -T ps_4_0 -E twice --check-each %s | FileCheck %s
// RUN: hlsl-fxc -T ps_4_0 -E tested --check-each %s | FileCheck %s --check-prefix=KEPT
// RUN: hlsl-fxc -T ps_4_0 -E shorter --check-each %s | FileCheck %s --check-prefix=KEPT
// CHECK:     rsq
// CHECK-NOT: rsq
// KEPT-COUNT-2: {{dp[23]}}
float3 twice(float3 n : N) : SV_Target { return normalize(normalize(n)); }
float tested(float3 n : N) : SV_Target { n = normalize(n); return dot(n, n) > 0.5; }
float2 shorter(float3 n : N) : SV_Target { return normalize(normalize(n).xy); }
