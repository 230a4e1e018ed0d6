// A vertex shader's choice takes no NaN from an arm that the preshader computes.
// RUN: hlsl-fxc -nologo -T fx_2_0 -Fo %t %s
// RUN: hlsl-run --set depth=0 --set POSITION=1,2,3,-1 %t | FileCheck %s
// CHECK: POSITION0 = 1 2 3 -1
float depth;

float4 Project(float4 p : POSITION) : POSITION { return p.w > 0 ? 1 / depth : p; }

technique Main { pass { VertexShader = compile vs_2_0 Project(); } }
