// A loop that takes as many steps for every thread is unrolled. Another is not.
// RUN: hlsl-parse -T cs_5_0 -E main -D END=16 %s | hlsl-opt --check-each | FileCheck %s --implicit-check-not=loop --implicit-check-not=" if "
// RUN: hlsl-parse -T cs_5_0 -E main -D END=15 %s | hlsl-opt --check-each | FileCheck %s --check-prefix=UNEVEN
// CHECK: store @sums
// UNEVEN: loop

float4 terms[16];
RWStructuredBuffer<float4> sums;

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex) {
    float4 sum = 0;
    for (uint i = thread; i < END; i += 8)
        sum += terms[i];
    sums[thread] = sum;
}
