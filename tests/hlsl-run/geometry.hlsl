// RUN: hlsl-parse -T gs_4_0 %s | hlsl-run --set 'SIZE[0]=1' --set 'SIZE[1]=2' | FileCheck %s --match-full-lines
// RUN: hlsl-fxc -T gs_4_0 %s -Fo %t && hlsl-run --set 'SIZE[0]=1' --set 'SIZE[1]=2' %t | FileCheck %s --match-full-lines
// CHECK:      vertex[0].strip = 1
// CHECK-NEXT: vertex[0].SIZE0 = 1
// CHECK-NEXT: vertex[1].strip = 1
// CHECK-NEXT: vertex[1].SIZE0 = 2
// CHECK-NEXT: vertex[2].strip = 2
// CHECK-NEXT: vertex[2].SIZE0 = 1

struct Vertex { float size : SIZE; };

[maxvertexcount(3)]
void main(line Vertex ends[2], inout LineStream<Vertex> stream)
{
    stream.Append(ends[0]);
    stream.Append(ends[1]);
    stream.RestartStrip();
    stream.Append(ends[0]);
}
