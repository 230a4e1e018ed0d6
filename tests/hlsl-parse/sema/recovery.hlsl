// One run reports every fault once, in order, and nothing that only follows from one.
// RUN: not hlsl-parse -T ps_5_0 %s 2>&1 | FileCheck %s --implicit-check-not=error

// CHECK: recovery.hlsl([[@LINE+1]],1-6): error X3000: unrecognized identifier 'Colour'
Colour tint;

float4 shade(float2 uv) {
    // CHECK: recovery.hlsl([[@LINE+1]],18): error X3018: invalid subscript 'z'
    float a = uv.z * tint.r;
    // CHECK: recovery.hlsl([[@LINE+1]],16-22): error X3004: undeclared identifier 'missing'
    float3 b = missing + a;
    // CHECK: recovery.hlsl([[@LINE+1]],12): error X3017: cannot implicitly convert from 'float3' to 'float4'
    return b;
}

float4 main() : SV_Target {
    // CHECK: recovery.hlsl([[@LINE+1]],18): error X3000: syntax error: unexpected token ';'
    float a = 1 +;
    // CHECK: recovery.hlsl([[@LINE+1]],20): error X3000: syntax error: unexpected token 'a'
    return shade(a a);
}
