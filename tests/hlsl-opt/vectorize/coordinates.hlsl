// One mad makes two whole coordinates of a blur, with no move for the lane that has no offset.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt --verify-each --check-each | hlsl-lower-sm4 --check-each | FileCheck %s --implicit-check-not=sm4.mov
// CHECK: sm4.mad r{{[0-9]}}.xyzw, {{.*}}v0.{{xyxy|yxyx}}
Texture2D t; SamplerState s; float step;
float4 main(float2 uv : V) : SV_Target { return t.Sample(s, uv + float2(0, 2) * step) * t.Sample(s, uv + float2(0, 3) * step); }
