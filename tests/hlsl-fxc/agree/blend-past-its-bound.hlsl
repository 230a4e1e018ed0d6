// A select in a vertex shader rounds, and so may pass the bound that would let trunc be ceil.
// RUN: hlsl-parse -T vs_3_0 %s -o %t.ir
// RUN: hlsl-fxc -T vs_3_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

float2 u;
float4 main(float4 v : POSITION) : POSITION {
    float x = u.x ? u.y > 0 : -1.1760052;
    return v * (int)(x - 1);
}
