// select leaves no choice to regalloc: resource ops, branches and instructions of two results all
// have their final operands, and the IR still verifies, reads back and runs.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt | hlsl-lower-sm4 --verify-each --check-each --stop-after=schedule -o %t
// RUN: FileCheck %s --input-file=%t
// RUN: hlsl-lower-sm4 --start-after=schedule %t | hlsl-asm | hlsl-run --compare %t

// CHECK-DAG: sm4.sample[{{.*}}aoffimmi(1, -2, 0){{.*}}] f32x4 v0.xy, t0.xyzw, s0
// CHECK-DAG: [[COLOR:%[0-9]+]], [[STATUS:%[0-9]+]] = sm4.sample_cl_s{{.*}} f32x4, u32 v0.zw, t0.xyzw, s0, 0.0
// CHECK-DAG: sm4.check_access_fully_mapped bool [[STATUS]]
// CHECK-DAG: sm4.gather4_po{{.*}} f32x4 v0.xy, v1.xy, t0.xyzw, s0.y
// CHECK-DAG: sm4.ld{{.*}} f32x4 v1.xyzz, t0.xyzw
// CHECK-DAG: %{{[0-9]+}}, %{{[0-9]+}} = sm4.sincos f32, f32 v0.x
// CHECK-DAG: sm4.dmul f64 cb0[0].xyxy, cb0[0].zwzw
// CHECK-DAG: = sm4.imm_atomic_umax u32 u1, 0u, v1.x
// CHECK-DAG: {{^ *}}sm4.atomic_imin u1, 4u, v1.y
// CHECK-DAG: sm4.discard[z] v1.w
// CHECK-DAG: if[hint(branch)] v1.z {
// CHECK-DAG: sm4.store_raw u1.xy, 8u, v1.xy
Texture2D colors;
SamplerState filter;
RWByteAddressBuffer tally;
double2 scales;

float4 main(float4 uv : UV, int4 at : AT) : SV_Target {
    uint status, most;
    float4 sum = colors.Sample(filter, uv.xy, int2(1, -2));
    sum += colors.Sample(filter, uv.zw, int2(0, 0), 0, status);
    sum += CheckAccessFullyMapped(status);
    sum += colors.GatherGreen(filter, uv.xy, at.xy) + colors.Load(at.xyz);
    sum.xy += float2(sin(uv.x), cos(uv.x));
    sum.z += float(scales.x * scales.y);
    tally.InterlockedMax(0, uint(at.x), most);
    tally.InterlockedMin(4, at.y);
    if (at.w == 0)
        discard;
    [branch] if (at.z != 0)
        tally.Store2(8, at.xy);
    return sum + most;
}
