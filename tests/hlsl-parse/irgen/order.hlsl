// Operands, targets and outputs are evaluated in the order that fxc has.
// RUN: hlsl-parse -T ps_5_0 -E operands %s | hlsl-run | FileCheck %s --check-prefix=OPERANDS
// RUN: hlsl-parse -T ps_3_0 -E operands %s | hlsl-run | FileCheck %s --check-prefix=OPERANDS
// RUN: hlsl-fxc -T ps_5_0 -E operands -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=OPERANDS
// RUN: hlsl-parse -T ps_5_0 -E arguments %s | hlsl-run | FileCheck %s --check-prefix=ARGUMENTS
// RUN: hlsl-parse -T ps_3_0 -E arguments %s | hlsl-run | FileCheck %s --check-prefix=ARGUMENTS
// RUN: hlsl-fxc -T ps_5_0 -E arguments -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=ARGUMENTS
// RUN: hlsl-parse -T ps_5_0 -E outputs %s | hlsl-run | FileCheck %s --check-prefix=OUTPUTS
// RUN: hlsl-parse -T ps_3_0 -E outputs %s | hlsl-run | FileCheck %s --check-prefix=OUTPUTS
// RUN: hlsl-fxc -T ps_5_0 -E outputs -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=OUTPUTS
// RUN: hlsl-parse -T ps_5_0 -E twice %s | hlsl-run | FileCheck %s --check-prefix=TWICE
// RUN: hlsl-parse -T ps_3_0 -E twice %s | hlsl-run | FileCheck %s --check-prefix=TWICE
// RUN: hlsl-fxc -T ps_5_0 -E twice -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=TWICE
// RUN: hlsl-parse -T ps_5_0 -E eager %s | hlsl-run | FileCheck %s --check-prefix=EAGER
// RUN: hlsl-parse -T ps_3_0 -E eager %s | hlsl-run | FileCheck %s --check-prefix=EAGER
// RUN: hlsl-fxc -T ps_5_0 -E eager -Fo %t %s && hlsl-run %t | FileCheck %s --check-prefix=EAGER
// RUN: hlsl-parse -T ps_5_0 -E indices %s | hlsl-run | FileCheck %s --check-prefix=INDICES

static int counter = 1;
int bump() { counter = 5; return 2; }
int pair(int a, int b) { return a * 10 + b; }
void both(out int a, out int b) { a = 1; b = 2; }
void addTen(inout int a) { a += 10; }
void addToCounter(inout int a) { a = 3; counter += a; }

// Operands go from left to right, but a compound assignment reads its target last.
// OPERANDS: = 2 3 3 6{{$}}
float4 operands() : SV_Target
{
    int a = 1, b = 1, c = 1, d = 1;
    c += c++;
    return float4(a + a++, b++ + b, c, d + (d = 5));
}

// So do arguments and the parts of a constructor. A target comes before its value.
// ARGUMENTS: = 11 12 1 3{{$}}
float4 arguments() : SV_Target
{
    int a = 1, b = 1, i = 0;
    int r[2] = {7, 8};
    r[i++] = i++;
    return float4(pair(a, a++), pair(b++, b++), r[0], counter + bump());
}

// Outputs are copied back from left to right, to places that are evaluated only then.
// OUTPUTS: = 2 0 2 3{{$}}
float4 outputs() : SV_Target
{
    int same, i = 0;
    int r[2] = {0, 0};
    both(same, same);
    both(i, r[i]);
    addToCounter(counter);
    return float4(same, r[0], r[1], counter);
}

// The place of an inout argument is evaluated once for each direction.
// TWICE: = 1 11 3 2{{$}}
float4 twice() : SV_Target
{
    int i = 0;
    int r[3] = {1, 2, 3};
    addTen(r[i++]);
    return float4(r[0], r[1], r[2], i);
}

// No operand of &&, || or ?: is skipped.
// EAGER: = 1 1 1 7{{$}}
float4 eager() : SV_Target
{
    int a = 0, b = 0, c = 0;
    bool unused = (false && a++ > 0) || (true || b++ > 0);
    int picked = true ? 7 : c++;
    return float4(a, b, c, picked);
}

// An index comes before what it indexes.
// INDICES: = 3 3 3 3{{$}}
float4 indices() : SV_Target
{
    int i = 0;
    int grid[2][2] = {1, 2, 3, 4};
    return grid[i++][i++];
}
