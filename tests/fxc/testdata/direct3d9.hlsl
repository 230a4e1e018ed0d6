// Shader models 1 to 3 from HLSL. With FOLD the operands are literals, so that fxc computes the results itself.
// FXC: vs_1_1 -E arithmetic
// FXC: vs_2_0 -E arithmetic
// FXC: vs_3_0 -E arithmetic
// FXC: vs_3_0 -E arithmetic -DFOLD

#ifdef FOLD
static const float4 a = {2.5, -1.25, 0.75, -3.5}, b = {0.5, -1.25, 4, 1.75}, c = {3, 0.25, 9, 1.5};
#else
float4 a, b, c;
#endif

float4 arithmetic(out float4 o[8] : TEXCOORD) : POSITION
{
    o[0] = min(a, b) * 16 + max(a, c);
    o[1] = (a < b) + 2 * (a >= c);
    o[2] = float4(dot(a.xyz, b.xyz), dot(a, b), 1 / c.x, rsqrt(c.z));
    o[3] = float4(exp2(a.x), log2(c.z), pow(c.x, b.w), frac(a.y));
    o[4] = lerp(a, b, c) + abs(a);
    o[5] = float4(normalize(b.xyz), sin(a.x) + 2 * cos(a.x));
    o[6] = lit(c.x, c.y, c.w) + dst(a, b);
    o[7] = float4(cross(a.xyz, c.xyz), sign(a.w));
    return a * b + c;
}

// FXC: vs_1_1 -E outputs
// FXC: vs_2_a -E outputs
float4 bones[6];

float4 outputs(float4 p : POSITION, float2 i : BLENDINDICES, out float4 colors[2] : COLOR, out float fog : FOG,
    out float size : PSIZE) : POSITION
{
    colors[0] = bones[(int)abs(i.x) % 6];
    colors[1] = p.wzyx;
    fog = p.z;
    size = p.w;
    return p;
}

// FXC: vs_3_0 -E usages
float4 usages(float4 a : POSITION1, float4 b : BLENDWEIGHT, float4 c : NORMAL, float4 d : PSIZE, float4 e : TEXCOORD15,
    float4 f : TANGENT, float4 g : BINORMAL, float4 h : NORMAL3, float4 i : BLENDINDICES, float4 j : COLOR, float4 k : FOG,
    float4 l : DEPTH, float4 m : SAMPLE, out float2 normal : NORMAL2, out float size : PSIZE, out float fog : FOG,
    out float factor : TESSFACTOR) : POSITION
{
    normal = a.xy;
    factor = a.z;
    size = b.x;
    fog = c.y;
    return float4(d.x + e.y, f.z + g.w, h.x + i.y + j.z, k.x + l.y + m.z);
}

// FXC: vs_2_0 -E flow
// FXC: vs_3_0 -E flow
// FXC: ps_3_0 -E branches
int count = 3;
bool enabled = true;

float4 flow(float4 p : POSITION) : POSITION
{
    [loop] for (int i = 0; i < count; i++)
        p = p * 0.5 + a;
    [loop] for (int j = 0; j < 6; j++)
        p += bones[j];
    [branch] if (enabled) p *= b; else p -= c;
    return p;
}

float4 branches(float4 v[3] : TEXCOORD, float2 place : VPOS, float face : VFACE) : COLOR
{
    float4 sum = place.xyxy * (face > 0);
    [loop] for (int i = 0; i < 3; i++) {
        sum += v[i];
        if (sum.x > 9) break;
    }
    [branch] if (v[0].x < a.x) sum *= 2;
    [branch] if (v[0].y >= a.y) sum += 3;
    [branch] if (v[0].z == a.z) sum -= b;
    [branch] if (v[0].w != a.w) sum = sum.yzwx;
    [branch] if (v[1].x <= b.x) sum = abs(sum);
    return sum;
}

// FXC: ps_2_0 -E pixel
// FXC: ps_2_b -E pixel
// FXC: ps_2_a -E gradients
// FXC: ps_3_0 -E gradients -DLOD
sampler1D row;
sampler2D flat : register(s3);
sampler3D volume;
samplerCUBE cube;
sampler anything;

void pixel(float4 v : TEXCOORD0, half4 h : TEXCOORD1_centroid, float4 color : COLOR1, out float4 o[4] : COLOR, out float depth : DEPTH)
{
    clip(v);
    o[0] = tex2D(flat, v.xy) + tex2Dproj(flat, v) + tex2Dbias(anything, v);
    o[1] = tex3D(volume, v.xyz) + texCUBE(cube, v.xyz) + tex1D(row, v.x);
    o[2] = v >= 0 ? color : saturate(h * h);
    o[3] = dot(v.xy, a.xy) + a.z;
    depth = v.z;
}

float4 gradients(float4 v : TEXCOORD0, float4 w : TEXCOORD1) : COLOR
{
#ifdef LOD
    v += tex2Dlod(flat, w);
#endif
    return ddx(w) + 2 * ddy(w) + tex2Dgrad(flat, v.xy, w.xy, w.zw);
}

// FXC: ps_3_0 -E paired
Texture1D rowMap;
Texture2D flatMap;
Texture3D volumeMap;
TextureCube cubeMap;
SamplerState filter;

float4 paired(float3 v : TEXCOORD) : COLOR
{
    return rowMap.Sample(filter, v.x) + flatMap.Sample(filter, v.xy) * volumeMap.Sample(filter, v) + cubeMap.Sample(filter, v);
}

// The types of a constant table.
// FXC: vs_2_0 -E types
// FXC: vs_3_sw -E types
struct Light { float3 color; bool on; struct { int2 cell; } inner[2]; };
Light lights[2];
row_major float2x3 rows = {1, 2, 3, 4, 5, 6};
float2x3 columns : register(c40) = {1, 2, 3, 4, 5, 6};
bool2 flags;

float4 types(float4 p : POSITION, uniform float4 bias) : POSITION
{
    return float4(mul(p.xy, rows) + mul(p.zw, columns) + lights[1].color, lights[1].inner[1].cell.y + flags.y) + bias;
}
