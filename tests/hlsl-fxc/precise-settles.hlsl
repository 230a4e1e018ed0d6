// A literal in a precise array that stays in memory gives the passes nothing to do over and over.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt --print-changed 2>&1 | FileCheck %s
// CHECK: ; spread-precise changed
// CHECK: ; copy-prop changed
// CHECK-NOT: ; copy-prop changed
// CHECK: ; freeze-interface changed
float4 main(uint i : I) : SV_Target {
  precise float table[3] = { 1, 2, i };
  return table[i];
}
