// An input may follow a generated value if it fits in an earlier register.
// RUN: hlsl-fxc -T ps_5_0 -DLAST=float %s | FileCheck %s
// RUN: not hlsl-fxc -T ps_5_0 -DLAST=float2 %s 2>&1 | FileCheck %s --check-prefix=LATE
// CHECK: // FOG 0 w 0
// CHECK-NEXT: // SV_IsFrontFace 0 x 1
// LATE: error X4576
float4 main(float3 n : NORMAL, bool isFront : SV_IsFrontFace, LAST fog : FOG) : SV_Target { return isFront ? n.x : fog.x; }
