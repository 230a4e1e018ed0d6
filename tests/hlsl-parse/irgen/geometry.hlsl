// A function that is passed a stream is generated once for each, and an unused stream is not declared.
// RUN: hlsl-fxc -T gs_5_0 -Fc - %s | FileCheck %s
// CHECK:      dcl_stream m0
// CHECK-NOT:  dcl_stream m1
// CHECK:      dcl_stream m2
// CHECK:      cut_stream m2
// CHECK:      cut_stream m0
struct Vertex { float4 at : SV_Position; };

void put(inout PointStream<Vertex> to, Vertex v)
{
    to.Append(v);
    to.RestartStrip();
}

[maxvertexcount(2)]
void main(line Vertex ends[2], inout PointStream<Vertex> a, inout PointStream<Vertex> b, inout PointStream<Vertex> c)
{
    put(c, ends[0]);
    put(a, ends[1]);
}
