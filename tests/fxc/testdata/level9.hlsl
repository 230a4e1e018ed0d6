// Level 9: a Direct3D 9 shader in a chunk, with the tables that feed it.
// FXC: vs_4_0_level_9_1 -E vertex
// FXC: vs_4_0_level_9_3 -E looped
// FXC: ps_4_0_level_9_1 -E pixel

cbuffer Numbers { float4 scale; float f; bool b; int i; uint u; float4 plane; int count; bool enabled; };
Texture2D map : register(t2);
Texture2D<float> depth : register(t0);
SamplerState filter : register(s1);
SamplerComparisonState shadow : register(s0);

[clipplanes(plane)]
float4 vertex(float4 p : POSITION, out float2 uv : TEXCOORD) : SV_Position
{
    uv = p.zw;
    return p * scale + float4(f, b, i, u);
}

float4 looped(float4 p : POSITION) : SV_Position
{
    [loop] for (int n = 0; n < count; n++)
        p = p * 0.5 + scale;
    [branch] if (enabled)
        p += plane;
    return p;
}

min16float4 pixel(float4 p : SV_Position, min16float2 uv : TEXCOORD, min10float dim : DIM) : SV_Target
{
    return map.Sample(filter, uv) * scale * dim;
}

// The Direct3D 9 half leaves the comparison to the driver, so its code does not say what it computes.
// FXC: ps_4_0_level_9_3 -E shadowed; except values
float4 shadowed(float3 uv : TEXCOORD) : SV_Target { return depth.SampleCmpLevelZero(shadow, uv.xy, uv.z); }
