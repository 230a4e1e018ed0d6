// What was just stored to a UAV is not read back, so a texel of four lanes needs no optional feature.
// RUN: hlsl-fxc -T cs_5_0 %s | FileCheck %s --implicit-check-not=ld_ --implicit-check-not=store_
// CHECK: store_uav_typed
// CHECK: store_raw
// CHECK: store_structured
// CHECK: ld_raw
// CHECK: store_structured
// RUN: hlsl-fxc -T cs_5_0 -Od %s | FileCheck %s --check-prefix=OD
// OD: ld_uav_typed
// RUN: hlsl-fxc -T cs_5_0 %s -Fo %t.bin
// RUN: hlsl-run --set color=1,2,3,4 %t.bin | FileCheck %s --check-prefix=VALUES
// VALUES: results[0] = 2 4 6 11{{$}}
RWTexture2D<float4> image;
RWByteAddressBuffer words;
RWStructuredBuffer<float4> results;
float4 color;
[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
  image[id] = color;
  image[id] += color;
  float4 texel = image[id];
  words.Store2(8, uint2(3, 4));
  uint word = words.Load(8);
  results[0] = texel;
  results[0].w += word;
  results[1] = words.Load(8); // results may be a view of the same buffer
}
