// After select, a loop's parameter starts as a register, and its text says its type.
// RUN: hlsl-parse -T vs_2_0 %s -o %t.ir
// RUN: hlsl-fxc -T vs_2_0 --check-each %s -Fo %t.bin
// RUN: hlsl-run --compare %t.ir %t.bin | grep '^same'

int count;
float4 main(float4 v : POSITION) : POSITION {
    for (int i = 0; i < count; i++) v *= float4(2, 1, 0.5, 1);
    return v;
}
