// What fxc refuses about entry points, outputs and indices.
// RUN: split-file %s %t
// RUN: not hlsl-fxc -T ps_3_0 -Fo %t/out %t/input 2>&1 | FileCheck %s --check-prefix=INPUT
// RUN: not hlsl-fxc -T ps_5_0 -Fo %t/out %t/result 2>&1 | FileCheck %s --check-prefix=RESULT
// RUN: not hlsl-fxc -T ps_5_0 -Fo %t/out %t/unset 2>&1 | FileCheck %s --check-prefix=UNSET
// RUN: not hlsl-fxc -T ps_5_0 -Fo %t/out %t/lane 2>&1 | FileCheck %s --check-prefix=LANE
// RUN: not hlsl-fxc -T ps_5_0 -Fo %t/out %t/texel 2>&1 | FileCheck %s --check-prefix=TEXEL
// RUN: not hlsl-fxc -T ps_4_0 -Fo %t/out %t/sample 2>&1 | FileCheck %s --check-prefix=SAMPLE
// RUN: not hlsl-fxc -T cs_5_0 -Fo %t/out %t/threads 2>&1 | FileCheck %s --check-prefix=THREADS
// RUN: not hlsl-fxc -T cs_5_0 -Fo %t/out %t/compute 2>&1 | FileCheck %s --check-prefix=COMPUTE
// RUN: not hlsl-fxc -T gs_4_0 -Fo %t/out %t/count 2>&1 | FileCheck %s --check-prefix=COUNT
// RUN: not hlsl-fxc -T gs_4_0 -Fo %t/out %t/vertices 2>&1 | FileCheck %s --check-prefix=VERTICES
// RUN: not hlsl-fxc -T gs_5_0 -Fo %t/out %t/streams 2>&1 | FileCheck %s --check-prefix=STREAMS
// RUN: not hlsl-fxc -T vs_5_0 -Fo %t/out %t/patch 2>&1 | FileCheck %s --check-prefix=PATCH
// RUN: not hlsl-fxc -T hs_5_0 -Fo %t/out %t/points 2>&1 | FileCheck %s --check-prefix=POINTS
// RUN: not hlsl-fxc -T hs_5_0 -Fo %t/out %t/topology 2>&1 | FileCheck %s --check-prefix=TOPOLOGY
// RUN: not hlsl-fxc -T ps_5_0 -Fo %t/out %t/cycle 2>&1 | FileCheck %s --check-prefix=CYCLE

//--- input
// INPUT: error X3502: 'main': input parameter 'x' missing semantics
float4 main(float x) : COLOR { return 1; }

//--- result
// RESULT: error X3503: 'main': function return value missing semantics
float4 main() { return 1; }

//--- unset
// UNSET: error X3508: 'f': output parameter 'a' not completely initialized
void f(out float2 a) { a.x = 1; }
float4 main() : SV_Target { float2 a; f(a); return a.x; }

//--- lane
// LANE: error X3504
float4 main(float4 v : V) : SV_Target { int i = 4; return v[i]; }

//--- texel
// TEXEL: error X4596: typed UAV stores must write all
RWTexture1D<float4> t;
void main() { t[0].x = 1; }

//--- sample
// SAMPLE: error X4568: Sample interpolation
float4 main(sample float x : X) : SV_Target { return x; }

//--- threads
// THREADS: error X3084: 'numthreads
void main() {}

//--- compute
// COMPUTE: error X3507: 'main': Compute shaders can't return values
[numthreads(1, 1, 1)] void main(out float x : X) { x = 1; }

//--- count
// COUNT: error X3514: 'main' must have a max vertex count
struct V { float4 p : SV_Position; };
void main(point V v[1]) {}

//--- vertices
// VERTICES: error X3513: array dimension for line must be 2
struct V { float4 p : SV_Position; };
[maxvertexcount(1)] void main(line V v[3]) {}

//--- streams
// STREAMS: error X4592
struct V { float4 p : SV_Position; };
[maxvertexcount(2)]
void main(point V v[1], inout LineStream<V> a, inout PointStream<V> b) { a.Append(v[0]); b.Append(v[0]); }

//--- patch
// PATCH: error X3658: 'main': InputPatch inputs
struct V { float4 p : SV_Position; };
V main(InputPatch<V, 3> v) { return v[0]; }

//--- points
// POINTS: error X3659: 'pc': {{.*}} should have 3 elements, but has 4
struct V { float4 p : P; };
struct C { float e[3] : SV_TessFactor; float i : SV_InsideTessFactor; };
C pc(OutputPatch<V, 4> v) { return (C)1; }
[domain("tri")] [partitioning("integer")] [outputtopology("point")] [outputcontrolpoints(3)] [patchconstantfunc("pc")]
V main(InputPatch<V, 3> v) { return v[0]; }

//--- topology
// TOPOLOGY: error X3657
struct V { float4 p : P; };
struct C { float e[3] : SV_TessFactor; float i : SV_InsideTessFactor; };
C pc() { return (C)1; }
[domain("tri")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(3)] [patchconstantfunc("pc")]
V main(InputPatch<V, 3> v) { return v[0]; }

//--- cycle
// CYCLE: error X3500: {{.*}} recursive
interface I { float f(); };
I other;
class A : I { float f() { return other.f(); } };
float4 main() : SV_Target { return other.f(); }
