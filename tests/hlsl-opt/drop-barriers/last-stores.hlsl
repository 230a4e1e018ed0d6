// No read can wait for the last store to sums. One waits for the store to flag.
// RUN: hlsl-parse -T cs_5_0 %s | hlsl-opt | FileCheck %s --implicit-check-not='store @sums'
// CHECK: store @sums
// CHECK: barrier[
// CHECK: load u32 @flag
// CHECK: store @flag
groupshared uint sums[2], flag;
RWStructuredBuffer<uint> data;
[numthreads(2, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  [branch] if (data[thread] > 4) // one store serves both arms
    sums[thread] = data[thread + 2];
  else
    sums[thread] = 0;
  GroupMemoryBarrierWithGroupSync();
  if (thread == 0) {
    sums[0] += sums[1];
    data[0] = sums[0];
    while (flag == 0) {}
  } else
    flag = 1;
}
