// An initializer is a variable's value only if nothing else can give it one.
// RUN: split-file %s %t
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/a %t/const.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=CONST
// RUN: hlsl-fxc -T ps_2_0 -Fo %t/a %t/const.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=CONST
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/a %t/aggregate.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=AGGREGATE
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/a %t/uniform.hlsl && hlsl-run --set gain=5 --set bias=7 %t/a | FileCheck %s --check-prefix=UNIFORM
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/a %t/static.hlsl && hlsl-run %t/a | FileCheck %s --check-prefix=STATIC

//--- const.hlsl
// CONST: = 10 15 1 0
float times(float x, const float by = 2);
float times(float x, const float by) { return x * by; }
float unless(const bool skips = false) { if (skips) return 0; return 1; }
float4 main() : SV_Target { return float4(times(5), times(5, 3), unless(), unless(true)); }

//--- aggregate.hlsl
// AGGREGATE: = 2 8 4 6
struct Range { float low, high; };
float pick(const float table[2] = {1, 2}, const int at = 1) { return table[at]; }
float top(const Range r = {3, 4}) { return r.high; }
float4 main() : SV_Target {
  float other[2] = {8, 9};
  Range wide = {5, 6};
  return float4(pick(), pick(other, 0), top(), top(wide));
}

//--- uniform.hlsl
// UNIFORM: = 5 7 6 1
const float gain = 2;
float next(uniform const float x = 0) { return x + 1; }
float4 main(uniform const float bias = 3) : SV_Target { return float4(gain, bias, next(gain), next()); }

//--- static.hlsl
// STATIC: = 2 7 4 9
struct Counter { float n; void add() { n++; } };
static Counter counter = {1};
static float table[2] = {1, 2};
static float angle = 5;
void set(out float x) { x = 7; }
float calls() { static float n = 3; return n++; }
float4 main() : SV_Target {
  counter.add();
  set(table[1]);
  calls();
  modf(9.5, angle);
  return float4(counter.n, table[1], calls(), angle);
}
