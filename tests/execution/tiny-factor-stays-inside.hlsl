// A tiny literal keeps a product in range, so the other factors are not multiplied without it.
// RUN: hlsl-fxc -T ps_4_0 %s -Fo %t
// RUN: hlsl-run --set S=1e20 --set T=1e20 %t | FileCheck %s
// CHECK: SV_TARGET0 = 1e+10 2e+10
float2 main(float s : S, float t : T) : SV_Target
{
    return float2(1e-30, 2e-30) * s * t;
}
