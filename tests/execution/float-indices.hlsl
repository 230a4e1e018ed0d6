// From shader model 4 on, a float index or selector is converted to uint, so a negative one is zero.
// RUN: split-file %s %t

//--- several.hlsl
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/a %t/several.hlsl && hlsl-run --set at=-1.5 --set table=1,2,3 --set lanes=4,5,6,7 %t/a | FileCheck %s
// RUN: hlsl-fxc -T ps_4_0 -Od -Fo %t/a %t/several.hlsl && hlsl-run --set at=-1.5 --set table=1,2,3 --set lanes=4,5,6,7 %t/a | FileCheck %s

// CHECK: SV_TARGET0 = 1 4 9 1
// CHECK: SV_TARGET1 = 20 20 20 20
float at;
float table[3];
float4 lanes;

float4 main(out float4 chosen : SV_Target1) : SV_Target0 {
  float local[3] = {lanes.xyz};
  local[at] = 9;
  switch (at) {
  case -1: chosen = 10; break;
  case 0: chosen = 20; break;
  default: chosen = 30; break;
  }
  return float4(table[at], lanes[at], local[0], table[-1.5]);
}

//--- row.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/row.hlsl -Fo %t/a
// RUN: hlsl-run --set at=-2 --set m=1,2,3,4 %t/a | FileCheck %s --check-prefix=ROW
// RUN: hlsl-fxc -T ps_5_0 -Od %t/row.hlsl -Fo %t/a
// RUN: hlsl-run --set at=-2 --set m=1,2,3,4 %t/a | FileCheck %s --check-prefix=ROW
// ROW: = 1 2 3 4{{$}}
row_major float3x4 m;
float at;
float4 main() : SV_Target { return m[at]; }

//--- literals.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/literals.hlsl -Fo %t/a
// RUN: hlsl-run --set at=-1 %t/a | FileCheck %s --check-prefix=LITERALS
// RUN: hlsl-fxc -T ps_5_0 -Od %t/literals.hlsl -Fo %t/a
// RUN: hlsl-run --set at=-1 %t/a | FileCheck %s --check-prefix=LITERALS
// LITERALS: = 5 5 5 5{{$}}
static const float table[3] = {5, 6, 7};
float at;
float4 main() : SV_Target { return table[at]; }

//--- member.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/member.hlsl -Fo %t/a
// RUN: hlsl-run --set at=1 --set lights=1,2,3,4 %t/a | FileCheck %s --check-prefix=MEMBER
// RUN: hlsl-fxc -T ps_5_0 -Od %t/member.hlsl -Fo %t/a
// RUN: hlsl-run --set at=1 --set lights=1,2,3,4 %t/a | FileCheck %s --check-prefix=MEMBER
// MEMBER: = 1 2 3 4{{$}}
struct Light { float4 color; float range; } lights[3];
float at;
float4 main() : SV_Target { return lights[at - 4].color; }

//--- twice.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/twice.hlsl -Fo %t/a
// RUN: hlsl-run --set at=1,-3 --set grid=1,2,3,4 %t/a | FileCheck %s --check-prefix=TWICE
// RUN: hlsl-fxc -T ps_5_0 -Od %t/twice.hlsl -Fo %t/a
// RUN: hlsl-run --set at=1,-3 --set grid=1,2,3,4 %t/a | FileCheck %s --check-prefix=TWICE
// TWICE: = 3 3 3 3{{$}}
float grid[2][2];
float2 at;
float4 main() : SV_Target { return grid[at.x][at.y]; }

//--- element.hlsl
// RUN: hlsl-fxc -T ps_5_0 %t/element.hlsl -Fo %t/a
// RUN: hlsl-run --set at=-1 --set numbers=8,9 %t/a | FileCheck %s --check-prefix=ELEMENT
// ELEMENT: = 8 8 8 8{{$}}
StructuredBuffer<float> numbers;
float at;
float4 main() : SV_Target { return numbers[at]; }

//--- half.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/half.hlsl -Fo %t/a
// RUN: hlsl-run --set at=-2 --set table=1,2,3 %t/a | FileCheck %s --check-prefix=HALF
// RUN: hlsl-fxc -T ps_5_0 -Od %t/half.hlsl -Fo %t/a
// RUN: hlsl-run --set at=-2 --set table=1,2,3 %t/a | FileCheck %s --check-prefix=HALF
// HALF: = 1 1 1 1{{$}}
float table[3];
float at;
float4 main() : SV_Target { return table[(half)at]; }
