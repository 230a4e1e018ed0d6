// From shader model 4 on, a dot that is added to something starts from that.
// RUN: hlsl-fxc -T ps_4_0 --check-each %s | FileCheck %s
// CHECK-NOT:     {{dp3|add}}
// CHECK-COUNT-3: mad
// CHECK-NEXT:    ret
float main(float3 a : A, float3 b : B, float c : C) : SV_Target { return c - dot(a, b); }
