// The types of an atomic's arguments, not that of its destination, say how they are converted.
// RUN: hlsl-fxc -T cs_5_0 -Fo %t %s
// RUN: hlsl-run --set words=1069547520,0,4294967295,0 --set reals=0,0,0,0 --set raw=5 --set x=-2 %t | FileCheck %s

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
