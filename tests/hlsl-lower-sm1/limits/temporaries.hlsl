// Too many temporaries are charged to the lines that first write them.
// RUN: not hlsl-fxc -T ps_2_0 -Fo %t %s 2>&1 | FileCheck %s

sampler2D image;

float4 main(float2 uv : TEXCOORD) : COLOR {
  float4 taps[14], sum = 0;
  // CHECK: error X4505: {{.*}} temporary registers, but ps_2_0 has 12: {{[0-9]+}} too few (line [[@LINE+1]] takes {{1[0-9]}}
  for (int i = 0; i < 14; i++) taps[i] = tex2D(image, uv + i + 0.5);
  for (int j = 0; j < 14; j++) sum += taps[j];
  for (int k = 0; k < 14; k++) sum = sum * taps[k] + taps[13 - k];
  return sum;
}
