// A list of passes in the wrong order is refused for its order, and the program is not blamed.
// RUN: hlsl-parse -T ps_2_0 %s -o %t.ir
// RUN: hlsl-parse -T ps_5_0 %s -o %t.5.ir

// RUN: not hlsl-opt --passes=legalize-flow %t.ir 2>&1 | FileCheck %s --check-prefix=CALLS --implicit-check-not=X3511
// CALLS: error: wrong order of passes: legalize-flow needs IR with no calls, as inline leaves it

// RUN: not hlsl-opt --passes=inline,legalize-flow,copy-prop %t.ir 2>&1 | FileCheck %s --check-prefix=VALUES --implicit-check-not=X3511
// VALUES: error: wrong order of passes: legalize-flow needs IR with values in place of variables, as copy-prop leaves it

// RUN: not hlsl-opt --passes=prepare,simplify,freeze-interface,legalize %t.ir 2>&1 | FileCheck %s --check-prefix=FLOW
// FLOW: error: wrong order of passes: freeze-interface needs IR with only the flow that its profile has, as legalize-flow leaves it

// RUN: not hlsl-opt --passes=prepare,legalize,lower-paths %t.ir 2>&1 | FileCheck %s --check-prefix=FROZEN
// FROZEN: error: wrong order of passes: lower-paths needs IR with a frozen interface, as freeze-interface leaves it

// RUN: not hlsl-opt --passes=Od,lower-paths,split-objects %t.5.ir 2>&1 | FileCheck %s --check-prefix=BOUND
// BOUND: error: wrong order of passes: lower-paths needs IR with its uniforms bound, as split-objects leaves it

// RUN: not hlsl-opt --passes=Od,select %t.5.ir 2>&1 | FileCheck %s --check-prefix=LEVEL
// LEVEL: error: wrong order of passes: select runs on IR at level offsets, but this unit is at level paths

// RUN: not hlsl-opt --passes=Od,lower-paths,regalloc %t.ir 2>&1 | FileCheck %s --check-prefix=SELECT
// SELECT: error: wrong order of passes: regalloc needs IR with its instructions selected, as select leaves it

// What an earlier process has done counts too.
// RUN: hlsl-opt --passes=prepare %t.ir | hlsl-opt --passes=simplify | hlsl-opt --passes=legalize | hlsl-opt --passes=diagnose,freeze-interface | FileCheck %s
// CHECK: frozen

// RUN: hlsl-opt --list-passes | FileCheck %s --check-prefix=LIST
// LIST:      legalize-flow
// LIST-NEXT:   needs: no calls; values in place of variables; its constants folded
// LIST-NEXT:   leaves: only the flow that its profile has

float4 twice(float4 x) { return x + x; }

float4 main(float4 color : COLOR) : SV_Target
{
    for (int i = 0; i < 3; i++)
        color = twice(color) * color;
    return color;
}
