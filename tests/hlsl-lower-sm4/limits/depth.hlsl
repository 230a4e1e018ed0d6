// A bound on the depth needs a position that lies inside the primitive.
// RUN: hlsl-fxc -T ps_5_0 -D MODE=centroid -Fo %t %s
// RUN: hlsl-fxc -T ps_5_0 -D MODE=sample -Fo %t %s
// RUN: not hlsl-fxc -T ps_5_0 -D MODE= -Fo %t %s 2>&1 | FileCheck %s
// CHECK: error X8000: {{.*}} must be centroid
float main(MODE float4 position : SV_Position) : SV_DepthGreaterEqual { return position.z + 0.25; }
