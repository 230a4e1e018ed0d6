// What only the patch constant function reads is bound last, with its members' offsets shifted as by fxc.
// RUN: hlsl-parse -T hs_5_0 %s | hlsl-opt | hlsl-lower-sm4 --check-each | FileCheck %s
// CHECK:      binding(name(Points) count(1))
// CHECK-NEXT: binding(name(Patch) slot(1) count(1))
// CHECK:      variable(name(factors) offset(16) {{.*}} member(name(edge) offset(16) {{.*}} member(name(inside) offset(20)
// A register clause keeps a buffer in its place.
// RUN: hlsl-parse -T hs_5_0 '-DSLOT=:register(b3)' %s | hlsl-opt | hlsl-lower-sm4 | FileCheck %s --check-prefix=PINNED
// PINNED: variable(name(factors) offset(16) {{.*}} member(name(inside) offset(4)
// PINNED: variable(name(place)
// Under -Od it is still last, but its offsets are plain.
// RUN: hlsl-parse -T hs_5_0 -Od %s | hlsl-opt | hlsl-lower-sm4 | FileCheck %s --check-prefix=PLAIN
// PLAIN: binding(name(Patch) slot(1) count(1))
// PLAIN: variable(name(factors) offset(16) {{.*}} member(name(inside) offset(4)
#ifndef SLOT
#define SLOT
#endif
struct Factors { float edge, inside; };
cbuffer Patch SLOT { float4 unused; Factors factors; }
cbuffer Points { float4 place; }
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
Constants constants() { return (Constants)float4(factors.edge.xxx, factors.inside); }
[domain("tri")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(3)] [patchconstantfunc("constants")]
float4 main() : P { return place; }
