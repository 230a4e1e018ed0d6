// The entry point's parameters become uniforms, inputs and outputs. The result is the first output.
// RUN: hlsl-parse -T vs_5_0 %s | FileCheck %s
// CHECK:      @plane = uniform f32x4
// CHECK-NEXT: @main = output f32x4 semantic(SV_Position)
// CHECK-NEXT: @uv = input f32x2 semantic(TEXCOORD1) centroid
// CHECK-NEXT: @uv#2 = output f32x2 semantic(TEXCOORD1) centroid
// CHECK-NEXT: @mixed = uniform Mixed
// CHECK-NEXT: @mixed#2 = input Mixed
// CHECK-NEXT: @gain = uniform f32 param = (2.0)
// CHECK-NEXT: @clipplanes = output f32 semantic(SV_ClipDistance0)
// RUN: hlsl-fxc -T vs_5_0 -Fo %t %s && hlsl-run %t --set plane=1,0,0,1 --set gain=2 --set AT0=1,2,3,4 | FileCheck %s --check-prefix=CLIP
// CLIP: SV_CLIPDISTANCE0 = 10
struct Mixed { Texture2D<float2> offsets; float4 at : AT; };
float4 plane;

[clipplanes(plane)]
float4 main(inout centroid float2 uv : TEXCOORD1, Mixed mixed, uniform float gain = 2) : SV_Position
{
    uv += mixed.offsets.Load(0);
    return mixed.at * gain;
}
