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

//--- front.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/front.hlsl -Fo %t/a
// RUN: hlsl-run --set particles=1e-42,2,2,2 %t/a | FileCheck %s --check-prefix=FRONT
// FRONT: particles[0] = 1e-42 1 1 1{{$}}
RWStructuredBuffer<float4> particles;
[numthreads(1, 1, 1)] void main() {
  float4 p = particles[0];
  p.yzw -= 1;
  particles[0] = p;
}

//--- pair.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/pair.hlsl -Fo %t/a
// RUN: hlsl-run --set particles=0,0,1e-42,5 %t/a | FileCheck %s --check-prefix=PAIR
// PAIR: particles[0] = 1 1 1e-42 5{{$}}
RWStructuredBuffer<float4> particles;
[numthreads(1, 1, 1)] void main() {
  float4 p = particles[0];
  p.xy = p.xy * 2 + 1;
  particles[0] = p;
}

//--- flipped.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/flipped.hlsl -Fo %t/a
// RUN: hlsl-run --set particles=1e-42,1,2,3 %t/a | FileCheck %s --check-prefix=FLIPPED
// FLIPPED: particles[0] = 1e-42 -1 2 3{{$}}
RWStructuredBuffer<float4> particles;
[numthreads(1, 1, 1)] void main() {
  float4 p = particles[0];
  p.y = -p.y;
  particles[0] = p;
}

//--- moved.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/moved.hlsl -Fo %t/a
// RUN: hlsl-run --set particles=2,2,2,1e-42 %t/a | FileCheck %s --check-prefix=MOVED
// MOVED: particles[0] = 3 3 3 1e-42{{$}}
RWStructuredBuffer<float4> particles;
[numthreads(1, 1, 1)] void main() {
  float4 p = particles[0];
  p.xyz += p.yzx * 0.5;
  particles[0] = p;
}

//--- lanes.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/lanes.hlsl -Fo %t/a
// RUN: hlsl-run --set particles=0,1e-42,0,5 %t/a | FileCheck %s --check-prefix=LANES
// LANES: particles[0] = 1 1e-42 2 5{{$}}
RWStructuredBuffer<float4> particles;
[numthreads(1, 1, 1)] void main() {
  float4 p = particles[0];
  p.x += 1;
  p.z += 2;
  particles[0] = p;
}

//--- halved.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/halved.hlsl -Fo %t/a
// RUN: hlsl-run --set particles=2,1e-42,2,2 %t/a | FileCheck %s --check-prefix=HALVED
// HALVED: particles[0] = 1 1e-42 1 1{{$}}
RWStructuredBuffer<float4> particles;
[numthreads(1, 1, 1)] void main() {
  float4 p = particles[0];
  p.xzw /= 2;
  particles[0] = p;
}

//--- clamped.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/clamped.hlsl -Fo %t/a
// RUN: hlsl-run --set particles=0,0,0,1e-42 %t/a | FileCheck %s --check-prefix=CLAMPED
// CLAMPED: particles[0] = 1 1 1 1e-42{{$}}
RWStructuredBuffer<float4> particles;
[numthreads(1, 1, 1)] void main() {
  float4 p = particles[0];
  p.xyz = max(p.xyz, 1);
  particles[0] = p;
}

//--- chosen.hlsl
// RUN: hlsl-fxc -T cs_5_0 %t/chosen.hlsl -Fo %t/a
// RUN: hlsl-run --set particles=1,0,0,1e-42 %t/a | FileCheck %s --check-prefix=CHOSEN
// CHOSEN: particles[0] = 2 0 0 1e-42{{$}}
RWStructuredBuffer<float4> particles;
[numthreads(1, 1, 1)] void main() {
  float4 p = particles[0];
  if (p.x > 0) p.xyz *= 2;
  particles[0] = p;
}
