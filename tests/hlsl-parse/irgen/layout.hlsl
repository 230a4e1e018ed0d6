// An array of objects in a struct starts a register, a base is the member $super, and
// register(c#) means nothing on a parameter. Interpolation modes of nested declarations add up.
// RUN: hlsl-fxc -T ps_5_0 -Fc - %s | FileCheck %s
// CHECK: } $super; // Offset: 0
// CHECK: float after; // Offset: 16
// CHECK: float gain; // Offset: 0
// CHECK: dcl_input_ps linear noperspective centroid v0.x
struct Base { float before; };
struct Derived : Base { Texture2D maps[2]; float after; };
struct Inputs { centroid float x : X; };
Derived material;

float4 main(noperspective Inputs inputs, uniform float gain : register(c1)) : SV_Target
{
    return material.after * gain * inputs.x;
}
