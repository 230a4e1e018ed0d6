// Shaders that draw from fxc the forms which neither the grid nor generated programs do.
float4 f[4];
uint4 u[4];
SamplerState s;
SamplerComparisonState sc;
Texture2D<float4> t;

// ENTRY: literals ps_4_0 ps_5_0
uint4 literals(float4 a : A, uint4 b : B) : SV_Target {
  uint4 product = b * u[0];
  float4 sum = a + f[0];
  uint4 r = min(product, uint4(3, 5, 7, 9)) ^ max(product, uint4(4, 6, 8, 10));
  r.x ^= min(product.y, 11) ^ max(product.z, 13);
  r ^= sum == float4(1, 2, 3, 4) ? u[1] : u[2];
  r ^= sum != float4(4, 3, 2, 1) ? u[0] : u[3];
  r ^= a == float4(5, 6, 7, 8) ? u[2] : u[3];
  r ^= asuint(mad(float4(2, 3, 4, 5), sum, f[1]));
  r.y ^= asuint(mad(7.0, sum.x, f[2].x));
  return r;
}

// ENTRY: discards ps_4_0 ps_5_0
float4 discards(uint a : A, bool b : B, float c : C) : SV_Target {
  if (!b) discard;
  if (a == 0) discard;
  if (!(c < f[0].x)) discard;
  return 1;
}

// ENTRY: negatedIDs cs_4_0 cs_5_0
RWStructuredBuffer<uint3> results;
[numthreads(4, 1, 1)]
void negatedIDs(uint3 a : SV_GroupThreadID, uint3 b : SV_GroupID, uint3 c : SV_DispatchThreadID, uint d : SV_GroupIndex) {
  results[4 * c.x + 0] = u[0].xyz - a;
  results[4 * c.x + 1] = u[1].xyz - b;
  results[4 * c.x + 2] = u[2].xyz - c;
  results[4 * c.x + 3] = u[3].xyz - d;
}

// ENTRY: samples ps_4_1 ps_5_0
Texture2DMS<float4> multisampled;
float4 samples(int3 at : A) : SV_Target {
  return multisampled.Load(at.xy, at.z) + multisampled.Load(at.xy, u[0].x) + multisampled.Load(at.xy, at.z + 1);
}

// ENTRY: evaluations ps_5_0
void evaluations(float4 a : A, int2 at : B, out float4 o : SV_Target0, out float4 p : SV_Target1, out float4 q : SV_Target2) {
  o = float4(1, EvaluateAttributeSnapped(a.x, at), EvaluateAttributeSnapped(a.zw, at.yx));
  p = float4(1, EvaluateAttributeAtSample(a.x, at.x), EvaluateAttributeAtSample(a.zw, at.y));
  q = float4(1, EvaluateAttributeCentroid(a.x), 2, 3);
}

// ENTRY: doubleLiterals ps_5_0
double2 d[2];
float4 doubleLiterals() : SV_Target {
  double2 sum = d[0] + d[1];
  return float4(sum == double2(3, 5), sum != double2(7, 9));
}

#define ATOMICS(place, signedPlace, value) \
  InterlockedAdd(place, value); InterlockedAnd(place, value); InterlockedOr(place, value); InterlockedXor(place, value); \
  InterlockedMin(place, value); InterlockedMax(place, value); InterlockedCompareStore(place, value, 7); \
  InterlockedMin(signedPlace, (int)value); InterlockedMax(signedPlace, (int)value); \
  InterlockedAdd(place, value, r); sum += r; InterlockedAnd(place, value, r); sum += r; \
  InterlockedOr(place, value, r); sum += r; InterlockedXor(place, value, r); sum += r; \
  InterlockedMin(place, value, r); sum += r; InterlockedMax(place, value, r); sum += r; \
  InterlockedMin(signedPlace, (int)value, r); sum += r; InterlockedMax(signedPlace, (int)value, r); sum += r; \
  InterlockedExchange(place, value, r); sum += r; InterlockedCompareExchange(place, value, 7, r); sum += r;

// ENTRY: literalAtomics ps_5_0
RWBuffer<uint> words;
RWBuffer<int> signedWords;
uint literalAtomics() : SV_Target {
  uint r, sum = 0;
  ATOMICS(words[1], signedWords[1], 5u)
  return sum;
}

// ENTRY: indexedAtomics ps_5_1
RWBuffer<uint> manyWords[4];
RWBuffer<int> manySignedWords[4];
uint indexedAtomics(uint i : I) : SV_Target {
  uint r, sum = 0;
  ATOMICS(manyWords[u[0].x][i], manySignedWords[u[0].x][i], i)
  return sum;
}

// ENTRY: statuses ps_5_0
StructuredBuffer<float4> elements;
ByteAddressBuffer bytes;
RWTexture2D<float4> texels;
#define WITH_STATUS(lanes, call) { uint status; float4 r = call; sum.lanes += r.lanes; sum.x += CheckAccessFullyMapped(status); }
#define EACH_STATUS(lanes, p, q, k) \
  WITH_STATUS(lanes, t.Gather(s, p.xy, q.xy, status)) \
  WITH_STATUS(lanes, t.Gather(s, p.zw, int2(k, 1), status)) \
  WITH_STATUS(lanes, t.GatherCmp(sc, p.xy, p.z, q.xy, status)) \
  WITH_STATUS(lanes, t.GatherCmp(sc, p.zw, p.x, int2(k, 1), status)) \
  WITH_STATUS(lanes, t.Sample(s, p.xy, k, p.z, status)) \
  WITH_STATUS(lanes, t.SampleBias(s, p.xy, p.w, k, p.z, status)) \
  WITH_STATUS(lanes, t.SampleLevel(s, p.xy, p.w, k, status)) \
  WITH_STATUS(lanes, t.SampleGrad(s, p.xy, p.zw, p.wz, k, p.z, status)) \
  WITH_STATUS(lanes, t.SampleCmp(sc, p.xy, p.w, k, p.z, status)) \
  WITH_STATUS(lanes, t.SampleCmpLevelZero(sc, p.xy, p.w, k, status)) \
  WITH_STATUS(lanes, t.Load(q.xyz, k, status)) \
  WITH_STATUS(lanes, multisampled.Load(q.xy, q.z, k, status)) \
  WITH_STATUS(lanes, elements.Load(q.x, status)) \
  WITH_STATUS(lanes, asfloat(bytes.Load4(q.x, status))) \
  WITH_STATUS(lanes, texels.Load(q.xy, status))
float4 statuses(float4 a : A, int4 b : B) : SV_Target {
  float4 sum = 0;
  EACH_STATUS(xyzw, a, b, 1)
  EACH_STATUS(x, f[0], u[0], 2)
  EACH_STATUS(y, (a + f[1]), (b + u[1]), 3)
  EACH_STATUS(xy, (a + f[2]), (b + u[2]), 4)
  EACH_STATUS(yw, (a + f[3]), (b + u[3]), 5)
  return sum;
}

// ENTRY: narrowStatuses ps_5_0
StructuredBuffer<float2> pairs;
float4 narrowStatuses(int4 b : B) : SV_Target {
  float4 sum = 0;
  WITH_STATUS(xy, pairs.Load(b.x, status).xyxy)
  WITH_STATUS(xy, asfloat(bytes.Load2(b.y, status)).xyxy)
  return sum;
}

// ENTRY: outputPoints hs_5_0
struct Point { float4 p : P; };
struct Factors { float edges[2] : SV_TessFactor; float4 sum : SUM; };
Factors factors(OutputPatch<Point, 2> points) {
  Factors r = {1, 1, points[0].p * dot(points[1].p, f[0])};
  return r;
}
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("factors")]
Point outputPoints(InputPatch<Point, 2> points, uint i : SV_OutputControlPointID) {
  Point r = {points[i].p * 2};
  return r;
}

// ENTRY: precisions ps_4_0 ps_5_0
uint4 precisions(min16float4 a : A, min16int4 b : B, min16uint4 c : C) : SV_Target {
  uint4 r = asuint((float4)a) & u[0];
  r += asuint(asfloat((uint4)c) * f[0]);
  r += (uint4)(int4)b >> 3;
  return r + (min16uint4)asuint((float4)a.wzyx) * c;
}

// ENTRY: products ps_4_0 ps_5_0
void products(float4 a : A, out float2 o : SV_Target0, out float3 p : SV_Target1, out float3 q : SV_Target2) {
  o = dot(a.xy, f[0].xy);
  p = dot(a.xyz, f[1].xyz);
  q = dot(a, f[2]);
}

// ENTRY: smallChoice ps_4_0 ps_5_0
min16int4 smallChoice(min16int4 a : A, min16int4 b : B) : SV_Target { return (u[0] ? a : b) * a; }

// ENTRY: samplePosition ps_4_1 ps_5_0
float samplePosition() : SV_Target { return GetRenderTargetSamplePosition(u[0].x).x; }

// ENTRY: snappedLane ps_5_0
float snappedLane(float a : A, int2 at : B) : SV_Target { return EvaluateAttributeSnapped(a, at); }

// ENTRY: bufferSizes ps_5_0
void bufferSizes(out uint2 o : SV_Target0, out uint4 p : SV_Target1) {
  uint a, b;
  words.GetDimensions(a);
  signedWords.GetDimensions(b);
  o = a;
  p = b;
}

// ENTRY: jumps ps_4_0 ps_5_0
float4 jumps(float4 a : A) : SV_Target {
  [loop] for (uint i = 0; i < u[0].x; i++) {
    a *= a;
    [branch] if (u[1].x) continue;
    a += f[0];
    [branch] if (u[1].y) break;
    a *= f[1];
  }
  [loop] while (a.x < 9) {
    a *= a;
    [branch] if (u[2].x) continue;
    a += f[0];
  }
  return a;
}

// ENTRY: wholeElement cs_4_0
RWStructuredBuffer<float4> vectors;
[numthreads(4, 1, 1)]
void wholeElement(uint i : SV_GroupIndex) { vectors[i] = vectors[i + 4] * f[0]; }

// ENTRY: absoluteLocation ds_5_0
[domain("isoline")]
float4 absoluteLocation(Factors unused, float2 at : SV_DomainLocation) : SV_Position { return abs(at.xyxy) * f[0]; }

// ENTRY: absolutePoints hs_5_0
Factors absoluteFactors(OutputPatch<Point, 2> points) {
  Factors r = {1, 1, abs(points[0].p) * dot(abs(points[1].p), f[0])};
  return r;
}
[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)] [patchconstantfunc("absoluteFactors")]
Point absolutePoints(InputPatch<Point, 2> points, uint i : SV_OutputControlPointID) {
  Point r = {points[i].p * 2};
  return r;
}

// ENTRY: saturatedDoubles ps_5_0
float4 saturatedDoubles() : SV_Target { return float4(saturate(d[0] / d[1]), saturate(min(d[0].x, d[1].y)), saturate(max(d[0].y, d[1].x))); }

// ENTRY: skips ps_4_0 ps_5_0
float4 skips(float4 a : A) : SV_Target {
  [loop] while (a.x < 9) {
    a *= a;
    if (a.y > 3) continue;
    [loop] while (a.z < 9) a += f[0];
  }
  return a;
}

// ENTRY: sampledThreads cs_4_0 cs_5_0 cs_5_1
struct Row { float cells[8]; };
RWStructuredBuffer<Row> rows;
groupshared float shares[4];
[numthreads(4, 1, 1)]
void sampledThreads(uint i : SV_GroupIndex) {
  shares[i] = t.SampleLevel(s, f[0].xy * i, 0).x + t.SampleGrad(s, f[1].xy * i, f[2].xy, f[3].xy).y;
  GroupMemoryBarrierWithGroupSync();
  rows[i].cells[u[0].x] = shares[u[0].y];
}

// ENTRY: sharedSum cs_5_0
groupshared uint total;
[numthreads(4, 1, 1)]
void sharedSum(uint i : SV_GroupIndex) {
  uint r, sum = 0;
  total = 0;
  GroupMemoryBarrierWithGroupSync();
  ATOMICS(total, signedWords[1], i)
  GroupMemoryBarrierWithGroupSync();
  words[i] = total + sum;
}

// ENTRY: indexedInputs ps_4_0 ps_4_1 ps_5_0 ps_5_1
float4 indexedInputs(float2 a[3] : A, centroid float4 b : B) : SV_Target {
  return t.Sample(s, a[u[0].x]) + t.SampleGrad(s, b.xy, b.zw, b.wz).ywyw;
}

// ENTRY: gathers ps_5_1
float4 gathers(float2 a : A) : SV_Target { return t.Gather(s, a); }

// ENTRY: patchTable ds_5_0
static const float4 corners[2] = { 1, 2, 3, 4, 5, 6, 7, 8 };
[domain("tri")]
float4 patchTable(float edges[3] : SV_TessFactor, float inside : SV_InsideTessFactor) : SV_Position { return corners[u[0].x] * inside; }
