// A shader reads a number where the effect puts it, whatever objects are declared around it.
// RUN: hlsl-parse -T fx_4_0 %s | hlsl-opt | hlsl-lower-sm4 | hlsl-asm | hlsl-dis | FileCheck %s
// CHECK: member(name(loose) offset(20))
// CHECK: [1].yyyy
float fixed : register(c1);
Texture2D maps[2];
SamplerState filters[2] : register(s0);
float loose;
float4 shade() : SV_Target { return loose; }
technique10 T { pass P { SetPixelShader(CompileShader(ps_4_0, shade())); } }
