// Direct3D 9 rounds a half upwards, and the IR to even; both are allowed.
// RUN: hlsl-parse -T ps_3_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_3_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

float4 main(float4 v : TEXCOORD0) : COLOR { return float4(round(floor(v.xy * 4) + 0.5), v.zw); }
