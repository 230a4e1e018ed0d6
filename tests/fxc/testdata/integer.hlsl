// Arithmetic on integers. With FOLD the operands are literals, so that fxc computes the results itself.
// FXC: cs_4_0
// FXC: cs_5_0 -DMODEL5
// FXC: cs_5_0 -DMODEL5 -DFOLD

#ifdef FOLD
static const int4 a = {37, -1000, 5, -3}, b = {-6, 7, 5, -20};
static const uint4 u = {4000000000, 77, 9, 65536}, v = {300000007, 4100000000, 9, 12};
#else
int4 a, b;
uint4 u, v;
#endif
RWStructuredBuffer<uint4> results;
static uint count;
void put(uint4 x) { results[count++] = x; }

[numthreads(1, 1, 1)]
void main()
{
    put(a + b); put(a - b); put(-a); put(a * b); put(a * b.wzyx + a); put(a / b); put(a % b);
    put(min(a, b)); put(max(a, b)); put(a == b); put(a != b); put(a < b); put(a >= b);
    put(u * v); put(u / v); put(u % v); put(u / 7); put(min(u, v)); put(max(u, v)); put(u < v); put(u >= v);
    put(u & v); put(u | v); put(u ^ v); put(~u); put(a << v); put(a >> v); put(u >> v);
    put(asuint((float4)a)); put(asuint((float4)u));
    put(-asint(u) * b.yxwz); put(a.zwxy * b - asint(v)); put(min(-b, a)); put(asuint((float4)-b.yxwz));
    put(u & 0xff00ff); put(u | 0x3f800000); put(a + int4(10001, -10001, 1, -1));
#ifdef MODEL5
    put(mad(u, v.yzwx, v)); put(countbits(u)); put(reversebits(u));
    put(firstbitlow(u)); put(firstbithigh(u)); put(firstbithigh(a));
    put((u >> 3) & 31); put((a << 20) >> 24); put((u & ~0xff0) | ((v << 4) & 0xff0));
    put(u < v ? a : b); put(u < v ? b : a); put(msad4(u.x, v.xy, v));
#ifdef FOLD // fxc cannot fold AddUint64
    put(u + v + uint4(0, u.x + v.x < u.x, 0, u.z + v.z < u.z));
#else
    put(AddUint64(u, v));
#endif
#endif
}
