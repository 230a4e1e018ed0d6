// RUN: hlsl-parse -T ps_5_0 %s | hlsl-opt -o %t

// RUN: hlsl-run %t --set gain=3 --set texcoord=1,2 --set steps=0x2 --inputs | FileCheck %s --check-prefix=INPUTS --match-full-lines
// INPUTS:      TEXCOORD0 = 1 2
// INPUTS-NEXT: gain = 3
// INPUTS-NEXT: steps = 2
// INPUTS-NEXT: SV_TARGET0 = 9 18
// INPUTS-NOT:  {{.+}}

// RUN: hlsl-run %t --set gain=3 --set TEXCOORD0=1,2 --set steps=2 --trace | FileCheck %s --check-prefix=TRACE
// TRACE: = mul {{.*}}![[@LINE+23]]:{{.*}} ; 3 6
// TRACE: = mul {{.*}}![[@LINE+22]]:{{.*}} ; 9 18
// TRACE: SV_TARGET0 = 9 18

// RUN: not hlsl-run %t --set steps=1000 --max-steps 100 2>&1 | FileCheck %s --check-prefix=LIMIT
// LIMIT: flags.hlsl({{.*}}): error: still running after 100 steps

// RUN: not hlsl-run %t --set gian=1 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: no uniform or input "gian"
// NAME: did you mean "gain"?
// RUN: not hlsl-run %t --set gain=x 2>&1 | FileCheck %s --check-prefix=NUMBER
// NUMBER: --set gain: "x" is no number
// RUN: not hlsl-run %t --unit 1 2>&1 | FileCheck %s --check-prefix=UNIT
// UNIT: the last unit of {{.*}} is number 0
// RUN: not hlsl-run %s 2>&1 | FileCheck %s --check-prefix=SOURCE
// SOURCE: flags.hlsl(1,1{{.*}}): error:

float gain;
int steps;

float2 main(float2 uv : TEXCOORD0) : SV_Target
{
    [loop] for (int i = 0; i < steps; i++)
        uv *= gain;
    return uv;
}
