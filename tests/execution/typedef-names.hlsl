// Reflection names a type by its typedef, unless that is of an array.
// RUN: hlsl-fxc -T ps_5_0 -Fo %t %s && hlsl-dis %t | FileCheck %s
typedef float4 Colour;
typedef row_major float3x3 Basis;
typedef float Pair[2];
struct Light { Colour colour; };

// CHECK: name(tint) {{.*}}type(name(Colour)
Colour tint;
// CHECK: name(basis) {{.*}}type(name(Basis) class(row_major)
Basis basis;
// CHECK: name(pair) {{.*}}type(name(float)
Pair pair;
// CHECK: name(light) {{.*}}member(name(colour) type(name(Colour)
Light light;
// CHECK: name("$Element") {{.*}}type(name(Colour)
StructuredBuffer<Colour> palette;

float4 main() : SV_Target { return tint + palette[0]; }
