// A branch passes on lanes of several constant registers as one vector.
// RUN: hlsl-parse -T ps_3_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_3_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

float4 a;
float b;
bool enabled;
void main(float4 v : TEXCOORD0, out float4 o : COLOR0) {
    o = a.yxzy;
    if (enabled) {
        o.wy = b.xx;
        return;
    }
    o += v;
}
