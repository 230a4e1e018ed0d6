// The Direct3D 9 half tells apart buffers that share a name.
// RUN: hlsl-parse -T ps_4_0_level_9_1 %s -o %t.ir
// RUN: hlsl-fxc -T ps_4_0_level_9_1 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

cbuffer Same { float4 a; }
cbuffer Same { int4 b; }
float4 main() : SV_Target { return a + b; }
