// -T fx_2_0
float time <string UIName = "Time";> = 0.5;
float4 tint = { 1, 0.5, 0.25, 1 };

float4 pulse(float4 c : COLOR) : COLOR { return c * (tint * sin(time)); }

technique Pulse
{
    pass { PointSize = time * 2; SrcBlend = One; PixelShader = compile ps_2_0 pulse(); }
}
