// Initializers, casts and copies of arrays and structs go component by component.
// RUN: hlsl-parse -T ps_5_0 -E lists %s | hlsl-run | FileCheck %s --check-prefix=LISTS
// RUN: hlsl-fxc -T ps_5_0 -E lists -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=LISTS
// RUN: hlsl-parse -T ps_5_0 -E casts %s | hlsl-run | FileCheck %s --check-prefix=CASTS
// RUN: hlsl-fxc -T ps_5_0 -E casts -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=CASTS
// RUN: hlsl-parse -T ps_5_0 -E copies %s | hlsl-run | FileCheck %s --check-prefix=COPIES
// RUN: hlsl-fxc -T ps_5_0 -E copies -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=COPIES
// RUN: hlsl-parse -T ps_5_0 -E large %s | hlsl-run --set pick=150 | FileCheck %s --check-prefix=LARGE
// RUN: hlsl-fxc -T ps_5_0 -E large -Fo %t %s && hlsl-run %t --set pick=150 | FileCheck %s --check-prefix=LARGE

struct Inner { int2 n; float f; };
struct Outer { Inner inner[2]; row_major float2x2 m; };
struct Flat { float3 a; float3 b; };
struct Big { float4 rows[200]; };
int pick;
Inner make(float f) { Inner r = {f, f * 2, f}; return r; }
float sum(float a[3]) { a[0] += a[1] + a[2]; return a[0]; }

// Parts may straddle fields, and each is converted where it lands.
// LISTS: = 2 3.5 8 7{{$}}
float4 lists() : SV_Target
{
    Outer o = {float3(1.5, 2.5, 3.5), make(4), float2x2(5, 6, 7, 8)};
    return float4(o.inner[0].n.y, o.inner[0].f, o.inner[1].n.y, o.m[1][0]);
}

// A cast drops what is left over, and spreads a scalar.
// CASTS: = 2 2.5 3 2{{$}}
float4 casts() : SV_Target
{
    Outer o = (Outer)2.5;
    Flat f = (Flat)o;
    float list[4] = (float[4])float2x2(1, 2, 3, 4);
    return float4(f.b.yz, ((float4)list).z, (float)f);
}

// An argument is a copy, and so is an initializer.
// COPIES: = 6 1 2 4{{$}}
float4 copies() : SV_Target
{
    float a[3] = {1, 2, 3};
    Inner x = make(2), y = make(1);
    Inner z = x;
    x.f = y.f = 9;
    return float4(sum(a), a[0], z.f, (y = z).n.y);
}

// A large array is filled by a loop.
// LARGE: = 6 4 6 6{{$}}
float4 large() : SV_Target
{
    Big big = (Big)3;
    big.rows[pick] += float4(0, -2, 0, 0);
    return big.rows[pick] + big.rows[199];
}
