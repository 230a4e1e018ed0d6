// RUN: hlsl-fxc -T ps_5_0 %s | FileCheck %s
// RUN: hlsl-fxc -T ps_5_0 -Gis %s | FileCheck %s --check-prefix=STRICT
// RUN: hlsl-fxc -T ps_5_0 -Od -Fo %t.plain %s
// RUN: hlsl-fxc -T ps_5_0 -Fo %t.fast %s
// RUN: hlsl-run --compare %t.plain %t.fast
Texture2D image;
float4 tint;
float4 main(float4 sum : SUM, float4 v : V) : SV_Target
{
    float4 light = 0;
    [branch] if (v.x > 0) light = image.Load(v.yzw);
    // The product and the sum both fold away where light is zero.
    // CHECK: if_nz
    // CHECK: mad {{.*}}cb0[0]
    // CHECK-NEXT: endif
    // STRICT: endif
    // STRICT: mul {{.*}}cb0[0]
    sum += light * tint;

    // The other factor is not there yet.
    // CHECK: endif
    // CHECK: exp
    // CHECK: mul
    float shade = 1;
    [branch] if (v.y > 0) shade = image.Load(v.xzw).x;
    return sum + exp2(v.w) * shade * v;
}
