// -T ps_5_0
Texture2D image;
SamplerState linearly;
cbuffer Blur : register(b1) { float2 steps[4]; uint taps; float gain; };

float4 main(float2 uv : TEXCOORD, nointerpolation uint pick : PICK) : SV_Target
{
    float weights[3] = { gain, 0.5, uv.x };
    weights[pick % 3] = 2;
    float4 sum = 0;
    for (uint i = 0; i < min(taps, 3); i++)
        sum += image.SampleLevel(linearly, uv + steps[i], 0) * weights[i];
    if (sum.a < 0)
        discard;
    return sum - floor(uv.y);
}
