// An array or a struct of objects takes no room in a buffer, but the next member starts a register.
// RUN: split-file %s %t
// RUN: hlsl-fxc -T ps_4_0 -Fc %t/a %t/array.hlsl && FileCheck %s --check-prefix=ARRAY < %t/a
// RUN: hlsl-fxc -T ps_5_1 -Fc %t/a %t/array.hlsl && FileCheck %s --check-prefix=ARRAY < %t/a
// RUN: hlsl-fxc -T ps_5_0 -Fc %t/a %t/struct.hlsl && FileCheck %s --check-prefix=STRUCT < %t/a
// RUN: hlsl-fxc -T fx_5_0 -Fo %t/a %t/effect.fx && hlsl-dis --listing %t/a | FileCheck %s --check-prefix=EFFECT

//--- array.hlsl
// ARRAY: float b; // Offset: 4
// ARRAY: float c; // Offset: 16
// ARRAY: float d; // Offset: 20
// ARRAY: float f; // Offset: 16
float a; Texture2D one; float b; Texture2D many[2]; float c; Texture2D pinned[2] : register(t8); float d;
cbuffer Packed { float e : packoffset(c0); SamplerState filters[2] : register(s0); float f : packoffset(c0.y); }
float4 main() : SV_Target { return a + b + c + d + e + f; }

//--- struct.hlsl
// STRUCT: float b; // Offset: 16
// STRUCT: } layer; // Offset: 32 Size: 4
// STRUCT: float c; // Offset: 48
struct Maps { Texture2D color; };
struct Layer { float gain; Texture2D maps[2]; };
float a; Maps maps; float b; Layer layer; float c;
float4 main() : SV_Target { return a + b + c; }

//--- effect.fx
// The shader must read a number where the effect writes it.
// EFFECT: float b; // Offset: 4
float a; Texture2D many[2]; float b;
float4 main() : SV_Target { return a + b; }
technique11 T { pass { SetPixelShader(CompileShader(ps_5_0, main())); } }
