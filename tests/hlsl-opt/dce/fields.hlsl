// A field of shared memory that only feeds itself is dead.
// RUN: hlsl-parse -T cs_5_0 -E main %s | hlsl-opt --check-each | FileCheck %s --implicit-check-not=].least

struct Bounds { float least, most; };
groupshared Bounds bounds[4];
StructuredBuffer<float> depths;
RWStructuredBuffer<float> farthest;

// CHECK: store @bounds[{{.*}}].most
[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    bounds[i].least = bounds[i].most = depths[i];
    GroupMemoryBarrierWithGroupSync();
    if (i < 2) {
        bounds[i].least = min(bounds[i].least, bounds[i + 2].least);
        bounds[i].most = max(bounds[i].most, bounds[i + 2].most);
    }
    GroupMemoryBarrierWithGroupSync();
    farthest[i] = max(bounds[0].most, bounds[1].most);
}
