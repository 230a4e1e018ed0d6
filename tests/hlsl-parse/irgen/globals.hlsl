// Statics start before the entry point, in declaration order.
// RUN: hlsl-parse -T ps_5_0 -E statics %s | hlsl-run --set base=2 | FileCheck %s --check-prefix=STATICS
// RUN: hlsl-parse -T ps_3_0 -E statics %s | hlsl-run --set base=2 | FileCheck %s --check-prefix=STATICS
// RUN: hlsl-fxc -T ps_5_0 -E statics -Fo %t %s && hlsl-run %t --set base=2 | FileCheck %s --check-prefix=STATICS

float base;
static float twice = base * 2;
static float zero;
static const float2 table[3] = {1, 2, 3, 4, 5, 6};
float next() { static float state = twice; return ++state; }
static float first = next();

// A static local keeps its value between calls.
// STATICS: = 5 6 0 6{{$}}
float4 statics() : SV_Target
{
    return float4(first, next(), zero, table[base].y);
}
