// fxc does not read the number of a capital C: such a variable takes the next free offset.
// RUN: hlsl-fxc -T ps_5_0 -Fc %t %s && FileCheck %s < %t
// CHECK:      cbuffer $Globals
// CHECK:      float4 lower; // Offset: 32
// CHECK-NEXT: float4 capital; // Offset: 48
// CHECK-NEXT: float4 plain; // Offset: 64
// CHECK:      cbuffer Packed
// CHECK:      float4 first; // Offset: 16
// CHECK-NEXT: float4 second; // Offset: 32

// Shader models 1 to 3 do read it.
// RUN: hlsl-fxc -T ps_3_0 -Fc %t %s && FileCheck %s --check-prefix=SM3 < %t
// SM3: capital c7 1

float4 plain;
float4 lower : register(c2);
float4 capital : register(C7);

cbuffer Packed {
  float4 first : packoffset(c1);
  float4 second : packoffset(C5);
}

float4 main() : SV_Target { return plain + lower + capital + first + second; }
