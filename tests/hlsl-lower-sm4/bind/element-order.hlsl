// Between angle brackets, neither /Zpr nor the pragma orders a matrix. In a struct they do.
// RUN: hlsl-fxc -T ps_5_0 -Zpr -Fc %t %s && FileCheck %s < %t
// RUN: hlsl-fxc -T ps_5_0 -DPRAGMA -Fc %t %s && FileCheck %s < %t
// CHECK: Resource bind info for bare
// CHECK: // float2x3 $Element;
// CHECK: Resource bind info for wrapped
// CHECK: row_major float2x3 m;

#ifdef PRAGMA
#pragma pack_matrix(row_major)
#endif
struct Wrapper { float2x3 m; };
StructuredBuffer<float2x3> bare;
StructuredBuffer<Wrapper> wrapped;

float3 main() : SV_Target { return bare[0][1] + wrapped[0].m[1]; }
