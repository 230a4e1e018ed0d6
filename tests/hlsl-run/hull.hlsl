// RUN: hlsl-parse -T hs_5_0 %s | hlsl-run --set 'SIZE[0]=1' --set 'SIZE[1]=2' | FileCheck %s --match-full-lines
// RUN: hlsl-fxc -T hs_5_0 %s -Fo %t && hlsl-run --set 'SIZE[0]=1' --set 'SIZE[1]=2' %t | FileCheck %s --match-full-lines
// CHECK:      point[0].SIZE0 = 10
// CHECK-NEXT: point[1].SIZE0 = 20
// CHECK-NEXT: patch.SV_TESSFACTOR0 = 2
// CHECK-NEXT: patch.SV_TESSFACTOR1 = 30

struct Point { float size : SIZE; };

void constants(InputPatch<Point, 2> before, OutputPatch<Point, 2> after, out float factors[2] : SV_TessFactor)
{
    factors[0] = before[1].size;
    factors[1] = after[0].size + after[1].size;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("constants")]
Point main(InputPatch<Point, 2> points, uint id : SV_OutputControlPointID)
{
    Point scaled = { 10 * points[id].size };
    return scaled;
}
