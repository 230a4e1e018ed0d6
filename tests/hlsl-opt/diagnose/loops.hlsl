// RUN: hlsl-fxc -T ps_5_0 -E doubtful -Fo %t %s 2>&1 | FileCheck %s --implicit-check-not=warning
// RUN: hlsl-fxc -T ps_5_0 -E sound -WX -Fo %t %s
// RUN: hlsl-fxc -T ps_2_0 -E hinted -WX -Fo %t %s
// RUN: not hlsl-fxc -T ps_5_0 -E tooLong -Fo %t %s 2>&1 | FileCheck %s --check-prefix=LONG
// RUN: not hlsl-fxc -T ps_5_0 -E wraps -Fo %t %s 2>&1 | FileCheck %s --check-prefix=WRAPS

Texture2D maps[2];
SamplerState smooth;

float4 doubtful(float4 v : TEXCOORD) : SV_Target {
    // CHECK-DAG: loops.hlsl([[@LINE+1]],{{.*}} warning X3557
    for (int i = 0; i < 1; i++)
        v *= v;
    // CHECK-DAG: loops.hlsl([[@LINE+1]],{{.*}} warning X3550
    for (int j = 0; j < 2 && v.y < 9; j++)
        v += maps[j].Load(v.xyz);
    // CHECK-DAG: loops.hlsl([[@LINE+1]],{{.*}} warning X3570
    for (int k = 0; k < 3 && v.x < 9; k++)
        v += ddx(v);
    return v;
}

float4 sound(float4 v : TEXCOORD) : SV_Target {
    int i = 0, n = 0;
    do v *= v; while (++i < 2);
    [unroll] for (i = 0; i < 1; i++)
        v += maps[i].Sample(smooth, v.xy);
    [unroll(1100)] for (i = 0; i < 1100; i++)
        n++;
    return v + n;
}

// A profile without loops ignores the attribute.
float4 hinted(float4 v : TEXCOORD) : SV_Target {
    [loop] for (int i = 0; i < 3; i++)
        v *= v;
    return v;
}

float4 tooLong() : SV_Target {
    int i;
    // LONG: loops.hlsl([[@LINE+1]],{{.*}} error X3511
    [unroll] for (i = 0; i < 1024; i++);
    return i;
}

float4 wraps(float4 v : TEXCOORD) : SV_Target {
    // WRAPS: loops.hlsl([[@LINE+1]],{{.*}} error X3696
    for (uint i = 3; i >= 0; i--)
        v *= v;
    return v;
}
