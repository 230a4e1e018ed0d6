// Combined samplers get their textures in the order of use. Only a parameter that is declared
// uniform has a dollar sign, and an unnamed struct is named after the one around it.
// RUN: hlsl-parse -T ps_5_0 -Gec %s | hlsl-opt | hlsl-lower-sm4 | FileCheck %s
// CHECK:      binding(name(second) kind(texture)
// CHECK-NEXT: binding(name(first) kind(texture)
// CHECK-NEXT: binding(name(plain) kind(texture)
// CHECK-NEXT: binding(name("$marked") kind(texture)
// CHECK:      name("Outer::<unnamed>")
sampler2D first, second;
struct Outer { struct { float x; } inner; } outer;
float4 main(float2 uv : UV, Buffer<float4> plain, uniform Buffer<float4> marked) : SV_Target {
  float4 late = tex2D(second, uv);
  return tex2D(first, uv) * plain[0] * marked[0] * outer.inner.x + late;
}
