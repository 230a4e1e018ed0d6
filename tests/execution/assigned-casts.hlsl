// A cast or an assignment, and a part of one, can be assigned to.
// RUN: hlsl-fxc -T ps_5_0 -Fo %t %s && hlsl-run --set k=2,3,4,5 %t | FileCheck %s
// RUN: hlsl-fxc -T ps_5_0 -Od -Fo %t %s && hlsl-run --set k=2,3,4,5 %t | FileCheck %s
float4 k;
struct Head { float3 a; };
struct Whole { float2 a, b; };
void twice(inout Head h) { h.a *= 2; }

void main(out float4 o[7] : SV_Target) {
    // CHECK: = 2 9 4 5
    (o[0] = k).y = 9;

    // CHECK: = 2 3 4 1
    float4x4 m = 1;
    ((float3x3)m)[1] = k.xyz;
    o[1] = m[1];

    // CHECK: = 1 1 7 7
    float4 v = 1;
    ((float2x2)v)[1] = 7;
    o[2] = v;

    // CHECK: = 4 6 8 1
    Whole w = (Whole)1;
    Head h = { k.xyz };
    (Head)w = h;
    twice((Head)w);
    o[3] = (float4)w;

    // CHECK: = 4 6 9 1
    ((Head)w).a.z += 1;
    o[4] = (float4)w;

    // The source of the inner assignment stays as it is.
    // CHECK: = 4 6 0 0
    Whole copy;
    (copy = w).a = 0;
    o[5] = float4(w.a, copy.a);

    // The index is evaluated once.
    // CHECK: = 5 3 1 1
    float2 pair[2] = { 0, 0, 1, 1 };
    int i = 0;
    (pair[i++] = k.xy).x = 5;
    o[6] = float4(pair[0], pair[1].x, i);
}
