// Only a branch can read a bool register, even where fold has reduced one to its condition.
// RUN: hlsl-parse -T ps_3_0 -Gfp %s -o %t.ir
// RUN: hlsl-fxc -T ps_3_0 -Gfp --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

bool enabled;
column_major float3x4 u7;
float2 u8;
static const float4x4 s12 = { float4(0.5f, 0.5f, 0.5f, 0.5f), float4(0.0f, 0.0f, 0.0f, 0.0f), float4(-0.2f, 1.0f, 1.0f, 1.0f), float4(2.8f, -1.0f, 0.0f, -1.0f) };
static float4x3 s13 = (float4x3)transpose(u7);
static float3 s15 = s12._m33_m02_m23;
struct Varyings42 { float a[2] : TEXCOORD0; float4 b : TEXCOORD2; };
void main(Varyings42 in41, out float4 out43 : COLOR0, out float4 out44 : COLOR1) {
    out43 = s15.xyxy;
    out44 = mul(u8.xyx, u7);
    if ((int)out44.y) {
        if (!enabled) {
        } else {
            return;
        }
    }
    out43 += s13[0].yyzy;
}
