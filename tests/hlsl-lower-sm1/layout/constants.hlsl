// Reservations hold, the rest go largest first, and each is trimmed to its last used register.
// RUN: hlsl-fxc -T vs_2_0 -Fc %t %s && FileCheck %s < %t
// CHECK:      Registers:
// CHECK:      indexed c0 6
// CHECK-NEXT: pinned c6 1
// CHECK-NEXT: trimmed c7 3
// CHECK-NEXT: run c10 3
// CHECK-NEXT: small c13 1

// A local copy of a run of elements is indexed in place.
// CHECK: c11[a0.x]

float small;
float4 trimmed[8];
float4 indexed[3][2];
float4 pinned : register(c6);
float4 unused;
float4 run[3];

float4 main(float4 p : POSITION) : POSITION {
  float4 copy[2] = {run[1], run[2]};
  return small * trimmed[2] + indexed[1][p.x] + pinned + copy[p.y];
}
