// Pixels run in a 2x2 quad, and one that is discarded still serves its neighbours' derivatives.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-run --quad | FileCheck %s --match-full-lines
// RUN: hlsl-fxc -T ps_5_0 %s -Fo %t && hlsl-run --quad %t | FileCheck %s --match-full-lines
// CHECK:      SV_TARGET0 = 3 5 3 5
// CHECK-NEXT: pixel[1].discarded = 1
// CHECK-NEXT: pixel[2].SV_TARGET0 = 3 5 10 5
// CHECK-NEXT: pixel[3].SV_TARGET0 = 3 5 10 12

float4 main(float4 position : SV_Position) : SV_Target
{
    float2 at = (uint2)position.xy & 1;
    if (at.x > at.y)
        discard;
    float height = 3 * at.x + 5 * at.y + 7 * at.x * at.y;
    return float4(ddx_coarse(height), ddy_coarse(height), ddx_fine(height), ddy_fine(height));
}
