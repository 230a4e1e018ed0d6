float4 tint; // </div><script>document.title = "injected"</script>
float4 main(float4 uv : TEXCOORD0) : SV_Target
{
    float4 a = tint * uv;
    float4 b = tint * uv;
    float k = 1 + 2;
    return mad(a, k, b);
}
