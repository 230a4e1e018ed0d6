Texture2D image;
SamplerState filter;

float4 main(float2 uv : TEXCOORD) : SV_Target
{
    float4 color = image.Sample(filter, uv);
    return float4(dot(color.rgb, float3(0.2126, 0.7152, 0.0722)).xxx, color.a);
}
