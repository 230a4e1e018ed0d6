// A lane that is dead after an inner branch is still carried by a branch further out.
// RUN: hlsl-parse -T ps_5_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_5_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

float4 u;
float4 main(float4 v : TEXCOORD0) : SV_Target {
    float t = 0;
    if (u.x > 0) {
        if (u.y > 0) t = v.x;
        v.y += t;
        if (u.z > 0) {
            if (u.w > 0) t = v.z;
        }
    }
    return v;
}
