// Every state of fx_4_0 and later, and every named value. states-fx4.grid has their indices and types.
// FXC: fx_4_0 -DTARGET=; same bytes
// FXC: fx_4_1 -DTARGET=[1]; same bytes
// FXC: fx_5_0 -DTARGET=[7] -DMODEL5; same bytes

Texture2D map;
RenderTargetView color;
DepthStencilView depth;

RasterizerState rasterizers[3]
{
    {
        FillMode = WIREFRAME; CullMode = NONE; FrontCounterClockwise = FALSE; DepthBias = 4; DepthBiasClamp = 4.5;
        SlopeScaledDepthBias = 5.5; DepthClipEnable = TRUE; ScissorEnable = FALSE; MultisampleEnable = TRUE;
        AntialiasedLineEnable = FALSE;
    },
    { FillMode = SOLID; CullMode = FRONT; }, { CullMode = BACK; }
};

DepthStencilState stencils[2]
{
    {
        DepthEnable = TRUE; DepthWriteMask = ZERO; DepthFunc = NEVER; StencilEnable = FALSE; StencilReadMask = 15;
        StencilWriteMask = 16; FrontFaceStencilFail = KEEP; FrontFaceStencilDepthFail = ZERO;
        FrontFaceStencilPass = REPLACE; FrontFaceStencilFunc = LESS; BackFaceStencilFail = INCR_SAT;
        BackFaceStencilDepthFail = DECR_SAT; BackFaceStencilPass = INVERT; BackFaceStencilFunc = EQUAL;
    },
    { DepthWriteMask = ALL; DepthFunc = GREATER; FrontFaceStencilFail = INCR; FrontFaceStencilDepthFail = DECR;
      FrontFaceStencilFunc = NOT_EQUAL; BackFaceStencilFunc = GREATER_EQUAL; }
};

BlendState blends[5]
{
    {
        AlphaToCoverageEnable = TRUE; BlendEnable[2] = FALSE; SrcBlend TARGET = ZERO; DestBlend TARGET = ONE;
        BlendOp TARGET = ADD; SrcBlendAlpha TARGET = SRC_COLOR; DestBlendAlpha TARGET = INV_SRC_COLOR;
        BlendOpAlpha TARGET = SUBTRACT; RenderTargetWriteMask[2] = 33;
    },
    { SrcBlend TARGET = SRC_ALPHA; DestBlend TARGET = INV_SRC_ALPHA; BlendOp TARGET = REV_SUBTRACT;
      SrcBlendAlpha TARGET = DEST_ALPHA; DestBlendAlpha TARGET = INV_DEST_ALPHA; BlendOpAlpha TARGET = MIN; },
    { SrcBlend TARGET = DEST_COLOR; DestBlend TARGET = INV_DEST_COLOR; BlendOp TARGET = MAX;
      SrcBlendAlpha TARGET = SRC_ALPHA_SAT; DestBlendAlpha TARGET = BLEND_FACTOR; },
    { SrcBlend TARGET = INV_BLEND_FACTOR; DestBlend TARGET = SRC1_COLOR; SrcBlendAlpha TARGET = INV_SRC1_COLOR;
      DestBlendAlpha TARGET = SRC1_ALPHA; },
    { SrcBlend TARGET = INV_SRC1_ALPHA; }
};

SamplerState samplers[19]
{
    {
        Filter = MIN_MAG_MIP_POINT; AddressU = WRAP; AddressV = MIRROR; AddressW = CLAMP; MipLODBias = 37.5;
        MaxAnisotropy = 39; ComparisonFunc = LESS_EQUAL; BorderColor = float4(40, 2, 3, 4); MinLOD = 41.5;
        MaxLOD = 42.5; Texture = map;
    },
    { Filter = MIN_MAG_POINT_MIP_LINEAR; AddressU = BORDER; AddressV = MIRROR_ONCE; ComparisonFunc = ALWAYS; },
    { Filter = MIN_POINT_MAG_LINEAR_MIP_POINT; }, { Filter = MIN_POINT_MAG_MIP_LINEAR; },
    { Filter = MIN_LINEAR_MAG_MIP_POINT; }, { Filter = MIN_LINEAR_MAG_POINT_MIP_LINEAR; },
    { Filter = MIN_MAG_LINEAR_MIP_POINT; }, { Filter = MIN_MAG_MIP_LINEAR; }, { Filter = ANISOTROPIC; },
    { Filter = COMPARISON_MIN_MAG_MIP_POINT; }, { Filter = COMPARISON_MIN_MAG_POINT_MIP_LINEAR; },
    { Filter = COMPARISON_MIN_POINT_MAG_LINEAR_MIP_POINT; }, { Filter = COMPARISON_MIN_POINT_MAG_MIP_LINEAR; },
    { Filter = COMPARISON_MIN_LINEAR_MAG_MIP_POINT; }, { Filter = COMPARISON_MIN_LINEAR_MAG_POINT_MIP_LINEAR; },
    { Filter = COMPARISON_MIN_MAG_LINEAR_MIP_POINT; }, { Filter = COMPARISON_MIN_MAG_MIP_LINEAR; },
    { Filter = COMPARISON_ANISOTROPIC; }, { Filter = TEXT_1BIT; }
};

technique10 States
{
    pass Each
    {
        SetRasterizerState(rasterizers[1]);
        SetDepthStencilState(stencils[0], 3);
        SetBlendState(blends[1], float4(1, 2, 3, 4), 0xff);
        OMSetRenderTargets(color, depth);
        SetVertexShader(NULL);
        SetGeometryShader(NULL);
        SetPixelShader(NULL);
#ifdef MODEL5
        SetHullShader(NULL);
        SetDomainShader(NULL);
        SetComputeShader(NULL);
#endif
    }
}
