// What Direct3D 10 hardware, and a counter, cannot do is refused with fxc's numbers.
// RUN: hlsl-fxc -T cs_4_0 -D THREADS=16 -D WORDS=64 -Fo %t %s
// RUN: not hlsl-fxc -T cs_4_0 -D THREADS=8 -D WORDS=1 -Fo %t %s 2>&1 | FileCheck %s --check-prefix=COUNTS
// RUN: not hlsl-fxc -T cs_4_0 -D THREADS=16 -D WORDS=65 -Fo %t %s 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not hlsl-fxc -T cs_4_0 -D THREADS=16 -D WORDS=1 -E two -Fo %t %s 2>&1 | FileCheck %s --check-prefix=TWO
// RUN: not hlsl-fxc -T cs_4_0 -D THREADS=16 -D WORDS=1 -E typed -Fo %t %s 2>&1 | FileCheck %s --check-prefix=TYPED
// RUN: not hlsl-fxc -T cs_5_0 -D THREADS=16 -D WORDS=1 -E counter -Fo %t %s 2>&1 | FileCheck %s --check-prefix=COUNTER
// COUNTS: error X4588
// SIZE: error X4590
// TWO: error X4587
// TYPED: error X3666
// COUNTER: error X4595
groupshared uint rows[16][WORDS], more[16];
RWStructuredBuffer<uint> data;
RWBuffer<uint> texels;

[numthreads(THREADS, 1, 1)]
void main(uint i : SV_GroupIndex) {
  rows[i][0] = i;
  GroupMemoryBarrierWithGroupSync();
  data[i] = rows[i ^ 1][0];
}

[numthreads(THREADS, 1, 1)]
void two(uint i : SV_GroupIndex) {
  rows[i][0] = more[i] = i;
  GroupMemoryBarrierWithGroupSync();
  data[i] = rows[i ^ 1][0] + more[i ^ 2];
}

[numthreads(1, 1, 1)]
void typed() { texels[0] = 1; }

[numthreads(1, 1, 1)]
void counter() { data[data.IncrementCounter()] = data.DecrementCounter(); }
