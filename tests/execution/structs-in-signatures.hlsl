// Stages link by register and lane, so structs must be packed, and their semantics counted, as in fxc.
// RUN: split-file %s %t
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/a %t/repeated.hlsl && hlsl-run --set TEXCOORD2=1,2 --set TEXCOORD3=3 --set TEXCOORD0=4 %t/a | FileCheck %s --check-prefix=SAME
// RUN: hlsl-fxc -T ps_3_0 -Fo %t/a %t/repeated.hlsl && hlsl-run --set TEXCOORD2=1,2 --set TEXCOORD3=3 --set TEXCOORD0=4 %t/a | FileCheck %s --check-prefix=SAME
// RUN: hlsl-fxc -T ps_5_0 %t/repeated.hlsl -Fc %t/a && FileCheck %s --check-prefix=REPEATED < %t/a
// RUN: hlsl-fxc -T vs_5_0 %t/nested.hlsl -Fc %t/a && FileCheck %s --check-prefix=NESTED < %t/a
// RUN: hlsl-fxc -T ps_5_0 %t/empty.hlsl -Fc %t/a && FileCheck %s --check-prefix=EMPTY < %t/a
// RUN: hlsl-fxc -T gs_5_0 %t/vertex.hlsl -Fc %t/a && FileCheck %s --check-prefix=VERTEX < %t/a
// RUN: hlsl-fxc -T vs_5_0 %t/rows.hlsl -Fc %t/a -Fo %t/b && FileCheck %s --check-prefix=ROWS < %t/a
// RUN: hlsl-parse -T vs_5_0 %t/rows.hlsl | hlsl-run --compare %t/b
// RUN: hlsl-fxc -T ps_5_0 -E read %t/rows.hlsl --check-each -Fo %t/b && hlsl-run --set TAP0=1,2,3 --set TAP2=4,5,6 %t/b | FileCheck %s --check-prefix=READ
// RUN: not hlsl-fxc -T vs_5_0 %t/twice.hlsl -Fo %t/a 2>&1 | FileCheck %s --check-prefix=TWICE

//--- repeated.hlsl
// SAME: = 1 2 3 4
// REPEATED:      TEXCOORD 2 xy 0
// REPEATED-NEXT: TEXCOORD 3 z 0
// REPEATED-NEXT: TEXCOORD 0 x 1
struct Tap { float2 at : TEXCOORD2; float weight : TEXCOORD3; };
float4 main(Tap taps[2][2], float fog : TEXCOORD0) : SV_Target { return float4(taps[1][1].at, taps[0][1].weight, fog); }

//--- nested.hlsl
// NESTED:      SV_Position 0 xyzw 0
// NESTED-NEXT: UV 0 xy 1
// NESTED-NEXT: FADE 0 z 1
// NESTED-NEXT: FOG 0 x 2
// NESTED-NEXT: DEPTH 0 y 2
struct Haze { float fog : FOG; float depth : DEPTH; };
struct Vertex { float4 position : SV_Position; float2 uv : UV; Haze haze; float fade : FADE; };
Vertex main() { return (Vertex)1; }

//--- empty.hlsl
// EMPTY:      A 0 x 0
// EMPTY-NEXT: B 0 x 1
// EMPTY-NEXT: C 0 x 2
struct Nothing {};
struct Pixel { float a : A; Nothing middle; float b : B; Nothing last; };
float4 main(Pixel p, float c : C) : SV_Target { return p.a + p.b + c; }

//--- vertex.hlsl
// VERTEX:      A 0 x 0
// VERTEX-NEXT: B 0 y 0
struct Corner { float b : B; };
[maxvertexcount(1)]
void main(point float a[1] : A, point Corner c[1], inout PointStream<Corner> s) { s.Append(c[0]); }

//--- rows.hlsl
// ROWS:      TAP 0 xyz 1
// ROWS-NEXT: TAP 2 xyz 2
// ROWS:      dcl_output o1.xyz
// READ: = 4 5 3 6
struct Tap { float2 at; float weight; };
float4 main(float4 p : POSITION, out Tap taps[2] : TAP) : SV_Position {
  Tap made[2] = {p, 5, 6};
  taps = made;
  return p;
}
float4 read(Tap taps[2] : TAP) : SV_Target { return float4(taps[1].at, taps[0].weight, taps[1].weight); }

//--- twice.hlsl
// TWICE: error X4503
struct Tap { float2 at : TEXCOORD2; };
float4 main(out Tap taps[2]) : SV_Position { taps = (Tap[2])1; return 0; }

//--- single.hlsl
// RUN: hlsl-fxc -T ps_3_0 %t/single.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD1=1,2,3,4 %t/a | FileCheck %s --check-prefix=SINGLE
// RUN: hlsl-fxc -T ps_5_0 %t/single.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD1=1,2,3,4 %t/a | FileCheck %s --check-prefix=SINGLE
// SINGLE: = 1 2 3 4{{$}}
struct Tap { float4 at : TEXCOORD1; };
float4 main(Tap taps[3]) : SV_Target { return taps[2].at; }

//--- inner.hlsl
// RUN: hlsl-fxc -T ps_3_0 %t/inner.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD4=1,2 --set TEXCOORD5=3,4 %t/a | FileCheck %s --check-prefix=INNER
// RUN: hlsl-fxc -T ps_5_0 %t/inner.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD4=1,2 --set TEXCOORD5=3,4 %t/a | FileCheck %s --check-prefix=INNER
// INNER: = 1 2 3 4{{$}}
struct Tap { float2 at : TEXCOORD4; };
struct Pixel { Tap taps[2]; float2 fog : TEXCOORD5; };
float4 main(Pixel p) : SV_Target { return float4(p.taps[1].at, p.fog); }

//--- columns.hlsl
// RUN: hlsl-fxc -T ps_3_0 %t/columns.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD1=1,2 --set TEXCOORD2=3,4 %t/a | FileCheck %s --check-prefix=COLUMNS
// RUN: hlsl-fxc -T ps_5_0 %t/columns.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD1=1,2 --set TEXCOORD2=3,4 %t/a | FileCheck %s --check-prefix=COLUMNS
// COLUMNS: = 3 4 1 2{{$}}
struct Tap { float2 at[2] : TEXCOORD1; };
float4 main(Tap taps[2]) : SV_Target { return float4(taps[1].at[1], taps[1].at[0]); }

//--- attributes.hlsl
// RUN: hlsl-fxc -T vs_2_0 %t/attributes.hlsl -Fo %t/a
// RUN: hlsl-run --set BLENDWEIGHT0=1,2 --set NORMAL1=3,4 %t/a | FileCheck %s --check-prefix=ATTRIBUTES
// RUN: hlsl-fxc -T vs_4_0 %t/attributes.hlsl -Fo %t/a
// RUN: hlsl-run --set BLENDWEIGHT0=1,2 --set NORMAL1=3,4 %t/a | FileCheck %s --check-prefix=ATTRIBUTES
// ATTRIBUTES: = 1 2 3 4{{$}}
struct Bone { float2 weights : BLENDWEIGHT; float2 normal : NORMAL1; };
float4 main(Bone bones[3]) : SV_Position { return float4(bones[1].weights, bones[2].normal); }

//--- summed.hlsl
// RUN: hlsl-fxc -T ps_3_0 %t/summed.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD3=1,2,3,4 %t/a | FileCheck %s --check-prefix=SUMMED
// RUN: hlsl-fxc -T ps_5_0 %t/summed.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD3=1,2,3,4 %t/a | FileCheck %s --check-prefix=SUMMED
// SUMMED: = 3 6 9 12{{$}}
struct Tap { float4 color : TEXCOORD3; };
float4 main(Tap taps[3]) : SV_Target {
  float4 sum = 0;
  for (int i = 0; i < 3; i++) sum += taps[i].color;
  return sum;
}

//--- derived.hlsl
// RUN: hlsl-fxc -T ps_3_0 %t/derived.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD0=1,2 --set TEXCOORD1=3,4 %t/a | FileCheck %s --check-prefix=DERIVED
// RUN: hlsl-fxc -T ps_5_0 %t/derived.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD0=1,2 --set TEXCOORD1=3,4 %t/a | FileCheck %s --check-prefix=DERIVED
// DERIVED: = 1 2 3 4{{$}}
struct Base { float2 at : TEXCOORD0; };
struct Tap : Base { float2 size : TEXCOORD1; };
float4 main(Tap taps[2]) : SV_Target { return float4(taps[1].at, taps[1].size); }

//--- matrix.hlsl
// RUN: hlsl-fxc -T ps_3_0 %t/matrix.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD2=1,2 --set TEXCOORD3=3,4 %t/a | FileCheck %s --check-prefix=MATRIX
// RUN: hlsl-fxc -T ps_5_0 %t/matrix.hlsl -Fo %t/a
// RUN: hlsl-run --set TEXCOORD2=1,2 --set TEXCOORD3=3,4 %t/a | FileCheck %s --check-prefix=MATRIX
// MATRIX: = 3 4 1 2{{$}}
struct Frame { row_major float2x2 axes : TEXCOORD2; };
float4 main(Frame frames[2]) : SV_Target { return float4(frames[1].axes[1], frames[0].axes[0]); }
