// A register clause decides a bool's set, and so whether its branch stays.
// RUN: hlsl-fxc -T ps_3_0 -E cheap -Fc %t %s && FileCheck %s --check-prefix=BOOL < %t
// RUN: hlsl-fxc -T ps_3_0 -E cheap -Gfa -Fc %t %s && FileCheck %s --check-prefix=BOOL < %t
// BOOL: pinned b5
// BOOL: if b5

// RUN: hlsl-fxc -T ps_3_0 -E textured -Fc %t %s && FileCheck %s --check-prefix=FLOAT < %t
// FLOAT:     floating c8
// FLOAT-NOT: if b

// Unoptimised, fxc counts no loop in an i register if it can branch.
// RUN: hlsl-fxc -T vs_3_0 -E counted -Od -Fc %t %s && FileCheck %s --check-prefix=COUNT < %t
// COUNT: count c0

bool pinned : register(b5);
bool floating : register(c8);
int count;
sampler image;

float4 cheap(float4 a : TEXCOORD) : COLOR { if (pinned) a *= 2; return a; }
float4 textured(float4 a : TEXCOORD) : COLOR { if (floating) a = tex2D(image, a.xy); return a; }
float4 counted(float4 a : POSITION) : POSITION { for (int i = 0; i < count; i++) a *= a; return a; }
