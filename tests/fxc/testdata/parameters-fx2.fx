// The types, annotations and forms of assignment in fx_2_0.
// FXC: fx_2_0; same bytes

bool flag = true;
int2 pair : CELL = {1, -2};
float2x3 grid = {1, 2, 3, 4, 5, 6};
row_major float3x2 rows[2];
struct Light { float3 color : TINT; int2 cells[2]; } lights[2];
shared float4 pooled <string label = "pool"; float2 range = {0, 1}; bool hidden = false; int order = 3;>;
string title = "title";
texture any;
texture1D row;
texture2D flat;
texture3D volume;
textureCUBE cube;
sampler plain;
sampler1D onRow = sampler_state { Texture = <row>; };
sampler2D onFlat[2] = {sampler_state { Texture = (flat); MaxAnisotropy = 2; }, sampler_state { AddressU = CLAMP; }};
sampler3D onVolume;
samplerCUBE onCube;
VertexShader vertex = asm { vs_1_1
    mov oPos, c0 };
PixelShader pixels[2] = {asm { ps_1_1
    mov r0, c0 }, asm { ps_1_1
    mov r0, c1 }};

technique First <string note = "first";>
{
    pass Named <int order = 1;> { VertexShader = <vertex>; }
    pass { }
}
