// A vertex shader of level 9_3 has dynamic flow control, as with fxc. That of level 9_1 has none.
// RUN: hlsl-fxc -T vs_4_0_level_9_3 %s -Fo %t
// RUN: hlsl-dis %t | FileCheck %s --check-prefix=CODE
// RUN: hlsl-run --unit 1 --set limit=100 --set P=3,1,0,1 %t | FileCheck %s
// RUN: not hlsl-fxc -T vs_4_0_level_9_1 %s -Fo %t 2>&1 | FileCheck %s --check-prefix=LOWER
// CODE: sm1.breakc
// CHECK: = 192 7 0 1{{$}}
// LOWER: error X3511

float limit;

float4 main(float4 p : P) : SV_Position {
  while (p.x < limit) {
    p.x *= 2;
    p.y += 1;
  }
  return p;
}
