// The expressions of fx_4_0 and later.
// FXC: fx_4_0

float4 a, b, table[3];
float x, y;
int i, j;
uint u, v;
bool on, off;
BlendState blends[2];

technique10 Expressions
{
#define REAL(name, value) pass name { AB_BlendFactor = value; }
#define WHOLE(name, value) pass name { AB_SampleMask = value; }
    REAL(Neg, -a) REAL(Rcp, 1 / a) REAL(Frc, frac(a)) REAL(Exp, exp2(a)) REAL(Log, log2(abs(a))) REAL(Rsq, rsqrt(abs(a)))
    REAL(Sin, sin(a)) REAL(Cos, cos(a)) REAL(Asin, asin(frac(a) * 0.5) + 8) REAL(Acos, acos(frac(a) * 0.5) + 8) REAL(Atan, atan(a) + 8)
    REAL(Min, min(a, b)) REAL(Max, max(a, b)) REAL(Add, a + b) REAL(Mul, a * x) REAL(Atan2, atan2(a, b) + 8) REAL(Div, a / b)
    REAL(Dot, dot(a, b).xxxx) REAL(Sqrt, sqrt(abs(a))) REAL(Round, round(a)) REAL(Floor, floor(a)) REAL(Ceil, ceil(a))
    REAL(FromInt, (float4)i) REAL(FromUint, (float4)u) REAL(FromBool, (float4)on) REAL(Indexed, table[u % 3]) REAL(Choice, on ? a : b)
    WHOLE(ToInt, (int)x) WHOLE(ToUint, (uint)abs(x)) WHOLE(BoolToInt, (int)on + 2) WHOLE(ToBool, (bool)i ? u : v)
    WHOLE(FloatToBool, (bool)x ? u : v) WHOLE(INeg, -i) WHOLE(Not, ~u)
    WHOLE(ILt, i < j ? u : v) WHOLE(IGe, i >= j ? u : v) WHOLE(IEq, i == j ? u : v) WHOLE(INe, i != j ? u : v)
    WHOLE(UGe, u >= v ? i : j) WHOLE(ULt, u < v ? i : j) WHOLE(IAdd, i + j) WHOLE(IMul, i * j) WHOLE(UDiv, u / v) WHOLE(UMod, u % v)
    WHOLE(IMin, min(i, j)) WHOLE(IMax, max(i, j)) WHOLE(UMin, min(u, v)) WHOLE(UMax, max(u, v))
    WHOLE(And, u & v) WHOLE(Or, u | v) WHOLE(Xor, u ^ v) WHOLE(Shl, i << j) WHOLE(IShr, i >> j) WHOLE(UShr, u >> v)
    REAL(Bools, float4(on, off, on, off)) WHOLE(BoolSum, on + off) WHOLE(Zero, !i)
    pass Picked { SetBlendState(blends[(u + 1) & 1], a, u); }
}
