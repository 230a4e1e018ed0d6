// A struct without numbers is listed as a member, and its register clause pins nothing.
// RUN: hlsl-fxc -T ps_5_0 %s | FileCheck %s
// CHECK: } maps; // Offset: 16
// CHECK: float gain; // Offset: 16
// RUN: hlsl-fxc -T ps_5_0 %s -Fo %t
// RUN: hlsl-run --set material.gain=3 --set first=4 %t | FileCheck %s --check-prefix=VALUE
// VALUE: = 7 7 7 7{{$}}
struct Empty {};
struct Maps { Texture2D color; };
struct Material { Maps maps; float gain; };
float first : register(c0);
Empty nothing : register(c9);
Material material;
float4 main() : SV_Target { return first + material.gain; }
