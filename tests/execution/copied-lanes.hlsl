// A lane that is only copied keeps its bits, and a product keeps the sign of its zero.
// RUN: split-file %s %t
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/tagged.dxbc %t/tagged.hlsl
// RUN: hlsl-run --set packed=0,0,0,77 %t/tagged.dxbc | FileCheck %s --check-prefix=TAGGED
// TAGGED: = 1065353216 1065353216 1065353216 77
// TAGGED: = 0 0 0 77
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/zero.dxbc %t/zero.hlsl
// RUN: hlsl-run --set k=-0,1,1,1 %t/zero.dxbc | FileCheck %s --check-prefix=ZERO
// RUN: hlsl-fxc -T ps_5_0 -Gis -Fo %t/zero.dxbc %t/zero.hlsl
// RUN: hlsl-run --set k=-0,1,1,1 %t/zero.dxbc | FileCheck %s --check-prefix=ZERO
// ZERO: = -Inf 0.25 0.25 0.25
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/offset.dxbc %t/offset.hlsl
// RUN: hlsl-run --set k=-0,1,1,1 %t/offset.dxbc | FileCheck %s --check-prefix=ZERO

//--- tagged.hlsl
uint4 packed;
void main(out uint4 moved : SV_Target0, out uint4 scaled : SV_Target1)
{
    float4 p = asfloat(packed), q = p;
    p.xyz += 1;
    q.xyz *= 3;
    moved = asuint(p);
    scaled = asuint(q);
}

//--- zero.hlsl
float4 k;
float4 main() : SV_Target { return 1 / float4(k.x * 5, k.yzw + 3); }

//--- offset.hlsl
float4 k;
float4 main() : SV_Target { return 1 / float4(k.x, k.yzw + 3); }
