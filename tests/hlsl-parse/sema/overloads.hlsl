// Which overload a call takes: each returns its own number.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt | FileCheck %s

float widen(double a) { return 1; }
float widen(int a) { return 2; }
float sign_(uint a) { return 3; }
float sign_(bool a) { return 4; }
float splat(float2 a) { return 5; }
float splat(int a) { return 6; }
float cut(float2 a) { return 7; }
float cut(int3 a) { return 8; }

// CHECK: store @main, (1.0, 3.0, 5.0, 8.0)
float4 main() : SV_Target { return float4(widen(1.0f), sign_(1L), splat(1.0f), cut(float3(1, 2, 3))); }
