// Every kind of texture, and every way to read one.
// FXC: ps_4_0 -DMODEL=40
// FXC: ps_4_1 -DMODEL=41
// FXC: ps_5_0 -DMODEL=50

Buffer<uint2> typed;
Texture1D<float> row;
Texture1DArray<snorm float2> rows;
Texture2D flat;
Texture2DArray<unorm float3> layers;
Texture2DMS<int4, 4> multi;
Texture2DMSArray<float4, 2> multis;
Texture3D volume;
TextureCube cube;
TextureCubeArray cubes;
Texture2D<float> depth;
SamplerState plain;
SamplerComparisonState shadow;

void main(float4 v : TEXCOORD0, float4 w : TEXCOORD1, nointerpolation int4 k : INDEX, out float4 o[8] : SV_Target)
{
    o[0] = float4(row.Sample(plain, v.x), rows.Sample(plain, v.xy), 0) + flat.Sample(plain, v.xy, int2(-8, 7));
    o[1] = layers.SampleBias(plain, v.xyz, 0.5).xyzz + volume.SampleLevel(plain, v.xyz, 1, int3(1, 2, -3));
    o[2] = cube.SampleGrad(plain, v.xyz, w.xyz, w.wzy) + ddx(v) + 2 * ddy(w);
    o[3] = float4(depth.SampleCmp(shadow, v.xy, 0.25), depth.SampleCmpLevelZero(shadow, v.zw, w.x), typed[k.x & 3]);
    o[4] = flat.Load(int3(k.xy & 3, 0), int2(1, 0)) + multi.Load(k.xy & 1, 2) + multis.Load(k.xyz & 1, 1);
    uint4 size;
    float3 real;
    volume.GetDimensions(1, size.x, size.y, size.z, size.w);
    flat.GetDimensions(0, real.x, real.y, real.z);
    o[5] = size + real.xyzz;
    o[6] = o[7] = 0;
#if MODEL >= 41
    multi.GetDimensions(size.x, size.y, size.z);
    multis.GetDimensions(real.x, real.x, real.y, real.z);
    o[6] = cubes.Sample(plain, v) + depth.Gather(plain, v.xy) + float4(size.z, real.z, multi.GetSamplePosition(1));
    o[7] = float4(flat.CalculateLevelOfDetail(plain, v.xy), GetRenderTargetSampleCount(), GetRenderTargetSamplePosition(k.x & 1));
#endif
#if MODEL >= 50
    typed.GetDimensions(size.x);
    o[0] += size.x + ddx_fine(v) + 2 * ddy_fine(v);
    o[1] += flat.GatherGreen(plain, v.xy, int2(1, -1)) + flat.GatherAlpha(plain, v.zw, k.xy);
    o[2] += depth.GatherCmp(shadow, v.xy, 0.5) + 2 * depth.GatherCmp(shadow, v.zw, 0.75, k.zw);
    o[3] += EvaluateAttributeCentroid(w) + 2 * EvaluateAttributeAtSample(w, 1) + 4 * EvaluateAttributeSnapped(w, int2(3, -2));
#endif
}

// The reads that also tell whether a tile is mapped.
// FXC: ps_5_0 -E tiled
ByteAddressBuffer raw;
StructuredBuffer<float4> structured;
RWTexture2D<float4> image : register(u2);

float4 tiled(float4 v : TEXCOORD0, nointerpolation int4 k : INDEX) : SV_Target
{
    float4 sum = 0;
    uint status;
#define ADD(read) sum = sum * 0.5 + read; sum += CheckAccessFullyMapped(status);
    ADD(flat.Sample(plain, v.xy, 0, 1, status))
    ADD(flat.SampleBias(plain, v.xy, 0.5, 0, v.z, status))
    ADD(flat.SampleGrad(plain, v.xy, v.zw, v.wz, 0, 2, status))
    ADD(flat.SampleLevel(plain, v.xy, 1, 0, status))
    ADD(depth.SampleCmp(shadow, v.xy, 0.5, 0, v.w, status))
    ADD(depth.SampleCmpLevelZero(shadow, v.xy, 0.25, 0, status))
    ADD(flat.GatherRed(plain, v.xy, 0, status))
    ADD(flat.GatherBlue(plain, v.xy, k.xy, status))
    ADD(depth.GatherCmpRed(shadow, v.xy, 0.5, 0, status))
    ADD(depth.GatherCmpRed(shadow, v.xy, 0.75, k.zw, status))
    ADD(flat.Load(int3(k.xy & 3, 0), 0, status))
    ADD(multis.Load(k.xyz & 1, 1, 0, status))
    ADD(image.Load(int2(1, 2), status))
    ADD((raw.Load2(8, status).xyxy & 255))
    ADD(structured.Load(1, status))
    return sum + flat.Sample(plain, v.zw, 0, 3) + flat.Sample(plain, v.yx, 0);
}

// A double takes two lanes of a texel.
// FXC: ps_5_0 -E wide; except values
Buffer<double> one;
Texture2D<double2> two;

float4 wide() : SV_Target { return (float)(one[0] + two[uint2(0, 0)].y); }
