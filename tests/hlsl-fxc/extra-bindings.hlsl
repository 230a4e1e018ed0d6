// What only a test for NaN uses, fxc does not bind. It takes its slot after everything else.
// RUN: split-file %s %t
// RUN: hlsl-fxc -T ps_5_0 -Fc - %t/objects.hlsl | FileCheck %s --check-prefix=SM5
// RUN: hlsl-fxc -T ps_5_1 -Fc - %t/objects.hlsl | FileCheck %s --check-prefix=SM5
// SM5:      // smooth {{.*}} s0
// SM5-NEXT: // nearest {{.*}} s1
// SM5-NEXT: // scene {{.*}} t0
// SM5-NEXT: // history {{.*}} t1
// SM5-NEXT: // colors {{.*}} u{{[01]}}
// SM5-NEXT: // faults {{.*}} u{{[12]}}
// SM5-NEXT: // Frame {{.*}} cb0
// SM5-NEXT: // Debug {{.*}} cb1
// RUN: hlsl-fxc -T ps_3_0 -Fc - %t/constants.hlsl | FileCheck %s --check-prefix=SM3
// SM3-DAG: // tint {{ *}}c0
// SM3-DAG: // gain {{ *}}c1
// SM3-DAG: // warning {{ *}}c2
// SM3-DAG: // scene {{ *}}s0
// SM3-DAG: // history {{ *}}s1

//--- objects.hlsl
cbuffer Debug { float4 warning; };
cbuffer Frame { float4 tint; };
Texture2D history, scene;
SamplerState nearest, smooth;
RWBuffer<uint> faults, colors;
float4 main(float2 uv : UV) : SV_Target
{
    float4 color = scene.Sample(smooth, uv) * tint;
    colors[0] = color.x;
    if (isnan(color.x))
    {
        faults[0] = 1;
        color = history.SampleLevel(nearest, uv, 0) + warning;
    }
    return color;
}

//--- constants.hlsl
float4 warning[2], tint, gain;
sampler history, scene;
float4 main(float2 uv : TEXCOORD) : COLOR
{
    float4 color = tex2D(scene, uv) * tint + gain;
    return isfinite(color.x) ? color : tex2D(history, uv) * warning[0] + warning[1];
}
