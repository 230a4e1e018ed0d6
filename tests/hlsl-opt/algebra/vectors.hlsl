// Rules that look across the lanes of what was a vector.
// RUN: hlsl-parse -T ps_5_0 -E factors %s | hlsl-opt --check-each | FileCheck %s --check-prefix=FACTORS
// RUN: hlsl-parse -T ps_5_0 -E opposite %s | hlsl-opt --check-each | FileCheck %s --check-prefix=OPPOSITE

// FACTORS: mul f32 {{%}}
// FACTORS: mul f32x3
// FACTORS-NOT: mul
float3 factors(float3 v : V, float2 s : S) : SV_Target { return v * s.x * s.y; }

// OPPOSITE: sub f32x3
// OPPOSITE: dot
// OPPOSITE-NOT: {{sub|dot}}
float3 opposite(float3 a : A, float3 b : B) : SV_Target { return normalize(a - b) * length(b - a); }

// RUN: hlsl-parse -T ps_5_0 -E fifth %s | hlsl-opt --check-each | FileCheck %s --check-prefix=FIFTH
// FIFTH-COUNT-3: mul f32x2
// FIFTH-NOT: mul
float2 fifth(float2 x : X) : SV_Target { return x * x * x * x * x; }
