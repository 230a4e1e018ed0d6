// A small whole power is a product at every level, so that its base may be negative.
// RUN: hlsl-parse -T vs_4_0 -Od -D N=3 %s | hlsl-opt 2>&1 | FileCheck %s --implicit-check-not=" pow" --implicit-check-not=X3571
// RUN: hlsl-parse -T vs_1_1 -Od -D N=32 %s | hlsl-opt 2>&1 | FileCheck %s --implicit-check-not=" pow" --implicit-check-not=X3571
// RUN: hlsl-parse -T vs_4_0 -Od -D N=32 %s | hlsl-opt 2>&1 | FileCheck %s --check-prefix=LARGE --implicit-check-not=X3571
// CHECK: mul f32
// LARGE: pow f32

float4 main(float x : POSITION) : SV_Position { return pow(x, N); }
