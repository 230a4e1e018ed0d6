// As in fxc, a literal without a suffix is rounded to a float on its way to a double, unless it
// meets another constant or is a default value.
// RUN: hlsl-parse -T cs_5_0 %s | FileCheck %s --check-prefix=DEFAULT
// DEFAULT: @scale = uniform f64 = (0.1)
// RUN: hlsl-parse -T cs_5_0 %s | hlsl-run --set scale=1 | FileCheck %s
// CHECK:      result[0] = 0.10000000149011612
// CHECK-NEXT: result[1] = 0.10000000149011612
// CHECK-NEXT: result[2] = 0.1{{$}}
// CHECK-NEXT: result[3] = 0.1{{$}}
RWStructuredBuffer<double> result;
double scale = 0.1;
static const double one = 1;

[numthreads(1, 1, 1)]
void main()
{
    result[0] = 0.1;
    result[1] = scale * 0.1;
    result[2] = scale * 0.1L;
    result[3] = one * 0.1;
}
