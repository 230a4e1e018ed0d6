// An array takes registers as far as its dynamic index may reach, and the others follow.
// RUN: hlsl-fxc -T vs_3_0 -Fc %t %s && FileCheck %s < %t
// CHECK:      // stepped c0 7
// CHECK-NEXT: // record c7 6
// CHECK-NEXT: // guarded c13 5
// CHECK-NEXT: // counted c18 4
// CHECK-NEXT: // clamped c22 3
// CHECK-NEXT: // chosen c25 2
// A pixel shader chooses among the elements of one array.
// RUN: hlsl-fxc -T ps_3_0 -DSEMANTIC=COLOR -Fc %t %s && FileCheck %s --check-prefix=PIXEL < %t
// PIXEL: // record c{{[0-9]+}} 5
// PIXEL: // clamped c{{[0-9]+}} 3
// The last element that an index reaches is still there.
// RUN: hlsl-parse -T vs_3_0 %s -o %t.ir && hlsl-fxc -T vs_3_0 -Fo %t.vs %s && hlsl-run --compare %t.ir %t.vs
// RUN: hlsl-parse -T ps_3_0 -DSEMANTIC=COLOR %s -o %t.ir && hlsl-fxc -T ps_3_0 -DSEMANTIC=COLOR -Fo %t.ps %s
// RUN: hlsl-run --compare %t.ir %t.ps

#ifndef SEMANTIC
#define SEMANTIC POSITION
#endif
float4 counted[16], stepped[16], clamped[16], chosen[16], guarded[16];
int pick;
struct { float4 first, middle[4], last; } record;

float4 main(float4 v : TEXCOORD0, float inner : TEXCOORD1) : SEMANTIC {
    float4 sum = clamped[clamp(v.x, 0, 2)] + chosen[v.y > 0] + record.middle[inner];
    [loop] for (int i = 0; i < 4; i++)
        sum += counted[i];
    [loop] for (int j = 0; j < 8; j += 2)
        sum += stepped[j];
    [branch] if (pick < 5)
        sum += guarded[pick];
    return sum;
}
