// The application overwrites the registers of #pragma def, so no uniform may lie there.
// RUN: hlsl-fxc -T vs_2_0 -Fc %t %s && FileCheck %s --check-prefix=TWO < %t
// RUN: hlsl-fxc -T vs_3_0 -Fc %t %s && FileCheck %s --check-prefix=ONE < %t
// RUN: hlsl-fxc -T vs_2_0 -Fo %t %s && hlsl-run --set shift=1,2,3,4 %t | FileCheck %s

// ONE: shift c1 1
// TWO: shift c2 1
// CHECK: = 0.5 1 1.5 2
#pragma def (vs, c0, 0.0f, 1.0f, -2, 0.5f)
#pragma def (vs_2_0, c1, 0, 0, 0, 0)
#pragma def (ps, c2, 0, 0, 0, 0)
#pragma def (vs, c2, 0, 0, 0)
float4 shift;
float4 main() : POSITION { return shift * 0.5; }
