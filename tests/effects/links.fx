// The shaders of a pass must link. Of those that a parameter picks, one pair is enough.
// RUN: hlsl-fxc -T fx_4_0 -D VERTEX=shaders[0] %s -Fo %t
// RUN: hlsl-fxc -T fx_4_0 -D VERTEX=shaders[which] %s -Fo %t
// RUN: hlsl-fxc -T fx_4_0 -D VERTEX=NULL %s -Fo %t
// RUN: hlsl-fxc -T fx_4_0 -D VERTEX=shaders[1] --relaxed %s -Fo %t
// RUN: not hlsl-fxc -T fx_4_0 -D VERTEX=shaders[1] %s -Fo %t 2>&1 | FileCheck %s
// RUN: not hlsl-fxc -T fx_5_0 -D VERTEX=shaders[2] %s -Fo %t 2>&1 | FileCheck %s
// CHECK: error: in pass T.P, the ps_4_0 shader has the input UV0
void inOrder(out float4 at : SV_Position, out float4 uv : UV) { at = uv = 1; }
void narrow(out float4 at : SV_Position, out float uv : UV) { at = uv = 1; }
void shifted(out float4 at : SV_Position, out float4 tint : TINT, out float2 uv : UV) { at = tint = 1; uv = 1; }
float4 shade(float4 at : SV_Position, float2 uv : UV, bool front : SV_IsFrontFace) : SV_Target { return uv.x; }

int which;
VertexShader shaders[3] = {CompileShader(vs_4_0, inOrder()), CompileShader(vs_4_0, narrow()), CompileShader(vs_4_0, shifted())};
technique10 T { pass P { SetVertexShader(VERTEX); SetPixelShader(CompileShader(ps_4_0, shade())); } }
