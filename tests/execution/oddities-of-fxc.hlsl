// Rare spellings that fxc compiles, with the values that its code gives.
// RUN: split-file %s %t

//--- length.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/length.hlsl -Fo %t/a && hlsl-run %t/a | FileCheck %s --check-prefix=LENGTH
// LENGTH: = 3 2 4 1{{$}}
float3 v;
float2x3 m;
row_major float4x1 column;
float4 main() : SV_Target { return float4(v.Length, m.Length, column.Length, column[0].Length); }

//--- not-finite.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/not-finite.hlsl -Fo %t/a && hlsl-run %t/a | FileCheck %s --check-prefix=NOT-FINITE
// NOT-FINITE: = 32640 65472 32736 32736{{$}}
uint4 main() : SV_Target { return uint4(asuint(1.#INF), asuint(1.#IND), asuint(1.#QNAN), asuint(1.#SNAN)) >> 16; }

//--- read-only.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/read-only.hlsl -Fo %t/a && hlsl-run %t/a | FileCheck %s --check-prefix=READ-ONLY
// READ-ONLY: = 1 2 2 2{{$}}
float u;
float f(out float a) { a = 0; return 1; }
float f(float3 a) { return 2; }
float4 main() : SV_Target {
  float x = 0;
  const float k = 1;
  return float4(f(x), f(k), f(u), f(x + 1));
}

//--- step.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/step.hlsl -Fo %t/a && hlsl-run --set counter=5 %t/a | FileCheck %s --check-prefix=STEP
// STEP: = 5 6 7 7{{$}}
struct Counter {
  float n;
  float next() { return n++; }
  float again() { return next(); }
} counter;
float4 main() : SV_Target {
  globallycoherent float first = counter.next();
  float second = counter.again();
  return float4(first, second, counter.n, counter.n);
}
