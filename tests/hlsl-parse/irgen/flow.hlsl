// Loops, switches and early returns.
// RUN: hlsl-parse -T ps_5_0 -E loops %s | hlsl-run --set n=5 | FileCheck %s --check-prefix=LOOPS
// RUN: hlsl-fxc -T ps_5_0 -E loops -Fo %t %s && hlsl-run %t --set n=5 | FileCheck %s --check-prefix=LOOPS
// RUN: hlsl-parse -T ps_5_0 -E bounded %s | hlsl-run --set n=5 | FileCheck %s --check-prefix=BOUNDED
// RUN: hlsl-fxc -T ps_5_0 -E bounded -Fo %t %s && hlsl-run %t --set n=5 | FileCheck %s --check-prefix=BOUNDED
// RUN: hlsl-parse -T ps_5_0 -E cases %s | hlsl-run --set n=5 | FileCheck %s --check-prefix=CASES
// RUN: hlsl-fxc -T ps_5_0 -E cases -Fo %t %s && hlsl-run %t --set n=5 | FileCheck %s --check-prefix=CASES

int n;
float firstAbove(float limit) { for (int i = 0; i < 10; i++) if (i * i > limit) return i; return -1; }

// A continue runs the step of a for loop, and the test of a do loop.
// LOOPS: = 4 5 3 3{{$}}
float4 loops() : SV_Target
{
    int odd = 0, tests = 0, j = 0, k = 0;
    for (int i = 0; i < n; i++) { if (i % 2 == 0) continue; odd += i; }
    do { if (++j < 3) continue; k++; } while (++tests < n);
    return float4(odd, tests, k, firstAbove(n));
}

// [unroll(n)] ends a loop after n iterations.
// BOUNDED: = 3 3 3 3{{$}}
float4 bounded() : SV_Target
{
    float sum = 0;
    [unroll(3)] for (int i = 0; i < n; i++) sum += 1;
    return sum;
}

// Labels may share a case, and a switch may lack its default.
// CASES: = 1 0 3 0{{$}}
float4 cases() : SV_Target
{
    float4 r = 0;
    switch (n) { case 4: case 5: r.x = 1; break; default: r.x = 2; break; }
    switch (n) { case 1: r.y = 1; break; }
    switch (n) { default: case 0: r.z = 3; if (n > 2) break; r.z = 4; break; case 9: return 9; }
    return r;
}
