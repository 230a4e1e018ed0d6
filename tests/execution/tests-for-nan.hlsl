// Tests for NaN and infinity, and clamps that remove a NaN, stay wherever their operand comes from.
// RUN: split-file %s %t
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/tests.dxbc %t/tests.hlsl
// RUN: hlsl-run --set x=NaN,Inf,NaN,NaN %t/tests.dxbc | FileCheck %s --check-prefix=TESTS
// TESTS: = 1 0 1 0
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/bounded.dxbc %t/bounded.hlsl
// RUN: hlsl-run --set x=Inf,NaN,Inf,Inf %t/bounded.dxbc | FileCheck %s --check-prefix=BOUNDED
// BOUNDED: = 1 0 1 1
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/clamps.dxbc %t/clamps.hlsl
// RUN: hlsl-run --set x=NaN,NaN,NaN,NaN %t/clamps.dxbc | FileCheck %s --check-prefix=CLAMPS
// CLAMPS: = 0 0 2 0
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/texel.dxbc %t/texel.hlsl
// RUN: hlsl-run --set image=3,NaN,3,3 %t/texel.dxbc | FileCheck %s --check-prefix=TEXEL
// TEXEL: = 3 7 3 3

//--- tests.hlsl
float4 x;
float4 main() : SV_Target { return float4(isnan(x.x), isfinite(x.y), x.z != x.z, x.w == x.w); }

//--- bounded.hlsl
float4 x;
float4 main() : SV_Target { return float4(isnan(sin(x.x)), isfinite(frac(x.y)), isnan(x.z - x.w), isinf(x.z * 2)); }

//--- clamps.hlsl
float4 x;
float4 main() : SV_Target { return float4(saturate(frac(x.x)), max(abs(x.y), 0), min(cos(x.z), 2), abs(x.w) >= 0); }

//--- texel.hlsl
Texture2D image;
float4 main() : SV_Target
{
    float4 texel = image[uint2(0, 0)];
    return isnan(texel) ? 7 : texel;
}

//--- negated.hlsl
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/negated.dxbc %t/negated.hlsl
// RUN: hlsl-run --set x=NaN,NaN,NaN,NaN %t/negated.dxbc | FileCheck %s --check-prefix=NEGATED
// NEGATED: = 1 1 0 0
float4 x;
float4 main() : SV_Target
{
    float steps = 0;
    for (float t = 0; t < x.w; t += 0.5)
        steps++;
    return float4(!isfinite(x.x), !(x.y > 0), abs(x.z) > 0, steps);
}

//--- operands.hlsl
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/operands.dxbc %t/operands.hlsl
// RUN: hlsl-run --set x=0,Inf,Inf,NaN %t/operands.dxbc | FileCheck %s --check-prefix=OPERANDS
// RUN: hlsl-fxc -T ps_3_0 -Fo %t/operands.cso %t/operands.hlsl
// RUN: hlsl-run --set x=0,Inf,Inf,NaN %t/operands.cso | FileCheck %s --check-prefix=OPERANDS
// OPERANDS: = 1 1 0 1
float4 x;
float4 main() : SV_Target { return float4(isnan(x.x / x.x), isnan(x.y - x.y), isfinite(x.z * 0), !isfinite(x.w)); }
