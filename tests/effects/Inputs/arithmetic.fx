// Each kind of arithmetic that a preshader does, scaled by an input so that the shader needs them all.
float time;
float4 tint;
float2 extent;

float4 Shade(float4 v : TEXCOORD0) : COLOR0 {
    float4 sum = v * float4(sin(time), cos(time), sqrt(time), rsqrt(time));
    sum = sum * v + float4(exp(time), log(time), pow(abs(time), tint.z), exp2(tint.y));
    sum = sum * v + floor(tint);
    sum = sum * v + ceil(tint);
    sum = sum * v + trunc(tint);
    sum = sum * v + frac(tint.wzyx);
    sum = sum * v + saturate(tint - time);
    sum = sum * v + float4(1 / extent, dot(tint.xyz, tint.wyx), length(extent));
    sum = sum * v + (tint > 0.6 ? min(tint, time) : abs(tint));
    sum = sum * v + float4(time == 1.25, time != 1.25, time <= tint.z && tint.x > 0, time < 0 || !(tint.y >= 0));
    return sum;
}

technique Main { pass Only { PixelShader = compile ps_3_0 Shade(); } }
