// A static that only holds a copy of a uniform takes no room.
// RUN: hlsl-fxc -T vs_5_0 %s | FileCheck %s --implicit-check-not=indexableTemp
// CHECK: mov o0.xyzw, cb0[r0.x + 0].xyzw
float4 rows[60];
static const float4 table[60] = rows;
float4 main(uint i : I) : SV_Position { return table[i % 60]; }
