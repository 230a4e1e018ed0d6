// Fields that take their struct's semantic and share a register are one row, whatever their types.
// RUN: hlsl-fxc -T ps_5_0 %s | FileCheck %s
// RUN: hlsl-parse -T ps_5_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_5_0 %s -Fo %t
// RUN: hlsl-run --compare %t.ir %t
// CHECK:      // A 0 xyz 0 NONE int xyz
// CHECK-NOT:  // A 1
// CHECK:      dcl_input_ps constant v0.xyz
struct S { int a; uint b; int c; };
float4 main(S s : A) : SV_Target { return float4(s.a, s.b, s.c, 0); }
