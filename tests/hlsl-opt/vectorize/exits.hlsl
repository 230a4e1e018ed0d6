// The two ands would merge, but then the loop's last test would run its body too.
// RUN: hlsl-fxc -T ps_5_0 %s | FileCheck %s
// CHECK: {{^}}loop
// CHECK-NOT: mad
// CHECK: breakc
// CHECK: mad
float4 scale[8], offset[8];
float low, high;
float4 main(float4 v : V) : SV_Target
{
    int found = 0, which = 0;
    for (int i = 0; i < 3 && found == 0; i++) {
        float2 at = v.xy * scale[i].xy + offset[i].xy;
        if (min(at.x, at.y) > low && max(at.x, at.y) < high) {
            which = i;
            found = 1;
        }
    }
    return which;
}
