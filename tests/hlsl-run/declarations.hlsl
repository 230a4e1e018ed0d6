// Bytecode sees the inputs that the source does, also where its reflection says less.
// RUN: split-file %s %t

// RUN: hlsl-fxc -T ps_5_0 --check-each %t/one-name.hlsl -Fo %t/out
//--- one-name.hlsl
cbuffer Frame : register(b7) { float4 lights[3]; };
cbuffer Frame : register(b2) { float4 tint; };
float4 main() : SV_Target { return lights[2] + tint; }

// RUN: hlsl-fxc -T ps_2_0 --check-each %t/no-dimension.hlsl -Fo %t/out
//--- no-dimension.hlsl
sampler ramp, base;
float4 look(sampler s, float u) { return tex1D(s, u); }
float4 main(float2 uv : TEXCOORD0) : COLOR {
    float4 unused = look(base, 0);
    return look(ramp, uv.x) + tex2D(base, uv);
}

// RUN: hlsl-fxc -T ps_5_0 --check-each %t/normalised.hlsl -Fo %t/out
//--- normalised.hlsl
Texture2D<unorm float4> albedo;
Texture2D<snorm float4> normals;
float4 main(float4 at : SV_Position) : SV_Target { return sqrt(abs(albedo[at.xy])) + min(normals[at.xy], 1); }
