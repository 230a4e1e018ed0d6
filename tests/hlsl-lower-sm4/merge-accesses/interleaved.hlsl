// Accesses pass those of other words.
// RUN: hlsl-parse -T cs_5_0 %s | hlsl-opt | hlsl-lower-sm4 --check-each | FileCheck %s --implicit-check-not=sm4.ld_ --implicit-check-not=sm4.store_
// CHECK:      ld_raw{{.*}} t0
// CHECK:      ld_structured{{.*}} r{{[0-9]}}.{{[xyzw][xyzw]}}, {{.*}} u0
// CHECK:      store_structured u0.xy
ByteAddressBuffer words;
RWStructuredBuffer<float2> bounds;
[numthreads(1, 1, 1)]
void main(uint i : SV_GroupID) {
  uint first = words.Load(i * 8);
  bounds[i].x = min(bounds[first].x, 1);
  bounds[i].y = max(bounds[first].y, 2);
}
