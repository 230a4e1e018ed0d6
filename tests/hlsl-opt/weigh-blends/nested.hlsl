// One blend is the end of the next, by the same amount, in a loop.
// RUN: hlsl-fxc -T ps_5_0 --check-each %s -Fo %t
// RUN: hlsl-run --set V=1,2,3,4 --set T=0.5 --set least=-2 --set count=2 %t | FileCheck %s
// CHECK: SV_TARGET0 = -1 -0.5 0 0.5
float least;
int count;
float4 main(float4 v : V, float t : T) : SV_Target
{
    float4 sum = 0;
    for (int i = 0; i < count; i++)
        sum += lerp(lerp(v, 1, t), least, t);
    return sum;
}
