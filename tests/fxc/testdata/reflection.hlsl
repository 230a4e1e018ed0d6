// The types, layouts and bindings that reflection describes.
// FXC: vs_4_0
// FXC: vs_5_0 -DMODEL5

struct Light { float3 color; bool on; row_major int2x3 grid; struct { uint a; half b; } inner[2]; };
float scalar = 1.5;
uint3 triple = {1, 2, 3};
float3x2 columns = {1, 2, 3, 4, 5, 6};
bool2 unused;
cbuffer Packed : register(b3) { float4 late : packoffset(c2); int early : packoffset(c0.y); };
cbuffer Lights { Light lights[2]; };
tbuffer Bones { float4 bones[3]; };
Texture2D maps[3] : register(t4);
SamplerState point2 : register(s2);
#ifdef MODEL5
double wide;
struct Material { Texture2D maps[2]; SamplerState filter; float4 tint; } material;
#endif

float4 main(float2 uv : TEXCOORD3) : SV_Position
{
    float4 sum = scalar + triple.z + mul(columns, uv).xyzz + late + early + bones[2] + maps[1].SampleLevel(point2, uv, 0);
#ifdef MODEL5
    sum += (float)wide + material.maps[1].SampleLevel(material.filter, uv, 0) * material.tint;
    sum += material.maps[0].SampleLevel(material.filter, uv, 0);
#endif
    return sum + lights[1].color.x + lights[1].on + lights[0].grid[1].z + lights[1].inner[1].b;
}

// Shader model 5.1 binds ranges in spaces.
// FXC: ps_5_1 -E ranges -DRANGES -enable_unbounded_descriptor_tables -all_resources_bound
#ifdef RANGES
struct Tint { float4 color; };
ConstantBuffer<Tint> tints[4] : register(b2, space1);
Texture2D endless[] : register(t1, space2);
SamplerState filters[2] : register(s3);
StructuredBuffer<float> weights : register(t0, space3);
ByteAddressBuffer bytes : register(t7, space3);
RWTexture2D<float4> images[2] : register(u1, space4);
RWByteAddressBuffer words : register(u3);
RWStructuredBuffer<uint> counts : register(u4);

float4 ranges(float2 uv : TEXCOORD, nointerpolation uint i : INDEX) : SV_Target
{
    words.Store(0, bytes.Load(4));
    counts[0] = 2;
    return endless[NonUniformResourceIndex(i & 7)].Sample(filters[1], uv) * tints[i & 3].color + weights[1] + images[1][uint2(0, 1)];
}
#endif

// FXC: ps_5_0 -E linked -DCLASSES
#ifdef CLASSES
interface Shade { float4 of(float4 c); };
class Scale : Shade { float4 by; float4 of(float4 c) { return c * by; } };
class Twice : Scale { float more; };
class Lookup : Shade { Texture2D map; SamplerState filter; float4 of(float4 c) { return map.SampleLevel(filter, c.xy, 0); } };
Shade single, several[3];
Lookup lookup;
cbuffer Instances { Scale scales[2]; Twice twice; };

float4 linked(float4 c : COLOR, nointerpolation uint i : INDEX, uniform Shade last) : SV_Target
{
    return last.of(several[i % 3].of(single.of(c))) + scales[1].by + twice.more + lookup.of(c);
}
#endif
