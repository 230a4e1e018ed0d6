// As in fxc, a loop of cheap arithmetic is unrolled, and one with a costly op only to keep an array in registers.
// RUN: hlsl-parse -T ps_5_0 -E cheap %s | hlsl-opt | FileCheck --check-prefix=FLAT --implicit-check-not=loop %s
// RUN: hlsl-parse -T ps_5_0 -E fills %s | hlsl-opt | FileCheck --check-prefix=FLAT --implicit-check-not=loop %s
// RUN: hlsl-parse -T ps_5_0 -E costly %s | hlsl-opt --remarks 2>&1 >/dev/null | FileCheck %s
// CHECK: loop kept: its sqrt is too costly to repeat
// FLAT: store
float4 k[8];
float4 cheap(float4 v : V) : SV_Target { for (int i = 0; i < 8; i++) v = frac(v * k[i]); return v; }
float4 costly(float4 v : V) : SV_Target { for (int i = 0; i < 8; i++) v = sqrt(v * k[i]); return v; }
float4 fills(float4 v : V) : SV_Target {
  float4 roots[8];
  for (int i = 0; i < 8; i++) roots[i] = sqrt(v * k[i]);
  return roots[1] * roots[7];
}

// An array of literals counts as private unless it is const.
// RUN: hlsl-parse -T ps_5_0 -E weighs %s | hlsl-opt | FileCheck --check-prefix=FLAT --implicit-check-not=loop %s
static float weights[8] = { 1, 2, 3, 5, 8, 13, 21, 34 };
float4 weighs(float4 v : V) : SV_Target { for (int i = 0; i < 8; i++) v = sqrt(v + weights[i]); return v; }
