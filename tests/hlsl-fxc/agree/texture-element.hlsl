// Shader model 5.0 binds an element of an array under a name with its index.
// RUN: hlsl-parse -T ps_5_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_5_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

Texture2D images[2];
SamplerState filter;
float4 main(float2 uv : TEXCOORD0) : SV_Target { return images[1].Sample(filter, uv); }
