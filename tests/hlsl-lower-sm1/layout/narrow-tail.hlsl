// A dynamic index reaches to the last register that has a lane which it reads.
// RUN: hlsl-fxc -T vs_3_0 %s | FileCheck %s
// CHECK-DAG: // first c{{[0-9]+}} 6
// CHECK-DAG: // second c{{[0-9]+}} 5
// CHECK-DAG: // third c{{[0-9]+}} 4
struct Light { float4 color; float2 range; float power; };
Light first[2], second[2], third[2];
float4 main(float i : POSITION) : POSITION { return first[i].color.x + second[i].color.y + third[i].color.zwzw; }
