// A geometry shader declares the inputs that it does not read too, and records which it does.
// RUN: hlsl-parse -T gs_4_0 %s | hlsl-opt | hlsl-lower-sm4 | FileCheck %s
// CHECK:      input(semantic(A) type(f32) mask(xyz) used(y))
// CHECK-NEXT: input(semantic(B) type(f32) register(1) mask(xy))
// CHECK:      dcl_input v[1][0].xyz
// CHECK-NEXT: dcl_input v[1][1].xy
struct Out { float4 position : SV_Position; };
[maxvertexcount(1)]
void main(point float3 a[1] : A, point float2 b[1] : B, inout PointStream<Out> stream) { stream.Append((Out)a[0].y); }
