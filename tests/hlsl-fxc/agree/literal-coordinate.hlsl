// Before shader model 3, a texture instruction cannot read a constant register.
// RUN: hlsl-parse -T ps_2_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_2_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

sampler2D image;
float4 main() : COLOR { return tex2D(image, float2(0.25, 0.5)) + tex2Dproj(image, float4(1, 2, 0, 4)); }
