// -T vs_4_0_level_9_1
cbuffer View { float2 scale; int shift; float4 tint; };

float4 main(float4 p : POSITION, out float4 c : COLOR) : SV_Position
{
    c = tint * shift;
    return float4(p.xy * scale, p.zw);
}
