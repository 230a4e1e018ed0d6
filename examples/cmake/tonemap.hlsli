float3 tonemap(float3 color)
{
    return color / (1 + color);
}
