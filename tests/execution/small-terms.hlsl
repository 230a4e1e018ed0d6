// No rewrite loses a small term of a sum, or moves the operand of a step.
// RUN: split-file %s %t
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/guards.dxbc %t/guards.hlsl
// RUN: hlsl-run --set x=1,1,1,1 %t/guards.dxbc | FileCheck %s --check-prefix=GUARDS
// GUARDS: = 1e+08 1e+08 1e+08 1e+08
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/outputs.dxbc %t/outputs.hlsl
// RUN: hlsl-run --set x=1,1,1,1 --set far=1e8,1e8 %t/outputs.dxbc | FileCheck %s --check-prefix=OUTPUTS
// OUTPUTS: = 1e-08 1e-08 3 0
// RUN: hlsl-fxc -T ps_5_0 -Fo %t/steps.dxbc %t/steps.hlsl
// RUN: hlsl-run --set x=49,1e-9,1e-30,0.3 %t/steps.dxbc | FileCheck %s --check-prefix=STEPS
// STEPS: = 1 0 1 0

//--- guards.hlsl
float4 x;
float4 main() : SV_Target
{
    float4 divisors = { (1 - x.x) * 4 + 1e-8, 1 - x.y + 1e-8, (x.z - 1) * 3 + 1e-8, x.x * x.y - x.z * x.w + 1e-8 };
    return 1 / divisors;
}

//--- outputs.hlsl
float4 x;
float2 far;
float4 main() : SV_Target
{
    float nearCamera = far.x - far.y + x.x * x.y + x.y * x.z + x.z * x.w;
    return float4(x.x * x.y - x.z * x.w + 1e-8, x.x - 1 + 1e-8, nearCamera, far.x - (far.x - x.y));
}

//--- steps.hlsl
float4 x;
float4 main() : SV_Target { return float4(floor((x.x + 1) * 0.02), x.y + 1 > 1, x.z * x.z == 0, (x.w - 0.3) * 7); }
