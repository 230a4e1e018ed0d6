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

//--- nan.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/nan.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=NAN-CODE
// RUN: hlsl-run --set limit=NaN --set tint=1,2,3,4 %t/a | FileCheck %s --check-prefix=NAN
// NAN-CODE: // Frame {{.*}} cb0
// NAN-CODE: // Limits {{.*}} cb1
// NAN: = 0 0 0 0{{$}}
cbuffer Limits { float4 limit; };
cbuffer Frame { float4 tint; };
float4 main() : SV_Target { return isnan(limit.x) ? 0 : tint; }

//--- unequal.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/unequal.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=UNEQUAL-CODE
// RUN: hlsl-run --set limit=NaN --set tint=1,2,3,4 %t/a | FileCheck %s --check-prefix=UNEQUAL
// UNEQUAL-CODE: // Frame {{.*}} cb0
// UNEQUAL-CODE: // Limits {{.*}} cb1
// UNEQUAL: = 0 0 0 0{{$}}
cbuffer Limits { float4 limit; };
cbuffer Frame { float4 tint; };
float4 main() : SV_Target { return limit.x != limit.x ? 0 : tint; }

//--- all.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/all.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=ALL-CODE
// RUN: hlsl-run --set limit=1,Inf,1,1 --set tint=1,2,3,4 %t/a | FileCheck %s --check-prefix=ALL
// ALL-CODE: // Frame {{.*}} cb0
// ALL-CODE: // Limits {{.*}} cb1
// ALL: = 0 0 0 0{{$}}
cbuffer Limits { float4 limit; };
cbuffer Frame { float4 tint; };
float4 main() : SV_Target { return all(isfinite(limit)) ? tint : 0; }

//--- added.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/added.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=ADDED-CODE
// RUN: hlsl-run --set limit=NaN,1,1,1 --set tint=1,2,3,4 %t/a | FileCheck %s --check-prefix=ADDED
// ADDED-CODE: // Frame {{.*}} cb0
// ADDED-CODE: // Limits {{.*}} cb1
// ADDED: = 2 2 3 4{{$}}
cbuffer Limits { float4 limit; };
cbuffer Frame { float4 tint; };
float4 main() : SV_Target { return tint + isnan(limit); }

//--- texel.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/texel.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=TEXEL-CODE
// RUN: hlsl-run --set depth=NaN,0,0,0 --set scene=1,2,3,4 %t/a | FileCheck %s --check-prefix=TEXEL
// TEXEL-CODE: // scene {{.*}} t0
// TEXEL-CODE: // depth {{.*}} t1
// TEXEL: = 0 0 0 0{{$}}
Texture2D depth, scene;
float4 main() : SV_Target { return isnan(depth.Load(0).x) ? 0 : scene.Load(0); }

//--- fallback.hlsl
// RUN: hlsl-fxc -T vs_5_0 %t/fallback.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=FALLBACK-CODE
// RUN: hlsl-run --set at=NaN,0,0,0 --set spare=1,2,3,4 %t/a | FileCheck %s --check-prefix=FALLBACK
// FALLBACK-CODE: // Frame {{.*}} cb0
// FALLBACK-CODE: // Fallback {{.*}} cb1
// FALLBACK: = 1 2 3 4{{$}}
cbuffer Fallback { float4 spare; };
cbuffer Frame { float4 at; };
float4 main() : SV_Position { return isnan(at.x) ? spare : at; }

//--- helper.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/helper.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=HELPER-CODE
// RUN: hlsl-run --set weights=NaN --set colors=5 %t/a | FileCheck %s --check-prefix=HELPER
// HELPER-CODE: // colors {{.*}} t0
// HELPER-CODE: // weights {{.*}} t1
// HELPER: = 0 0 0 0{{$}}
Buffer<float> weights, colors;
bool isUsable(float x) { return !isnan(x); }
float4 main() : SV_Target { return isUsable(weights[0]) ? colors[0] : 0; }

//--- discards.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/discards.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=DISCARDS-CODE
// RUN: hlsl-run --set limit=0,NaN,0,0 %t/a | FileCheck %s --check-prefix=DISCARDS
// DISCARDS-CODE: // Frame {{.*}} cb0
// DISCARDS-CODE: // Limits {{.*}} cb1
// DISCARDS: discarded = 1{{$}}
cbuffer Limits { float4 limit; };
cbuffer Frame { float4 tint; };
float4 main() : SV_Target {
  if (isnan(limit.y)) discard;
  return tint;
}
