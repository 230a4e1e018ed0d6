// A sprite effect for SpriteBatch: rings that spread from a point.
float Time;
float2 Centre = float2(0.5, 0.5);
float Strength < string UIName = "Ripple height"; > = 0.02;

texture Sprite;
sampler SpriteSampler : register(s0) = sampler_state {
    Texture = <Sprite>;
    MinFilter = Linear;
    MagFilter = Linear;
    AddressU = Clamp;
    AddressV = Clamp;
};

float4 Ripple(float4 tint : COLOR0, float2 uv : TEXCOORD0, uniform float rings) : COLOR0 {
    float height = Strength * (1 + cos(Time)) / 2; // the same for every pixel, so the preshader computes it
    float2 away = uv - Centre;
    return tint * tex2D(SpriteSampler, uv + away * height * sin(length(away) * rings - Time * 4));
}

technique Fine   { pass { PixelShader = compile ps_2_0 Ripple(60); } }
technique Coarse { pass { PixelShader = compile ps_2_0 Ripple(15); } }
