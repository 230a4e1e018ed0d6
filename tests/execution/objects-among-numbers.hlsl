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

//--- samplers.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/samplers.hlsl -Fc - | FileCheck %s --check-prefix=SAMPLERS
// SAMPLERS: b; // Offset: 16
cbuffer K { float a; SamplerState filters[3]; float b; };
float4 main() : SV_Target { return a.x + b.x; }

//--- one.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/one.hlsl -Fc - | FileCheck %s --check-prefix=ONE
// ONE: b; // Offset: 16
cbuffer K { float a; Texture2D maps[1]; float b; };
float4 main() : SV_Target { return a.x + b.x; }

//--- grid.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/grid.hlsl -Fc - | FileCheck %s --check-prefix=GRID
// GRID: b; // Offset: 16
cbuffer K { float2 a; Texture2D maps[2][2]; float2 b; };
float4 main() : SV_Target { return a.x + b.x; }

//--- first.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/first.hlsl -Fc - | FileCheck %s --check-prefix=FIRST
// FIRST: b; // Offset: 4
cbuffer K { Texture2D maps[2]; float a; float b; };
float4 main() : SV_Target { return a.x + b.x; }

//--- consecutive.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/consecutive.hlsl -Fc - | FileCheck %s --check-prefix=CONSECUTIVE
// CONSECUTIVE: b; // Offset: 16
cbuffer K { float a; Texture2D maps[2]; TextureCube skies[2]; float b; };
float4 main() : SV_Target { return a.x + b.x; }

//--- buffers.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/buffers.hlsl -Fc - | FileCheck %s --check-prefix=BUFFERS
// BUFFERS: b; // Offset: 16
cbuffer K { float a; Buffer<float> lists[2]; RWBuffer<float> sums[2]; float b; };
float4 main() : SV_Target { return a.x + b.x; }

//--- tail.hlsl
// RUN: hlsl-fxc -T ps_4_1 %t/tail.hlsl -Fc - | FileCheck %s --check-prefix=TAIL
// TAIL: b; // Offset: 32
cbuffer K { float a[2]; Texture2D maps[2]; float b; };
float4 main() : SV_Target { return a[1] + b; }

//--- texels.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/texels.hlsl -Fc - | FileCheck %s --check-prefix=TEXELS
// TEXELS: b; // Offset: 16
tbuffer K { float a; Texture2D maps[2]; float b; };
float4 main() : SV_Target { return a.x + b.x; }
