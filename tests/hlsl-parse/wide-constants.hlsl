// Arithmetic on float constants keeps double precision until the shader uses the result.
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-run | FileCheck %s
// CHECK: SV_TARGET0 = 1 0 4 -1
static const float small = 0.25f / 1073741824.0f;
float4 main() : SV_Target {
  return float4((1.0f + small - 1.0f) / small, 0.1f + 0.2f == 0.3f, 1e30f * 4e30f / 1e30f / 1e30f, -small / small);
}
