// On Direct3D 9, a uniform with integers is indexed in place even through parameters, and early
// returns still store each output once.
// RUN: hlsl-parse -T vs_2_0 %s | FileCheck %s
// CHECK:     call f32x4 @weighted(@lights,
// CHECK:     entry func @main
// CHECK:     store @main
// CHECK-NOT: store @main
// RUN: hlsl-fxc -T vs_2_0 -Fc - %s | FileCheck %s --check-prefix=CODE
// CODE: mova
struct Light { float4 color; int count; };
Light lights[8];

float4 weighted(Light all[8], int i) { return all[i].color * all[i].count; }

float4 main(float4 at : POSITION) : POSITION
{
    if (at.w < 0)
        return at;
    return weighted(lights, at.x);
}
