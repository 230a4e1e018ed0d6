// A patch converts to and from arrays, as any aggregate with the same components does.
// RUN: hlsl-fxc -T ds_5_0 %s -Fo %t.o -Fc - | FileCheck %s
// CHECK: mov o0.xyzw, vicp[1][0].xyzw
struct Point { float4 at : AT; };

float4 second(InputPatch<Point, 2> patch) { return patch[1].at; }

[domain("isoline")]
float4 main(OutputPatch<Point, 2> patch, float edges[2] : SV_TessFactor) : SV_Position {
    Point points[2] = patch;
    return second(points);
}
