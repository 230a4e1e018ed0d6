// The old spellings of profiles work, and -Gec compiles ps_1_x as ps_2_0 even under -WX.
// RUN: hlsl-fxc -T ps.2.0 -Fc %t %s && FileCheck %s < %t
// RUN: hlsl-fxc -T ps_1_4 -Gec -WX -Fc %t %s && FileCheck %s < %t
// RUN: not hlsl-fxc -T ps_1_4 %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// CHECK: ps_2_0
// REFUSED: error X3539
float4 main() : COLOR { return 1; }
