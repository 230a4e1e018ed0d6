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

//--- relayed.hlsl
// RUN: hlsl-fxc -T ps_2_0 %t/relayed.hlsl -Fo %t/a
// RUN: hlsl-run --set x=7 %t/a | FileCheck %s --check-prefix=RELAYED
// RUN: hlsl-fxc -T ps_5_0 %t/relayed.hlsl -Fo %t/a
// RUN: hlsl-run --set x=7 %t/a | FileCheck %s --check-prefix=RELAYED
// RELAYED: = 52 32 72 0{{$}}
float x;
float inner(const float k = 2) { return k; }
float outer(const float k = 5) { return inner(k) * 10 + inner(); }
float4 main() : SV_Target { return float4(outer(), outer(3), outer(x), 0); }

//--- count.hlsl
// RUN: hlsl-fxc -T ps_2_0 %t/count.hlsl -Fo %t/a
// RUN: hlsl-run --set x=2 %t/a | FileCheck %s --check-prefix=COUNT
// RUN: hlsl-fxc -T ps_5_0 %t/count.hlsl -Fo %t/a
// RUN: hlsl-run --set x=2 %t/a | FileCheck %s --check-prefix=COUNT
// COUNT: = 2 6 0 4{{$}}
float x;
float repeat(const int times = 1) {
  float sum = 0;
  for (int i = 0; i < times; i++) sum += x;
  return sum;
}
float4 main() : SV_Target {
  return float4(repeat(), repeat(3), repeat(0), repeat(2));
}

//--- vector.hlsl
// RUN: hlsl-fxc -T ps_2_0 %t/vector.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=VECTOR
// RUN: hlsl-fxc -T ps_5_0 %t/vector.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=VECTOR
// VECTOR: = 2 1 4 3{{$}}
float2 swap(const float2 v = float2(1, 2)) { return v.yx; }
float4 main() : SV_Target { return float4(swap(), swap(float2(3, 4))); }

//--- method.hlsl
// RUN: hlsl-fxc -T ps_2_0 %t/method.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=METHOD
// RUN: hlsl-fxc -T ps_5_0 %t/method.hlsl -Fo %t/a
// RUN: hlsl-run %t/a | FileCheck %s --check-prefix=METHOD
// METHOD: = 8 4 2 1{{$}}
struct Light { float gain; float at(const float distance = 1) { return gain / distance; } };
float4 main() : SV_Target {
  Light light = {8};
  return float4(light.at(), light.at(2), light.at(4), light.at(8));
}

//--- overloads.hlsl
// RUN: hlsl-fxc -T ps_2_0 %t/overloads.hlsl -Fo %t/a
// RUN: hlsl-run --set v=2,0,0 %t/a | FileCheck %s --check-prefix=OVERLOADS
// RUN: hlsl-fxc -T ps_5_0 %t/overloads.hlsl -Fo %t/a
// RUN: hlsl-run --set v=2,0,0 %t/a | FileCheck %s --check-prefix=OVERLOADS
// OVERLOADS: = 4 6 10 14{{$}}
float size(float2 v, const float k = 2) { return v.x * k; }
float size(float3 v, const float k = 3) { return v.x * k; }
float3 v;
float4 main() : SV_Target { return float4(size(v.xy), size(v), size(v.xy, 5), size(v, 7)); }

//--- turned.hlsl
// RUN: hlsl-fxc -T ps_2_0 %t/turned.hlsl -Fo %t/a
// RUN: hlsl-run --set v=1,2 %t/a | FileCheck %s --check-prefix=TURNED
// RUN: hlsl-fxc -T ps_5_0 %t/turned.hlsl -Fo %t/a
// RUN: hlsl-run --set v=1,2 %t/a | FileCheck %s --check-prefix=TURNED
// TURNED: = 2 1 2 6{{$}}
float2 turn(float2 v, const float2x2 m = float2x2(0, 1, 1, 0)) { return mul(v, m); }
float2 v;
float4 main() : SV_Target { return float4(turn(v), turn(v, float2x2(2, 0, 0, 3))); }
