// Selects between literals give the vector's other lanes too, and a size is asked for in floats.
// RUN: hlsl-parse -T vs_5_0 %s | hlsl-opt | hlsl-lower-sm4 --check-each | FileCheck %s --implicit-check-not=sm4.utof
// CHECK-DAG: sm4.movc o0.xyzw
// CHECK-DAG: sm4.resinfo{{.*}} o1.xy
Texture2D image;
float4 main(uint id : SV_VertexID, out float2 size : SIZE) : SV_Position {
  uint width, height;
  image.GetDimensions(width, height);
  size = float2(width, height);
  return id == 0 ? float4(-1, 1, 0, 1) : id == 1 ? float4(3, 1, 0, 1) : float4(-1, -3, 0, 1);
}
