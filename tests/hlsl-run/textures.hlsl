// Each output is the difference between two ways to the same texels.
// RUN: hlsl-parse -T ps_5_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_5_0 %s -Fo %t.dxbc
// RUN: for seed in 1 2 3 4 5 6; do \
// RUN:   hlsl-run %t.ir --seed $seed | FileCheck %s || exit 1; hlsl-run %t.dxbc --seed $seed | FileCheck %s || exit 1; \
// RUN: done
// CHECK-COUNT-6: SV_TARGET{{[0-5]}} = 0 0 0 0{{$}}
// CHECK-NEXT: SV_TARGET6 = 1 1 1 1

// RUN: hlsl-run %t.dxbc --set image=1,0.5,0,1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: SV_TARGET7 = 1 0.5 0 1

Texture2D image;
Buffer<float4> list;
SamplerState filter;

void main(float4 position : SV_Position, out float4 o[8] : SV_Target)
{
    float2 size;
    float levels;
    image.GetDimensions(0, size.x, size.y, levels);
    float2 centre = float2(2.5, 3.5) / size;
    o[0] = image.SampleLevel(filter, centre, 0) - image.Load(int3(2, 3, 0));
    o[1] = image.SampleLevel(filter, 2 * centre, 1, int2(1, -1)) - image.Load(int3(3, 2, 1));
    // Two texels a pixel pick the second level.
    o[2] = image.Sample(filter, 2 * position.xy / size) - image.Load(int3(position.xy, 1));
    o[3] = image.Gather(filter, 3 / size) - float4(image[uint2(2, 3)].x, image[uint2(3, 3)].x, image[uint2(3, 2)].x, image[uint2(2, 2)].x);
    o[4] = image.Load(int3(size.x, 0, 0)) + image.Load(int3(0, 0, levels));
    o[5] = list[100000];
    o[6] = any(image[uint2(0, 0)] != image[uint2(1, 0)]);
    o[7] = image.Sample(filter, position.xy);
}
