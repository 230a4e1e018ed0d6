// The function bodies of both phases come after the last one.
// RUN: hlsl-fxc -T hs_5_0 -Fo %t -Fc - %s | FileCheck %s
// CHECK: hs_control_point_phase
// CHECK: fcall
// CHECK: hs_fork_phase
// CHECK: fcall
// CHECK: label fb0
// RUN: hlsl-run %t --set AT0=3 --set detail=4 | FileCheck %s --check-prefix=RESULT
// RESULT-DAG: AT0 = 6
// RESULT-DAG: SV_TESSFACTOR1 = 8
interface Curve { float at(float x); };
class Doubling : Curve { float at(float x) { return x * 2; } };
Curve curve;
float detail;

void factors(out float edges[2] : SV_TessFactor)
{
    edges[0] = 1;
    edges[1] = curve.at(detail);
}

struct Point { float at : AT; };

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(1)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 1> points)
{
    Point moved = {curve.at(points[0].at)};
    return moved;
}
