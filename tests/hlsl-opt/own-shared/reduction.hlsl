// A thread reloads its own element only if another thread may have written it.
// RUN: hlsl-parse -T cs_5_0 %s | hlsl-opt --check-each | FileCheck %s
// CHECK:     barrier
// CHECK-NOT: load f32 @own
// CHECK:     add u32
// CHECK:     load f32 @own
// CHECK-NOT: load f32 @own
// CHECK:     load f32 @swapped
groupshared float own[8], swapped[8];
RWStructuredBuffer<float> data;
[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  own[thread] = swapped[thread] = data[thread];
  GroupMemoryBarrierWithGroupSync();
  if (thread < 4)
    own[thread] += own[thread + 4];
  swapped[thread ^ 1] = thread;
  GroupMemoryBarrierWithGroupSync();
  data[thread] = own[thread] * swapped[thread];
}
