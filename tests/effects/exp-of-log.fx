// In a preshader, exp cancels log as with fxc, so the sign survives. That holds for each lane of a vector.
// RUN: hlsl-fxc -nologo -T fx_2_0 -Fo %t %s && hlsl-run --set a=-2,4,-0.5,1 %t | FileCheck %s
// CHECK: POSITION0 = -0.5 0.25 -2 1{{$}}

float4 a;

float4 main() : POSITION { return rcp(exp(log(a))); }

technique T { pass P { VertexShader = compile vs_2_0 main(); } }
