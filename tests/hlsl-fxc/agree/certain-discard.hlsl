// texkill cannot read a constant register.
// RUN: hlsl-parse -T ps_3_0 -Od %s -o %t.ir
// RUN: hlsl-fxc -T ps_3_0 -Od --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

float4 main(float4 v : TEXCOORD0) : COLOR { if (v.y > v.w) discard; return v; }
