// As with fxc, a register clause of another set puts a variable before those that have none.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt | hlsl-lower-sm4 --check-each | FileCheck %s
// CHECK:      binding(name(marked)
// CHECK-NEXT: binding(name(plain) {{.*}}slot(1)
// CHECK:      variable(name(early) size(4)
// CHECK:      variable(name(pinned) offset(48)
// CHECK:      variable(name(late) offset(52)
Texture1D<float> plain;
Texture1D<float> marked : register(s1);
float late;
float early : register(s2);
float pinned : register(c3);
float4 main() : SV_Target { return plain[0] + marked[0] + early + pinned; }
