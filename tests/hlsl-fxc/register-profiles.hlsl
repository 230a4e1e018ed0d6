// Which register clauses count, as in fxc.
// RUN: split-file %s %t

//--- numbers.hlsl
// RUN: hlsl-fxc -T ps_5_1 %t/numbers.hlsl | FileCheck %s --check-prefix=NUMBERS
// NUMBERS: float4 capital; {{.*}}Offset: 16
// NUMBERS: float4 last; {{.*}}Offset: 48
// NUMBERS: float4 other; {{.*}}Offset: 64
float4 capital : register(C1);
float4 last : register(ps, c7) : register(c3);
float4 other : register(vs, c9);
float4 main() : SV_Target { return capital + last + other; }

//--- slots.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/slots.hlsl | FileCheck %s --check-prefix=SLOTS
// SLOTS: dcl_constantbuffer {{CB|cb}}1[1]
// SLOTS: dcl_resource_texture2d {{.*}} t3
// SLOTS: dcl_resource_texture2d {{.*}} t5
cbuffer B : register(b1[2]) { float4 tint; }
Texture2D level : register(ps_4_0_level_9_1, t3);
Texture2D spaced : register(ps, t5, space1);
float4 main() : SV_Target { return tint + level.Load(0) + spaced.Load(0); }
