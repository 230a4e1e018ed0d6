// -T fx_5_0
cbuffer Frame { float4 tint <string UIName = "Tint";> = { 1, 0.5, 0.25, 1 }; int stencil; };
DepthStencilState always { DepthFunc = Always; };

float4 place(float4 p : POSITION) : SV_Position { return p; }
float4 paint(uniform float gain) : SV_Target { return tint * gain; }

technique11 Flat
{
    pass
    {
        SetDepthStencilState(always, stencil + 1);
        SetVertexShader(CompileShader(vs_5_0, place()));
        SetPixelShader(CompileShader(ps_5_0, paint(2)));
    }
}
