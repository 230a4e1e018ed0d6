// Swizzles, rows and lanes as targets, in both storage orders.
// RUN: hlsl-parse -T ps_5_0 -E swizzles %s | hlsl-run | FileCheck %s --check-prefix=SWIZZLES
// RUN: hlsl-parse -T ps_3_0 -E swizzles %s | hlsl-run | FileCheck %s --check-prefix=SWIZZLES
// RUN: hlsl-fxc -T ps_5_0 -E swizzles -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=SWIZZLES
// RUN: hlsl-parse -T ps_5_0 -E matrices %s | hlsl-run | FileCheck %s --check-prefix=MATRICES
// RUN: hlsl-parse -T ps_3_0 -E matrices %s | hlsl-run | FileCheck %s --check-prefix=MATRICES
// RUN: hlsl-fxc -T ps_5_0 -E matrices -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=MATRICES
// RUN: hlsl-parse -T ps_5_0 -E reads %s | hlsl-run --set pick=2 | FileCheck %s --check-prefix=READS
// RUN: hlsl-parse -T ps_3_0 -E reads %s | hlsl-run --set pick=2 | FileCheck %s --check-prefix=READS
// RUN: hlsl-fxc -T ps_5_0 -E reads -Fo %t %s && hlsl-run %t --set pick=2 | FileCheck %s --check-prefix=READS
// RUN: hlsl-parse -T ps_5_0 -E counted %s | hlsl-run --set pick=2 | FileCheck %s --check-prefix=COUNTED
// RUN: hlsl-parse -T ps_3_0 -E counted %s | hlsl-run --set pick=2 | FileCheck %s --check-prefix=COUNTED
// RUN: hlsl-fxc -T ps_5_0 -E counted -Fo %t %s && hlsl-run %t --set pick=2 | FileCheck %s --check-prefix=COUNTED

int pick;
void swap(inout float2 v) { v = v.yx; }

// A swizzle of a swizzle is one of the vector.
// SWIZZLES: = 22 1 19 8{{$}}
float4 swizzles() : SV_Target
{
    float4 v = float4(1, 2, 3, 4);
    v.wzy.xy = float2(8, 9);
    swap(v.xy);
    v.zx += float2(10, 20);
    return v;
}

// A row of a column-major matrix lies across its stored vectors.
// MATRICES: = 1 8 2 7{{$}}
float4 matrices() : SV_Target
{
    column_major float2x3 c = {1, 2, 3, 4, 5, 6};
    row_major float2x3 r = c;
    c[1].zx = float2(7, 8);
    r._m01_m12 = c._m10_m12;
    r[0][2] = c[0][1];
    return float4(r[0], r[1].z);
}

// An index that is known only at run time picks a lane, a row, or a lane of a swizzle.
// READS: = 5 4 6 9{{$}}
float4 reads() : SV_Target
{
    float4 v = float4(1, 2, 3, 4) + pick;
    float3x2 m = {1, 2, 3, 4, 5, 6};
    int3 n = int3(7, 8, 9);
    return float4(v[pick], v.wzyx[pick], m[pick][pick - 1], n[pick]);
}

// A loop that assigns to lanes is unrolled.
// COUNTED: = 5 4 4 5{{$}}
float4 counted() : SV_Target
{
    float4 v = 0;
    float2x2 m = 0;
    for (int i = 0; i < 4; i++) m[i / 2][i % 2] = v[3 - i] = i + pick;
    return float4(v.xy, m[1]);
}
