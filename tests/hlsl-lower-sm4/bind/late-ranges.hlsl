// In 5.1, the order of the arrays whose first element is not used depends on every other texture. These are fxc's slots.
// RUN: hlsl-fxc -T ps_5_1 -Fc %t %s && FileCheck %s < %t
// CHECK:      // plain {{.*}} t0 1
// CHECK-NEXT: // other {{.*}} t1 1
// CHECK-NEXT: // fourth {{.*}} t2 2
// CHECK-NEXT: // third {{.*}} t4 2
// CHECK-NEXT: // second {{.*}} t6 2
// CHECK-NEXT: // first {{.*}} t8 2
// CHECK-NEXT: // pinned {{.*}} t40 2

Texture2D first[2], plain, second[2], third[2], pinned[2] : register(t40), other, fourth[2];

float4 main(uint2 at : AT) : SV_Target {
    return first[1][at] + plain[at] + second[1][at] + third[1][at] + pinned[1][at] + other[at] + fourth[1][at];
}
