// A textured surface under a few point lights. It compiles for shader models 2 to 5.
// Entry points: vertex, and main for the pixel shader.

#ifndef LIGHTS
#define LIGHTS 2
#endif

struct Light
{
    float3 position;
    float3 color;
};

float4x4 world;
float4x4 viewProjection;
Light lights[LIGHTS];
float3 ambient;

Texture2D albedo;
SamplerState filter;

struct Surface
{
    float2 uv : TEXCOORD0;
    float3 position : TEXCOORD1;
    float3 normal : TEXCOORD2;
};

Surface vertex(float4 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0,
               out float4 projected : SV_Position)
{
    float4 placed = mul(position, world);
    projected = mul(placed, viewProjection);

    Surface s;
    s.uv = uv;
    s.position = placed.xyz;
    s.normal = mul(normal, (float3x3)world);
    return s;
}

float3 diffuse(Light light, float3 position, float3 normal)
{
    float3 toLight = light.position - position;
    float facing = saturate(dot(normal, normalize(toLight)));
    return light.color * facing / (1 + dot(toLight, toLight));
}

float4 main(Surface s) : SV_Target
{
    float3 normal = normalize(s.normal);
    float3 light = ambient;
    for (int i = 0; i < LIGHTS; i++)
        light += diffuse(lights[i], s.position, normal);
    return albedo.Sample(filter, s.uv) * float4(light, 1);
}
