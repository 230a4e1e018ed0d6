// Arithmetic on doubles takes exact rewrites only.
// RUN: hlsl-fxc -T cs_5_0 -Fo %t.dxbc %s
// RUN: hlsl-run --set a=2.75 --set big=1e20 --set endless=Inf %t.dxbc | FileCheck %s
// CHECK: results[0] = 3
// CHECK: results[1] = 0
// CHECK: results[2] = 0.275{{$}}
// CHECK: results[3] = NaN
// CHECK: results[4] = NaN
double a, big, endless;
RWStructuredBuffer<double> results;
[numthreads(1, 1, 1)] void main()
{
    const double magic = 6755399441055744.0L;
    results[0] = a + magic - magic;
    results[1] = a - big + big;
    results[2] = a / 10;
    results[3] = endless - endless;
    results[4] = endless * 0;
}
