// The threads of a group meet at barriers, and the outputs are the elements that change.
// RUN: hlsl-parse -T cs_5_0 %s | hlsl-run --set source=10,20,30,40 | FileCheck %s --match-full-lines
// RUN: hlsl-fxc -T cs_5_0 %s -Fo %t && hlsl-run --set source=10,20,30,40 %t | FileCheck %s --match-full-lines
// CHECK:      reversed[0] = 40 100
// CHECK-NEXT: reversed[1] = 30 100
// CHECK-NEXT: reversed[2] = 20 100
// CHECK-NEXT: reversed[3] = 10 100

StructuredBuffer<uint> source;
RWStructuredBuffer<uint2> reversed;
groupshared uint exchanged[4], total;

[numthreads(2, 2, 1)]
void main(uint thread : SV_GroupIndex)
{
    total = 0;
    GroupMemoryBarrierWithGroupSync();
    exchanged[thread] = source[thread];
    InterlockedAdd(total, source[thread]);
    GroupMemoryBarrierWithGroupSync();
    reversed[thread] = uint2(exchanged[3 - thread], total);
}
