// Arithmetic on floats. With FOLD the operands are literals, so that fxc computes the results itself.
// FXC: cs_4_0
// FXC: cs_5_0 -DMODEL5
// FXC: cs_5_0 -DMODEL5 -DFOLD

#ifdef FOLD
static const float4 a = {2.375, -1.25, 0.75, -3.625}, b = {0.5, -1.25, 4, 1.75}, c = {3, 0.25, 9, 1.5};
#else
float4 a, b, c;
#endif
RWStructuredBuffer<float4> results;
static uint count;
void put(float4 x) { results[count++] = x; }

[numthreads(1, 1, 1)]
void main()
{
    float4 sine, cosine;
    sincos(a, sine, cosine);
    precise float4 exact = a * c.wzyx + b;
    precise float partly = b.x * c.y;
    put(a + b); put(a - abs(b)); put(-abs(a) * b); put(a * b + c); put(a / b);
    put(min(a, b)); put(max(a, b)); put(saturate(a + c));
    put(float4(dot(a.xy, b.xy), dot(a.xyz, b.xyz), dot(a, b), partly));
    put(a == b); put(a != b); put(a < b); put(a >= b); put(a < c ? b : c);
    put(round(a)); put(floor(a)); put(ceil(a)); put(trunc(a)); put(frac(a));
    put(exp2(a)); put(log2(c)); put(sqrt(c)); put(rsqrt(c)); put(sine); put(cosine); put(exact);
    put((int4)b); put((uint4)c);
#ifdef MODEL5
    put(rcp(b)); put(f16tof32(f32tof16(a) ^ 0x8000));
#endif
}
