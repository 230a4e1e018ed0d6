// A factor cannot move into the parameter of a loop, which here has no result.
// RUN: hlsl-parse -T vs_4_0 %s -o %t.ir
// RUN: hlsl-fxc -T vs_4_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

float4 main(float4 v : TEXCOORD0) : SV_Position {
    float4 rows[2] = { v, v };
    float scale = v.x;
    [loop] for (int i = 0; i < 4; i++) {
        rows[i & 1] = scale * 0.25;
        scale = v.y + i;
    }
    return rows[(uint)v.w & 1];
}
