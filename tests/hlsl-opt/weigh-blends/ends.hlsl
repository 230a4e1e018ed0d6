// Lerps that share an end need no difference for each lane.
// RUN: hlsl-fxc -T ps_4_0 -DFROM=0.04 -DTO=v --check-each %s | FileCheck %s
// RUN: hlsl-fxc -T ps_4_0 -DFROM=s.y -DTO=v --check-each %s | FileCheck %s
// RUN: hlsl-fxc -T ps_4_0 -DFROM=v -DTO=1 --check-each %s | FileCheck %s
// RUN: hlsl-fxc -T ps_4_0 -DFROM=v -DTO=s.y --check-each %s | FileCheck %s
// RUN: hlsl-fxc -T ps_4_0 -DFROM=v -DTO=v.yzwx --check-each %s | FileCheck %s --check-prefix=KEPT
// RUN: hlsl-fxc -T ps_3_0 -DFROM=s.y -DTO=v --check-each %s | FileCheck %s --check-prefix=D3D9
// CHECK-NOT:  add {{.*}}.xyzw,
// CHECK:      mad o0.xyzw, {{.*}}v0.xyzw
// CHECK-NEXT: ret
// KEPT:       add r0.xyzw
// D3D9:       add r0, {{.*}}-v1.y
float4 main(float4 v : TEXCOORD0, float2 s : TEXCOORD1) : SV_Target { return lerp(FROM, TO, s.x); }
