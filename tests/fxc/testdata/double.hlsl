// Arithmetic on doubles. With FOLD the operands are literals, so that fxc computes the results itself.
// It leaves an fma, which we fold too, and then we need no doubles.
// FXC: cs_5_0
// FXC: cs_5_0 -DFOLD; except interface

#ifdef FOLD
static const float2 x = {2.5, -1.25}, y = {0.5, -1.25};
static const int2 i = {-7, 9};
static const uint2 u = {4000000000, 3};
#else
float2 x, y;
int2 i;
uint2 u;
#endif
RWStructuredBuffer<double2> results;
static uint count;
void put(double2 d) { results[count++] = d; }

[numthreads(1, 1, 1)]
void main()
{
    double2 a = x, b = y;
    put(a + b); put(a * b); put(a / b); put(fma(a, b, a)); put(rcp(b.xx)); put(min(a, b)); put(max(a, b));
    put(-abs(a)); put(saturate(a - 2.25l)); put(a < b ? a : 0.1l);
    put(a == b); put(a != b); put(a >= b);
    put(i); put(u); put((int2)(a * 3)); put((uint2)(a * a)); put((float2)(a + 0.1l));
}
