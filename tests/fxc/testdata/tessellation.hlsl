// Hull and domain shaders, in each domain, partitioning and topology.
// FXC: hs_5_0 -E quads
// FXC: hs_5_0 -E triangles
// FXC: hs_5_0 -E lines
// FXC: hs_5_0 -E points
// FXC: ds_5_0 -E onQuad
// FXC: ds_5_0 -E onTriangle
// FXC: ds_5_0 -E onLine

struct Point { float4 position : POSITION; };
struct Quad { float edges[4] : SV_TessFactor; float inside[2] : SV_InsideTessFactor; float extra[4] : EXTRA; };
struct Triangle { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Line { float edges[2] : SV_TessFactor; min16float narrow : NARROW; };

Quad quadFactors(InputPatch<Point, 4> given, const OutputPatch<Point, 4> made, uint id : SV_PrimitiveID)
{
    Quad q;
    [unroll] for (int i = 0; i < 4; i++)
        q.edges[i] = length(given[i].position);
    float sum = q.edges[0] + q.edges[1] + q.edges[2] + q.edges[3];
    [unroll] for (int j = 0; j < 2; j++)
        q.inside[j] = sum * given[j].position.z;
    q.extra = (float[4])(made[1].position + id);
    return q;
}

[domain("quad")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")] [outputcontrolpoints(4)]
[patchconstantfunc("quadFactors")]
Point quads(InputPatch<Point, 4> given, uint i : SV_OutputControlPointID, uint id : SV_PrimitiveID)
{
    return (Point)(given[i].position * 2 + id);
}

Triangle triangleFactors() { Triangle t = {1, 2, 3, 4}; return t; }
Line lineFactors() { Line l = {5, 6, 7}; return l; }

[domain("tri")] [partitioning("pow2")] [outputtopology("triangle_ccw")] [outputcontrolpoints(3)]
[patchconstantfunc("triangleFactors")] [maxtessfactor(15.5)]
Point triangles(InputPatch<Point, 3> given, uint i : SV_OutputControlPointID) { return given[i]; }

[domain("isoline")] [partitioning("fractional_even")] [outputtopology("line")] [outputcontrolpoints(1)]
[patchconstantfunc("lineFactors")]
Point lines(InputPatch<Point, 32> given) { return given[31]; }

[domain("isoline")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(1)]
[patchconstantfunc("lineFactors")]
Point points(InputPatch<Point, 1> given) { return given[0]; }

[domain("quad")]
float4 onQuad(Quad q, float2 uv : SV_DomainLocation, const OutputPatch<Point, 4> p, uint id : SV_PrimitiveID) : SV_Position
{
    return p[id & 3].position * uv.x + uv.y * q.extra[id & 3] + float4(q.edges[0], q.edges[3], q.inside);
}

[domain("tri")]
float4 onTriangle(Triangle t, float3 at : SV_DomainLocation, const OutputPatch<Point, 3> p) : SV_Position
{
    return p[2].position * at.z + float4(t.edges, t.inside);
}

[domain("isoline")]
float4 onLine(Line l, float2 uv : SV_DomainLocation) : SV_Position { return float4(uv, l.edges); }
