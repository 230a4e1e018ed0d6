// precise covers the conditions that choose a value. Without it, (x + big) - big is x.
// RUN: split-file %s %t
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/flow.dxbc %t/flow.hlsl
// RUN: hlsl-run --set x=1,1,1,1 --set big=1e9 --set n=5 %t/flow.dxbc | FileCheck %s --check-prefix=FLOW
// FLOW: = 1 0 5 7
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/exit.dxbc %t/exit.hlsl
// RUN: hlsl-run --set x=1 --set big=1e9 %t/exit.dxbc | FileCheck %s --check-prefix=EXIT
// EXIT: = 3
// Shader model 4 has no mark for an instruction, so the driver may refactor nothing.
// RUN: hlsl-fxc -T ps_4_1 -Fc - %t/exit.hlsl | FileCheck %s --check-prefix=FLAGS --implicit-check-not=refactoringAllowed
// FLAGS: ps_4_1

//--- flow.hlsl
float4 x;
float big;
int n;
bool isLost(float small) { return small + big - big == 0; }
float4 main() : SV_Target
{
    precise float flag = 0, count = 0, skipped = 0, chosen = 0;
    if (isLost(x.x))
        flag = 1;
    for (int i = 0; i < n; i++)
    {
        if (isLost(x.y))
            break;
        count++;
    }
    for (int j = 0; j < n; j++)
    {
        if (!isLost(x.z))
            continue;
        skipped++;
    }
    switch ((int)(x.w + big - big))
    {
    case 0: chosen = 7; break;
    default: chosen = 8; break;
    }
    return float4(flag, count, skipped, chosen);
}

//--- exit.hlsl
float x, big;
void main(out precise float result : SV_Target)
{
    result = 3;
    if (x + big - big == 0)
        return;
    result = 4;
}
