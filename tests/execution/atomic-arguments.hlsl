// The types of an atomic's arguments, not that of its destination, say how they are converted.
// RUN: split-file %s %t

//--- several.hlsl
// RUN: hlsl-fxc -T cs_5_0 -Fo %t/a %t/several.hlsl
// RUN: hlsl-run --set words=1069547520,0,4294967295,0 --set reals=0,0,0,0 --set raw=5 --set x=-2 %t/a | FileCheck %s

// CHECK-DAG: words[0] = 3221225472
// CHECK-DAG: words[1] = 1065353216
// CHECK-DAG: words[3] = 4294967294
// CHECK-DAG: reals[0] = 1.5
// CHECK-DAG: reals[1] = -1
// CHECK-DAG: reals[2] = 2
RWStructuredBuffer<uint> words;
RWStructuredBuffer<float> reals;
RWByteAddressBuffer raw;
float x;

[numthreads(1, 1, 1)]
void main() {
  float old;
  InterlockedExchange(words[0], x, old);
  reals[0] = old;
  InterlockedExchange(words[1], x < 0, old);
  InterlockedAdd(words[2], 1, old);
  reals[1] = old;
  InterlockedExchange(reals[2], 0x40000000, old);
  raw.InterlockedMin(0, x);
  words[3] = raw.Load(0);
}

//--- raw.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/raw.hlsl -Fo %t/a
// RUN: hlsl-run --set memory=1069547520 --set seen=0,0 --set x=0.25 %t/a | FileCheck %s --check-prefix=RAW
// RAW: seen[0] = 1.5{{$}}
// RAW: seen[1] = 0.25{{$}}
RWByteAddressBuffer memory;
RWStructuredBuffer<float> seen;
float x;
[numthreads(1, 1, 1)] void main() {
  float old;
  memory.InterlockedExchange(0, x, old);
  seen[0] = old;
  seen[1] = asfloat(memory.Load(0));
}

//--- shared.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/shared.hlsl -Fo %t/a
// RUN: hlsl-run --set seen=0,0 --set x=0.25 %t/a | FileCheck %s --check-prefix=SHARED
// SHARED: seen[0] = 3{{$}}
// SHARED: seen[1] = 0.25{{$}}
groupshared uint cell;
RWStructuredBuffer<float> seen;
float x;
[numthreads(1, 1, 1)] void main() {
  float old;
  cell = 0x40400000;
  InterlockedExchange(cell, x, old);
  seen[0] = old;
  seen[1] = asfloat(cell);
}

//--- signed.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/signed.hlsl -Fo %t/a
// RUN: hlsl-run --set cells=-5,0 --set x=-2 %t/a | FileCheck %s --check-prefix=SIGNED
// SIGNED: cells[0] = -1073741824{{$}}
// SIGNED: cells[1] = -5{{$}}
RWStructuredBuffer<int> cells;
float x;
[numthreads(1, 1, 1)] void main() {
  int old;
  InterlockedExchange(cells[0], x, old);
  cells[1] = old;
}

//--- texel.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/texel.hlsl -Fo %t/a
// RUN: hlsl-run --set seen=0,0 --set x=0.25 %t/a | FileCheck %s --check-prefix=TEXEL
// TEXEL: seen[0] = 3{{$}}
// TEXEL: seen[1] = 0.25{{$}}
RWTexture2D<uint> image;
RWStructuredBuffer<float> seen;
float x;
[numthreads(1, 1, 1)] void main() {
  float old;
  image[uint2(0, 0)] = 0x40400000;
  InterlockedExchange(image[uint2(0, 0)], x, old);
  seen[0] = old;
  seen[1] = asfloat(image[uint2(0, 0)]);
}

//--- literal.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/literal.hlsl -Fo %t/a
// RUN: hlsl-run --set cells=7,0 %t/a | FileCheck %s --check-prefix=LITERAL
// LITERAL: cells[0] = 1056964608{{$}}
// LITERAL: cells[1] = 7{{$}}
RWStructuredBuffer<uint> cells;
[numthreads(1, 1, 1)] void main() {
  uint old;
  InterlockedExchange(cells[0], 0.5f, old);
  cells[1] = old;
}

//--- added.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/added.hlsl -Fo %t/a
// RUN: hlsl-run --set cells=7 --set x=2.75 %t/a | FileCheck %s --check-prefix=ADDED
// ADDED: cells[0] = 9{{$}}
RWStructuredBuffer<uint> cells;
float x;
[numthreads(1, 1, 1)] void main() {
  InterlockedAdd(cells[0], x);
}
