// Buffers that share a name, and a texture of bools, hold the same at every level.
// RUN: hlsl-parse -T ps_5_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_5_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

cbuffer Same { float4 a; }
cbuffer Same { float4 b; }
tbuffer Other { float4 c; }
tbuffer Other { float4 d; }
Texture2D<bool4> flags;
float4 main() : SV_Target { return a + 2 * b + 4 * c + 8 * d + flags.Load(0); }
