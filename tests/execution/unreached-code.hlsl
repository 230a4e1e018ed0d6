// Code that no run reaches neither refuses a shader nor makes its bytecode invalid.
// RUN: split-file %s %t

// RUN: hlsl-fxc -T ps_5_0 %t/covered.hlsl -Fo %t/covered
// RUN: hlsl-run --set n=6 %t/covered | FileCheck %s --check-prefix=TWO
// RUN: hlsl-run --set n=-1 %t/covered | FileCheck %s --check-prefix=THREE
// RUN: hlsl-fxc -T ps_4_0 -Od %t/covered.hlsl -Fo %t/plain
// RUN: hlsl-run --set n=-1 %t/plain | FileCheck %s --check-prefix=THREE
// RUN: not hlsl-fxc -T ps_5_0 -D MASK=7 %t/covered.hlsl 2>&1 | FileCheck %s --check-prefix=OPEN
// TWO: SV_TARGET0 = 30{{$}}
// THREE: SV_TARGET0 = 40{{$}}
// OPEN: X3507
//--- covered.hlsl
#ifndef MASK
#define MASK 3
#endif
int n;
float corner(int which) {
    switch (which & MASK) {
    case 0: return 10;
    case 1: return 20;
    case 2: return 30;
    case 3: return 40;
    }
}
float main() : SV_Target { return corner(n); }

// The index is a constant only where the branch's condition is used.
// RUN: hlsl-fxc -T ps_5_1 -D AT=-3 %t/stray.hlsl -Fo %t/below -Fc - | FileCheck %s --check-prefix=CODE
// RUN: hlsl-fxc -T ps_5_1 -D AT=70 %t/stray.hlsl -Fo %t/above -Fc - | FileCheck %s --check-prefix=CODE
// RUN: hlsl-run --set n=1 --set V0=5 %t/below | FileCheck %s --check-prefix=VALUE
// RUN: hlsl-run --set n=1 --set V0=5 %t/above | FileCheck %s --check-prefix=VALUE
// CODE-NOT: icb[
// CODE-NOT: [7{{[0-9]}}]
// VALUE: SV_TARGET0 = 10{{$}}
//--- stray.hlsl
int n;
float4 uniforms[2];
Texture2D<float> textures[2];
static const float table[2] = { 1, 5 };
float main(float v : V) : SV_Target {
    float locals[2] = { v, v };
    locals[n] = 3;
    [branch] if (n == AT) {
        v = sin(locals[n ^ 1] + table[n ^ 1] + uniforms[n ^ 1].x + textures[min(n ^ 1, 1)][uint2(0, 0)]);
        locals[n ^ 1] = v;
    }
    return v + locals[n ^ 1];
}
