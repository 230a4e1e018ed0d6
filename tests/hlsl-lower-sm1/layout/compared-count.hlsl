// As with fxc, a loop's count also takes a c register after some continues, and if its counter is read afterwards.
// RUN: hlsl-fxc -T vs_3_0 -D BODY="if (s.x > 1) continue;" -D AFTER= %s | FileCheck %s --check-prefix=ONCE
// RUN: hlsl-fxc -T vs_3_0 -D BODY="if (s.x > 1) break;" -D AFTER="s += i;" %s | FileCheck %s --check-prefix=ONCE
// RUN: hlsl-fxc -T vs_3_0 -D BODY= -D AFTER="s += i;" %s | FileCheck %s --check-prefix=TWICE
// RUN: hlsl-fxc -T vs_3_0 -D BODY="if (s.x > 1) continue; if (s.y > 1) continue;" -D AFTER= %s | FileCheck %s --check-prefix=TWICE
// RUN: hlsl-fxc -T vs_3_0 -D BODY="if (s.x > 1) continue; if (s.y > 1) break;" -D AFTER= %s | FileCheck %s --check-prefix=TWICE
// ONCE:       // count i0 1
// ONCE-NEXT:  // scale c0 1
// TWICE:      // count i0 1
// TWICE-NEXT: // count c0 1
// TWICE-NEXT: // scale c1 1
int count;
float4 scale;
float4 main(float4 s : POSITION) : POSITION {
  for (int i = 0; i < count; i++) {
    BODY
    s *= s;
  }
  AFTER
  return s * scale;
}
