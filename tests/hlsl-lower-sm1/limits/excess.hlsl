// A shader that does not fit gets the limit, the excess and the costliest line.
// RUN: not hlsl-fxc -T ps_2_0 -E slots -Fo %t %s 2>&1 | FileCheck %s --check-prefix=SLOTS
// RUN: hlsl-fxc -T ps_2_b -E slots -Fo %t %s
// RUN: not hlsl-fxc -T ps_2_0 -E chain -Fo %t %s 2>&1 | FileCheck %s --check-prefix=CHAIN
// RUN: hlsl-fxc -T ps_2_a -E chain -Fo %t %s
// RUN: hlsl-fxc -T ps_2_0 -E kills -Od -Fo %t %s
sampler image;

float4 slots(float4 a : TEXCOORD) : COLOR {
  // SLOTS: error X5608: {{.*}} needs 81 arithmetic {{.*}} has 64: 17 too few (line [[@LINE+1]] takes 80
  for (int i = 0; i < 40; i++) a = frac(a * a);
  return a;
}

float4 chain(float4 a : TEXCOORD) : COLOR {
  // CHAIN: excess.hlsl([[@LINE+1]],{{.*}} error X5426
  for (int i = 0; i < 5; i++) a = tex2D(image, a.xy);
  return a;
}

// Each texkill of one register would count as a dependent read.
float4 kills(float a : TEXCOORD) : COLOR {
  [unroll] for (int i = 0; i < 6; i++) clip(a.xxx + 1);
  return a;
}
