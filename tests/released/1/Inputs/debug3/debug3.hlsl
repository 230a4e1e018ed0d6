// -T ps_3_0 -Od
float4 tint;

float4 main(float4 c : COLOR) : COLOR
{
    for (int i = 0; i < 2; i++)
        c = c * tint + i;
    return c.a > 0 ? c : -c;
}
