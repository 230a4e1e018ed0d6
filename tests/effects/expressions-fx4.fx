// RUN: hlsl-fxc -nologo -T fx_4_0 -Gdp -Fo %t %s
// RUN: hlsl-run --set i=-7 --set u=6 --set x=-2.5 --set on=1 --set table=1,2,3,4,5,6 %t | FileCheck %s
// RUN: hlsl-parse -T fx_4_0 -Gdp %s -o %t.ir && hlsl-run --compare %t.ir %t --seeds 12
// RUN: hlsl-fxc -nologo -T fx_4_0 -Gdp --check-each -Fo %t %s
// RUN: not hlsl-fxc -nologo -T fx_4_0 -Fo %t %s 2>&1 | FileCheck %s --check-prefix=FAST
// FAST: a state block takes only constants
int i;
uint u;
float x;
bool on;
float2 table[3];

SamplerState s {
    // CHECK: ; s.MinLOD
    // CHECK-NEXT: OC0 = -5{{$}}
    MinLOD = i / 2 + i % 5;
    // CHECK: OC0 = 2.5{{$}}
    MaxLOD = on && x < 0 ? abs(x) : sqrt(abs(x));
    // CHECK: OC0 = 51{{$}}
    MaxAnisotropy = u << 3 | u >> 1;
    // CHECK: OC0 = -2 -3 0.5 2{{$}}
    BorderColor = float4(trunc(x), floor(x), frac(x), table[u % 3].y);
};
DepthStencilState depths[2];

// CHECK: ; Main.P.DepthStencilState
// CHECK-NEXT: OC0 = 1{{$}}
technique10 Main { pass P { SetDepthStencilState(depths[x == -2.5], 0); } }
