// A struct with a register for its textures needs one for the samplers that it uses.
// RUN: not hlsl-fxc -T ps_5_0 %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: hlsl-fxc -T ps_5_0 --relaxed %s | FileCheck %s
// RUN: hlsl-fxc -T ps_5_0 -E fetch %s | FileCheck %s --check-prefix=FETCH
// REFUSED: error X4509: 'material' has a register clause, but none for its samplers
// CHECK: dcl_sampler s0
// FETCH: dcl_resource_texture2d {{.*}} t3
struct Material { Texture2D map; SamplerState filter; } material : register(t3);

float4 main(float2 uv : UV) : SV_Target { return material.map.Sample(material.filter, uv); }
float4 fetch() : SV_Target { return material.map.Load(0); }
