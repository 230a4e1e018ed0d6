// Some faults count even where nothing reads the result.
// RUN: not hlsl-fxc -T ps_5_0 -E main -Fo %t %s 2>&1 | FileCheck %s
// RUN: not hlsl-fxc -T ps_5_0 -E lane -Fo %t %s 2>&1 | FileCheck %s --check-prefix=LANE

float4 main() : SV_Target {
    float below = -1;
    uint one = 1, zero = 0;
    // CHECK: unused.hlsl([[@LINE+1]],{{.*}} warning X4118
    float root = sqrt(below);
    // CHECK: unused.hlsl([[@LINE+1]],{{.*}} error X4010
    uint quotient = one / zero;
    return 0;
}

float4 lane(float4 v : TEXCOORD, uint i : INDEX) : SV_Target {
    // LANE: unused.hlsl([[@LINE+1]],{{.*}} error X3500
    v[i] = 2;
    return 0;
}
