// A barrier stays between two accesses, and anywhere in a loop.
// RUN: hlsl-parse -T cs_5_0 %s | hlsl-opt --check-each | FileCheck %s --implicit-check-not=barrier[
// CHECK: store @cells
// CHECK: barrier[
// CHECK: loop
// CHECK: barrier[
groupshared uint cells[8];
RWStructuredBuffer<uint> data;
uint rounds;
[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  GroupMemoryBarrierWithGroupSync();
  cells[thread] = thread;
  GroupMemoryBarrierWithGroupSync();
  GroupMemoryBarrierWithGroupSync();
  for (uint i = 0; i < rounds; i++) {
    data[thread] += cells[(thread + i) & 7];
    GroupMemoryBarrierWithGroupSync();
  }
  GroupMemoryBarrierWithGroupSync();
  cells[thread] = 0; // nothing reads it, so the barrier before it goes too
}
