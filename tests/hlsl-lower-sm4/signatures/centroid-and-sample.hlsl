// sample overrides centroid, yet fxc does not pack the two spellings into one register.
// RUN: hlsl-fxc -T ps_5_0 %s | FileCheck %s
// CHECK: dcl_input_ps linear sample v0.x
// CHECK: dcl_input_ps linear sample v0.y
// CHECK: dcl_input_ps linear sample v1.x
float4 main(sample float a : A, centroid sample float b : B, sample float c : C) : SV_Target { return a + b + c; }
