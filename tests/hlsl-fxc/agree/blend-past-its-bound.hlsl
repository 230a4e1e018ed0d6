// A select in a vertex shader rounds, and so may pass the bound that would let trunc be ceil.
// RUN: hlsl-fxc -T vs_3_0 %s -Fo %t.bin
// RUN: hlsl-run %t.bin --set u=1,1 --set POSITION=1,1,1,1 | FileCheck %s
// CHECK: POSITION0 = 0 0 0 0

float2 u;
float4 main(float4 v : POSITION) : POSITION {
    float x = u.x ? u.y > 0 : -1.1760052;
    return v * (int)(x - 1);
}
