// A row of a column-major matrix is gathered once if several vector ops read it.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt --verify-each --check-each | hlsl-lower-sm4 --check-each | FileCheck %s 
// CHECK:     sm4.add r{{[0-9]}}.xyzw
// CHECK-NOT: cb0
// CHECK:     sm4.ret
float4x4 m;
float4 main(float4 v : V) : SV_Target { return max(frac(min(frac(v + m[3]), m[3]) * m[3]), m[3]); }
