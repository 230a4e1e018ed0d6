// From shader model 4 on, a float index or selector is converted to uint, so a negative one is zero.
// RUN: hlsl-fxc -T ps_5_0 -Fo %t %s && hlsl-run --set at=-1.5 --set table=1,2,3 --set lanes=4,5,6,7 %t | FileCheck %s
// RUN: hlsl-fxc -T ps_4_0 -Od -Fo %t %s && hlsl-run --set at=-1.5 --set table=1,2,3 --set lanes=4,5,6,7 %t | FileCheck %s

// CHECK: SV_TARGET0 = 1 4 9 1
// CHECK: SV_TARGET1 = 20 20 20 20
float at;
float table[3];
float4 lanes;

float4 main(out float4 chosen : SV_Target1) : SV_Target0 {
  float local[3] = {lanes.xyz};
  local[at] = 9;
  switch (at) {
  case -1: chosen = 10; break;
  case 0: chosen = 20; break;
  default: chosen = 30; break;
  }
  return float4(table[at], lanes[at], local[0], table[-1.5]);
}
