// No thread reads the last lane of a color. An atomic may read any lane.
// RUN: hlsl-parse -T cs_5_0 %s | hlsl-opt --check-each | FileCheck %s
// CHECK: sqrt f32x3
// CHECK: store @colors[%{{[0-9]+}}].xyz,
// CHECK: store @counts[%{{[0-9]+}}],
groupshared float4 colors[8];
groupshared uint2 counts[8];
RWStructuredBuffer<float4> data;
[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  colors[thread] = sqrt(data[thread]);
  counts[thread] = uint2(thread, 3);
  GroupMemoryBarrierWithGroupSync();
  uint old;
  InterlockedAdd(counts[thread ^ 1].y, 1, old);
  data[thread] = float4(colors[thread ^ 1].rgb, old);
}
