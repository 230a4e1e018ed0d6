// A test for NaN stays where one can arise.
// RUN: hlsl-parse -T ps_5_0 -E kept %s | hlsl-opt --passes=prepare,optimize,freeze-interface,optimize | FileCheck %s --check-prefix=KEPT
// RUN: hlsl-parse -T ps_5_0 -E dropped %s | hlsl-opt | FileCheck %s --check-prefix=DROPPED

StructuredBuffer<float> stored;
float a, b;
int n;

// KEPT-COUNT-4: ne f32
float4 kept() : SV_Target {
    float sum = 0;
    for (int i = 0; i < n; i++)
        sum += i / a;
    return float4(isnan(a / b), isnan(sqrt(a)), isnan(stored[0]), isnan(sum));
}

// What is saturated is a number, and a uniform has no gradient.
// DROPPED-NOT: load
// DROPPED: store @dropped, 0.0
float2 dropped() : SV_Target { return float2(isnan(saturate(a * b)), ddx(a * b)); }
