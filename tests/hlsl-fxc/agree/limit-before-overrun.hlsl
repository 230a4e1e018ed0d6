// A loop's limit ends it before the index of a conditional access overruns.
// RUN: hlsl-parse -T ps_3_0 %s -o %t.ir
// RUN: hlsl-fxc -T ps_3_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

int u; bool e;
struct V { float3 b[2] : TEXCOORD1; };
float4 main(V v) : COLOR { float4 o = 0; v.b[1] += 1; int i = -1; while (++i < min(u, 2)) { if (e) { if (o.x < v.b[i][2]) continue; o.y++; } else o.z++; o.x += v.b[0][2 - i]; } return o; }
