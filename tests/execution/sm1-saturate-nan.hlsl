// saturate turns a NaN into zero, also where its operand's numbers all lie between 0 and 1.
// RUN: hlsl-fxc -T ps_2_0 %s -Fo %t
// RUN: hlsl-run --set x=NaN %t | FileCheck %s
// CHECK: = 0 0 0 0{{$}}
float x;
float4 main() : COLOR { return saturate(exp2(-abs(x))) + saturate(frac(x)); }
