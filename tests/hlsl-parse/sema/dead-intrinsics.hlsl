// What the profile lacks is a fault only in code that survives folding.
// RUN: hlsl-fxc -T ps_4_0 -DFAST=false -Fo %t %s
// RUN: hlsl-fxc -T ps_4_0 -DFAST=false -Od -Fo %t %s
// RUN: not hlsl-fxc -T ps_4_0 -DFAST=true -Fo %t %s 2>&1 | FileCheck %s
// RUN: hlsl-parse -T ps_4_0 -DFAST=true %s > %t.ir && not hlsl-opt %t.ir 2>&1 | FileCheck %s
Texture2D t;
SamplerState s;

float4 fetch(float2 uv, bool fast) {
    if (fast) {
        // CHECK: error X3664
        GroupMemoryBarrierWithGroupSync();
        // CHECK: error X3535: GatherGreen requires shader model 5
        return t.GatherGreen(s, uv);
    }
    return t.Sample(s, uv).g;
}

float4 main(float2 uv : UV) : SV_Target { return fetch(uv, FAST); }
