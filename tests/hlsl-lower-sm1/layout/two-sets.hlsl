// A uniform in two register sets has its float entry first, which is the one that a search by name finds.
// RUN: hlsl-fxc -T vs_3_0 -Fo %t %s && hlsl-dis %t | FileCheck %s
// CHECK:      constant(name(flag) set(c)
// CHECK-NEXT: constant(name(flag) set(b)

bool flag;

float4 main(float4 p : POSITION) : POSITION {
  [branch] if (flag) p = sin(p);
  return p * flag;
}
