// RUN: hlsl-fxc -T vs_1_1 -E lighting -Fc %t %s && FileCheck %s --check-prefix=LIT --implicit-check-not=exp < %t
// LIT: lit oPos
// RUN: hlsl-fxc -T vs_1_1 -E lighting -Fo %t %s && hlsl-run %t --set POSITION0=0.25,0.5,0,0 | FileCheck %s --check-prefix=LIT-VALUE
// LIT-VALUE: 1 0.25 0.125 1

// RUN: hlsl-fxc -T vs_2_0 -E skin -Fc %t %s && FileCheck %s --check-prefix=SKIN --implicit-check-not=frc < %t
// SKIN: mova

float4 bones[16];

float4 lighting(float4 p : POSITION) : POSITION { return lit(p.x, p.y, 3); }

float4 skin(float4 c : COLOR, int pick : BLENDINDICES) : POSITION {
  int4 indices = D3DCOLORtoUBYTE4(c);
  int list[4] = (int[4])indices;
  return bones[list[pick]];
}
