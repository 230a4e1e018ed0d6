// A unorm texel does not hold what was stored to it, so it is read back. fxc forwards the store.
// RUN: hlsl-fxc -T cs_5_0 %s | FileCheck %s
// CHECK: store_uav_typed u0
// CHECK: ld_uav_typed
RWTexture2D<unorm float> image;
RWBuffer<float> results;
float bright;
[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) { image[id] = bright; results[0] = image[id]; }
