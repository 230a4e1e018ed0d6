// A lane whose op folds away rejoins its vector, so that the next op stays whole.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt --verify-each --check-each | hlsl-lower-sm4 --check-each | FileCheck %s 
// CHECK:      sm4.mul r0.xyzw
// CHECK-NEXT: sm4.frc o0.xyzw
float4 main(float4 v : V) : SV_Target { return frac(v * float4(2, 3, 4, 1)); }
