// Unrolling gives up at 1024 iterations, unless the attribute asks for more.
// RUN: not hlsl-fxc -T ps_5_0 -D HINT=unroll -Fo %t %s 2>&1 | FileCheck %s --check-prefix=PLAIN
// PLAIN: error X3511
// RUN: hlsl-fxc -T ps_5_0 -D "HINT=unroll(1024)" -Fo %t %s && hlsl-run %t | FileCheck %s
// CHECK: = 1024 1024 1024 1024
float4 main() : SV_Target
{
    int i;
    [HINT] for (i = 0; i < 1024; i++) {}
    return i;
}
