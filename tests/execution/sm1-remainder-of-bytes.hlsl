// D3DCOLORtoUBYTE4 leaves a small fraction on models 1 to 3. As in fxc, a remainder has none.
// RUN: hlsl-fxc -T vs_1_1 %s -Fo %t
// RUN: hlsl-run --set COLOR0=0.2,0.6,1,0.4 %t | FileCheck %s
// RUN: hlsl-fxc -T vs_3_0 %s -Fo %t
// RUN: hlsl-run --set COLOR0=0.2,0.6,1,0.4 %t | FileCheck %s
// RUN: hlsl-fxc -T vs_3_0 -Od %s -Fo %t
// RUN: hlsl-run --set COLOR0=0.2,0.6,1,0.4 %t | FileCheck %s
// CHECK: POSITION0 = 1 3 1 2{{$}}
float4 main(float4 color : COLOR0) : POSITION
{
    int4 bytes = D3DCOLORtoUBYTE4(color); // 255, 153, 51 and 102
    return float4(bytes.x % 2 == 1, bytes.y % 10, bytes.z % 3 == 0, bytes.w % 4);
}
