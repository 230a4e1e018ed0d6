// RUN: hlsl-fxc -T ps_5_0 -E doubtful -Fo %t %s 2>&1 | FileCheck %s
// RUN: not hlsl-fxc -T ps_5_0 -E byZero -Fo %t %s 2>&1 | FileCheck %s --check-prefix=ZERO
// RUN: not hlsl-fxc -T ps_3_0 -E infinite -Fo %t %s 2>&1 | FileCheck %s --check-prefix=INFINITE
// RUN: not hlsl-fxc -T ps_5_0 -E endless -Fo %t %s 2>&1 | FileCheck %s --check-prefix=ENDLESS
// RUN: hlsl-fxc -T ps_5_0 -E sound -WX -Fo %t %s

float e;
int n, m;
uint count;

float4 doubtful(float4 v : TEXCOORD) : SV_Target {
    // CHECK-DAG: arithmetic.hlsl([[@LINE+1]],{{.*}} warning X3571
    v.x = pow(1 - abs(v.x), e);
    // CHECK-DAG: arithmetic.hlsl([[@LINE+1]],{{.*}} warning X3556
    v.y = n / m;
    // CHECK-DAG: arithmetic.hlsl([[@LINE+1]],{{.*}} warning X4008
    v.z /= 0;
    return v;
}

uint byZero() : SV_Target {
    uint zero = 0;
    // ZERO: arithmetic.hlsl([[@LINE+1]],{{.*}} error X4010
    return count % zero;
}

float4 infinite(float4 v : TEXCOORD) : SV_Target {
    float large = 1e30;
    // INFINITE: error X4579
    return v + large * large;
}

float4 endless(float4 v : TEXCOORD) : SV_Target {
    // ENDLESS: arithmetic.hlsl([[@LINE+1]],{{.*}} error X3696
    while (true) {
        clip(v);
        v -= e;
    }
    return v;
}

float4 sound(float4 v : TEXCOORD) : SV_Target {
    return pow(1 - saturate(v), e) + pow(dot(v, v), e) + pow(v, 3) + pow(smoothstep(0, 1, v), e) + count / 3;
}
