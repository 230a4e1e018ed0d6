// The types, annotations and forms of assignment in fx_4_0 and later.
// FXC: fx_4_0; same bytes
// FXC: fx_4_1 -DSHARED=shared -Gch; same bytes
// FXC: fx_5_0 -DMODEL5; same bytes

#ifndef SHARED
#define SHARED
#endif

bool flag = true;
int2 pair : CELL = {1, -2};
uint which = 1;
half soft = 0.25;
float2x3 grid = {1, 2, 3, 4, 5, 6};
row_major float3x2 rows[2];
struct Light { float3 color : TINT; int2 cells[2]; } lights[2];
SHARED cbuffer Packed : register(b2) <int order = 2;> { float4 late : packoffset(c1); };
tbuffer Bones { float4 bones[2] <string label = "bones"; float2 range = {0, 1}; bool hidden = false; uint n = 3;>; };
string title = "title";
texture any;
Texture1D row;
Texture1DArray rowArray;
SHARED Texture2D flat;
Texture2DArray flatArray;
Texture2DMS<float4, 2> multi;
Texture2DMSArray<float4, 2> multiArray;
Texture3D volume;
TextureCube cube;
TextureCubeArray cubeArray;
Buffer<float4> typed;
RenderTargetView colors[2];
DepthStencilView depth;
SamplerState plain;
SamplerComparisonState shadow;
BlendState blends[2];
DepthStencilState stencil;
RasterizerState rasterizer;
VertexShader vertex;
PixelShader pixel;
GeometryShader geometry;
#ifdef MODEL5
single cbuffer Once { float once; };
HullShader hull;
DomainShader domain;
ComputeShader compute;
RWTexture1D<float> rwRow;
RWTexture1DArray<float> rwRowArray;
RWTexture2D<float> rwFlat;
RWTexture2DArray<float> rwFlatArray;
RWTexture3D<float> rwVolume;
RWBuffer<float> rwTyped;
ByteAddressBuffer raw;
RWByteAddressBuffer rwRaw;
StructuredBuffer<float> structured;
RWStructuredBuffer<float> rwStructured;
AppendStructuredBuffer<float> appended;
ConsumeStructuredBuffer<float> consumed;
#endif

technique10 First <string note = "first";>
{
    pass Named <int order = 1;> { SetBlendState(blends[1], late, which); SetVertexShader(vertex); }
    pass Picked { SetBlendState(blends[which], bones[1], 1); }
}

#ifdef MODEL5
fxgroup Group <bool visible = true;> { technique11 Second { pass { } } }
#endif
