// A size that is only converted is asked for in floats.
// RUN: hlsl-parse -T vs_5_0 %s | hlsl-opt | hlsl-lower-sm4 --check-each | FileCheck %s --implicit-check-not=sm4.utof
// CHECK: sm4.resinfo{{.*}} o1.xy
Texture2D image;
float4 main(out float2 size : SIZE) : SV_Position {
  uint width, height;
  image.GetDimensions(width, height);
  size = float2(width, height);
  return 0;
}
