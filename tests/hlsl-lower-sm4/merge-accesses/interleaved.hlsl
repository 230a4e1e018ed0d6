// Accesses pass those of other words, and a load of a resource also serves one in a branch.
// RUN: hlsl-parse -T cs_5_0 %s | hlsl-opt | hlsl-lower-sm4 --check-each | FileCheck %s --implicit-check-not=sm4.ld_ --implicit-check-not=sm4.store_
// CHECK:      ld_raw{{.*}} r{{[0-9]}}.{{[xyzw][xyzw]}}, {{.*}} t0
// CHECK:      ld_structured{{.*}} r{{[0-9]}}.{{[xyzw][xyzw]}}, {{.*}} u0
// CHECK:      store_structured u0.xy
// CHECK:      sm4.if
// CHECK:      store_structured u1.x
ByteAddressBuffer words;
RWStructuredBuffer<float2> bounds;
RWStructuredBuffer<uint> extra;
[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) {
  uint first = words.Load(i * 8);
  bounds[i].x = min(bounds[first].x, 1);
  bounds[i].y = max(bounds[first].y, 2);
  if (first > 2)
    extra[i] = words.Load(i * 8 + 4);
}
