// The class that an interface is linked to, and its members, follow from their names.
// RUN: hlsl-parse -T ps_5_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_5_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

interface Layer { float4 shade(float2 uv); };
class Flat : Layer {
    float gain;
    float4 colors[2];
    int3 offset;
    float4 shade(float2 uv) { return gain * colors[1] + offset.z; }
};
class Textured : Layer {
    float3 tint;
    float2 scale;
    Texture2D images[2];
    SamplerState filter;
    float4 shade(float2 uv) { return images[1].Sample(filter, uv * scale) * tint.z; }
};
Layer base, layers[3];
uint pick;
float4 main(float2 uv : TEXCOORD0) : SV_Target { return base.shade(uv) + layers[pick % 3].shade(uv) + layers[1].shade(uv.yx); }
