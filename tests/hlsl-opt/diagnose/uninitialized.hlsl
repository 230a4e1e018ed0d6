// Computing with a lane that no path sets is an error. Leaving an output unset is mostly a warning.
// RUN: not hlsl-fxc -T ps_5_0 -E computed -Fo %t %s 2>&1 | FileCheck %s --check-prefix=COMPUTED
// RUN: hlsl-fxc -T ps_5_0 -E partial -Fo %t %s 2>&1 | FileCheck %s --check-prefix=PARTIAL
// RUN: not hlsl-fxc -T ps_3_0 -E partial -Fo %t %s 2>&1 | FileCheck %s --check-prefix=RETURNED
// RUN: not hlsl-fxc -T vs_5_0 -E position -Fo %t %s 2>&1 | FileCheck %s --check-prefix=POSITION
// RUN: hlsl-fxc -T ps_5_0 -E harmless -WX -Fo %t %s

float4 computed(float4 v : TEXCOORD) : SV_Target {
    float4 x;
    // COMPUTED: uninitialized.hlsl([[@LINE+1]],{{.*}} error X4000
    return x + v;
}

// PARTIAL: warning X3578: output 'partial'
// RETURNED: error X4000
float4 partial(float4 v : TEXCOORD) : SV_Target {
    float4 x;
    x.xy = v.xy;
    return x;
}

// POSITION: error X4580
void position(float4 v : POSITION, out float4 p : SV_Position) {
    p.xyz = v.xyz;
}

float4 harmless(float4 v : TEXCOORD) : SV_Target {
    float2 partly;
    float4 sometimes;
    partly.x = v.x;
    if (v.y > 0)
        sometimes = v;
    return (partly + v.zw).x * sometimes;
}
