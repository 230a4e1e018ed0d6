// Even without optimisation, a row that only a dead lane reads takes no register.
// RUN: hlsl-fxc -nologo -T vs_3_0 -Od %s | FileCheck %s

// CHECK: world c0 3
// CHECK: bone c3 2
// CHECK: carried c5 4
float4x4 world : register(c0);
float4x4 bone : register(c3);
float4x4 carried : register(c5);

float4 main(float4 p : POSITION) : POSITION {
    float4 sum = 0, turning = mul(p, carried);
    [loop] for (int i = 0; i < 5; i++) {
        sum += mul(p * i, bone);
        turning = turning.yzwx;
    }
    return (2 * mul(p, world)).xyzz + sum.xyxy + turning.x + float4(p.xy, sum.zw).xyxy;
}
