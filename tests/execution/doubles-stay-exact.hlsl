// Arithmetic on doubles takes exact rewrites only.
// RUN: split-file %s %t

//--- several.hlsl
// RUN: hlsl-fxc -T cs_5_0 -Fo %t/a %t/several.hlsl
// RUN: hlsl-run --set a=2.75 --set big=1e20 --set endless=Inf %t/a | FileCheck %s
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

//--- regrouped.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/regrouped.hlsl -Fo %t/a
// RUN: hlsl-run --set a=3 %t/a | FileCheck %s --check-prefix=REGROUPED
// REGROUPED: results[0] = 0{{$}}
double a, b;
RWStructuredBuffer<double> results;
[numthreads(1, 1, 1)] void main() {
  results[0] = (a + 1e17L) + -1e17L;
}

//--- reversed.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/reversed.hlsl -Fo %t/a
// RUN: hlsl-run --set a=1 --set b=1e20 %t/a | FileCheck %s --check-prefix=REVERSED
// REVERSED: results[0] = 0{{$}}
double a, b;
RWStructuredBuffer<double> results;
[numthreads(1, 1, 1)] void main() {
  results[0] = b - (b - a);
}

//--- merged.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/merged.hlsl -Fo %t/a
// RUN: hlsl-run --set a=9007199254740992 %t/a | FileCheck %s --check-prefix=MERGED
// MERGED: results[0] = 9.007199254740992e+15{{$}}
double a, b;
RWStructuredBuffer<double> results;
[numthreads(1, 1, 1)] void main() {
  results[0] = a + 1 + 1;
}

//--- overflows.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/overflows.hlsl -Fo %t/a
// RUN: hlsl-run --set a=1e200 %t/a | FileCheck %s --check-prefix=OVERFLOWS
// OVERFLOWS: results[0] = +Inf{{$}}
double a, b;
RWStructuredBuffer<double> results;
[numthreads(1, 1, 1)] void main() {
  results[0] = a * 1e200L * 1e-200L;
}

//--- factored.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/factored.hlsl -Fo %t/a
// RUN: hlsl-run --set a=3 --set b=1e17 %t/a | FileCheck %s --check-prefix=FACTORED
// FACTORED: results[0] = 0{{$}}
double a, b;
RWStructuredBuffer<double> results;
[numthreads(1, 1, 1)] void main() {
  results[0] = a * b - a * (b - 1);
}

//--- narrowed.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/narrowed.hlsl -Fo %t/a
// RUN: hlsl-run --set a=16777217 %t/a | FileCheck %s --check-prefix=NARROWED
// NARROWED: results[0] = 1.6777216e+07{{$}}
double a, b;
RWStructuredBuffer<double> results;
[numthreads(1, 1, 1)] void main() {
  results[0] = (double)(float)a;
}

//--- lost.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/lost.hlsl -Fo %t/a
// RUN: hlsl-run --set a=1e20 --set b=1 %t/a | FileCheck %s --check-prefix=LOST
// LOST: results[0] = -1{{$}}
double a, b;
RWStructuredBuffer<double> results;
[numthreads(1, 1, 1)] void main() {
  results[0] = (a + b) - a - b;
}
