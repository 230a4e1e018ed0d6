// The system values and interpolation modes of vertex, geometry and pixel shaders.
// FXC: vs_4_0 -E vertex
// FXC: vs_5_0 -E layered

struct Vertex {
    float4 position : SV_Position;
    float2 clips : SV_ClipDistance0;
    float cull : SV_CullDistance0;
    int2 signs : SIGNS;
};

Vertex vertex(float4 p : POSITION, uint id : SV_VertexID, uint instance : SV_InstanceID)
{
    Vertex v = {p, p.xy + id, p.z * instance, p.zw};
    return v;
}

float4 layered(float4 p : POSITION, out uint layer : SV_RenderTargetArrayIndex) : SV_Position
{
    layer = 3;
    return p;
}

// FXC: gs_4_0 -E geometry -DIN=point -DN=1 -DOUT=TriangleStream
// FXC: gs_4_1 -E geometry -DIN=lineadj -DN=4 -DOUT=LineStream
// FXC: gs_5_0 -E geometry -DIN=triangleadj -DN=6 -DOUT=PointStream
#ifdef IN
struct Routed {
    float4 position : SV_Position;
    uint layer : SV_RenderTargetArrayIndex;
    uint viewport : SV_ViewportArrayIndex;
    uint primitive : SV_PrimitiveID;
    bool front : SV_IsFrontFace;
};

[maxvertexcount(3)]
void geometry(IN Vertex v[N], uint id : SV_PrimitiveID, inout OUT<Routed> stream)
{
    Routed r = {v[id % N].position + v[0].cull, 1, 2, id, true};
    stream.Append(r);
    r.position.x += v[N - 1].clips.y;
    stream.Append(r);
    stream.RestartStrip();
}
#endif

// FXC: gs_5_0 -E streams
// FXC: gs_5_0 -E patch
// FXC: gs_4_0 -E edge
// FXC: gs_4_0 -E instanced
struct Dot { float2 place : PLACE; };

[instance(2)] [maxvertexcount(4)]
void streams(triangle Vertex v[3], uint id : SV_GSInstanceID, inout PointStream<Vertex> first, inout PointStream<Dot> second)
{
    first.Append(v[id]);
    second.Append((Dot)v[2].clips);
    second.RestartStrip();
}

[maxvertexcount(1)]
void patch(InputPatch<Dot, 5> v, inout PointStream<Dot> stream) { stream.Append(v[4]); }

[maxvertexcount(1)]
void edge(line Dot v[2], inout PointStream<Dot> stream) { stream.Append(v[1]); }

// Shader model 4 has no instances, yet fxc lets it read their number.
[maxvertexcount(1)]
void instanced(line Dot v[2], uint id : SV_GSInstanceID, inout PointStream<Dot> stream) { stream.Append((Dot)id); }

// FXC: ps_4_0 -E pixel
float4 pixel(Vertex v, centroid float a : A, noperspective float b : B, noperspective centroid float c : C,
    uint layer : SV_RenderTargetArrayIndex, uint viewport : SV_ViewportArrayIndex, uint id : SV_PrimitiveID,
    bool front : SV_IsFrontFace, out float depth : SV_Depth, out uint2 ids : SV_Target1, out int sign : SV_Target3) : SV_Target
{
    depth = v.clips.x + v.cull;
    ids = uint2(layer + 2 * viewport, id);
    sign = v.signs.y;
    return v.position + float4(a, b, c, front);
}

// FXC: ps_4_1 -E samples
float samples(sample float a : A, noperspective sample float b : B, uint index : SV_SampleIndex, out uint mask : SV_Coverage) : SV_Target
{
    mask = 1 << index;
    return a - b;
}

// FXC: ps_5_0 -E nearer
// FXC: ps_5_0 -E farther
float nearer(uint mask : SV_Coverage, out uint stencil : SV_StencilRef) : SV_DepthLessEqual
{
    stencil = mask + 1;
    return 0.25;
}

float farther(uint inner : SV_InnerCoverage) : SV_DepthGreaterEqual { return inner; }

// FXC: ps_4_0 -E legacy -Gec
float4 legacy(float4 p : VPOS, float face : VFACE, out float depth : DEPTH) : COLOR
{
    depth = face;
    return p;
}

// FXC: ps_5_0 -E narrow
min16float4 tint;
min10float dim;
min16int step16;
min12int step12;
min16uint mask16;

min16float4 narrow(min16float4 a : A, min10float b : B, min16int c : C, min16uint d : D, float e : E,
    out min16int i : SV_Target1, out min16uint u : SV_Target2, out float wide : SV_Target3) : SV_Target
{
    i = c + step16 + step12;
    u = d & mask16;
    wide = b * dim + e;
    return a * tint + (min16float)e;
}
