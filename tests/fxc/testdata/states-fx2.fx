// Every state of fx_2_0, and every named value. states-fx2.grid has their indices and types.
// FXC: fx_2_0; same bytes

#define VECTOR {1, 2, 3, 4}
#define MATRIX {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}

texture map;
sampler filter = sampler_state { Texture = <map>; MinFilter = LINEAR; };

technique States
{
    pass Each
    {
        ZEnable = FALSE; FillMode = POINT; ShadeMode = FLAT; ZWriteEnable = FALSE; AlphaTestEnable = TRUE;
        LastPixel = FALSE; SrcBlend = ZERO; DestBlend = ONE; CullMode = NONE; ZFunc = NEVER; AlphaRef = 11;
        AlphaFunc = LESS; DitherEnable = TRUE; AlphaBlendEnable = FALSE; FogEnable = TRUE; SpecularEnable = FALSE;
        FogColor = 17; FogTableMode = NONE; FogStart = 18.5; FogEnd = 19.5; FogDensity = 20.5;
        RangeFogEnable = TRUE; StencilEnable = FALSE; StencilFail = KEEP; StencilZFail = ZERO;
        StencilPass = REPLACE; StencilFunc = EQUAL; StencilRef = 28; StencilMask = 29; StencilWriteMask = 30;
        TextureFactor = 31; Wrap0 = COORD0; Wrap1 = COORD1; Wrap2 = COORD2; Wrap3 = COORD3; Wrap4 = U; Wrap5 = V;
        Wrap6 = W; Wrap7 = COORD0; Wrap8 = COORD1; Wrap9 = COORD2; Wrap10 = COORD3; Wrap11 = U; Wrap12 = V;
        Wrap13 = W; Wrap14 = COORD0; Wrap15 = COORD1; Clipping = TRUE; Lighting = FALSE; Ambient = 50;
        FogVertexMode = EXP; ColorVertex = TRUE; LocalViewer = FALSE; NormalizeNormals = TRUE;
        DiffuseMaterialSource = MATERIAL; SpecularMaterialSource = COLOR1; AmbientMaterialSource = COLOR2;
        EmissiveMaterialSource = MATERIAL; VertexBlend = DISABLE; ClipPlaneEnable = CLIPPLANE0; PointSize = 60.5;
        PointSize_Min = 61.5; PointSize_Max = 62.5; PointSpriteEnable = FALSE; PointScaleEnable = TRUE;
        PointScale_A = 65.5; PointScale_B = 66.5; PointScale_C = 67.5; MultiSampleAntialias = FALSE;
        MultiSampleMask = 70; PatchEdgeStyle = DISCRETE; DebugMonitorToken = 72; IndexedVertexBlendEnable = TRUE;
        ColorWriteEnable = RED; TweenFactor = 74.5; BlendOp = ADD; PositionDegree = LINEAR;
        NormalDegree = QUADRATIC; ScissorTestEnable = FALSE; SlopeScaleDepthBias = 79.5;
        AntialiasedLineEnable = TRUE; MinTessellationLevel = 81.5; MaxTessellationLevel = 82.5;
        AdaptiveTess_X = 83.5; AdaptiveTess_Y = 84.5; AdaptiveTess_Z = 85.5; AdaptiveTess_W = 86.5;
        EnableAdaptiveTessellation = FALSE; TwoSidedStencilMode = TRUE; CCW_StencilFail = INCRSAT;
        CCW_StencilZFail = DECRSAT; CCW_StencilPass = INVERT; CCW_StencilFunc = LESSEQUAL;
        ColorWriteEnable1 = GREEN; ColorWriteEnable2 = BLUE; ColorWriteEnable3 = ALPHA; BlendFactor = 97;
        SRGBWriteEnable = FALSE; DepthBias = 98.5; SeparateAlphaBlendEnable = TRUE; SrcBlendAlpha = ONE;
        DestBlendAlpha = ZERO; BlendOpAlpha = SUBTRACT; ColorOp[1] = DISABLE; ColorArg0[1] = DIFFUSE;
        ColorArg1[1] = CURRENT; ColorArg2[1] = TEXTURE; AlphaOp[1] = SELECTARG1; AlphaArg0[1] = TFACTOR;
        AlphaArg1[1] = SPECULAR; AlphaArg2[1] = TEMP; ResultArg[1] = CONSTANT; BumpEnvMat00[1] = 112.5;
        BumpEnvMat01[1] = 113.5; BumpEnvMat10[1] = 114.5; BumpEnvMat11[1] = 115.5; TexCoordIndex[1] = PASSTHRU;
        BumpEnvLScale[1] = 117.5; BumpEnvLOffset[1] = 118.5; TextureTransformFlags[1] = DISABLE; Constant[1] = 121;
        PatchSegments = 121.5; FVF = XYZ; ProjectionTransform = MATRIX; ViewTransform = MATRIX;
        WorldTransform[1] = MATRIX; TextureTransform[1] = MATRIX; MaterialDiffuse = VECTOR;
        MaterialAmbient = VECTOR; MaterialSpecular = VECTOR; MaterialEmissive = VECTOR;
        MaterialPower = 131.5; LightType[1] = POINT; LightDiffuse[1] = VECTOR; LightSpecular[1] = VECTOR;
        LightAmbient[1] = VECTOR; LightPosition[1] = VECTOR; LightDirection[1] = VECTOR;
        LightRange[1] = 138.5; LightFalloff[1] = 139.5; LightAttenuation0[1] = 140.5; LightAttenuation1[1] = 141.5;
        LightAttenuation2[1] = 142.5; LightTheta[1] = 143.5; LightPhi[1] = 144.5; LightEnable[1] = FALSE;
        VertexShaderConstantF[1] = VECTOR; VertexShaderConstantB[1] = VECTOR;
        VertexShaderConstantI[1] = VECTOR; VertexShaderConstant[1] = VECTOR;
        VertexShaderConstant1[1] = VECTOR; VertexShaderConstant2[1] = VECTOR;
        VertexShaderConstant3[1] = VECTOR; VertexShaderConstant4[1] = VECTOR;
        PixelShaderConstantF[1] = VECTOR; PixelShaderConstantB[1] = VECTOR;
        PixelShaderConstantI[1] = VECTOR; PixelShaderConstant[1] = VECTOR;
        PixelShaderConstant1[1] = VECTOR; PixelShaderConstant2[1] = VECTOR;
        PixelShaderConstant3[1] = VECTOR; PixelShaderConstant4[1] = VECTOR; AddressU[1] = WRAP;
        AddressV[1] = MIRROR; AddressW[1] = CLAMP; BorderColor[1] = 169; MagFilter[1] = NONE; MinFilter[1] = POINT;
        MipFilter[1] = LINEAR; MipMapLodBias[1] = 172.5; MaxMipLevel[1] = 174; MaxAnisotropy[1] = 175;
        SRGBTexture[1] = TRUE; ElementIndex[1] = 177; DMapOffset[256] = 178; Texture[2] = <map>;
        Sampler[3] = (filter); VertexShader = NULL; PixelShader = NULL;
    }

    // The values that are left, a pass for each.
    pass { ZEnable = TRUE; } pass { ZEnable = USEW; } pass { FillMode = WIREFRAME; } pass { FillMode = SOLID; }
    pass { ShadeMode = GOURAUD; } pass { ShadeMode = PHONG; } pass { SrcBlend = SRCALPHA; }
    pass { SrcBlend = DESTCOLOR; } pass { SrcBlend = BOTHINVSRCALPHA; } pass { DestBlend = INVSRCALPHA; }
    pass { DestBlend = INVDESTCOLOR; } pass { DestBlend = BLENDFACTOR; } pass { CullMode = CW; }
    pass { CullMode = CCW; } pass { ZFunc = GREATER; } pass { AlphaFunc = NOTEQUAL; } pass { FogTableMode = EXP2; }
    pass { StencilFail = INCR; } pass { StencilZFail = DECR; } pass { StencilFunc = GREATEREQUAL; }
    pass { FogVertexMode = LINEAR; } pass { VertexBlend = 1WEIGHTS; } pass { VertexBlend = 2WEIGHTS; }
    pass { VertexBlend = 3WEIGHTS; } pass { VertexBlend = TWEENING; } pass { VertexBlend = 0WEIGHTS; }
    pass { ClipPlaneEnable = CLIPPLANE1; } pass { ClipPlaneEnable = CLIPPLANE2; }
    pass { ClipPlaneEnable = CLIPPLANE3; } pass { ClipPlaneEnable = CLIPPLANE4; }
    pass { ClipPlaneEnable = CLIPPLANE5; } pass { PatchEdgeStyle = CONTINUOUS; } pass { BlendOp = REVSUBTRACT; }
    pass { BlendOp = MAX; } pass { PositionDegree = CUBIC; } pass { NormalDegree = QUINTIC; }
    pass { CCW_StencilFunc = ALWAYS; } pass { SrcBlendAlpha = DESTALPHA; } pass { SrcBlendAlpha = SRCALPHASAT; }
    pass { SrcBlendAlpha = INVBLENDFACTOR; } pass { DestBlendAlpha = INVDESTALPHA; }
    pass { DestBlend = BOTHSRCALPHA; } pass { BlendOpAlpha = MIN; } pass { ColorOp[1] = SELECTARG2; }
    pass { ColorOp[1] = MODULATE2X; } pass { ColorOp[1] = ADD; } pass { ColorOp[1] = ADDSIGNED2X; }
    pass { ColorOp[1] = ADDSMOOTH; } pass { ColorOp[1] = BLENDTEXTUREALPHA; }
    pass { ColorOp[1] = BLENDTEXTUREALPHAPM; } pass { ColorOp[1] = PREMODULATE; }
    pass { ColorOp[1] = MODULATECOLOR_ADDALPHA; } pass { ColorOp[1] = MODULATEINVCOLOR_ADDALPHA; }
    pass { ColorOp[1] = BUMPENVMAPLUMINANCE; } pass { ColorOp[1] = MULTIPLYADD; }
    pass { ColorArg0[1] = COMPLEMENT; } pass { ColorArg1[1] = ALPHAREPLICATE; } pass { AlphaOp[1] = MODULATE; }
    pass { AlphaOp[1] = MODULATE4X; } pass { AlphaOp[1] = ADDSIGNED; } pass { AlphaOp[1] = SUBTRACT; }
    pass { AlphaOp[1] = BLENDDIFFUSEALPHA; } pass { AlphaOp[1] = BLENDFACTORALPHA; }
    pass { AlphaOp[1] = BLENDCURRENTALPHA; } pass { AlphaOp[1] = MODULATEALPHA_ADDCOLOR; }
    pass { AlphaOp[1] = MODULATEINVALPHA_ADDCOLOR; } pass { AlphaOp[1] = BUMPENVMAP; }
    pass { AlphaOp[1] = DOTPRODUCT3; } pass { AlphaOp[1] = LERP; } pass { TexCoordIndex[1] = CAMERASPACENORMAL; }
    pass { TexCoordIndex[1] = CAMERASPACEPOSITION; } pass { TexCoordIndex[1] = CAMERASPACEREFLECTIONVECTOR; }
    pass { TexCoordIndex[1] = SPHEREMAP; } pass { TextureTransformFlags[1] = COUNT1; }
    pass { TextureTransformFlags[1] = COUNT2; } pass { TextureTransformFlags[1] = COUNT3; }
    pass { TextureTransformFlags[1] = COUNT4; } pass { TextureTransformFlags[1] = PROJECTED; }
    pass { FVF = XYZRHW; } pass { FVF = XYZB1; } pass { FVF = XYZB2; } pass { FVF = XYZB3; } pass { FVF = XYZB4; }
    pass { FVF = XYZB5; } pass { FVF = XYZW; } pass { FVF = NORMAL; } pass { FVF = PSIZE; } pass { FVF = DIFFUSE; }
    pass { FVF = SPECULAR; } pass { FVF = LASTBETA_UBYTE4; } pass { FVF = LASTBETA_D3DCOLOR; } pass { FVF = TEX0; }
    pass { FVF = TEX1; } pass { FVF = TEX2; } pass { FVF = TEX3; } pass { FVF = TEX4; } pass { FVF = TEX5; }
    pass { FVF = TEX6; } pass { FVF = TEX7; } pass { FVF = TEX8; } pass { FVF = TEXCOORDSIZE1_0; }
    pass { FVF = TEXCOORDSIZE2_0; } pass { FVF = TEXCOORDSIZE3_0; } pass { FVF = TEXCOORDSIZE4_0; }
    pass { FVF = TEXCOORDSIZE1_1; } pass { FVF = TEXCOORDSIZE2_1; } pass { FVF = TEXCOORDSIZE3_1; }
    pass { FVF = TEXCOORDSIZE4_1; } pass { FVF = TEXCOORDSIZE1_2; } pass { FVF = TEXCOORDSIZE2_2; }
    pass { FVF = TEXCOORDSIZE3_2; } pass { FVF = TEXCOORDSIZE4_2; } pass { FVF = TEXCOORDSIZE1_3; }
    pass { FVF = TEXCOORDSIZE2_3; } pass { FVF = TEXCOORDSIZE3_3; } pass { FVF = TEXCOORDSIZE4_3; }
    pass { FVF = TEXCOORDSIZE1_4; } pass { FVF = TEXCOORDSIZE2_4; } pass { FVF = TEXCOORDSIZE3_4; }
    pass { FVF = TEXCOORDSIZE4_4; } pass { FVF = TEXCOORDSIZE1_5; } pass { FVF = TEXCOORDSIZE2_5; }
    pass { FVF = TEXCOORDSIZE3_5; } pass { FVF = TEXCOORDSIZE4_5; } pass { FVF = TEXCOORDSIZE1_6; }
    pass { FVF = TEXCOORDSIZE2_6; } pass { FVF = TEXCOORDSIZE3_6; } pass { FVF = TEXCOORDSIZE4_6; }
    pass { FVF = TEXCOORDSIZE1_7; } pass { FVF = TEXCOORDSIZE2_7; } pass { FVF = TEXCOORDSIZE3_7; }
    pass { FVF = TEXCOORDSIZE4_7; } pass { LightType[1] = SPOT; } pass { LightType[1] = DIRECTIONAL; }
    pass { AddressU[1] = BORDER; } pass { AddressV[1] = MIRRORONCE; } pass { MagFilter[1] = ANISOTROPIC; }
    pass { MinFilter[1] = PYRAMIDALQUAD; } pass { MipFilter[1] = GAUSSIANQUAD; }
    pass { SrcBlend = SRCCOLOR; DestBlend = INVSRCCOLOR; SrcBlendAlpha = SRCALPHA; DestBlendAlpha = INVSRCALPHA; }
    pass { SrcBlend = DESTALPHA; DestBlend = INVDESTALPHA; SrcBlendAlpha = BLENDFACTOR; }
    pass { SrcBlend = SRCALPHASAT; DestBlend = INVBLENDFACTOR; }
}
