// Small whole powers are products even without optimisation, so their base may be negative.
// RUN: hlsl-parse -T ps_5_0 -Od %s -o %t.ir
// RUN: hlsl-fxc -T ps_5_0 -Od --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

float4 main(float4 v : TEXCOORD0) : SV_Target { return pow(v, 2) + pow(v.x - 5, 3); }
