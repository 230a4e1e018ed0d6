// As with fxc, a variable that is indexed at run time may lie over another.
// RUN: hlsl-fxc -T ps_5_0 -DINDEX=i %s | FileCheck %s
// RUN: not hlsl-fxc -T ps_5_0 -DINDEX=2 %s 2>&1 | FileCheck %s --check-prefix=CONSTANT
// CHECK: // float second; // Offset: 16
// CHECK: // float all[3]; // Offset: 0
// CONSTANT: error X4019
cbuffer B { float second : packoffset(c1); float all[3] : packoffset(c0); }
float4 main(uint i : I) : SV_Target { return all[INDEX] + second; }
