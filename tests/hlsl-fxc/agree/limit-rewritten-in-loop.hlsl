// algebra asks for the range of a counter after it has replaced a part of the loop's limit.
// RUN: hlsl-parse -T ps_4_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_4_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

struct S1 { float2 a; float2 b; int3 c; };
    float u6;
    float2 u7;
static int2 s11 = (int2)1;
static float s12 = u6.x;
static const S1 s13 = { float2(0.0f, 2.0f), float2(1.0f, 1.0f), int3(1, 0, -4) };
static int4 s14[3] = { int4(-3, 1, 0, 1), s11.xxxx, (int4)u6.xxxx };
uint2 f15(int p16) {
    if (s14[2].w) {
        return (uint2)s13.a;
    }
    return (uint2)s13.b.yx;
}
struct Varyings21 { float2x2 a : TEXCOORD0; float4 b[2] : TEXCOORD2; float c[2] : TEXCOORD4; };
void main(Varyings21 in20, out float4 out22 : SV_Target0, out uint4 out23 : SV_Target1, out uint4 out24 : SV_Target2) {
    out22 = u7.y;
    out23 = 23u;
    out24 = (uint4)s12.xxxx;
    uint2 v29 = f15(s11.y);
    out23.yxwz = (v29.yxxy >> 27u);
    [loop] for (int i31 = 0; i31 < (int(out23.z & 15u) / int(v29.y & 15u)); i31++) {
        out24.xyw = out24.zzz;
        v29.y = out23.y;
    }
}
