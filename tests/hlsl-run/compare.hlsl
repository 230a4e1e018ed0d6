// Another order of rounding is the same shader, and another constant is not.
// RUN: hlsl-parse -T ps_5_0 -D 'VALUE=(x + big) * 0.1 - big * 0.1' %s -o %t.ir
// RUN: hlsl-fxc -T ps_5_0 -D 'VALUE=x * 0.1' %s -Fo %t.same
// RUN: hlsl-fxc -T ps_5_0 -D 'VALUE=x * 0.11' %s -Fo %t.other
// RUN: hlsl-run --compare %t.ir --set big=3000.7 --seeds 8 %t.same | FileCheck %s --check-prefix=SAME
// RUN: not hlsl-run --compare %t.ir %t.other 2>&1 | FileCheck %s --check-prefix=OTHER
// RUN: hlsl-run --compare %t.ir --tolerance 0.2 %t.other
// SAME: same: {{[1-9][0-9]*}} lanes agree, {{[1-9][0-9]*}} are unstable or undefined, 0 seeds were skipped
// OTHER: with seed 1, SV_TARGET0 is {{.*}}, but should be

float big;
float4 main(float4 x : TEXCOORD0) : SV_Target { return VALUE; }
