// With -Gec a uniform can be assigned, which changes a copy.
// RUN: hlsl-parse -T ps_5_0 -E written -Gec %s | hlsl-run --set tint=2,4,6,8 | FileCheck %s --check-prefix=WRITTEN
// RUN: hlsl-parse -T ps_3_0 -E written -Gec %s | hlsl-run --set tint=2,4,6,8 | FileCheck %s --check-prefix=WRITTEN
// RUN: hlsl-fxc -T ps_5_0 -E written -Gec -Fo %t %s && hlsl-run %t --set tint=2,4,6,8 | FileCheck %s --check-prefix=WRITTEN

float4 tint;
void dim() { tint.xy *= 0.5; }

// Every function sees the change.
// WRITTEN: = 1 2 6 8{{$}}
float4 written() : SV_Target
{
    dim();
    return tint;
}
