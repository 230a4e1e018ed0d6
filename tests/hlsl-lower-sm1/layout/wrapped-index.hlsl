// An array takes as many registers as with fxc for a remainder, a fraction, and the counter of a do loop.
// RUN: hlsl-fxc -T vs_3_0 %s | FileCheck %s
// CHECK-DAG: // mayBeNegative c{{[0-9]+}} 4
// CHECK-DAG: // powerOfTwo c{{[0-9]+}} 5
// CHECK-DAG: // natural c{{[0-9]+}} 7
// CHECK-DAG: // floating c{{[0-9]+}} 3
// CHECK-DAG: // fraction c{{[0-9]+}} 4
// CHECK-DAG: // counted c{{[0-9]+}} 8
float4 mayBeNegative[16], powerOfTwo[16], natural[16], floating[16], fraction[16], counted[16];
float4 main(float4 p : POSITION) : POSITION {
  int i = p.x, j = 1;
  p = mayBeNegative[i % 3] + powerOfTwo[i % 4] + natural[abs(i) % 3 * 2 + 1] + floating[p.y % 3] + fraction[frac(p.z) * 4];
  [loop] do {
    p += counted[j];
    j += 2;
  } while (j <= 8);
  return p;
}
