// A hull shader has two functions, each of which initializes the statics.
// RUN: hlsl-parse -T hs_5_0 %s | FileCheck %s
// CHECK-DAG: input [2 x Point] rate(vertex)
// CHECK-DAG: input [2 x Point] rate(output_point)
// CHECK-DAG: output [2 x f32] semantic(SV_TessFactor) rate(patch)
// CHECK:     entry func @main
// CHECK:     store @scale
// CHECK:     patch func @factors
// CHECK:     store @scale
// RUN: hlsl-fxc -T hs_5_0 -Fo %t %s && hlsl-run %t --set detail=3 --set AT0=1,1 | FileCheck %s --check-prefix=RESULT
// RESULT: SV_TESSFACTOR1 = 12
struct Point { float at : AT; };
float detail;
static float scale = detail * 2;

void factors(OutputPatch<Point, 2> points, out float edges[2] : SV_TessFactor)
{
    edges[0] = 1;
    edges[1] = points[1].at + scale;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 2> points, uint i : SV_OutputControlPointID)
{
    Point scaled = {points[i].at * scale};
    return scaled;
}
