// A row that each vertex picks for itself takes registers on the GPU, so its readers stay together.
// RUN: hlsl-fxc -T vs_5_0 %s | FileCheck %s
// CHECK: dp4 {{.*}}cb0[r{{[0-9]}}.x + 0]
// CHECK: dp3 {{.*}}cb0[r{{[0-9]}}.x + 0]
// CHECK: dp4 {{.*}}cb0[r{{[0-9]}}.w + 0]
float4x4 bones[64];
float4 main(float4 position : POSITION, inout float3 normal : NORMAL, uint4 which : BONES, float4 weights : WEIGHTS) : SV_Position
{
    float4 moved = 0;
    float3 turned = 0;
    [unroll] for (int i = 0; i < 4; i++) {
        moved += weights[i] * mul(position, bones[which[i]]);
        turned += weights[i] * mul(normal, (float3x3)bones[which[i]]);
    }
    normal = turned;
    return moved;
}
