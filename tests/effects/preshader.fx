// RUN: hlsl-fxc -nologo -T fx_2_0 -Fo %t %s && hlsl-dis %t | FileCheck %s
// RUN: hlsl-fxc -nologo -T fx_2_0 -Op -Fo %t.plain %s && hlsl-dis %t.plain | FileCheck %s --check-prefix=PLAIN
// RUN: hlsl-run --compare %t.plain %t --seeds 8 | FileCheck %s --check-prefix=SAME
// RUN: hlsl-fxc -nologo -T fx_2_0 --check-each -Fo %t %s
// RUN: hlsl-fxc -nologo -T fx_2_0 -Fo %t %S/Inputs/arithmetic.fx && hlsl-parse -T fx_2_0 %S/Inputs/arithmetic.fx -o %t.ir
// RUN: hlsl-run --compare %t.ir %t --seeds 8 | FileCheck %s --check-prefix=SAME
// SAME: same:
// PLAIN-NOT: fxlc
// PLAIN: sm1.sincos

// A shader that fits only with a preshader.
// RUN: hlsl-fxc -nologo -T fx_2_0 -DWAVES=12 -Fo %t %s
// RUN: not hlsl-fxc -nologo -T fx_2_0 -DWAVES=12 -Op -Fo %t %s 2>&1 | FileCheck %s --check-prefix=SLOTS
// SLOTS: error X5608
#ifndef WAVES
#define WAVES 1
#endif

float time;
float4 tint : register(ps, c0) : register(vs, c9);

// The results avoid the reserved register, and time is the preshader's alone.
// CHECK: preshader("Main..PixelShader.preshader")
// CHECK-NOT: name(time)
// CHECK: constant(name(tint) set(c) count(1) reserved
// CHECK-NOT: name(time)
// CHECK-NOT: sincos
// CHECK: c1.xxxx
// CHECK: target fxlc_2_1
// CHECK: constant(name(time)
// CHECK: fxlc.sin oc1.x,
float4 Shade(float4 v : TEXCOORD0) : COLOR0 {
    float wave = time;
    for (int i = 0; i < WAVES; i++) wave = sin(wave + time);
    return v * wave + tint * v.yzxw;
}

technique Main { pass { PixelShader = compile ps_2_0 Shade(); } }
