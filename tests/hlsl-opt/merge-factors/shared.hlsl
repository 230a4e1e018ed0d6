// Scalars meet before they meet the vector, also through a product of vectors and a sum of products.
// RUN: hlsl-fxc -T ps_4_0 -E through --check-each %s | FileCheck %s --check-prefix=THROUGH
// RUN: hlsl-fxc -T ps_4_0 -E unpack --check-each %s | FileCheck %s --check-prefix=UNPACK
// RUN: hlsl-fxc -T ps_4_0 -E rounded --check-each %s | FileCheck %s --check-prefix=KEPT
// RUN: hlsl-fxc -T vs_4_0 -E position --check-each %s | FileCheck %s --check-prefix=KEPT
// RUN: hlsl-fxc -T ps_4_0 -E root --check-each %s | FileCheck %s --check-prefix=KEPT

// THROUGH:       mul r0.x, v2.{{[xy]}}, v2.{{[xy]}}
// THROUGH-COUNT-2: mul {{.*}}.xyzw,
// THROUGH-NEXT:  ret
float4 through(float4 v : A, float4 w : B, float2 s : C) : SV_Target { return v * s.x * w * s.y; }

// UNPACK: mad o0.xyzw, {{.*}}v0.xyzw
float4 unpack(float4 v : A, float s : B) : SV_Target { return (v * 2 - 1) * s; }

// KEPT-COUNT-3: {{mul|mad}} {{.*}}.xyzw,
float4 rounded(float4 v : A, float4 w : B, float2 s : C) : SV_Target { return floor(through(v, w, s)); }
float4 position(float4 v : A, float4 w : B, float2 s : C) : SV_Position { return through(v, w, s); }
float4 root(float4 v : A, float4 w : B, float2 s : C) : SV_Target { return sqrt(1 - through(v, w, s)); }
