// The expressions and preshaders of fx_2_0.
// FXC: fx_2_0

float4 a, b, table[3];
float x, y;
int n;
bool on;

float4 tinted(float4 v : TEXCOORD) : COLOR { return v * (a * b + table[1]) + dot(a.xyz, b.zxy); }

float4 looped(float4 p : POSITION) : POSITION
{
    [loop] for (int i = 0; i < n; i++)
        p = p * 0.5 + a;
    [branch] if (x < y)
        p += b;
    return p;
}

PixelShader pixels[2] = {compile ps_2_0 tinted(), NULL};

technique Expressions
{
#define VALUE(name, value) pass name { FogEnd = (value); }
    VALUE(Neg, -x) VALUE(Rcp, 1 / x) VALUE(Frc, frac(x)) VALUE(Exp, exp2(x)) VALUE(Log, log2(abs(x))) VALUE(Rsq, rsqrt(abs(x)))
    VALUE(Sin, sin(x)) VALUE(Cos, cos(x)) VALUE(Asin, asin(frac(x) * 0.5) + 8) VALUE(Acos, acos(frac(x) * 0.5) + 8) VALUE(Atan, atan(x) + 8)
    VALUE(Min, min(x, y)) VALUE(Max, max(x, y)) VALUE(Lt, (float)(x < y)) VALUE(Ge, (float)(x >= y))
    VALUE(Add, x + y) VALUE(Mul, x * y) VALUE(Atan2, atan2(x, y) + 8) VALUE(Div, x / y) VALUE(Cmp, x >= 0 ? y : a.z)
    VALUE(Dot, dot(a, b)) VALUE(DotLanes, dot(a.wyx, b.zxy)) VALUE(Indexed, table[(int)abs(x) % 3].y)
    pass Vector { MaterialDiffuse = (a * x); }
    pass Picked { PixelShader = (pixels[on ? 0 : 1]); VertexShader = compile vs_3_0 looped(); }
}
