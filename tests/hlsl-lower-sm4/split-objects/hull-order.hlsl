// What only the patch constant function uses is listed last: a tbuffer with a register and the interfaces too.
// An array among its parameters keeps the offsets of members plain.
// RUN: hlsl-parse -T hs_5_0 %s | hlsl-opt | hlsl-lower-sm4 --check-each | FileCheck %s
// CHECK: variable(name(place)
// CHECK: variable(name(factors) offset(16) {{.*}} member(name(inside) offset(4)
// CHECK: variable(name(shape)
// CHECK: variable(name(extra)
interface Shape { float size(); };
class Round : Shape { float radius; float size() { return radius; } };
struct Factors { float edge, inside; };
float4 unused;
Factors factors;
Shape shape;
Buffer<float> heights[2];
tbuffer Extra : register(t0) { float extra; }
cbuffer Points { float4 place; }
void constants(out float edges[3] : SV_TessFactor, out float inside : SV_InsideTessFactor) {
  edges = (float[3])factors.edge;
  inside = extra + shape.size();
}
[domain("tri")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(3)] [patchconstantfunc("constants")]
float4 main() : P { return place + heights[1][0]; }
