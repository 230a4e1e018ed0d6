// Arithmetic leaves a loop from an arm too. A read does not, nor does what runs once at most.
// RUN: hlsl-fxc -T ps_5_0 %s | FileCheck %s
// CHECK: sqrt
// CHECK-NOT: {{ld|exp}}
// CHECK: {{^}}loop
// CHECK: ld
// CHECK: exp
// CHECK: endloop
Texture2D image;
uint count;
float4 main(float4 v : V) : SV_Target
{
    float4 sum = v;
    for (uint i = 0; i < count; i++) {
        [branch] if (sum.x > 1) sum = sum * sqrt(v) + image.Load(0);
        [branch] if (sum.y > 9) {
            sum *= exp2(v);
            break;
        }
        sum *= sum;
    }
    return sum;
}
