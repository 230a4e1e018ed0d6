// A lane that one arm leaves alone passes through that arm's op, so that one select serves all four.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt --verify-each --check-each | FileCheck %s
// CHECK:     select f32x4
// CHECK-NOT: select
float4 main(float4 v : V, float limit : L) : SV_Target {
  if (limit > 1) v = frac(v); else v.xy = 2 - v.xy, v.z *= 3;
  return v;
}
