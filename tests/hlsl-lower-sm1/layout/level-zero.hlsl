// -O0 simplifies and flattens as -O1 does, but keeps loops, and bounds no index by them.
// RUN: hlsl-fxc -T vs_3_0 -O0 -Fc %t %s && FileCheck %s < %t
// CHECK-NOT:  unused
// CHECK:      // steps c0 8
// CHECK-NEXT: // doubles c8 1
// CHECK:      endloop

float4 unused, steps[8];
bool doubles;

float4 main(float4 v : POSITION) : POSITION {
    for (int i = 0; i < 3; i++)
        v = v * v + steps[i];
    if (doubles)
        v *= 2;
    return v + unused * 0;
}
