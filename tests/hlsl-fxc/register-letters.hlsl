// A register clause with the wrong letter is refused. With --relaxed it is ignored.
// RUN: not hlsl-fxc -T cs_5_0 %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: hlsl-fxc -T cs_5_0 --relaxed %s | FileCheck %s
// REFUSED: error X3530: 'result' requires a 'u' register
// CHECK: dcl_uav_typed_buffer {{.*}} u0
RWBuffer<float> result : register(t3);

[numthreads(1, 1, 1)]
void main() { result[0] = 1; }
