// Two UAVs may be views of one buffer under any flags, so their accesses keep their order.
// Groupshared arrays overlap nothing.
// RUN: hlsl-parse -T cs_5_0 %s | hlsl-opt | hlsl-lower-sm4 --check-each | FileCheck %s
// CHECK:      sm4.store_raw u0.x, 0u,
// CHECK-NEXT: sm4.store_raw u1.x, 4u,
// CHECK:      sm4.store_raw u0.xy, 4u,
RWByteAddressBuffer first, second;
groupshared uint seen[8];

[numthreads(8, 1, 1)] void main(uint3 id : SV_GroupID, uint thread : SV_GroupIndex) {
    first.Store(0, id.x);
    second.Store(4, id.z);
    first.Store(4, id.y);
    seen[thread] = id.x;
    first.Store(8, id.z);
    GroupMemoryBarrierWithGroupSync();
    second.Store(64 + 4 * thread, seen[7 - thread]);
}
