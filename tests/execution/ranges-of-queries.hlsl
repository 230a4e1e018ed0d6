// Only the texels of a unorm or snorm resource have its range.
// RUN: hlsl-fxc -T ps_5_0 -Fo %t.dxbc %s
// RUN: hlsl-run --set index=1 %t.dxbc | FileCheck %s
// CHECK: = 0.125 0 1
Texture2DMS<unorm float4> image;
int index;
float3 main() : SV_Target
{
    float below = image.GetSamplePosition(index).y;
    return float3(abs(below), saturate(below), below < 0);
}
