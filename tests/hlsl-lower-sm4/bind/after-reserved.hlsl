// In $Globals, what follows the reserved registers starts a new one after another precision or an array of objects.
// RUN: hlsl-fxc -T ps_5_0 -D PRECISION %s | FileCheck %s
// RUN: hlsl-fxc -T ps_5_0 %s | FileCheck %s
// CHECK: float unreserved; // Offset: 32
// The objects that end a nested struct add nothing to its size.
// CHECK: } outer; // Offset: 48 Size: 8
float unreserved;
#ifdef PRECISION
min16float reserved : register(c1);
#else
float reserved : register(c1);
SamplerState samplers[2] : register(s0);
#endif
struct Inner { float2 a; Texture2D maps[3]; };
struct Outer { Inner inner; };
Outer outer;
float4 main() : SV_Target { return unreserved + reserved; }
