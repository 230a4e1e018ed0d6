// Draws a high dynamic range image over the whole screen, with one triangle.
#include "tonemap.hlsli"

Texture2D scene;

float4 vertex(uint id : SV_VertexID) : SV_Position
{
    return float4(id == 1 ? 3 : -1, id == 2 ? -3 : 1, 0, 1);
}

float4 pixel(float4 position : SV_Position) : SV_Target
{
    return float4(tonemap(scene.Load(int3(position.xy, 0)).rgb), 1);
}
