// RUN: not hlsl-fxc -T cs_5_0 -E varying -Fo %t %s 2>&1 | FileCheck %s --check-prefix=VARYING
// RUN: not hlsl-fxc -T cs_5_0 -E race -Fo %t %s 2>&1 | FileCheck %s --check-prefix=RACE
// RUN: not hlsl-fxc -T cs_4_0 -E neighbour -Fo %t %s 2>&1 | FileCheck %s --check-prefix=NEIGHBOUR
// RUN: hlsl-fxc -T cs_5_0 -E together -WX -Fo %t %s

groupshared uint cells[8];
RWStructuredBuffer<uint> results;

[numthreads(8, 1, 1)]
void varying(uint i : SV_GroupIndex) {
    cells[i] = results[i];
    if (i < 4) {
        cells[i] += 1;
        // VARYING: threads.hlsl([[@LINE+1]],{{.*}} error X3663
        GroupMemoryBarrierWithGroupSync();
    }
    results[i] = cells[7 - i];
}

[numthreads(8, 1, 1)]
void race(uint i : SV_GroupIndex) {
    // RACE: threads.hlsl([[@LINE+1]],{{.*}} error X3694
    results[0] = i;
}

[numthreads(8, 1, 1)]
void neighbour(uint i : SV_GroupIndex) {
    // NEIGHBOUR: threads.hlsl([[@LINE+1]],{{.*}} error X3668
    cells[i ^ 1] = i;
    GroupMemoryBarrierWithGroupSync();
    results[i] = cells[i];
}

// All threads read the same from one address, belong to one group, and have an index below 8.
[numthreads(8, 1, 1)]
void together(uint i : SV_GroupIndex, uint3 group : SV_GroupID) {
    cells[i] = results[i];
    GroupMemoryBarrierWithGroupSync();
    [branch] if (cells[0] > group.x && i < 8)
        GroupMemoryBarrierWithGroupSync();
    if (i == 0)
        results[0] = cells[3];
}
