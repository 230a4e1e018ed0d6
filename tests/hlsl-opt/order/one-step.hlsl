// One run of legalize-flow takes one step, so having run it does not show that the flow is legal.
// RUN: hlsl-parse -T ps_2_0 %s -o %t.ir
// RUN: not hlsl-opt --passes=prepare,simplify,legalize-flow,freeze-interface %t.ir 2>&1 | FileCheck %s
// CHECK: error: wrong order of passes: freeze-interface needs IR with only the flow that its profile has

float4 main(float4 color : COLOR) : SV_Target
{
    for (int i = 0; i < 3; i++)
        for (int j = 0; j <= i; j++)
            color *= color.yzwx;
    return color;
}
