// A lane comes from the uniform array that it was copied from, or is the value that all elements share.
// The last array has a gap, and stays.
// RUN: hlsl-parse -T vs_5_0 %s | hlsl-opt --check-each | FileCheck %s
// CHECK-NOT: $copied
// CHECK:     load f32x4 @rows[%
// CHECK-NOT: $copied
// CHECK:     load f32 $gapped[%
// RUN: hlsl-fxc -T vs_5_0 %s | FileCheck %s --check-prefix=SIZE
// SIZE: dcl_constantbuffer CB0[8], dynamicIndexed
// RUN: hlsl-fxc -T vs_5_0 %s -Fo %t.bin
// RUN: hlsl-run --set rows=0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29 --set I=2 %t.bin | FileCheck %s --check-prefix=VALUES
// VALUES: = 13 7 12 2{{$}}
float4 rows[20];
float4 main(uint i : I) : SV_Position {
  float2 copied[3];
  for (int k = 0; k < 3; k++)
    copied[k] = float2(rows[7 - 2 * k].y, 7);
  float gapped[5] = {rows[0].x, rows[1].x, rows[3].x, 0, 0};
  return float4(copied[i % 3], gapped[i % 5], i);
}
