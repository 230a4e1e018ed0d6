// A literal in a precise array that stays in memory gives the passes nothing to do over and over.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt --verify-each --print-changed 2>&1 | FileCheck %s
// CHECK: ; fold changed
// CHECK-NOT: ; copy-prop changed
// CHECK: ; freeze-interface changed
float4 main(uint i : I) : SV_Target {
  precise float table[3] = { 1, 2, i };
  return table[i];
}
