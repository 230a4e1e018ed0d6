// In memory that other invocations see, a store by index leaves the other lanes alone.
// RUN: hlsl-parse -T cs_5_0 %s | FileCheck %s
// RUN: hlsl-fxc -T cs_5_0 -Fo %t %s && hlsl-run %t --set result=0,0,0,0 | FileCheck %s --check-prefix=RESULT
// CHECK-NOT: store @sums,
// RESULT: result[0] = 11 12 13 14
RWStructuredBuffer<uint4> result;
groupshared uint4 sums;

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    sums[i] = i + 1;
    InterlockedAdd(sums[i], 10);
    GroupMemoryBarrierWithGroupSync();
    result[0][i] = sums[i];
}
