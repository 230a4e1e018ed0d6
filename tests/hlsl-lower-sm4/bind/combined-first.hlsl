// The textures of combined samplers come first, then texture buffers, then other textures.
// RUN: hlsl-fxc -T vs_4_0 -Gec -Fc %t %s && FileCheck %s < %t
// CHECK:      // height texture {{.*}} t0 1
// CHECK-NEXT: // Bones tbuffer {{.*}} t1 1
// CHECK-NEXT: // plain texture {{.*}} t2 1

Texture2D plain;
tbuffer Bones { float4 bone; }
sampler2D height;

float4 main(float4 v : V) : SV_Position { return plain[v.xy] + bone + tex2Dlod(height, v); }
