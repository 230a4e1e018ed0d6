// A precise matrix product is the same instructions, however the matrix gets there.
// RUN: split-file %s %t

//--- several.hlsl
// RUN: hlsl-fxc -T vs_5_0 -E gathered -Fc - %t/several.hlsl | FileCheck %s --check-prefix=DOTS --implicit-check-not=mad
// RUN: hlsl-fxc -T vs_5_0 -E returned -Fc - %t/several.hlsl | FileCheck %s --check-prefix=DOTS --implicit-check-not=mad
// DOTS-COUNT-2: dp3 [precise
// RUN: hlsl-fxc -T vs_5_0 -E direct -Fc - %t/several.hlsl | FileCheck %s --check-prefix=MADS --implicit-check-not=dp3
// RUN: hlsl-fxc -T vs_5_0 -E passed -Fc - %t/several.hlsl | FileCheck %s --check-prefix=MADS --implicit-check-not=dp3
// MADS: mul [precise
// MADS-COUNT-2: mad [precise
float3 first, second;
column_major float2x3 across;

float2x3 both() { return float2x3(first, second); }
float2 apply(row_major float2x3 m, float3 v) { return mul(m, v); }

void gathered(float3 v : V, out precise float2 o : O) { o = mul(float2x3(first, second), v); }
void returned(float3 v : V, out precise float2 o : O) { o = mul(both(), v); }
void direct(float3 v : V, out precise float2 o : O) { o = mul(across, v); }
void passed(float3 v : V, out precise float2 o : O) { o = apply(across, v); }

//--- filled.hlsl
// RUN: hlsl-fxc -T vs_5_0 %t/filled.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=FILLED-CODE --implicit-check-not=mad
// RUN: hlsl-run --set rows=1,0,0,1,0,2,0,0,0,0,3,0 --set P=1,2,3,4 --set J=0 %t/a | FileCheck %s --check-prefix=FILLED
// FILLED-CODE-COUNT-3: dp4 [precise
// FILLED: = 5 4 9{{$}}
float4 rows[8];
void fetch(uint j, out float3x4 m) { m = float3x4(rows[j], rows[j + 1], rows[j + 2]); }
void main(float4 p : P, uint j : J, out precise float3 o : O) {
  float3x4 m;
  fetch(j, m);
  o = mul(m, p);
}

//--- assigned.hlsl
// RUN: hlsl-fxc -T vs_5_0 %t/assigned.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=ASSIGNED-CODE --implicit-check-not=mad
// RUN: hlsl-run --set rows=1,0,0,1,0,2,0,0,0,0,3,0 --set P=1,2,3,4 --set J=0 %t/a | FileCheck %s --check-prefix=ASSIGNED
// ASSIGNED-CODE-COUNT-3: dp4 [precise
// ASSIGNED: = 5 4 9{{$}}
float4 rows[8];
void main(float4 p : P, uint j : J, out precise float3 o : O) {
  float3x4 m;
  for (uint i = 0; i < 3; i++) m[i] = rows[j + i];
  o = mul(m, p);
}

//--- member.hlsl
// RUN: hlsl-fxc -T vs_5_0 %t/member.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=MEMBER-CODE --implicit-check-not=mad
// RUN: hlsl-run --set rows=1,0,0,1,0,2,0,0,0,0,3,0 --set P=1,2,3,4 --set J=0 %t/a | FileCheck %s --check-prefix=MEMBER
// MEMBER-CODE-COUNT-3: dp4 [precise
// MEMBER: = 5 4 9{{$}}
float4 rows[8];
struct Bone { float3x4 m; };
Bone fetch(uint j) { Bone b = {float3x4(rows[j], rows[j + 1], rows[j + 2])}; return b; }
void main(float4 p : P, uint j : J, out precise float3 o : O) {
  o = mul(fetch(j).m, p);
}

//--- applied.hlsl
// RUN: hlsl-fxc -T vs_5_0 %t/applied.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=APPLIED-CODE --implicit-check-not=mad
// RUN: hlsl-run --set rows=1,0,0,1,0,2,0,0,0,0,3,0 --set P=1,2,3,4 --set J=0 %t/a | FileCheck %s --check-prefix=APPLIED
// APPLIED-CODE-COUNT-3: dp4 [precise
// APPLIED: = 5 4 9{{$}}
float4 rows[8];
float3 apply(float3x4 m, float4 p) { return mul(m, p); }
void main(float4 p : P, uint j : J, out precise float3 o : O) {
  o = apply(float3x4(rows[j], rows[j + 1], rows[j + 2]), p);
}

//--- static.hlsl
// RUN: hlsl-fxc -T vs_5_0 %t/static.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=STATIC-CODE --implicit-check-not=mad
// RUN: hlsl-run --set rows=1,0,0,1,0,2,0,0,0,0,3,0 --set P=1,2,3,4 --set J=0 %t/a | FileCheck %s --check-prefix=STATIC
// STATIC-CODE-COUNT-3: dp4 [precise
// STATIC: = 5 4 9{{$}}
float4 rows[8];
static float3x4 bone;
void main(float4 p : P, uint j : J, out precise float3 o : O) {
  bone = float3x4(rows[j], rows[j + 1], rows[j + 2]);
  o = mul(bone, p);
}

//--- transposed.hlsl
// RUN: hlsl-fxc -T vs_5_0 %t/transposed.hlsl -Fo %t/a -Fc - | FileCheck %s --check-prefix=TRANSPOSED-CODE --implicit-check-not=mad
// RUN: hlsl-run --set rows=1,0,0,1,0,2,0,0,0,0,3,0 --set P=1,2,3,4 --set J=0 %t/a | FileCheck %s --check-prefix=TRANSPOSED
// TRANSPOSED-CODE-COUNT-3: dp4 [precise
// TRANSPOSED: = 5 4 9{{$}}
float4 rows[8];
float4x3 fetch(uint j) { return transpose(float3x4(rows[j], rows[j + 1], rows[j + 2])); }
void main(float4 p : P, uint j : J, out precise float3 o : O) {
  o = mul(p, fetch(j));
}
