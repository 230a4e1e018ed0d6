// Every thread stores the initial value of a groupshared variable, and that is no race to warn of.
// RUN: hlsl-fxc -T cs_5_0 -WX %s -Fo %t.o -Fc - | FileCheck %s
// CHECK: dcl_tgsm_raw g0, 4
// CHECK-NOT: dcl_tgsm
// CHECK: store_raw g0.x, l(0), l(7)
// CHECK: atomic_iadd g0
// CHECK: store_structured u0.x, l(1), l(0), l(5)
RWStructuredBuffer<uint> results;
groupshared uint count = 7;
groupshared uint neverChanged = 5;

[numthreads(1, 1, 1)]
void main(uint3 group : SV_GroupID) {
    InterlockedAdd(count, 1);
    if (group.x == 0) {
        results[0] = count;
        results[1] = neverChanged;
    }
}
