// Merged stores write the parameter of a loop that has no result.
// RUN: hlsl-parse -T ps_4_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_4_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

int2 u6;
float3 u10[3];
SamplerState filter;
Texture2D t12[2];
static const float4 s13 = 3.75f;
void main(float in26 : TEXCOORD0, float3 in27 : TEXCOORD1, float4 in28 : TEXCOORD2, out float4 out29 : SV_Target0, out int4 out30 : SV_Target1, out float4 out31 : SV_Target2, out int4 out32 : SV_Target3) {
    out29 = (float4)s13.zwyw;
    out30 = (int4)in27.zyzz;
    out31 = s13.zwyw;
    out32 = (int)u10[1][2];
    float4 v33 = t12[1].Sample(filter, float4(in28.xyw, in26).zw, 1);
    int4 v35[4] = { int4(1, 1, 1, 1), int4(1, 1, 1, 1), int4(1, 1, 1, 1), u6.yxxx };
    uint v36 = v33.xz;
    if (!(bool)v36) {
    } else if (1.0f) {
        [loop] for (int i39 = 0; i39 < 4; i39++) {
            v35[i39].y = i39;
            v35[i39].w = i39;
        }
    } else {
    }
    out29 += (float4)v35[2];
}
