// In 5.1, texture buffers follow the textures, and arrays whose first element is not used follow those.
// RUN: hlsl-fxc -T ps_5_1 -Fc %t %s && FileCheck %s < %t
// CHECK:      // layers {{.*}} t0 3
// CHECK-NEXT: // chosen {{.*}} t3 2
// CHECK-NEXT: // plain {{.*}} t5 1
// CHECK-NEXT: // Bones {{.*}} t6 1
// CHECK-NEXT: // masks {{.*}} t7 4

Texture2D masks[4];
tbuffer Bones { float4 bone; }
Texture2D layers[3];
Texture2D chosen[2];
Texture2D plain;

float4 main(uint3 at : AT) : SV_Target {
    return masks[1][at.xy] + bone + layers[0][at.xy] + layers[2][at.xy] + chosen[at.z][at.xy] + plain[at.xy];
}
