// -T vs_4_0 -Od
float4 rows[2];

float4 main(float4 p : POSITION) : SV_Position
{
    for (int i = 0; i < 2; i++)
        p.xy += rows[i].zw * p.w;
    return p;
}
