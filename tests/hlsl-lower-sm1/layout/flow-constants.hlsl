// Whether flow stays decides whether a uniform is in a b, i or c register.
// RUN: hlsl-fxc -T ps_3_0 -E cheap -Fc %t %s && FileCheck %s --check-prefix=FLOAT < %t
// RUN: hlsl-fxc -T ps_3_0 -E compared -Fc %t %s && FileCheck %s --check-prefix=FLOAT < %t
// FLOAT: flag c0
// RUN: hlsl-fxc -T ps_3_0 -E textured -Fc %t %s && FileCheck %s --check-prefix=BOOL < %t
// RUN: hlsl-fxc -T ps_3_0 -E repeated -DN=25 -Fc %t %s && FileCheck %s --check-prefix=BOOL < %t
// RUN: hlsl-fxc -T ps_3_0 -E repeated -DN=24 -Fc %t %s && FileCheck %s --check-prefix=FLOAT < %t
// BOOL: flag b0

// RUN: hlsl-fxc -T vs_2_0 -E indexed -DHINT= -Fc %t %s && FileCheck %s --check-prefix=FLOATS < %t
// FLOATS: flags c0
// RUN: hlsl-fxc -T vs_2_0 -E indexed -DHINT=[unroll] -Fc %t %s && FileCheck %s --check-prefix=BOOLS < %t
// BOOLS: flags b0

// RUN: hlsl-fxc -T vs_2_0 -E lights -DN=4 -Fc %t %s && FileCheck %s --check-prefix=UNROLLED --implicit-check-not=loop < %t
// UNROLLED: count c4
// RUN: hlsl-fxc -T vs_2_0 -E lights -DN=5 -Fc %t %s && FileCheck %s --check-prefix=COUNTED < %t
// COUNTED: count i0
// COUNTED: loop aL, i0

#ifndef N
#define N 1
#endif
bool flag;
int count;
float4 colors[N];
sampler image;

float4 cheap(float4 a : TEXCOORD) : COLOR { if (flag) a *= a; return a; }
float4 textured(float4 a : TEXCOORD) : COLOR { if (flag) a = tex2D(image, a.xy); return a; }
float4 compared(float4 a : TEXCOORD) : COLOR { if (flag == true) a = tex2D(image, a.xy); return a; }

float4 repeated(float4 a : TEXCOORD) : COLOR {
  float4 r = a;
  if (flag)
    for (int i = 0; i < N; i++) r = r * r + a;
  return r;
}

float4 lights(float4 a : POSITION) : POSITION {
  for (int i = 0; i < count; i++) a += colors[i];
  return a;
}

#ifdef HINT
bool flags[2];
float4 indexed(float4 a : POSITION) : POSITION {
  HINT for (int i = 0; i < 2; i++)
    if (flags[i]) a = sin(a) * cos(a * 3) * sin(a * 5);
  return a;
}
#endif
