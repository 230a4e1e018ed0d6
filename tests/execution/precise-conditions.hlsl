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

//--- choice.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/choice.hlsl -Fo %t/a
// RUN: hlsl-run --set x=1 --set big=1e9 %t/a | FileCheck %s --check-prefix=CHOICE
// RUN: hlsl-fxc -T ps_5_0 %t/choice.hlsl -Fo %t/a
// RUN: hlsl-run --set x=1 --set big=1e9 %t/a | FileCheck %s --check-prefix=CHOICE
// CHOICE: = 2 2 2 2{{$}}
float x, big;
float4 main() : SV_Target {
  precise float r = x + big - big == 0 ? 2 : 3;
  return r;
}

//--- nested.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/nested.hlsl -Fo %t/a
// RUN: hlsl-run --set x=1 --set big=1e9 %t/a | FileCheck %s --check-prefix=NESTED
// RUN: hlsl-fxc -T ps_5_0 %t/nested.hlsl -Fo %t/a
// RUN: hlsl-run --set x=1 --set big=1e9 %t/a | FileCheck %s --check-prefix=NESTED
// NESTED: = 4 4 4 4{{$}}
float x, big;
float4 main() : SV_Target {
  precise float r = 0;
  [branch] if (x > 0) { [branch] if (x + big - big < 0.5) r = 4; }
  return r;
}

//--- bound.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/bound.hlsl -Fo %t/a
// RUN: hlsl-run --set x=1 --set big=1e9 %t/a | FileCheck %s --check-prefix=BOUND
// RUN: hlsl-fxc -T ps_5_0 %t/bound.hlsl -Fo %t/a
// RUN: hlsl-run --set x=1 --set big=1e9 %t/a | FileCheck %s --check-prefix=BOUND
// BOUND: = 5 5 5 5{{$}}
float x, big;
float4 main() : SV_Target {
  precise float r = 5;
  for (float i = 0; i < x + big - big; i++) r++;
  return r;
}

//--- returns.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/returns.hlsl -Fo %t/a
// RUN: hlsl-run --set x=1 --set big=1e9 %t/a | FileCheck %s --check-prefix=RETURNS
// RUN: hlsl-fxc -T ps_5_0 %t/returns.hlsl -Fo %t/a
// RUN: hlsl-run --set x=1 --set big=1e9 %t/a | FileCheck %s --check-prefix=RETURNS
// RETURNS: = 6 6 6 6{{$}}
float x, big;
float pick() {
  if (x + big - big > 0) return 1;
  return 6;
}
float4 main() : SV_Target {
  precise float r = pick();
  return r;
}

//--- index.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/index.hlsl -Fo %t/a
// RUN: hlsl-run --set x=1 --set big=1e9 --set table=7,8 %t/a | FileCheck %s --check-prefix=INDEX
// RUN: hlsl-fxc -T ps_5_0 %t/index.hlsl -Fo %t/a
// RUN: hlsl-run --set x=1 --set big=1e9 --set table=7,8 %t/a | FileCheck %s --check-prefix=INDEX
// INDEX: = 7 7 7 7{{$}}
float x, big;
float table[2];
float4 main() : SV_Target {
  precise float r = table[x + big - big];
  return r;
}

//--- nan.hlsl
// RUN: hlsl-fxc -T ps_4_0 %t/nan.hlsl -Fo %t/a
// RUN: hlsl-run --set x=NaN %t/a | FileCheck %s --check-prefix=NAN
// RUN: hlsl-fxc -T ps_5_0 %t/nan.hlsl -Fo %t/a
// RUN: hlsl-run --set x=NaN %t/a | FileCheck %s --check-prefix=NAN
// NAN: = 9 9 9 9{{$}}
float x;
float4 main() : SV_Target {
  precise float r = 0;
  [branch] if (!isfinite(x)) r = 9;
  return r;
}
