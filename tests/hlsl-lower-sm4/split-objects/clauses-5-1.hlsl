// A register(c#) for another stage is ignored, and members of different precisions may overlap.
// An unbounded array whose first element is not used goes last.
// RUN: hlsl-parse -T ps_5_1 -enable_unbounded_descriptor_tables %s | hlsl-opt | hlsl-lower-sm4 --check-each | FileCheck %s
// CHECK:      binding(name(one)
// CHECK-NEXT: binding(name(many) {{.*}}slot(1)
// CHECK:      variable(name(other) size(4)
// CHECK:      variable(name(wide) offset(16)
// CHECK:      variable(name(narrow) offset(16)
Buffer<float> many[];
Buffer<float> one;
float other : register(vs, c9);
cbuffer Shared { double wide : packoffset(c1); float narrow : packoffset(c1); }
float4 main() : SV_Target { return many[1][0] + one[0] + other + narrow; }
