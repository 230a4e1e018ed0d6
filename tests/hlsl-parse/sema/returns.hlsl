// A function may lack a return on a path that its arguments rule out.
// RUN: hlsl-fxc -T ps_4_0 -DMODE=1 -Fc - %s | FileCheck %s
// RUN: hlsl-fxc -T ps_2_0 -DMODE=1 -Od -Fo %t %s
// RUN: not hlsl-fxc -T ps_4_0 -DMODE=2 -Fo %t %s 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not hlsl-fxc -T ps_4_0 -DMODE=mode -Fo %t %s 2>&1 | FileCheck %s --check-prefix=MISSING

int mode;

// CHECK: mov o0.xyzw, l(5.000000
// MISSING: returns.hlsl([[@LINE+1]],7-10): error X3507
float pick(int which) {
    if (which == 0)
        return 3;
    else if (which == 1)
        return 5;
}

float4 main() : SV_Target { return pick(MODE); }
