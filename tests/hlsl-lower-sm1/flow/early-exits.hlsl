// Unrolled iterations that may be skipped need no more registers than one, and give the loop's results.
// RUN: hlsl-fxc -T vs_2_0 -E escape -Fo %t %s
// RUN: hlsl-run %t --set POSITION0=0,0,0,0 --set stride=3 | FileCheck %s --check-prefix=EARLY
// EARLY: 9 9 9 2
// RUN: hlsl-run %t --set POSITION0=0,0,0,0 --set stride=0.25 | FileCheck %s --check-prefix=LATE
// LATE: 5 5 5 20
// RUN: hlsl-fxc -T vs_1_1 -E bounded -Fo %t %s
// RUN: hlsl-run %t --set POSITION0=1,1,1,1 --set stride=1.5 --set terms=1,2,4,8 | FileCheck %s --check-prefix=BOUNDED
// BOUNDED: 4 4 4 4

// A count that is one of two reasons to leave becomes the loop's own.
// RUN: hlsl-fxc -T vs_3_0 -E either -Fc %t %s && FileCheck %s --check-prefix=EITHER < %t
// EITHER: defi i0, 40,
// EITHER: rep i0
// EITHER-NEXT: break_ge

float stride, terms[4];

float4 escape(float4 p : POSITION) : POSITION {
  int i;
  for (i = 0; i < 20; i++) {
    p += stride;
    if (p.x > 8) break;
  }
  return float4(p.xyz, i);
}

float4 bounded(float4 p : POSITION) : POSITION {
  for (int i = 0; i < stride; i++) p += terms[i];
  return p;
}

float4 either(float4 p : POSITION) : POSITION {
  for (int i = 0; i < 40 && p.x < stride; i++) p *= p.yzwx;
  return p;
}
