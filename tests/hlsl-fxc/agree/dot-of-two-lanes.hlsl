// A mad whose lanes differ is no dp2add, whichever of the two products comes first.
// RUN: hlsl-parse -T ps_3_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_3_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

float4 u1;
float2 u6;
static float3 s10 = u1.xzw;
static float3 s12 = min(s10, 1.0f);
static float4x4 s13 = { u6.xyyx, s12.zyxx, s12.zxyz, s10.yyyz };
void main(float3 in19 : TEXCOORD0, float3 in20 : TEXCOORD1, out float4 out21 : COLOR0, out float4 out22 : COLOR1, out float4 out23 : COLOR2, out float4 out24 : COLOR3) {
    out21 = s10.zzxx;
    out22 = s10.zzxx;
    out23 = 2;
    out24 = s10.zzxx;
    float4 v25 = -s10.zzxx;
    for (int tap = 0; tap < 3; tap++) v25 = v25 * 0.5f + in20.xzyz;
        out23 -= mul(v25, transpose(s13));
}
