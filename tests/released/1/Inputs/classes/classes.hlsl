// -T ps_5_0
interface Light { float shine(float x); };
class Dim : Light { float level; float shine(float x) { return x * level; } };
class Flat : Light { float shine(float x) { return 1; } };
Light light;
Dim dim;

float4 main(float x : TEXCOORD) : SV_Target { return light.shine(x); }
