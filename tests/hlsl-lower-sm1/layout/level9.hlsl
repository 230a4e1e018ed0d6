// An indexed buffer is mapped from its start, ahead of the position's offset and the other vectors.
// RUN: hlsl-fxc -T vs_4_0_level_9_1 -Fo %t %s && hlsl-dis %t | FileCheck %s
// CHECK:      level9 {
// CHECK-NEXT: constants(cb(1) count(6))
// CHECK-NEXT: constants(first(1) count(1) c(7) from(float, float, uint, bool))
// CHECK-NEXT: runtime(c(6))

// A vector that ends at w is stored backwards.
// CHECK: sm1.mov oT0.zw, v1.{{..}}yx

// RUN: not hlsl-fxc -T vs_4_0_level_9_3 -DBONES=254 -Fo %t %s 2>&1 | FileCheck %s --check-prefix=FULL
// FULL: error X4507

#ifndef BONES
#define BONES 4
#endif
cbuffer Frame { float4 unread; int before; float scale; uint bias; bool after; }
cbuffer Skin { float4 header[2]; float4 bones[BONES]; float4 trailer; }

float4 main(float4 p : P, float2 uv : UV, out float2 first : A, out float2 second : B) : SV_Position {
  first = p.zw;
  second = uv;
  return bones[p.x] * scale + bias;
}
