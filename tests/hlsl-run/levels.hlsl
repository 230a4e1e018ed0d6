// Every level, for both back ends, gives the same numbers for the same names.
// RUN: hlsl-parse -T ps_5_0 %s -o %t.parsed
// RUN: hlsl-opt %t.parsed -o %t.optimised
// RUN: hlsl-lower-sm4 --stop-after=lower-paths %t.optimised -o %t.offsets
// RUN: hlsl-lower-sm4 %t.optimised -o %t.registers
// RUN: hlsl-asm %t.registers -o %t.dxbc
// RUN: hlsl-fxc -T ps_3_0 %s -Fo %t.cso
// RUN: for level in parsed optimised offsets registers dxbc cso; do \
// RUN:   hlsl-run %t.$level --set 'lights[1].color=1,2,3,4' --set turn=0,1,2,0 --set TEXCOORD0=0.5,0.25 | FileCheck %s || exit 1; \
// RUN:   hlsl-run %t.$level --seed 7 | sed 's/.*=//' >%t.$level.out; \
// RUN:   cmp %t.parsed.out %t.$level.out || exit 1; \
// RUN: done
// CHECK: {{^(SV_TARGET0|COLOR0)}} = 1.25 3 3 4{{$}}

// RUN: hlsl-run %t.dxbc --seed 8 | sed 's/.*=//' | not cmp -s - %t.dxbc.out

struct Light { float3 direction; float4 color; };
Light lights[2];
float2x2 turn;

float4 main(float2 uv : TEXCOORD0) : SV_Target
{
    return lights[1].color + float4(mul(turn, uv), 0, 0);
}
