// -T vs_3_0
float4 bones[6];
int count;
bool fog;

float4 main(float4 p : POSITION, float2 pick : BLENDINDICES, out float haze : FOG) : POSITION
{
    float4 sum = bones[(int)saturate(pick.x)] * p;
    for (int i = 0; i < count; i++)
        sum += bones[i] * pick.y;
    haze = 0;
    [branch] if (fog)
        haze = exp2(-abs(p.z));
    return sum;
}
