// A call through a uniform interface is an fcall, with a body for each class.
// RUN: hlsl-fxc -T ps_5_0 -Fc - %s | FileCheck %s
// RUN: hlsl-fxc -T ps_5_0 -Fo %t.one %s
// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt | hlsl-lower-sm4 | hlsl-asm -o %t.pipe && cmp %t.one %t.pipe
// RUN: not hlsl-fxc -T ps_4_0 -Fo %t %s 2>&1 | FileCheck %s --check-prefix=OLD
// OLD: error X3544: abstract interfaces not supported on ps_4_0

// CHECK:      interface Light spare; // Offset: N/A
// CHECK-NEXT: interface Light lights[3]; // Offset: 0 Size: 3
// CHECK:      Mapped 0 1 1 1
// CHECK-NEXT: Plain 1 1 0 0
// CHECK:      sun 1 0 1 - -
// CHECK:      dcl_constantbuffer CB0[2]
// CHECK:      dcl_function_table ft0 = {fb0, fb2}
// CHECK-NEXT: dcl_function_table ft1 = {fb1, fb3}
// CHECK-NEXT: dcl_interface_dynamicindexed fp0[3][2] = {ft0, ft1}
// CHECK:      fcall fp0[r{{.*}}][0]
// CHECK:      fcall fp0[2][1]
// CHECK:      label fb0
// CHECK:      sample_indexable(texture2d){{.*}}, t[r{{.*}}, s[r
// CHECK:      label fb3
// CHECK:      this[2]
interface Light { float4 shade(float2 uv); };
class Plain : Light { float4 color; float4 shade(float2 uv) { return color; } };
class Mapped : Light
{
    Texture2D map;
    SamplerState filter;
    float gain;
    float4 shade(float2 uv) { return map.Sample(filter, uv) * gain; }
};

Light spare, lights[3];
uint pick;
Plain sun;

float4 lit(Light l, float2 uv) { return l.shade(uv); }

float4 main(float2 uv : UV) : SV_Target { return lights[pick].shade(uv) + lit(lights[2], uv.yx); }
