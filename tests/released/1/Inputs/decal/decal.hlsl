// -T ps_2_0
sampler2D image;
float4 tint, edge;

half4 main(float2 uv : TEXCOORD0, float3 n : TEXCOORD1) : COLOR
{
    float4 c = tex2D(image, uv.yx * edge.zw);
    clip(c.a - edge.x);
    return c.r > edge.y ? lerp(c, tint, 0.25) : saturate(normalize(n).z) * tint;
}
