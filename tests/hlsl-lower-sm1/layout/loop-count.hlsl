// Which loops count in an i register, and where the other uniforms then are.
// RUN: hlsl-fxc -T vs_2_0 -DGATHERS -Fc %t %s && FileCheck %s --check-prefix=INT < %t
// RUN: hlsl-fxc -T vs_3_0 -DGATHERS -Fc %t %s && FileCheck %s --check-prefix=INT < %t
// RUN: hlsl-fxc -T vs_3_0 '-DFIRST=if (v.x > 1) continue' -Fc %t %s && FileCheck %s --check-prefix=INT < %t
// RUN: hlsl-fxc -T vs_3_0 '-DFIRST=if (i >= 8) break' -Fc %t %s && FileCheck %s --check-prefix=INT < %t
// RUN: hlsl-fxc -T vs_3_0 '-DALSO=i < 8' -Fc %t %s && FileCheck %s --check-prefix=INT < %t
// RUN: hlsl-fxc -T vs_3_0 '-DALSO=i < 1000' -Fc %t %s && FileCheck %s --check-prefix=INT < %t
// INT:      // count i0 1
// INT-NEXT: // shift c0 1
// RUN: hlsl-fxc -T vs_3_0 '-DALSO=v.x < 1' -Fc %t %s && FileCheck %s --check-prefix=FLOAT < %t
// FLOAT-NOT:  // count i0
// FLOAT:      // count c0 1
// FLOAT-NEXT: // shift c1 1
// RUN: hlsl-fxc -T vs_2_0 -Od -Fc %t %s && FileCheck %s --check-prefix=BOTH < %t
// RUN: hlsl-fxc -T vs_2_0 -Gis -Fc %t %s && FileCheck %s --check-prefix=BOTH < %t
// BOTH:      // count i0 1
// BOTH-NEXT: // count c0 1
// BOTH-NEXT: // shift c1 1
// A continue does not skip the step.
// RUN: hlsl-parse -T vs_3_0 '-DFIRST=if (i == 1) continue; v += i' %s | hlsl-opt | hlsl-lower-sm1 --check-each -o %t.ir

#ifndef FIRST
#define FIRST
#endif
int count;
float4 shift;

float4 main(float4 v : POSITION) : POSITION {
#ifdef ALSO
    for (int i = 0; i < count && ALSO; i++) {
#else
    for (int i = 0; i < count; i++) {
#endif
        FIRST;
#ifdef GATHERS // the lanes stay apart, so the exit has to gather them
        v += 0.25;
#else
        v = v * v + 0.5;
#endif
    }
    return v * shift;
}
