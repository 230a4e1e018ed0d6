// The element of a range of structured buffers is reflected under its first one's name.
// RUN: hlsl-parse -T cs_5_1 %s -o %t.ir
// RUN: hlsl-fxc -T cs_5_1 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

RWStructuredBuffer<uint> buffers[4];
[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex) { buffers[NonUniformResourceIndex(thread)][0] += thread + 1; }
