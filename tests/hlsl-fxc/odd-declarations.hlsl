// As in fxc, a function may be volatile or groupshared, and an input may repeat with the other sign.
// RUN: hlsl-fxc -T ps_5_0 %s -Fo %t
// RUN: hlsl-run --set A=3 %t | FileCheck %s
// CHECK: SV_TARGET0 = 3 6
volatile float twice(int x) { return x * 2; }
groupshared float2 main(uint a : A, int b : A) : SV_Target { return float2(a, twice(b)); }
