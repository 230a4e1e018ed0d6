// -T hs_5_0
struct Point { float3 place : POSITION; };
struct Factors { float edges[2] : SV_TessFactor; };
float detail;

Factors factors(InputPatch<Point, 2> patch)
{
    Factors f = { detail, patch[0].place.x * detail };
    return f;
}

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("factors")]
Point main(InputPatch<Point, 2> patch, uint i : SV_OutputControlPointID)
{
    Point p = { patch[i].place * 2 };
    return p;
}
