// The binary has the pixel shader once for each pass, and the IR once.
// RUN: hlsl-parse -T fx_4_0 %s -o %t.ir
// RUN: hlsl-fxc -T fx_4_0 %s -Fo %t.fxo
// RUN: hlsl-run --compare %t.ir %t.fxo | FileCheck %s --implicit-check-not=same
// RUN: hlsl-fxc -T fx_4_0 -D GAIN=3 %s -Fo %t.other
// RUN: not hlsl-run --compare %t.ir %t.other 2>&1 | FileCheck %s --check-prefix=OTHER
// CHECK-COUNT-2: same: {{[1-9]}}
// OTHER: unit Draw.Third.PixelShader: with seed 1, SV_TARGET0 is

#ifndef GAIN
#define GAIN 2
#endif
float4 tint;
float4 plain() : SV_Target { return tint; }
float4 bright() : SV_Target { return GAIN * tint; }

technique10 Draw {
    pass First { SetPixelShader(CompileShader(ps_4_0, plain())); }
    pass Second { SetPixelShader(CompileShader(ps_4_0, plain())); }
    pass Third { SetPixelShader(CompileShader(ps_4_0, bright())); }
}
