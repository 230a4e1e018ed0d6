// The ways in which an effect holds shaders: in variables, in passes, with stream output and with class instances.
// FXC: fx_4_0 -DMODEL=4_0
// FXC: fx_5_0 -DMODEL=5_0 -DMODEL5

#define JOIN(a, b) a##b
#define PROFILE(stage, model) JOIN(stage, model)

struct Vertex { float4 position : SV_Position; };
float4 tint;

Vertex vertex(float4 p : POSITION) { return (Vertex)p; }
float4 pixel(uniform float scale) : SV_Target { return tint * scale; }

[maxvertexcount(1)]
void geometry(point Vertex v[1], inout PointStream<Vertex> stream) { stream.Append(v[0]); }

VertexShader vertices = CompileShader(PROFILE(vs_, MODEL), vertex());
GeometryShader plain = CompileShader(PROFILE(gs_, MODEL), geometry());
GeometryShader streamed = ConstructGSWithSO(CompileShader(PROFILE(gs_, MODEL), geometry()), "SV_Position.xy");
#ifndef MODEL5
PixelShader pixels = CompileShader(ps_4_0_level_9_1, pixel(2));
#endif

technique10 Shaders
{
    pass Inline
    {
        SetGeometryShader(ConstructGSWithSO(CompileShader(PROFILE(vs_, MODEL), vertex()), "SV_Position"));
        SetPixelShader(CompileShader(PROFILE(ps_, MODEL), pixel(3)));
    }
}

#ifdef MODEL5
interface Shade { float4 of(float4 c); };
class Scale : Shade { float4 by; float4 of(float4 c) { return c * by; } };
class Twice : Scale { float more; };
Scale scales[2];
Twice twice;
Shade chosen = twice;

float4 linked(Shade shade) : SV_Target { return shade.of(tint); }

RWBuffer<float> results;
[numthreads(1, 1, 1)] void compute() { results[0] = tint.x; }

technique11 Linked
{
    pass Bound { SetPixelShader(BindInterfaces(CompileShader(ps_5_0, linked()), scales[1])); }
    pass Compute { SetComputeShader(CompileShader(cs_5_0, compute())); }
}
#endif
