// Anything to the power of zero is 1 under -Od too, as with fxc.
// RUN: hlsl-fxc -T ps_4_0 -Od %s -Fo %t
// RUN: hlsl-run --set X=-3,0 %t | FileCheck %s
// CHECK: SV_TARGET0 = 1 1{{$}}
float2 main(float2 x : X) : SV_Target { return pow(x, 0); }
