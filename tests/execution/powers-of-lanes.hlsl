// The width of the call decides whether a whole power takes a negative base, not the lanes that are used.
// RUN: split-file %s %t

//--- several.hlsl
// RUN: hlsl-fxc -T ps_5_0 -WX -Fo %t/a %t/several.hlsl
// RUN: hlsl-run --set x=-2,-2,-2,-2 --set y=-2,-2 %t/a | FileCheck %s
// RUN: hlsl-fxc -T ps_5_0 -WX -Od -Fo %t/a %t/several.hlsl
// RUN: hlsl-run --set x=-2,-2,-2,-2 --set y=-2,-2 %t/a | FileCheck %s
// CHECK: = -128 -2048 1024 -128
float4 x;
float2 y;
float4 main() : SV_Target { return float4(pow(x, 7).x, pow(x, 11).w, pow(x.xyz, 10).y, pow(y, 7).y); }

//--- held.hlsl
// RUN: hlsl-fxc -T ps_4_0 -WX %t/held.hlsl -Fo %t/a
// RUN: hlsl-run --set x=-2,-2,-2,-2 %t/a | FileCheck %s --check-prefix=HELD
// HELD: = -512 -512 -512 -512{{$}}
float4 x;
float4 main() : SV_Target {
  float4 p = pow(x, 9);
  return p.z;
}

//--- returned.hlsl
// RUN: hlsl-fxc -T ps_5_0 -WX %t/returned.hlsl -Fo %t/a
// RUN: hlsl-run --set x=-2,-2,-2,-2 %t/a | FileCheck %s --check-prefix=RETURNED
// RETURNED: = -128 -128 -128 -128{{$}}
float4 x;
float4 seventh(float4 v) { return pow(v, 7); }
float4 main() : SV_Target { return seventh(x).w; }

//--- pair.hlsl
// RUN: hlsl-fxc -T vs_5_0 -WX %t/pair.hlsl -Fo %t/a
// RUN: hlsl-run --set x=-2,-2,-2,-2 %t/a | FileCheck %s --check-prefix=PAIR
// PAIR: = -128 -128 -128 -128{{$}}
float4 x;
float4 main() : SV_Position { return pow(x, 7).xyxy; }

//--- truncated.hlsl
// RUN: hlsl-fxc -T ps_5_0 -WX %t/truncated.hlsl -Fo %t/a
// RUN: hlsl-run --set x=-2,-2,-2,-2 %t/a | FileCheck %s --check-prefix=TRUNCATED
// TRUNCATED: = 64 64 64 64{{$}}
float4 x;
float4 main() : SV_Target { return (float)pow(x, 6); }

//--- splat.hlsl
// RUN: hlsl-fxc -T ps_5_0 -WX %t/splat.hlsl -Fo %t/a
// RUN: hlsl-run --set x=-2,-2,-2,-2 %t/a | FileCheck %s --check-prefix=SPLAT
// SPLAT: = -128 -128 -128 -128{{$}}
float4 x;
float4 main() : SV_Target { return pow(x.xxxx, 7); }

//--- pixel.hlsl
// RUN: hlsl-fxc -T ps_3_0 -WX %t/pixel.hlsl -Fo %t/a
// RUN: hlsl-run --set x=-2,-2,-2,-2 %t/a | FileCheck %s --check-prefix=PIXEL
// PIXEL: = -128 -128 -128 -128{{$}}
float4 x;
float4 main() : SV_Target { return pow(x, 7).y; }
