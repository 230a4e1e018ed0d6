// Only a parameter that is declared uniform gets a $ in its name.
// RUN: hlsl-fxc -T ps_2_0 -Fc %t %s && FileCheck %s < %t
// CHECK:     Registers:
// CHECK-DAG: // $declared s
// CHECK-DAG: // implied s

float4 main(float2 uv : TEXCOORD, uniform sampler2D declared, sampler2D implied) : COLOR {
  return tex2D(declared, uv) * tex2D(implied, uv);
}
