// With --relaxed, a lane or a row may be assigned by any index.
// RUN: not hlsl-fxc -T ps_5_0 -E lane -Fo %t %s 2>&1 | FileCheck %s
// CHECK: error X3500: array reference cannot be used as an l-value
// RUN: hlsl-parse -T ps_5_0 -E lane --relaxed %s | hlsl-run --set pick=2 | FileCheck %s --check-prefix=LANE
// RUN: hlsl-parse -T ps_3_0 -E lane --relaxed %s | hlsl-run --set pick=2 | FileCheck %s --check-prefix=LANE
// RUN: hlsl-fxc -T ps_5_0 -E lane --relaxed -Fo %t %s && hlsl-run %t --set pick=2 | FileCheck %s --check-prefix=LANE
// RUN: hlsl-parse -T ps_5_0 -E rows --relaxed %s | hlsl-run --set pick=2 | FileCheck %s --check-prefix=ROWS
// RUN: hlsl-parse -T ps_3_0 -E rows --relaxed %s | hlsl-run --set pick=2 | FileCheck %s --check-prefix=ROWS
// RUN: hlsl-fxc -T ps_5_0 -E rows --relaxed -Fo %t %s && hlsl-run %t --set pick=2 | FileCheck %s --check-prefix=ROWS
// RUN: hlsl-fxc -T ps_5_0 -E skips --relaxed -Fo %t %s && hlsl-run %t --set pick=4 | FileCheck %s --check-prefix=SKIPS

int pick;

// One lane changes.
// LANE: = 1 9 3 4{{$}}
float4 lane() : SV_Target
{
    float4 v = float4(1, 2, 3, 4);
    v.wzy[pick] += 7;
    return v;
}

// The loop stays a loop.
// ROWS: = 1 11 12 1{{$}}
float4 rows() : SV_Target
{
    float4x4 m = 1;
    [loop] for (int r = 1; r <= pick; r++) m[r][r] = r + 10;
    return m._m00_m11_m22_m33;
}

// A continue may leave switches.
// SKIPS: = 8 8 8 8{{$}}
float4 skips() : SV_Target
{
    int sum = 0;
    for (int i = 0; i < pick; i++)
    {
        switch (i & 1) { case 1: switch (i) { case 1: continue; default: break; } break; default: break; }
        sum += i + 1;
    }
    return sum;
}
