// The width of the call decides whether a whole power takes a negative base, not the lanes that are used.
// RUN: hlsl-fxc -T ps_5_0 -WX -Fo %t.dxbc %s
// RUN: hlsl-run --set x=-2,-2,-2,-2 --set y=-2,-2 %t.dxbc | FileCheck %s
// RUN: hlsl-fxc -T ps_5_0 -WX -Od -Fo %t.dxbc %s
// RUN: hlsl-run --set x=-2,-2,-2,-2 --set y=-2,-2 %t.dxbc | FileCheck %s
// CHECK: = -128 -2048 1024 -128
float4 x;
float2 y;
float4 main() : SV_Target { return float4(pow(x, 7).x, pow(x, 11).w, pow(x.xyz, 10).y, pow(y, 7).y); }
