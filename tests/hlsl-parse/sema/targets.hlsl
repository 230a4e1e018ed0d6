// Constructors and casts as the targets of assignments.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt | FileCheck %s

void fill(out float2 a) { a = float2(6.5, 7.5); }

void main(out float4 joined : SV_Target0, out float4 cast : SV_Target1, out float4 prefix : SV_Target2) {
    int a;
    float2 b;
    float3(b.yx, a) = float3(1, 2, 3.5);
    float3(b, a) += 1;
    // CHECK-DAG: store @joined, (3.0, 2.0, 4.0, 0.0)
    joined = float4(b, a, 0);

    float3x3 m = 0;
    (float2x2)m = float2x2(1, 2, 3, 4);
    fill((int2)b);
    // CHECK-DAG: store @cast, (3.0, 4.0, 0.0, 7.0)
    cast = float4(m[1], b.y);

    float all[4] = {1, 2, 3, 4}, some[2] = {8, 9};
    (float[2])all = some;
    // CHECK-DAG: store @prefix, (8.0, 9.0, 3.0, 4.0)
    prefix = float4(all);
}
